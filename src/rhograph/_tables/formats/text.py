"""Read a table from text: work out what separates its cells, and hand it to the reader for that."""

import re
from collections import Counter

from rhograph._encodings import as_utf8, line_at
from rhograph._tables.formats import Layout, aligned, delimited, header
from rhograph._tables.formats.comments import without_comments
from rhograph._tables.formats.content import Content
from rhograph._tables.formats.delimited import BadQuotes, Dialect
from rhograph._tables.table import Columns
from rhograph._words import quoted
from rhograph.errors import InputError

_SPELT_OUT = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_SEP_LINE = re.compile(rb'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_DUMP_SEPARATOR = "\t|\t"


def decoded(content: Content, layout: Layout, notes: list[str]) -> bytes:
    data = as_utf8(content.read(), layout.encoding, notes).rstrip(b"\x1a")
    if (zero := data.find(0)) >= 0:
        line = line_at(data, zero)
        raise InputError(f"line {line} holds a zero byte, so this is not text; check --format and --encoding")
    return data


def read(content: Content, layout: Layout, notes: list[str]) -> Columns:
    return read_text(decoded(content, layout, notes), layout, notes)


def read_dump(content: Content, layout: Layout, notes: list[str]) -> Columns:
    """NCBI's taxonomy has no header, and starts each line with an id and its parent."""
    data = decoded(content, layout, notes)
    if not re.match(rb"[0-9]+\t\|\t", data):
        return read_text(data, layout, notes)
    table = read_text(data, layout._replace(no_header=True), notes)
    table.usual_columns = 0, 1
    return table


def read_text(data: bytes, layout: Layout, notes: list[str]) -> Columns:
    separator = _SPELT_OUT.get(layout.separator or "", layout.separator)
    if declared := _SEP_LINE.match(data):
        separator, data = separator or declared[1].decode(errors="ignore"), b"\n" + data[declared.end() :]
    if separator and set(separator) & set('"\r\n'):
        raise InputError(f"--separator: {quoted(separator)} cannot separate cells; it is a quote or a line end")
    data = without_comments(data, separator, layout, notes)
    if not separator and re.match(rb"\s*[^\n]*\t\|\t", data[:4096]):
        data, separator = re.sub(rb"\t\|(?=[\r\n]|\Z)", b"", data), _DUMP_SEPARATOR
    if separator and len(separator.encode()) > 1:  # both readers want one byte, and the text has no zeros
        data = data.replace(separator.encode(), b"\0")
        table = delimited.read(data, Dialect("\0", has_quotes=separator != _DUMP_SEPARATOR), layout, notes)
        table.names = [name.replace("\0", separator) for name in table.names]
        table.columns = [column.str.replace_many(["\0"], [separator]) for column in table.columns]
        return table
    if not separator:
        fitness = {each: _fitness(Dialect(each).sample(data), layout) for each in "\t;|,"}
        separator = max(fitness, key=fitness.__getitem__)
        if _is_aligned(data, fitness[separator], layout):
            return aligned.read(data, layout, notes)
    try:
        return delimited.read(data, Dialect(separator, padded=delimited.is_padded(data, separator)), layout, notes)
    except BadQuotes:
        if separator != "\t":
            raise
    notes.append("The quotes in this file do not pair up, so they were read as plain text.")
    return delimited.read(data, Dialect(separator, has_quotes=False), layout, notes)


def _fitness(rows: header.Rows, layout: Layout) -> tuple[bool, int, int]:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return header.evident_header(rows, layout) is not None, widths.total(), max(widths.values(), default=0)


def _is_aligned(data: bytes, best: tuple[bool, int, int], layout: Layout) -> bool:
    """Spaces separate cells only where nothing else does: many names hold one."""
    has_header, split_rows, _ = best
    rows = aligned.sample(data)
    filled = [row for row in rows if row]
    if has_header or 2 * split_rows > len(filled):
        return False
    if header.evident_header(rows, layout) is not None:
        return True
    if not filled or len(filled[0]) < 2 or split_rows > len(filled) / 10:
        return False
    return sum(len(row) >= len(filled[0]) for row in filled) >= 0.8 * len(filled) or len(filled[0]) == 2
