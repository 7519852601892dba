"""Write a result as CSV, TSV, a workbook or Parquet."""

import codecs
import io
from collections.abc import Callable
from typing import IO

import polars as pl

from rhograph._tables import workbook
from rhograph._tables.linking import Linked
from rhograph._tables.resolving import Result
from rhograph._tables.table import as_text
from rhograph._words import counted, printable, quoted

ROWS_AT_ONCE = 1 << 18
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_HARMLESS = r"^\s*([+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?%?|-)?\s*$"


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
    columns = [table.column(which, rows) for which in kept] + [column.series(linked) for column in result.columns]
    if suffix == ".xlsx":
        workbook.require_fit(len(columns[0]), len(columns))
        cells = [column.to_list() for column in columns]
        for i, which in enumerate(kept):
            if (mixed := table.mixed_cells.get(which)) is not None:
                cells[i] = (mixed if rows is None else mixed[rows]).tolist()
        workbook.write(stream, names, cells)
    elif suffix == ".parquet":
        packed = io.BytesIO()
        pl.DataFrame(dict(zip(_distinct(names, linked.notes), columns, strict=True))).write_parquet(packed)
        stream.write(packed.getbuffer())
    else:
        for i, column in enumerate(result.columns, len(kept)):
            if column.decimal_comma:
                columns[i] = columns[i].cast(pl.String).str.replace(".", ",", literal=True)
        header = pl.DataFrame({str(i): [name or None] for i, name in enumerate(names)}).cast(pl.String)
        body = pl.DataFrame({str(i): _for_csv(column, table.is_workbook) for i, column in enumerate(columns)})
        header, body = _guard_formulas([header, body], escape_formulas, linked.notes)
        _write_text(stream, [header, *body.iter_slices(ROWS_AT_ONCE)], suffix, advance)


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


def _for_csv(column: pl.Series, is_workbook: bool) -> pl.Series:
    as_it_is = column.dtype.is_numeric() and not (is_workbook and column.dtype.is_float())
    return column if as_it_is else as_text(column)


def _guard_formulas(frames: list[pl.DataFrame], escape: bool, notes: list[str]) -> list[pl.DataFrame]:
    result, risky = [], pl.Series(dtype=pl.String)
    for frame in frames:
        suspects = frame.select(pl.col(pl.String).str.contains(_FORMULA_START))
        for name in (suspect.name for suspect in suspects if suspect.any()):
            runs = (suspects[name] & ~frame[name].str.contains(_HARMLESS)).fill_null(False)
            risky.append(frame[name].filter(runs))
            if escape:
                frame = frame.with_columns(("'" + frame[name]).zip_with(runs, frame[name]).alias(name))
        result.append(frame)
    if len(risky) and not escape:
        notes.append(
            f"Warning: a spreadsheet would run {counted(len(risky), 'cell')} as a formula, such as {quoted(risky[0])}; "
            "use --escape-formulas, or write .xlsx."
        )
    return result


def _write_text(stream: IO[bytes], parts: list[pl.DataFrame], suffix: str, advance: Callable[[float], object]) -> None:
    may_mark = suffix == ".csv" and stream.seekable()
    done = 0
    while done < len(parts):
        part, buffer = parts[done], io.BytesIO()
        if stream.isatty():
            part = part.with_columns(pl.col(pl.String).map_elements(printable, return_dtype=pl.String))
        part.write_csv(buffer, include_header=False, separator="\t" if suffix == ".tsv" else ",")
        text = buffer.getvalue()
        if may_mark and not text.isascii():  # start again with the mark by which Excel knows UTF-8
            stream.seek(0)
            stream.write(codecs.BOM_UTF8)
            advance(-done / len(parts))
            may_mark, done = False, 0
            continue
        stream.write(text)
        advance(1 / len(parts))
        done += 1
