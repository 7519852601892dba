"""Find the header, or that there is none, in the first rows of a sheet or a text file."""

import re
from dataclasses import dataclass
from itertools import islice

from rhograph._tables.table import folded
from rhograph._tables.vocabulary import role
from rhograph._words import counted
from rhograph.errors import InputError

SAMPLE_ROWS = 1000
MOST_TITLE_ROWS = 30
MOST_NAMES = 200  # of a row, that are looked up
_NEVER_A_NAME = re.compile(r"[+-]?[\d.]+|/.*|\w+://.*")

Rows = list[list[str]]


@dataclass(frozen=True)
class Layout:
    """What the user has said about the file."""

    columns: tuple[str, ...] = ()  # as given for the id and the parent
    no_header: bool = False
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None


def extent(row: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)


def _filled(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def _top(rows: Rows) -> list[int]:
    return list(islice((i for i, row in enumerate(rows) if extent(row)), MOST_TITLE_ROWS + 1))


def evident_header(rows: Rows, layout: Layout) -> int | None:
    """The row with the names that the user gave, or else with well-known ones."""
    wanted = {folded(name) for name in layout.columns if not name.strip().isdecimal()}
    top = [i for i in _top(rows) if len(_filled(rows[i])) > 1]
    for i in top if wanted else []:
        if wanted <= set(map(folded, rows[i])):
            return i
    for i in top:
        roles = [found for found in map(role, rows[i][:MOST_NAMES]) if found.is_plain]
        if any(found.is_parent for found in roles) and any(found.is_id for found in roles):
            return i
        if _looks_like_data(rows, i):
            break
    return None


def _looks_like_data(rows: Rows, i: int) -> bool:
    """Numbers or addresses, or a first or second cell that comes again as an id or a parent would."""
    cells = _filled(rows[i][:MOST_NAMES])
    if any(role(cell).is_plain for cell in cells):
        return False
    later = {cell.strip() for row in rows[i + 1 :] if row != rows[i] for cell in row[:2]}
    return all(map(_NEVER_A_NAME.fullmatch, cells)) or not later.isdisjoint(_filled(rows[i][:2]))


def _is_title(rows: Rows, i: int, following: int) -> bool:
    if len(_filled(rows[i])) == 1:
        return True
    set_apart = following > i + 1 or len(rows[i]) >= extent(rows[following])
    return set_apart and extent(rows[i]) < extent(rows[following]) and not _looks_like_data(rows, following)


def find_start(rows: Rows, layout: Layout, unit: str, notes: list[str]) -> tuple[int, bool]:
    """The table's first row, and whether that is a header."""
    top = _top(rows)
    if not top:
        raise InputError(f"there is no table: the first {unit}s, up to {SAMPLE_ROWS}, are blank or missing")
    if layout.no_header:
        return top[0], False
    start = evident_header(rows, layout)
    if start is None:
        start = next(
            (i for i, after in zip(top, [*top[1:], 0], strict=True) if not after or not _is_title(rows, i, after))
        )
        if len(_filled(rows[start])) == 1:
            start = top[0]
        is_named = all(name.strip() in _filled(rows[start]) for name in layout.columns) and "0" in layout.columns
        if not is_named and any(
            _looks_like_data(rows, i) for i in top if i == start or (i < start and len(rows[i]) > 1)
        ):
            notes.append(f"The first {unit} looks like data, so the table was read as having no header.")
            return top[0], False
    if skipped := top.index(start):
        notes.append(f"Skipped {counted(skipped, f'title {unit}')} above the header.")
    return start, True


def numbered_names(width: int) -> list[str]:
    return [f"column_{i}" for i in range(1, width + 1)]


def too_wide(place: str, row: list[str], width: int, advice: str) -> InputError:
    return InputError(f"{place}: cell {extent(row)} is filled, but the header has only {width}; {advice}")
