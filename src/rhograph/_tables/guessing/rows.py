"""Skip the `#` lines of a text table, but not ids such as `#12`, nor headers such as `#tax_id`."""

import re

from rhograph._messages.words import counted
from rhograph._tables.formats import Source
from rhograph._tables.guessing import header
from rhograph._tables.guessing.encoding import line_at

MOST_COMPARED = 20  # lines, that are looked for as ids elsewhere


def without_comments(data: bytes, separator: str | None, source: Source) -> bytes:
    """Comments become empty lines, so that the others keep their numbers."""
    if separator == "#" or b"#" not in data or not (data.startswith(b"#") or b"\n#" in data or b"\r#" in data):
        return data
    between = re.escape(separator.encode()) if separator else rb"[,;|\t]"
    # Quoted cells are matched only to be passed over: a line inside one is no comment.
    pattern = rb'(?:\A|[\r\n]|%s) *"[^"]*(?:""[^"]*)*"|(?<![^\r\n])(#[^\r\n]*)' % between
    lines = [found for found in re.finditer(pattern if b'"' in data else rb"(?<![^\r\n])(#[^\r\n]*)", data) if found[1]]
    comments = [found for found in lines if _reads_as_comment(found[1], between)]
    if not comments or any(_is_named_as_parent(found[1], between, data) for found in comments[:MOST_COMPARED]):
        return data
    if not source.options.no_header and (heading := _header_among(comments, between, data)) is not None:
        comments.remove(heading)
    if not comments:
        return data
    first = line_at(data, comments[0].start())
    source.notes.append(f"Skipped {counted(len(comments), 'comment line')}, from line {first} on.")
    starts, stops = [0, *(found.end() for found in comments)], [*(found.start() for found in comments), len(data)]
    return b" ".join(data[start:stop] for start, stop in zip(starts, stops, strict=True))


def _reads_as_comment(line: bytes, between: bytes) -> bool:
    """A space or a rule comes after the mark, or the line is a sentence rather than cells."""
    if re.match(rb"#(\s*$|[#=*!-]{2}|#\s|!)", line):
        return True
    if re.match(rb"#%s" % between, line):  # a column called #
        return False
    if re.match(rb"#\s", line):
        return True
    return not re.search(between, line) and bool(re.match(rb"#[A-Za-z]\S* \S+ \S|#\w+[:=]", line))


def _is_named_as_parent(line: bytes, between: bytes, data: bytes) -> bool:
    first, *rest = re.split(between, line, maxsplit=1)
    return bool(rest and first.strip(b"# ") and re.search(rb"%s *%s" % (between, re.escape(first)), data))


def _header_among(comments: list[re.Match[bytes]], between: bytes, data: bytes) -> re.Match[bytes] | None:
    """The last comment above the table, if it names the columns and the table does not: NumPy writes it so."""
    last = None
    for found in comments:
        if data[last.end() if last else 0 : found.start()].strip():
            break
        last = found
    if last is None:
        return None
    following = re.split(rb"[\r\n]", data[last.end() : last.end() + (1 << 16)].lstrip(), maxsplit=1)[0]
    for splitter in (between, rb"\s+"):
        names, cells = (
            [cell.decode(errors="ignore") for cell in re.split(splitter, line.strip(b" "))]
            for line in (last[1].lstrip(b"# "), following)
        )
        if len(cells) > 1:
            is_header = len(names) == len(cells) and header.names_the_pair(names) and not header.names_the_pair(cells)
            return last if is_header else None
    return None
