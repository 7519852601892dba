"""A table, wherever it came from, and its cells as text."""

import datetime
import json
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._words import quoted, some
from rhograph.errors import InputError


@dataclass
class Table:
    """Blank rows are still in it, so that a row's number gives its place in the file."""

    names: list[str]
    columns: Sequence[pl.Series]
    place: Callable[[int], str]
    has_header: bool = True
    has_semicolons: bool = False  # so it comes from where the comma is the decimal mark
    is_workbook: bool = False  # so every number was once a float
    mixed_cells: dict[int, Array] = field(default_factory=dict)  # of columns that had to become text

    def column(self, which: int, rows: Array | None = None) -> pl.Series:
        if rows is None:
            return self.columns[which]
        return self.columns[which].head(int(rows.max(initial=0)) + 1).gather(rows)  # a sample copies no more

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def option(self, name: str) -> str:
        """As this table's user types it."""
        return f"--{name}"

    def should_tell(self, id: int, parent: int) -> bool:
        """Whether choosing these columns deserves a note."""
        return True

    def first_inexact(self, which: int, rows: Array | None, column: pl.Series) -> int | None:
        """The first float in `column`, which is `which` at those rows, that is too large to be an exact integer."""
        if which in self.mixed_cells:
            cells = self.mixed_cells[which] if rows is None else self.mixed_cells[which][rows]
            numbers = (float, int) if self.is_workbook else (float,)
            return next((i for i, cell in enumerate(cells) if type(cell) in numbers and abs(cell) >= 2**53), None)
        if not (column.dtype.is_float() or (self.is_workbook and column.dtype.is_integer())):
            return None
        size = column.cast(pl.Float64).fill_nan(None).abs()
        limit = 2.0 ** {"Float16": 11, "Float32": 24}.get(str(column.dtype), 53)
        return next(iter((size >= limit).arg_true()[:1]), None)

    def title(self, which: int) -> str:
        name = self.names[which].strip()
        return quoted(name) if self.has_header and name else f"column {which + 1}"

    def find(self, wanted: Hashable, option: str) -> int:
        """A column by name, or else by its number from 1."""
        text = str(wanted)
        matches = self.named(text)
        if not matches and text.strip().isdecimal() and len(text) < 9 and 1 <= int(text) <= len(self.names):
            matches = [int(text) - 1]
        return self.only_one(matches, text, option)

    def named(self, text: str) -> list[int]:
        exact = [i for i, name in enumerate(self.names) if name == text]
        return exact or [i for i, name in enumerate(self.names) if folded(name) == folded(text)]

    def only_one(self, matches: list[int], text: str, option: str) -> int:
        if len(matches) > 1:
            raise InputError(
                f"{self.option(option)}: columns {matches[0] + 1} and {matches[1] + 1} are both called "
                f"{quoted(text)}; rename one, or in the command give its number"
            )
        if not matches:
            raise InputError(
                f"{self.option(option)}: there is no column {quoted(text)}; the columns are {some(self.names, 30)}"
            )
        return matches[0]


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold()


def cell_text(cell: Any) -> str | None:
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, bool | np.bool_):
        return "true" if cell else "false"
    if isinstance(cell, float | np.floating):
        return None if cell != cell else str(cell).removesuffix(".0")
    if isinstance(cell, datetime.date | datetime.time):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    return json.dumps(cell, default=str, ensure_ascii=False) if isinstance(cell, list | dict) else str(cell)


def as_text(column: pl.Series) -> pl.Series:
    """Whole floats lose their ".0", and NaN is blank."""
    dtype = column.dtype
    if dtype.is_float():
        column = column.fill_nan(None)
        whole = column.cast(pl.Int64, strict=False)
        return whole.cast(pl.String).zip_with((whole == column).fill_null(False), column.cast(pl.String))
    if dtype == pl.Datetime:
        return column.dt.to_string("%F %T%.f" + "%:z" * bool(getattr(dtype, "time_zone", None)))
    if dtype.is_numeric() or dtype in (pl.String, pl.Categorical, pl.Enum, pl.Boolean, pl.Date, pl.Null):
        return column.cast(pl.String)
    return pl.Series([cell_text(cell) for cell in column.to_list()], dtype=pl.String)


def stripped(column: pl.Series) -> pl.Series:
    """Text without surrounding spaces, and "" for a blank."""
    return as_text(column).fill_null("").str.strip_chars()


def from_cells(cells: list[Any]) -> pl.Series:
    """A typed column if its cells are of one kind, else their text."""
    kinds = set(map(type, cells)) - {type(None)}
    if kinds == {datetime.datetime} and all(cell is None or not cell.tzinfo for cell in cells):
        times = pl.Series(cells, dtype=pl.Datetime)
        return times.dt.date() if (times.dt.time() == datetime.time()).all() else times
    if kinds in ({bool}, {datetime.date}, {datetime.time}):
        return pl.Series(cells)
    if kinds and kinds <= {int, float}:
        limit = 2**53 if float in kinds else 2**63 - 1
        if all(abs(cell) <= limit for cell in cells if type(cell) is int):
            return pl.Series(cells, dtype=pl.Float64 if float in kinds else pl.Int64, strict=False)
    return pl.Series(cells if kinds <= {str} else [cell_text(cell) for cell in cells], dtype=pl.String)


def became_text(column: pl.Series, cells: Iterable[Any]) -> bool:
    """Whether `from_cells` had to turn some of these cells into text."""
    return column.dtype == pl.String and not set(map(type, cells)) <= {str, type(None)}


def gather_or_null(values: pl.Series, places: Array) -> pl.Series:
    """A place of -1 gives a null."""
    known = places >= 0
    return values.gather(where_known(places.astype(np.uint32), known)) if known.any() else values.clear(len(places))


def where_known(values: Array, known: Array) -> pl.Series:
    return pl.Series(values) if known.all() else pl.Series(values).set(pl.Series(~known), None)
