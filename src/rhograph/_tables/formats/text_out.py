"""Write CSV or TSV. Polars does the writing; this looks after what a spreadsheet or a terminal would make of it."""

import codecs
import io
from typing import NamedTuple

import polars as pl

from rhograph._messages.words import counted, printable, quoted
from rhograph._tables.cells import as_text
from rhograph._tables.formats import Target
from rhograph._tables.result import Result

_FORMULA_BYTES = b"=+-@\t\r"
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_HARMLESS = r"^\s*([+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?%?|-)?\s*$"


class Piece(NamedTuple):
    text: bytes
    formulas: pl.Series


def write(result: Result, target: Target) -> None:
    may_mark = target.suffix == ".csv" and isinstance(target.stream, io.BufferedWriter) and target.stream.seekable()
    if not _write(result, target, only_ascii=may_mark and target.stream.tell() == 0):
        target.stream.seek(0)  # start again, after the mark by which Excel knows UTF-8
        target.stream.write(codecs.BOM_UTF8)
        _write(result, target, only_ascii=False)


def _write(result: Result, target: Target, only_ascii: bool) -> bool:
    heading = _piece([pl.Series([name or None], dtype=pl.String) for name in result.names], target)
    formulas, example = 0, ""
    for pieces in ([heading], result.prepared(lambda piece: _piece(cells_of(piece), target), target.advance)):
        for text, found in pieces:
            if only_ascii and not text.isascii():
                return False
            target.stream.write(text)
            formulas, example = formulas + len(found), example or next(iter(found), "")
    if formulas and not target.escape_formulas:
        target.notes.append(
            f"Warning: a spreadsheet would run {counted(formulas, 'cell')} as a formula, such as {quoted(example)}; "
            "use --escape-formulas, or write .xlsx."
        )
    return True


def cells_of(result: Result) -> list[pl.Series]:
    """Each column as text, or as numbers that Polars spells in the same way."""
    commas = [False] * len(result.kept) + [column.decimal_comma for column in result.columns]
    columns = []
    for column, has_comma, is_whole in zip(result.own() + result.added(), commas, result.whole_floats(), strict=True):
        if has_comma:
            column = column.cast(pl.String).str.replace(".", ",", literal=True)
        elif not column.dtype.is_numeric() or (is_whole and column.dtype.is_float()):
            column = as_text(column)
        columns.append(column)
    return columns


def _piece(columns: list[pl.Series], target: Target) -> Piece:
    text, formulas = _text(columns, target), pl.Series(dtype=pl.String)
    if any(byte in text for byte in _FORMULA_BYTES):
        for i, column in enumerate(columns):
            if column.dtype == pl.String and (starts := column.str.contains(_FORMULA_START)).any():
                runs = (starts & ~column.str.contains(_HARMLESS)).fill_null(False)
                formulas.append(column.filter(runs))
                columns[i] = ("'" + column).zip_with(runs, column)
    if target.escape_formulas and len(formulas):
        text = _text(columns, target)
    return Piece(text, formulas)


def _text(columns: list[pl.Series], target: Target) -> bytes:
    frame = pl.DataFrame({str(i): column for i, column in enumerate(columns)})
    if target.stream.isatty():
        frame = frame.with_columns(pl.col(pl.String).map_elements(printable, pl.String))

    def csv(frame: pl.DataFrame) -> bytes:
        buffer = io.BytesIO()
        separator = "\t" if target.suffix == ".tsv" else ","
        frame.write_csv(buffer, include_header=False, separator=separator, batch_size=max(len(frame), 1))
        return buffer.getvalue()

    text = csv(frame)
    if b'"' in text and b'""' in text:  # Polars quotes an empty text, to tell it from a null
        return csv(frame.with_columns(pl.col(pl.String).replace("", None)))
    return text
