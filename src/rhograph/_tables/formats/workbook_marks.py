"""What calamine leaves out of a sheet: error cells, formats such as 00000, and formulas with no saved result."""

import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any
from xml.etree import ElementTree

from rhograph._messages.words import number
from rhograph.errors import InputError

MOST_UNPACKED_BYTES, MOST_CELLS = 1 << 31, 10**8
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}

Cell = tuple[int, int]  # row and column, from 0


@dataclass
class Marks:
    errors: dict[Cell, str] = field(default_factory=dict)
    digits: dict[Cell, int] = field(default_factory=dict)  # that a whole number is padded to
    merges: list[tuple[Cell, Cell]] = field(default_factory=list)  # where calamine gives none
    is_uncalculated: bool = False


def reader(data: bytes) -> Callable[[str], Marks]:
    """A function from a sheet's title to its marks."""
    if not data.startswith(b"PK"):
        return partial(_of_xls, cache(partial(_open_xls, data)))
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise InputError("this workbook unpacks to more than 2 GiB, which is the limit; save the sheet as CSV")
    parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def read(name: str) -> bytes:
        return archive.read(parts[name.lower()]) if name.lower() in parts else b""

    for name, marks_of in [("xl/workbook.xml", _of_xlsx), ("xl/workbook.bin", _of_xlsb), ("content.xml", _of_ods)]:
        if name in parts:
            return partial(marks_of, read)
    raise InputError("this is a zip archive; unpack it, or pipe a file in: unzip -p FILE NAME | rhograph resolve")


def _padding(code: str) -> int:
    return len(code) if re.fullmatch("0{2,30}", code) else 0


def _require_room(rows: int, columns: int) -> None:
    """calamine allocates the whole rectangle, and ends the process if it cannot."""
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"the sheet's cells are spread over {number(rows)} rows and {number(columns)} columns, and the limit is "
            "10^8 cells; clear those that lie far from the table"
        )


def _local(element: ElementTree.Element) -> tuple[str, dict[str, str]]:
    """Its tag and attributes without namespaces, which differ in Strict Open XML."""
    return element.tag.rpartition("}")[2], {name.rpartition("}")[2]: value for name, value in element.items()}


def _elements(root: ElementTree.Element, tag: str) -> list[dict[str, str]]:
    return [_local(element)[1] for element in root.iterfind(f".//{tag}")]


def _part(read: Callable[[str], bytes], book: str, relation: str) -> bytes:
    relations = _elements(ElementTree.fromstring(read(f"xl/_rels/{book}.rels")), "{*}Relationship")
    target = next(each["Target"] for each in relations if each["Id"] == relation)
    return read(posixpath.normpath(posixpath.join("/xl", target))[1:]) or read(target)


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _of_xlsx(read: Callable[[str], bytes], title: str) -> Marks:
    """Searches the XML as bytes: parsing it would take longer than all the rest."""
    book, marks = read("xl/workbook.xml"), Marks()
    sheets = _elements(ElementTree.fromstring(book), "{*}sheet")
    xml = _part(read, "workbook.xml", next(each["id"] for each in sheets if each["name"] == title))
    if far := set(re.findall(rb' r="([A-Z]{2,})[0-9]+"[^>/]*>\s*<(?!/)', xml)) or re.search(rb"[A-Z][0-9]{8}\"", xml):
        rows = re.findall(rb' r="[A-Z]+([0-9]+)"[^>/]*>\s*<(?!/)', xml)
        _require_room(max(map(int, rows), default=0), max(map(_column, far)) + 1 if isinstance(far, set) else 26)
    padded = {}
    if styles := read("xl/styles.xml"):
        root = ElementTree.fromstring(styles)
        codes = {each.get("numFmtId"): _padding(each.get("formatCode", "")) for each in _elements(root, "{*}numFmt")}
        formats = enumerate(_elements(root, "{*}cellXfs/{*}xf"))
        padded = {b"%d" % i: digits for i, each in formats if (digits := codes.get(each.get("numFmtId")))}
    if padded or b't="e"' in xml or b"t='e'" in xml:
        for cell, attributes, end in _xlsx_cells(xml):
            if re.search(rb"\bt=.e[\"']", attributes):
                value = re.match(rb"(?s)(?:(?!</(?:\w+:)?c>).)*?<(?:\w+:)?v>([^<]+)", xml[end : end + 20_000])
                marks.errors[cell] = value[1].decode() if value and not attributes.endswith(b"/") else "#N/A"
            elif padded and (style := re.search(rb"\bs=.([0-9]+)", attributes)) and style[1] in padded:
                marks.digits[cell] = padded[style[1]]
    if b"f>" in xml:
        results = re.findall(rb"</(?:\w+:)?f>(?:<(?:\w+:)?v>([^<]*))?", xml)
        empty_texts = len(re.findall(rb't="str"[^>]*><f[^<]*</f>(?:<v ?/>|<v></v>)', xml))
        # XlsxWriter saves 0 for every formula, and asks for them all to be worked out on loading.
        all_zeros = set(results) == {b"0"} and bool(re.search(rb'fullCalcOnLoad="(1|true)"', book))
        marks.is_uncalculated = all_zeros or results.count(b"") > empty_texts
    return marks


