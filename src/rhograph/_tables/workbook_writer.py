"""Write an Excel workbook in which text stays text and numbers keep their digits."""

import datetime
import decimal
import io
import math
from typing import IO, Any

from rhograph._tables.table import cell_text
from rhograph._words import number, quoted
from rhograph.errors import InputError

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL, EXACT_DIGITS = 1_048_576, 16_384, 32_767, 15  # Excel's own limits


def require_fit(rows: int, columns: int) -> None:
    for count, most, what in [(rows, MOST_ROWS - 1, "rows"), (columns, MOST_COLUMNS, "columns")]:
        if count > most:
            raise InputError(f"a sheet holds {number(most)} {what}, not {number(count)}; write .csv or .parquet")


def write(stream: IO[bytes], names: list[str], columns: list[list[Any]]) -> None:
    import xlsxwriter

    packed = io.BytesIO()
    book = xlsxwriter.Workbook(packed, {"in_memory": True, "use_zip64": True})
    sheet, bold, plain = book.add_worksheet(), book.add_format({"bold": True}), book.add_format()
    formats = {
        datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        datetime.time: book.add_format({"num_format": "hh:mm:ss"}),
        datetime.timedelta: book.add_format({"num_format": "[h]:mm:ss"}),
    }
    sheet.freeze_panes(1, 0)
    for i, (name, cells) in enumerate(zip(names, columns, strict=True)):
        widest = max(len(cell_text(cell) or "") for cell in [name, *cells[:200]])
        sheet.set_column(i, i, min(max(widest + 2, 9), 60))
        for row, cell in enumerate([name, *cells]):
            if cell is None or cell == "":
                continue
            if isinstance(cell, bool):
                sheet.write_boolean(row, i, cell)
            elif _is_exact_number(cell):
                sheet.write_number(row, i, cell if isinstance(cell, int) else _Shortest(cell))
            elif type(cell) in formats and not getattr(cell, "tzinfo", None) and getattr(cell, "year", 1901) > 1900:
                sheet.write_datetime(row, i, cell, formats[type(cell)])
            elif len(text := cell_text(cell) or "NaN") > LONGEST_CELL:
                raise InputError(
                    f"row {row + 1} of {quoted(name)} has {number(len(text))} characters, but a cell holds "
                    f"{number(LONGEST_CELL)}; write .csv or .parquet"
                )
            elif text.startswith("<r>"):  # XlsxWriter would take it for its own markup
                sheet.write_rich_string(row, i, "<", plain, text[1:])
            else:
                sheet.write_string(row, i, text, None if row else bold)
    book.close()
    stream.write(packed.getbuffer())


class _Shortest(float):
    """XlsxWriter formats numbers to 16 digits, and some floats need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0").upper()


def _is_exact_number(cell: Any) -> bool:
    if isinstance(cell, decimal.Decimal):
        return len(cell.as_tuple().digits) <= EXACT_DIGITS
    return abs(cell) < 10**EXACT_DIGITS if isinstance(cell, int) else isinstance(cell, float) and math.isfinite(cell)
