"""Read one sheet of a workbook: .xlsx, .xls, .xlsb or .ods."""

import io
from itertools import islice
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from rhograph._messages.words import counted, quoted, short, some
from rhograph._tables.cells import cell_text, folded
from rhograph._tables.formats import Source, workbook_marks
from rhograph._tables.formats.workbook_marks import Marks
from rhograph._tables.guessing import header
from rhograph._tables.table import Table, column_of
from rhograph.errors import InputError

Grid = list[list[Any]]  # "" is a blank


def read(source: Source) -> Table:
    data = source.content.read()
    try:
        marks_of = workbook_marks.reader(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        titles = [sheet.name for sheet in sheets]
        if not titles:
            raise InputError("this workbook has no sheet of cells")
        loaded: dict[str, tuple[Marks, Any]] = {}

        def load(title: str) -> tuple[Marks, Any]:
            if title not in loaded:
                loaded[title] = marks_of(title), book.get_sheet_by_name(title)  # in this order: the first sets limits
            return loaded[title]

        def promise(sheet: Any) -> tuple[bool, bool, bool]:
            rows = _sample(load(sheet.name)[1].to_python(skip_empty_area=False, nrows=header.SAMPLE_ROWS))
            has_table = sum(header.extent(row) > 1 for row in rows) > 1
            is_visible = sheet.visible == SheetVisibleEnum.Visible
            return has_table, is_visible, header.evident_header(rows, source) is not None

        if source.options.sheet is not None:
            title = _named(titles, source.options.sheet)
        elif len(titles) > 1:
            title = (next((each for each in sheets if all(promise(each))), None) or max(sheets, key=promise)).name
            source.notes.append(f"Read the sheet {quoted(title)} of {some(titles)} (see --sheet).")
        else:
            title = titles[0]
        marks, sheet = load(title)
        grid, merges = sheet.to_python(skip_empty_area=False), marks.merges or sheet.merged_cell_ranges or []
    except PasswordError:
        raise InputError("this workbook has a password; save it without one") from None
    except (InputError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage surfaces as anything that zip or XML can raise, or as a panic in Rust
        raise InputError(f"not a readable workbook ({short(str(error), 100)}); save it again") from None
    return _table(grid, marks, merges, source)


def _named(titles: list[str], wanted: str) -> str:
    by_number = {str(i): title for i, title in enumerate(titles, 1)}
    found = (by_number | {folded(title): title for title in titles}).get(folded(wanted))
    if found is None:
        raise InputError(f"--sheet: there is no sheet {quoted(wanted)}; the sheets are {some(titles)}")
    return found


def _texts(row: list[Any]) -> list[str]:
    return [cell_text(cell) or "" for cell in row]


def _sample(grid: Grid) -> header.Rows:
    return [_texts(row) for row in islice(grid, header.SAMPLE_ROWS)]


def _apply(grid: Grid, marks: Marks) -> set[int]:
    """Put in the errors, and the zeros that numbers are shown with. Returns the columns of the latter."""
    for (row, column), error in marks.errors.items():
        grid.extend([] for _ in range(row + 1 - len(grid)))
        grid[row].extend([""] * (column + 1 - len(grid[row])))
        grid[row][column] = error
    padded = set()
    for (row, column), digits in marks.digits.items():
        cell = grid[row][column] if row < len(grid) and column < len(grid[row]) else None
        if isinstance(cell, int | float) and 0 <= cell < 2**53 and cell == int(cell):
            grid[row][column] = f"{int(cell):0{digits}}"
            padded.add(column)
    return padded


def _table(grid: Grid, marks: Marks, merges: list[Any], source: Source) -> Table:
    padded, sample = _apply(grid, marks), _sample(grid)
    start, has_header = header.find_start(sample, source, "row")
    first = start + has_header
    rows, width = grid[first:], header.extent(sample[start]) if has_header else 0
    for i, row in enumerate(rows):
        if len(row) > width and row[width:].count("") < len(row) - width and header.extent(_texts(row[width:])):
            if has_header:
                raise header.too_wide(f"row {first + i + 1}", _texts(row), width, "give that column a name")
            width = header.extent(_texts(row))
    cells = [[row[i] if i < len(row) else "" for row in rows] for i in range(width)]
    copied: dict[int, list[int]] = {}
    for (top, column), (bottom, _) in merges:  # a cell that is merged downward speaks for each of its rows
        if first <= top < len(grid) and column < width:
            for i in range(top + 1 - first, min(bottom + 1 - first, len(rows))):
                cells[column][i] = cells[column][top - first]
                copied.setdefault(column, []).append(i)
    if copied:
        source.notes.append(
            f"Repeated merged cells in {counted(sum(map(len, copied.values())), 'row')} that they cover."
        )
    if marks.is_uncalculated:
        source.notes.append("Some formulas have no saved result, and read as blank or 0; open and save the workbook.")
    names = sample[start][:width] if has_header else header.numbered_names(width)
    columns = [column_of(name, list(map(_value, own))) for name, own in zip(names, cells, strict=True)]
    for which, each in enumerate(columns):
        each.were_floats, each.is_zero_padded, each.merged_rows = True, which in padded, copied.get(which, [])
    return Table(columns, len(rows), lambda row: f"row {first + row + 1}", has_header)


def _value(cell: Any) -> Any:
    if type(cell) is float:
        return int(cell) if cell.is_integer() and abs(cell) < 2**53 else cell
    return None if cell == "" else cell
