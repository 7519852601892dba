"""Text formats whose columns are fixed, and so have no header."""

import polars as pl

from rhograph._tables.formats import Layout, aligned, header, text
from rhograph._tables.formats.content import Content
from rhograph._tables.table import Columns
from rhograph._words import counted, quoted
from rhograph.errors import InputError

SWC_COLUMNS = ["id", "type", "x", "y", "z", "radius", "parent"]


def _without_comments(lines: pl.Series, comment: str, notes: list[str]) -> pl.Series:
    if count := int(lines.str.contains(comment).sum()):
        notes.append(f"Skipped {counted(count, 'comment')}.")
    return lines.str.replace(comment, "").str.strip_chars()


def _table(names: list[str], columns: list[pl.Series], pair: tuple[int, int]) -> Columns:
    table = Columns(names, columns, lambda row: f"line {row + 1}")
    table.usual_columns = pair
    return table


def read_swc(content: Content, layout: Layout, notes: list[str]) -> Columns:
    """A neuron's skeleton. Some programs add columns, or separate them with commas."""
    data = text.decoded(content, layout, notes)
    lines = _without_comments(aligned.lines_of(data), "#.*", found := list[str]())
    first = next((line for line in lines if line), "")
    if layout.separator or not first.lstrip("+-")[:1].isdigit():  # it has a header after all
        return text.read_text(data, layout, notes)
    notes += found
    lines = lines.str.replace_all("[,;]", " ")
    widths = lines.str.count_matches(r"\S+")
    if (is_short := (widths > 0) & (widths < len(SWC_COLUMNS))).any():
        row = is_short.arg_true()[0]
        raise InputError(f"line {row + 1} has {counted(widths[row], 'value')}, but SWC has {','.join(SWC_COLUMNS)}")
    width = int(widths.to_numpy().max())
    header.require_room(len(lines), width, len(data))
    names = SWC_COLUMNS + header.numbered_names(width)[len(SWC_COLUMNS) :]
    return _table(names, aligned.words_of(lines, width), (0, 6))


def read_redirects(content: Content, layout: Layout, notes: list[str]) -> Columns:
    """Netlify's and Cloudflare's list: from, perhaps query parameters, to, then perhaps a status and conditions."""
    data = text.decoded(content, layout, notes)
    lines = _without_comments(aligned.lines_of(data), r"(^|\s)#.*", found := list[str]())
    first = next((line for line in lines if line), "/")
    if layout.separator or len(first.split()) == 1 != len(first.split(",")) or header.names_the_pair(first.split()):
        return text.read_text(data, layout, notes)
    notes += found
    parts = lines.str.extract_groups(r"^(\S+(?:\s+[^\s/=]+=\S*)*)\s+(\S+)(?:\s+(.*))?$").struct.unnest().get_columns()
    if (is_bad := parts[0].is_null() & (lines != "")).any():
        row = is_bad.arg_true()[0]
        raise InputError(f"line {row + 1}: {quoted(lines[row])} has no target; a rule is from, to and perhaps a status")
    return _table(["from", "to", "status"], parts, (0, 1))