def _xlsx_cells(xml: bytes) -> Iterator[tuple[Cell, bytes, int]]:
    """Each cell's place, its attributes and where they end. A row or cell with no address follows the one before."""
    row = column = -1
    for found in re.finditer(rb"<(?:\w+:)?(row|c)(?=[\s>/])([^>]*)>", xml):
        address = re.search(rb"\br=.([A-Z]*)([0-9]+)", found[2])
        if found[1] == b"row":
            row, column = int(address[2]) - 1 if address else row + 1, -1
        else:
            row, column = (int(address[2]) - 1, _column(address[1])) if address else (row, column + 1)
            yield (row, column), found[2], found.end()


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Of a binary part: a type and a size, each in groups of seven bits, then that many bytes (MS-XLSB 2.1.4)."""
    at = 0
    while at < len(data):
        numbers = []
        for _ in range(2):
            value = shift = 0
            while True:
                value, at = value | (data[at] & 127) << shift, at + 1
                shift += 7
                if data[at - 1] < 128:
                    break
            numbers.append(value)
        yield numbers[0], data[at : at + numbers[1]]
        at += numbers[1]


def _wide_text(body: bytes, at: int) -> tuple[str, int]:
    end = at + 4 + 2 * struct.unpack_from("<I", body, at)[0]
    return body[at + 4 : end].decode("utf-16-le"), end


def _of_xlsb(read: Callable[[str], bytes], title: str) -> Marks:
    row_start, cell_error, formula_error, number_format, cell_style, sheet, merge, styles_start = (
        0, 3, 11, 44, 47, 156, 176, 617,
    )  # fmt: skip
    relations = {}
    for kind, body in _records(read("xl/workbook.bin")):
        if kind == sheet:
            relation, end = _wide_text(body, 8)
            relations[_wide_text(body, end)[0]] = relation
    codes, padded = {}, list[int]()
    for kind, body in _records(read("xl/styles.bin")):
        if kind == number_format:
            codes[body[:2]] = _padding(_wide_text(body, 2)[0])
        elif kind == styles_start:
            padded.clear()
        elif kind == cell_style:
            padded.append(codes.get(body[2:4], 0))
    marks, row, rows, columns = Marks(), 0, 0, 0
    for kind, body in _records(_part(read, "workbook.bin", relations[title])):
        if kind == row_start:
            row = struct.unpack_from("<I", body)[0]
        elif kind == merge:
            top, bottom, left, right = struct.unpack_from("<4I", body)
            marks.merges.append(((top, left), (bottom, right)))
        elif 2 <= kind <= formula_error:  # a cell with a value
            column, style = struct.unpack_from("<2I", body)
            rows, columns, style = max(rows, row + 1), max(columns, column + 1), style & 0xFFFFFF
            if kind in (cell_error, formula_error):
                marks.errors[row, column] = _ERRORS.get(body[8], "#N/A")
            elif style < len(padded) and padded[style]:
                marks.digits[row, column] = padded[style]
    _require_room(rows, columns)
    return marks


def _open_xls(data: bytes) -> Any:
    import xlrd

    return xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())


def _of_xls(opened: Callable[[], Any], title: str) -> Marks:
    import xlrd

    book, marks = opened(), Marks()
    sheet = book.sheet_by_name(title)
    codes = {key: _padding(each.format_str or "") for key, each in book.format_map.items()}
    padded = [codes.get(each.format_key, 0) for each in book.xf_list]
    for row in range(sheet.nrows):
        for column, kind in enumerate(sheet.row_types(row)):
            if kind == xlrd.XL_CELL_ERROR:
                marks.errors[row, column] = _ERRORS.get(sheet.cell_value(row, column), "#N/A")
            elif kind == xlrd.XL_CELL_NUMBER and (digits := padded[sheet.cell_xf_index(row, column)]):
                marks.digits[row, column] = digits
    return marks


def _of_ods(read: Callable[[str], bytes], title: str) -> Marks:
    """Each cell holds its text as it is shown."""
    marks, xml = Marks(), read("content.xml")
    if not re.search(rb'value-type="error"|:p>(0[0-9]|#)|rows-spanned', xml):
        return marks
    tables = ElementTree.fromstring(xml).iterfind(".//{*}table")
    row = 0
    for line in next(each for each in tables if _local(each)[1].get("name") == title).iterfind(".//{*}table-row"):
        height, column = int(_local(line)[1].get("number-rows-repeated", 1)), 0
        for cell in line:
            attributes, shown = _local(cell)[1], cell.findtext("{*}p") or ""
            width = int(attributes.get("number-columns-repeated", 1))
            is_error = attributes.get("value-type") == "error" or (
                "formula" in attributes and shown in _ERRORS.values()
            )
            if is_error or ("value" in attributes and re.fullmatch("0[0-9]+", shown)):
                _require_room(row + height, column + width)
                places = [(row + i, column + j) for i in range(height) for j in range(width)]
                if is_error:
                    marks.errors |= dict.fromkeys(places, shown or "#N/A")
                else:
                    marks.digits |= dict.fromkeys(places, len(shown))
            if (spanned := int(attributes.get("number-rows-spanned", 1))) > 1:
                marks.merges.append(((row, column), (row + spanned - 1, column)))
            column += width
        row += height
    return marks
