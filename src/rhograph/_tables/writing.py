"""Write a result as CSV, TSV, a workbook or Parquet."""

import io
from collections.abc import Callable
from typing import IO

import polars as pl

from rhograph._tables import workbook_writer
from rhograph._tables.linking import Linked
from rhograph._tables.resolving import Result
from rhograph._tables.table import as_text
from rhograph._tables.text_writer import TextWriter
from rhograph._words import quoted


def write(
    stream: IO[bytes],
    suffix: str,
    linked: Linked,
    result: Result,
    escape_formulas: bool,
    advance: Callable[[float], object],
) -> None:
    """`advance` is told of each share of the rows that is written."""
    table, rows = linked.table, result.table_rows
    kept = [
        which
        for which, name in enumerate(table.names if result.keeps_input else [])
        # Spreadsheets pad their exports with columns that have neither a name nor a cell.
        if name.strip() or table.column(which).null_count() < len(table)
    ]
    names = [table.names[which] for which in kept] + [column.name for column in result.columns]
    own = [table.column(which, rows) for which in kept]
    count = len(result.columns[0].values)

    def columns(part: slice) -> list[pl.Series]:
        return [column[part] for column in own] + [column.series(linked, part) for column in result.columns]

    def as_cells(part: slice) -> list[pl.Series]:
        commas = [False] * len(kept) + [column.decimal_comma for column in result.columns]
        return [_for_csv(*pair, table.is_workbook) for pair in zip(columns(part), commas, strict=True)]

    if suffix == ".xlsx":
        workbook_writer.require_fit(count, len(names))
        cells = [column.to_list() for column in columns(slice(None))]
        for i, which in enumerate(kept):
            if (mixed := table.mixed_cells.get(which)) is not None:
                cells[i] = (mixed if rows is None else mixed[rows]).tolist()
        workbook_writer.write(stream, names, cells)
    elif suffix == ".parquet":
        packed, distinct = io.BytesIO(), _distinct(names, linked.notes)
        pl.DataFrame(dict(zip(distinct, columns(slice(None)), strict=True))).write_parquet(packed)
        stream.write(packed.getbuffer())
    else:
        writer = TextWriter(stream, suffix, escape_formulas)
        linked.notes += writer.write(names, as_cells, count, advance)


def _for_csv(column: pl.Series, decimal_comma: bool, is_workbook: bool) -> pl.Series:
    if decimal_comma:
        return column.cast(pl.String).str.replace(".", ",", literal=True)
    return column if column.dtype.is_numeric() and not (is_workbook and column.dtype.is_float()) else as_text(column)


def _distinct(names: list[str], notes: list[str]) -> list[str]:
    taken, result = set(names), dict[str, None]()
    for place, name in enumerate(names, 1):
        if name in result:
            while name in taken:
                name += f"_{place}"
            taken.add(name)
            notes.append(f"Parquet needs distinct column names, so column {place} is called {quoted(name)}.")
        result[name] = None
    return list(result)
