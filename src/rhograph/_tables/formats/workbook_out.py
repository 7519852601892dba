"""Write an Excel workbook in which text stays text and numbers keep their digits."""

import datetime
import decimal
import io
import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import polars as pl

from rhograph._messages.words import number, quoted
from rhograph._tables.cells import cell_text
from rhograph._tables.formats import Target
from rhograph._tables.result import Result
from rhograph.errors import InputError

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL, EXACT_DIGITS = 1_048_576, 16_384, 32_767, 15  # Excel's own limits
MOST_FOLDS, MOST_INDENTS = 7, 15
_TIMES = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def _require_fit(rows: int, columns: int) -> None:
    for count, most, what in [(rows, MOST_ROWS - 1, "rows"), (columns, MOST_COLUMNS, "columns")]:
        if count > most:
            raise InputError(f"a sheet holds {number(most)} {what}, not {number(count)}; write .csv or .parquet")


def write(result: Result, target: Target) -> None:
    import xlsxwriter

    names = result.names
    _require_fit(len(result), len(names))
    columns: list[list[Any]] = [[] for _ in names]
    for piece in result.pieces():
        mixed = piece.mixed_cells()
        for place, column in enumerate(piece.own() + piece.added()):
            cells = mixed[place] if place in mixed else column.to_list()
            if (
                column.dtype == pl.String
                and column.str.len_chars().fill_null(0).to_numpy().max(initial=0) > LONGEST_CELL
            ):
                _refuse_long_cell(names[place], len(columns[place]), column)
            columns[place] += cells
    packed = io.BytesIO()
    book = xlsxwriter.Workbook(packed, {"in_memory": True, "use_zip64": True})
    sheet, style = book.add_worksheet(), cache(lambda **settings: book.add_format(settings))
    sheet.freeze_panes(1, 0)
    levels = [] if result.outline is None else result.outline.levels[result.items].tolist()
    if levels:
        sheet.outline_settings(symbols_below=False)  # a parent stands above its rows
    for row, level in enumerate(levels, 1):
        sheet.set_row(row, None, None, {"level": min(level, MOST_FOLDS)})
    for place, (name, cells) in enumerate(zip(names, columns, strict=True)):
        is_own = place < len(result.kept)
        is_indented = result.outline is not None and is_own and result.kept[place] == result.outline.column
        indents = [min(level, MOST_INDENTS) for level in levels] if is_indented else [0] * len(cells)
        places = _decimal_places(cells) if not is_own and result.columns[place - len(result.kept)].is_amount else None
        sheet.set_column(place, place, _width(name, cells, indents, places))
        _write_cell(sheet, 0, place, name, partial(style, bold=True))
        number_format = {} if places is None else {"num_format": f"#,##{0:.{places}f}"}
        for row, (cell, indent) in enumerate(zip(cells, indents, strict=True), 1):
            if cell is None or cell == "":
                continue
            if not isinstance(cell, int | float) and len(text := cell_text(cell) or "") > LONGEST_CELL:
                _refuse_long_cell(name, row - 1, pl.Series([text]))
            settings = {"align": "left", "indent": indent} if is_indented else number_format
            _write_cell(sheet, row, place, cell, partial(style, **settings))
    book.close()
    target.stream.write(packed.getbuffer())


def _decimal_places(amounts: list[Any]) -> int | None:
    """That show them all in full, unless that takes many."""
    texts = (cell_text(cell) or "" for cell in amounts)
    places = max((9 if "e" in text.lower() else len(text.partition(".")[2]) for text in texts), default=0)
    return None if places > 6 else 2 if places == 1 else places


def _width(name: str, cells: list[Any], indents: list[int], places: int | None) -> float:
    """A number that does not fit would show as ####, so all of those are measured, and text only near the top."""
    lengths = [len(cell_text(cell) or "") + 1.5 * indent for cell, indent in zip(cells[:2000], indents, strict=False)]
    if places is not None:
        lengths.append(len(f"-{max((abs(cell or 0) for cell in cells), default=0):,.{places}f}"))
    return min(max(len(name) + 2, max(lengths, default=0) + 2, 9), 70)


def _write_cell(sheet: Any, row: int, column: int, cell: Any, style: Callable[..., Any]) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell, style())
    elif _is_exact_number(cell):
        sheet.write_number(row, column, cell if isinstance(cell, int) else _Shortest(cell), style())
    elif type(cell) in _TIMES and not getattr(cell, "tzinfo", None) and getattr(cell, "year", 1901) > 1900:
        sheet.write_datetime(row, column, cell, style(num_format=_TIMES[type(cell)]))
    elif (text := "NaN" if cell != cell else cell_text(cell) or "").startswith("<r>"):
        sheet.write_rich_string(row, column, "<", style(), text[1:])  # XlsxWriter would take it for its own markup
    elif text:
        sheet.write_string(row, column, text, style())


def _refuse_long_cell(name: str, rows_before: int, texts: pl.Series) -> None:
    row = (texts.str.len_chars() > LONGEST_CELL).arg_true()[0]
    raise InputError(
        f"row {rows_before + row + 2} of {quoted(name)} has {number(len(texts[row]))} characters, but a cell holds "
        f"{number(LONGEST_CELL)}; write .csv or .parquet"
    )


class _Shortest(float):
    """XlsxWriter formats numbers to 16 digits, and some floats need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0").upper()


def _is_exact_number(cell: Any) -> bool:
    if isinstance(cell, decimal.Decimal):
        return len(cell.as_tuple().digits) <= EXACT_DIGITS
    return abs(cell) < 10**EXACT_DIGITS if isinstance(cell, int) else isinstance(cell, float) and math.isfinite(cell)
