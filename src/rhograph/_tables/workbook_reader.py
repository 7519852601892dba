"""Read one sheet of an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from rhograph._tables import header
from rhograph._tables.header import Layout, Rows
from rhograph._tables.table import Table, became_text, cell_text, folded, from_cells
from rhograph._tables.workbook_writer import MOST_ROWS
from rhograph._words import number, quoted, short, some
from rhograph.errors import InputError

MOST_UNPACKED_BYTES = 1 << 31
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_EMPTY_TEXT_RESULT = re.compile(rb't="str"[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)')


def read(data: bytes, layout: Layout, notes: list[str]) -> Table:
    # openpyxl streams the cells and keeps errors such as #N/A, which faster readers turn into blanks.
    import openpyxl

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("this workbook has a password, or is an old .xls file; save it as a plain .xlsx file")
    try:
        _inspect(zipfile.ZipFile(io.BytesIO(data)), notes)
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _table(_choose_sheet(book.worksheets, layout, notes), layout, notes)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # damage surfaces as anything that zip, XML or a lookup can raise
        raise InputError(f"not a readable .xlsx workbook ({short(str(error), 100)}); save it again") from None


def _inspect(archive: zipfile.ZipFile, notes: list[str]) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise InputError("this workbook unpacks to more than 2 GiB, which is the limit; save the sheet as CSV")
    sheets = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
    if any(len(_UNCALCULATED.findall(xml)) > len(_EMPTY_TEXT_RESULT.findall(xml)) for xml in sheets):
        notes.append("Some formulas have no saved result and read as blank; open and save the workbook to fix that.")


def _rows(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # some programs record them wrongly
    for count, row in enumerate(sheet.iter_rows(values_only=True)):
        if count == MOST_ROWS:
            raise InputError(f"the sheet has more than {number(MOST_ROWS)} rows, Excel's limit; save it as CSV")
        yield row


def _texts(row: Sequence[Any]) -> list[str]:
    return [cell_text(cell) or "" for cell in row]


def _sample(sheet: Any) -> Rows:
    return [_texts(row) for row in islice(_rows(sheet), header.SAMPLE_ROWS)]


def _choose_sheet(sheets: list[Any], layout: Layout, notes: list[str]) -> Any:
    titles = [sheet.title for sheet in sheets]
    if layout.sheet is not None:
        by_name = {folded(sheet.title): sheet for sheet in sheets}
        found = ({str(i): sheet for i, sheet in enumerate(sheets, 1)} | by_name).get(folded(layout.sheet))
        if found is None:
            raise InputError(f"--sheet: there is no sheet {quoted(layout.sheet)}; the sheets are {some(titles)}")
        return found
    if len(sheets) == 1:
        return sheets[0]

    def promise(sheet: Any) -> tuple[bool, bool, bool]:
        rows = _sample(sheet)
        has_table = sum(header.extent(row) > 1 for row in rows) > 1
        return has_table, sheet.sheet_state == "visible", header.evident_header(rows, layout) is not None

    best = max(sheets, key=promise)
    notes.append(f"Read the sheet {quoted(best.title)} of {some(titles)} (see --sheet).")
    return best


def _table(sheet: Any, layout: Layout, notes: list[str]) -> Table:
    from openpyxl.utils.escape import unescape

    sample = _sample(sheet)
    start, has_header = header.find_start(sample, layout, "row", notes)
    first = start + has_header
    rows = list(islice(_rows(sheet), first, None))
    width = header.extent(sample[start]) if has_header else 0
    for i, row in enumerate(rows):
        if len(row) > width and header.extent(_texts(row[width:])):
            if has_header:
                raise header.too_wide(f"row {first + i + 1}", _texts(row), width, "give that column a name")
            width = header.extent(_texts(row))
    names = list(map(unescape, sample[start][:width])) if has_header else header.numbered_names(width)
    columns, mixed_cells = [], {}
    for i in range(width):
        cells = [row[i] if i < len(row) else None for row in rows]
        cells = [(unescape(cell) if "_x" in cell else cell or None) if type(cell) is str else cell for cell in cells]
        columns.append(from_cells(cells))
        if became_text(columns[-1], cells):
            mixed_cells[i] = np.array(cells, object)
    return Table(
        names,
        columns,
        lambda row: f"row {first + row + 1}",
        has_header,
        mixed_cells=mixed_cells,
        is_workbook=True,
    )
