"""Bytes as people save them, turned into UTF-8."""

import re

from rhograph._messages.notes import Notes
from rhograph._messages.words import quoted
from rhograph.errors import InputError

_NARROW = ["utf_8", "cp1252"]
_IN_NEITHER = rb"[\x81\x8d\x8f\x90\x9d]"  # Windows-1252 has no letter for these
_WIDE = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"]


def line_at(data: bytes, offset: int) -> int:
    """From 1. A line ends in CR, LF or both."""
    return data.count(b"\n", 0, offset) + data.count(b"\r", 0, offset) - data.count(b"\r\n", 0, offset) + 1


def as_utf8(data: bytes, encoding: str | None, notes: Notes) -> bytes:
    """Without its byte-order mark."""
    if encoding:
        return _decoded(data, encoding).lstrip("\ufeff").encode()
    is_wide = data.count(0, 0, 4096) > 1
    if data.isascii() and not is_wide:  # nothing to do, and a contest command is spared the import
        return data
    from charset_normalizer import from_bytes

    # Short lists of names look like noise in any encoding, so none is turned down for that, and valid UTF-8 wins.
    readings = from_bytes(data, cp_isolation=_WIDE if is_wide else _NARROW, threshold=100, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None:
        place = "this" if is_wide else f"line {line_at(data, len(re.split(_IN_NEITHER, data, maxsplit=1)[0]))}"
        known = "UTF-16" if is_wide else "UTF-8 or Windows-1252"
        raise InputError(f"{place} is not {known} text; save the file as UTF-8, or name its --encoding")
    if best.encoding == "cp1252":
        notes.append("The file is not UTF-8, so it was read as Windows-1252 (see --encoding).")
    return str(best).lstrip("\ufeff").encode()


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise InputError(f"--encoding: {quoted(encoding)} is unknown; try utf-8 or cp1252") from None
    except UnicodeError as error:
        line = line_at(data, getattr(error, "start", 0))
        raise InputError(f"line {line} is not {encoding} text; check --encoding") from None
