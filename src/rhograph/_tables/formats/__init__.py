"""Every format, listed once. Its code is imported only when a file needs it, so this module must stay light."""

import os
from collections.abc import Callable
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from rhograph._tables.formats.content import Content
from rhograph.errors import InputError

if TYPE_CHECKING:
    from rhograph._tables.result import Result
    from rhograph._tables.table import Table


class Layout(NamedTuple):
    """What the user has said about a file."""

    columns: tuple[str, ...] = ()  # as given for the id and the parent
    no_header: bool = False
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None


class Target(NamedTuple):
    stream: IO[bytes]
    suffix: str
    notes: list[str]
    escape_formulas: bool = False
    advance: Callable[[float], object] = lambda _: None  # told of each share of the rows


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    magic: tuple[bytes, ...]  # its first bytes; text has none
    reader: str  # module.function(content, layout, notes) -> Table
    writer: str = ""  # module.function(result, target)
    written: tuple[str, ...] = ()  # the suffixes that `writer` serves


_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_IPC = (".arrow", ".feather")
_LINES = (".jsonl", ".ndjson")
TEXT = Format("csv", (".csv", ".tsv"), (), "text.read", "text_out.write", (".csv", ".tsv", ".txt", ""))
WORKBOOK = Format(
    "xlsx", (".xlsx", ".xls", ".xlsb", ".ods"), (_ZIP, _COMPOUND), "workbook.read", "workbook_out.write", (".xlsx",)
)
PARQUET = Format("parquet", (".parquet",), (b"PAR1",), "columnar.read_parquet", "columnar.write_parquet", (".parquet",))
JSON = Format("json", (".json",), (), "records.read_array", "records.write_array", (".json",))
JSON_LINES = Format("jsonl", _LINES, (), "records.read_lines", "records.write_lines", _LINES)
FORMATS = [
    TEXT,
    WORKBOOK,
    PARQUET,
    Format("arrow", _IPC, (b"ARROW1", b"\xff\xff\xff\xff"), "columnar.read_ipc", "columnar.write_ipc", _IPC),
    JSON,
    JSON_LINES,
    Format("", (".dmp",), (), "text.read_dump"),
    Format("", (".swc",), (), "fixed_layouts.read_swc"),
    Format("", ("_redirects",), (), "fixed_layouts.read_redirects"),
]
NAMES = [each.name for each in FORMATS if each.name]
# Names that promise something other than the CSV which they would get.
_OTHER_SUFFIXES = ".bz2 .xz .zip .zst .db .sqlite .sqlite3 .duckdb .xml .html .htm .npy .yaml .yml .pdf .svg .xlsm .md"


def by_suffix(suffix: str) -> Format | None:
    return next((each for each in FORMATS if suffix in each.suffixes), None)


def detect(content: Content, name: str | None) -> Format:
    """`name` is what --format says. Otherwise first bytes count for more than a file's name, which is often wrong."""
    named = by_suffix(content.suffix)
    if name is not None:
        if name == TEXT.name and named and not named.name:
            return named
        return next(each for each in FORMATS if each.name == name)
    if content.is_folder:
        return PARQUET
    if found := next((each for each in FORMATS if content.head.startswith(each.magic)), None):
        return found
    from rhograph._tables.formats import strangers

    strangers.refuse(content)
    if named is not None and named is not TEXT and content.suffix in (".xlsx", ".parquet", *_IPC):
        if not strangers.is_text(content.head):
            return named  # whose reader will say what is wrong with it
    elif named is not None and named.reader.startswith(("text", "fixed")):
        return named
    found_json = strangers.json_start(content.head, is_expected=named in (JSON, JSON_LINES))
    if found_json is None:
        return TEXT
    return JSON if found_json == "[" or named is JSON else JSON_LINES


def _function(path: str) -> Any:
    module, name = path.split(".")
    return getattr(import_module(f"{__name__}.{module}"), name)


def read(content: Content, format: Format, layout: Layout, notes: list[str]) -> "Table":
    if layout.sheet is not None and format is not WORKBOOK:
        raise InputError("--sheet is for workbooks, and this is not one")
    return _function(format.reader)(content, layout, notes)


def for_output(path: str | None) -> tuple[Format, str, bool]:
    """The format that a name asks for, its suffix, and whether it is to be compressed."""
    stem, suffix = os.path.splitext((path or "").lower())
    is_packed = suffix == ".gz"
    if is_packed:
        suffix = os.path.splitext(stem)[1]
    format = next((each for each in FORMATS if suffix in each.written), TEXT)
    if is_packed and format.magic:
        raise InputError(f"-o: {suffix} files are compressed already; leave out .gz")
    return format, suffix, is_packed


def write(result: "Result", format: Format, target: Target) -> None:
    if target.suffix not in format.written and (by_suffix(target.suffix) or target.suffix in _OTHER_SUFFIXES.split()):
        target.notes.append(
            f"Wrote CSV, since {target.suffix} is not written; -o takes .csv, .tsv, .xlsx, .parquet, .arrow, .json "
            "and .jsonl, and .gz after a text format."
        )
    _function(format.writer)(result, target)
