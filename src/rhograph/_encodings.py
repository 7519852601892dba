"""Bytes as people save them, turned into UTF-8."""

import codecs

from rhograph._words import quoted
from rhograph.errors import InputError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]


def evident_encoding(data: bytes) -> str | None:
    """What the first bytes give away: a byte-order mark, or the zeros of UTF-16 without one."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:512:2].count(0), data[1:512:2].count(0)
    if max(even, odd) > 4 * min(even, odd) and 16 * max(even, odd) > len(data[:512]):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def line_at(data: bytes, offset: int) -> int:
    """From 1. A line ends in CR, LF or both."""
    return data.count(b"\n", 0, offset) + data.count(b"\r", 0, offset) - data.count(b"\r\n", 0, offset) + 1


def as_utf8(data: bytes, encoding: str | None, notes: list[str]) -> bytes:
    """Without its byte-order mark."""
    encoding = encoding or evident_encoding(data)
    if not encoding and data.isascii():
        return data
    try:
        return data.decode(encoding or "utf-8").lstrip("\ufeff").encode()
    except LookupError:
        raise InputError(f"--encoding: {quoted(encoding or '')} is unknown; try utf-8 or cp1252") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    if not encoding:
        try:
            text = data.decode("cp1252")
            notes.append(f"Line {line} is not UTF-8, so the file was read as Windows-1252 (see --encoding).")
            return text.encode()
        except UnicodeError:
            encoding = "UTF-8 or Windows-1252"
    raise InputError(f"line {line} is not {encoding} text; save the file as UTF-8, or name its --encoding")
