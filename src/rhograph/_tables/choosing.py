"""Choose the id and parent columns from their names and from a bounded sample of their contents."""

from collections.abc import Callable, Hashable
from functools import cache

import numpy as np

from rhograph._tables.matching import NO_PARENT
from rhograph._tables.table import Table, stripped
from rhograph._tables.vocabulary import KEYS, LOOKS_AHEAD, role
from rhograph._words import listed
from rhograph.errors import InputError

SAMPLE_CELLS = 60_000
MOST_COLUMNS = 40  # that are compared; those with telling names come first

Pair = tuple[int, int]


class Evidence:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.roles = [role(name) for name in table.names]
        self.rows = np.arange(min(len(table), SAMPLE_CELLS // min(len(table.names), MOST_COLUMNS)))
        self.cells, self.distinct, self.fit = cache(self._cells), cache(self._distinct), cache(self._fit)

    def _cells(self, column: int) -> list[str]:
        return stripped(self.table.column(column, self.rows)).str.to_lowercase().str.strip_suffix(".0").to_list()

    def _distinct(self, column: int) -> set[str]:
        return set(self.cells(column)) - {""}

    def _fit(self, id: int, parent: int) -> float:
        """Roughly, the share of parents that are other rows' ids. Too little to trust counts as none."""
        ids, pairs = self.distinct(id), zip(self.cells(id), self.cells(parent), strict=True)
        found = [
            other in ids for own, other in pairs if other != own and other and (other in ids or other not in NO_PARENT)
        ]
        share = min(1, sum(found) / len(found) * len(self.table) / len(self.rows)) if found else 0
        return share if share >= 0.5 or (self.roles[id].is_id and self.roles[parent].is_parent) else 0

    def could_be_ids(self, id: int, parent: int) -> bool:
        pairs = set(zip(self.cells(id), self.cells(parent), strict=True)) - {("", "")}
        return len(self.distinct(id)) >= 0.9 * len(pairs)


def choose(table: Table, id: Hashable | None, parent: Hashable | None) -> Pair:
    if len(table.names) < 2:
        found = f"only one column, {table.title(0)}" if table.names else "no columns"
        hint = "; if it has more, name the --separator" * (table.option("separator") == "--separator")
        raise InputError(f"the table has {found}, but needs ids and parents{hint}")
    evidence = Evidence(table)
    roles = evidence.roles
    likeliest = sorted(range(len(roles)), key=lambda i: (not roles[i].is_parent, not roles[i].is_id))[:MOST_COLUMNS]
    ids = likeliest if id is None else [table.find(id, "id")]
    parents = likeliest if parent is None else [table.find(parent, "parent")]
    pairs = sorted((i, p) for i in ids for p in parents if i != p)
    if not pairs:
        raise InputError(f"{table.option('id')} and {table.option('parent')} both name {table.title(ids[0])}")
    is_bare = len(roles) == 2
    if len(pairs) == 1 or (not table.has_header and (0, 1) in pairs and (is_bare or evidence.fit(0, 1))):
        return pairs[0]

    def prefer(test: Callable[[int, int], object]) -> None:
        if len(pairs) > 1:
            pairs[:] = [pair for pair in pairs if test(*pair)] or pairs

    # From the strongest evidence to the weakest. Each test narrows the pairs, unless it would leave none.
    prefer(lambda i, p: roles[p].is_parent and (roles[p].is_plain or evidence.fit(i, p)))
    prefer(lambda i, p: not roles[i].is_parent)
    prefer(lambda i, p: roles[i].is_id or (evidence.could_be_ids(i, p) and evidence.fit(i, p)))
    best = max(evidence.fit(*pair) for pair in pairs) if len(pairs) > 1 else 0
    prefer(lambda i, p: evidence.fit(i, p) >= best / 2)
    prefer(lambda i, p: roles[p].is_parent)
    prefer(lambda i, p: best and evidence.could_be_ids(i, p))
    prefer(lambda i, p: roles[i].looks_back == bool(roles[p].words & LOOKS_AHEAD))
    prefer(lambda i, p: roles[i].is_id)
    prefer(lambda i, p: roles[i].words < roles[p].words)  # id and manager_id, code and parentCode
    prefer(lambda i, p: roles[i].words & KEYS)
    prefer(lambda i, p: "child" in roles[i].words)
    if is_bare or (
        len(pairs) == 1 and (best or parent is not None or roles[pairs[0][1]].is_parent or evidence.fit(*pairs[0]))
    ):
        return pairs[0]
    candidates = listed((f"{table.title(i)} → {table.title(p)}" for i, p in pairs[:8]), len(pairs))
    columns = listed(map(table.title, range(min(len(roles), 30))), len(roles))
    raise InputError(
        f"it is not clear which columns hold the ids and their parents; name them with {table.option('id')} and "
        f"{table.option('parent')}. " + (f"The candidates are {candidates}" if best else f"The columns are {columns}")
    )
