"""Bytes to a table, for each format."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._tables import delimited, workbook_reader
from rhograph._tables.header import Layout
from rhograph._tables.table import Table
from rhograph._words import short
from rhograph.errors import InputError


def read(data: bytes, kind: str, layout: Layout, notes: list[str]) -> Table:
    if kind == "xlsx":
        return workbook_reader.read(data, layout, notes)
    if layout.sheet is not None:
        raise InputError("--sheet is for .xlsx workbooks, and this is not one")
    return _parquet(data) if kind == "parquet" else delimited.read(data, layout, kind == "dmp", notes)


def from_pointers(pointers: Array, first: int) -> Table:
    columns = [pl.Series(np.arange(len(pointers)) + first), pl.Series(pointers.astype(np.int64) + first)]
    return Table(["id", "parent"], columns, lambda row: f"pointer {row + first}")


def _parquet(data: bytes) -> Table:
    try:
        with _no_stderr():
            frame = pl.read_parquet(io.BytesIO(data))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError) as error:
        cause = short(str(error).partition("\n")[0], 120)
        raise InputError(f"not a readable Parquet file ({cause}); export it again") from None
    return Table(frame.columns, frame.rechunk().get_columns(), lambda row: f"row {row + 1}")


@contextmanager
def _no_stderr() -> Iterator[None]:
    """On some damaged files Polars prints a Rust panic before it raises."""
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
