"""Options that would mend a table which does not link as its owner expects."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._messages.notes import Message, option
from rhograph._tables.cells import stripped
from rhograph._tables.table import Table

SAMPLE_ROWS, MOST_COLUMNS = 20_000, 40
OUTSIDE_TRIED, OUTSIDE_COMPARED, IDS_COMPARED = 5, 1000, 200_000
_USUAL_STRIPS = (r"^0+", r"^https?://[^/]+", r"/$", r"^https?://[^/]+|/$", r"^https?://")


def by_column(table: Table, node_of: Array, used: list[int], first: int, second: int) -> Message | None:
    """For two rows with one id: the column, if any, that splits the table into groups with no repeats."""
    rows = np.flatnonzero((np.bincount(node_of + 1)[node_of + 1] > 1) & (node_of >= 0))
    rows = np.union1d(rows[np.argsort(node_of[rows], kind="stable")[:SAMPLE_ROWS]], [first, second])
    nodes, fewest, best = pl.Series(node_of[rows]), len(rows), None
    for which in range(min(len(table.names), MOST_COLUMNS)):
        if which not in used:
            cells = stripped(table.cells(which, rows))
            tells_apart = not pl.DataFrame({"node": nodes, "cell": cells}).is_duplicated().any()
            # A column with a value for each row, such as a name, tells them apart only by leaving each alone.
            if tells_apart and cells.n_unique() < fewest:
                fewest, best = cells.n_unique(), which
    if best is None:
        return None
    name = table.names[best].strip() or str(best + 1)
    return Message(
        f"{table.title(best)} tells them apart, so if each has a hierarchy of its own, use ", option("by", name)
    )


def other_way_round(table: Table, id_column: int, parent_column: int) -> Message | None:
    ids, parents = (stripped(table.cells(which, slice(0, SAMPLE_ROWS))) for which in (id_column, parent_column))
    pairs = pl.DataFrame({"id": ids, "parent": parents}).filter(ids != "").unique()
    if (pairs["parent"] == "").any() or pairs["parent"].is_duplicated().any():
        return None
    id, parent = (table.names[which].strip() or str(which + 1) for which in (parent_column, id_column))
    return Message("the columns would fit the other way round: ", option("id", id), " ", option("parent", parent))


def strip_pattern(ids: pl.Series, outside: pl.Series) -> tuple[str, int] | None:
    """A pattern whose removal would link outside ids and merge no others, and how many it would link."""
    ids, outside = ids.head(IDS_COMPARED), outside.head(OUTSIDE_COMPARED)
    best = None
    for pattern in dict.fromkeys([*_USUAL_STRIPS, *_affixes(ids, outside)]):
        if not (outside.str.contains(pattern).any() or ids.str.contains(pattern).any()):
            continue
        bare = ids.str.replace_all(pattern, "")
        linked = int(outside.str.replace_all(pattern, "").is_in(bare.implode()).sum())
        # One id that happens to begin like another is no pattern.
        least = 1 if pattern in _USUAL_STRIPS else max(2, len(outside) / 2)
        if linked >= least and (best is None or linked > best[1]) and bare.n_unique() == ids.n_unique():
            best = pattern, linked
    return best


def _affixes(ids: pl.Series, outside: pl.Series) -> Iterator[str]:
    """What the first outside ids have, or lack, before or after some id."""
    for text in outside.head(OUTSIDE_TRIED).str.head(200):
        parts = [part for cut in range(1, len(text)) for part in (text[:cut], text[cut:])]
        longer = ids.filter(ids.str.starts_with(text) | ids.str.ends_with(text)).head(2)
        pairs = [(text, part) for part in ids.filter(ids.is_in(parts)).head(4)] + [(id, text) for id in longer]
        for whole, part in pairs:
            if whole.endswith(part) and not (prefix := whole.removesuffix(part)).isdecimal():
                yield f"^{_literal(prefix)}"
            if whole.startswith(part) and not (suffix := whole.removeprefix(part)).isdecimal():
                yield f"{_literal(suffix)}$"


def _literal(text: str) -> str:
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)
