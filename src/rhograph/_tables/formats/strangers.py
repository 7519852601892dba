"""Files that are no table, refused under their own names."""

import re

from rhograph._tables.formats.content import Content
from rhograph.errors import InputError

_STRANGERS = [
    (
        rb"SQLite format 3\0",
        "an SQLite database; pipe a table in: sqlite3 -header -csv FILE 'SELECT * FROM t' | rhograph resolve",
    ),
    (rb"(?s).{8}DUCK.{0,3}\0", "a DuckDB database; pipe a table in: duckdb -csv FILE 'FROM t' | rhograph resolve"),
    (rb"\x93NUMPY", "a NumPy array, which has no columns; read it with --format npy"),
    (rb"\x28\xb5\x2f\xfd", "compressed with Zstandard; pipe it in: zstd -dc FILE | rhograph resolve"),
    (rb"FEA1", "Feather version 1; save it again as version 2, or as Parquet"),
    (rb"(?i)\s*<(!doctype html|html|table)[\s>]", "an HTML page; open it in a spreadsheet and save it as .xlsx or CSV"),
    (rb"\s*<(\?xml\s|[\w:.-]+( [^<>]*)?>\s*<)", "XML; write a row with an id and a parent for each element, as CSV"),
    (
        rb"(?i)\s*(\[[^\]]*\]\s*)?(#nexus\s|\([^\n]*\)[^\s,;()]*;\s*(\(|\Z)|\(\s*\([^\n]{65000}|\(\s*\(\s*\()",
        "a Newick or NEXUS tree; list its edges as child,parent with a tree library such as DendroPy or ape",
    ),
]
_NEWICK_SUFFIXES = (".nwk", ".newick", ".nhx")


def _start(head: bytes) -> bytes:
    """Without a byte-order mark, and for UTF-16 without its zeros: enough to know ASCII punctuation by."""
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return head[2:].replace(b"\0", b"")
    return head.removeprefix(b"\xef\xbb\xbf")


def refuse(content: Content) -> None:
    for pattern, description in _STRANGERS:
        if re.match(pattern, _start(content.head)):
            raise InputError(f"this is {description}")
    if content.suffix in _NEWICK_SUFFIXES and content.head.lstrip().startswith(b"("):
        raise InputError(f"this is {_STRANGERS[-1][1]}")


def is_text(head: bytes) -> bool:
    return b"\n" in head and not re.search(rb"[\0-\x08\x0e-\x19]", _start(head))


def json_start(head: bytes, is_expected: bool) -> str | None:
    """The bracket with which JSON starts. Unless it is expected, `[id],[parent]` is still a header."""
    if is_expected:  # also after a comment or the like, so that the error is JSON's
        found = re.search(rb"(?m)^[ \t]*([\[{])", _start(head))
    else:
        found = re.match(rb'\s*(\[(?=\s*\{\s*")|\{(?=\s*"[^"]*"\s*:))', _start(head))
    return found[1].decode() if found else None
