"""Choose the id and parent columns.

Each pair scores for its names and for how well its contents link. The best is taken if its contents or its plain
names vouch for it, and no pair that would link the rows differently comes within a point. Otherwise, ask.
"""

import math
from functools import cache
from typing import NamedTuple

import polars as pl

from rhograph._messages.notes import Message, option
from rhograph._messages.words import listed
from rhograph._tables.cells import as_text, stripped
from rhograph._tables.guessing import vocabulary
from rhograph._tables.guessing.separator import path_separators
from rhograph._tables.guessing.vocabulary import KEYS, LOOKS_AHEAD, LOOKS_BACK, PARENT_ITSELF, Role
from rhograph._tables.linking import spelling
from rhograph._tables.linking.spelling import Spelt
from rhograph._tables.options import Linking
from rhograph._tables.table import Table
from rhograph.errors import InputError
from rhograph.graph import Graph

SAMPLE_CELLS = 60_000
MOST_COLUMNS = 40  # that are compared; those with telling names come first
FOR_LINKING, MARGIN = 4, 1  # points

Pair = tuple[int, int]


class Candidate(NamedTuple):
    pair: Pair
    score: float
    share: float  # of the parents, that are found
    is_credible: bool


def choose(table: Table, options: Linking, by_columns: list[int]) -> Pair:
    free = [which for which in range(len(table.names)) if which not in by_columns]
    if len(table.names) < 2:
        found = f"only one column, {table.title(0)}" if table.names else "no columns"
        raise InputError(f"the table has {found}, but needs ids and parents{_about_paths(table)}")
    roles = vocabulary.roles(table.names)
    likeliest = sorted(free, key=lambda i: (not roles[i].is_parent, not roles[i].is_id))[:MOST_COLUMNS]
    ids = likeliest if options.id is None else [table.find(options.id, "id")]
    parents = likeliest if options.parent is None else [table.find(options.parent, "parent")]
    pairs = sorted((i, p) for i in ids for p in parents if i != p)
    if by_columns and (not pairs or not set(by_columns).isdisjoint(ids + parents)):
        raise InputError(option("by"), " must leave two other columns for the ids and their parents")
    if not pairs:
        raise InputError(option("id"), " and ", option("parent"), f" both name {table.title(ids[0])}")
    if len(pairs) == 1:
        return pairs[0]
    if (settled := unflattened_pair(table) or table.usual_pair) in pairs:
        return settled
    first, second = sorted(pairs, key=lambda pair: -_for_names(roles[pair[0]], roles[pair[1]]))[:2]
    lead = _for_names(roles[first[0]], roles[first[1]]) - _for_names(roles[second[0]], roles[second[1]])
    if lead >= FOR_LINKING + MARGIN and roles[first[0]].is_id and roles[first[1]].is_plain:
        return first  # no contents could make up for that, so they are not read
    evidence = Evidence(table, options, roles, by_columns)
    ranked = _ranked(evidence, pairs, is_told=options.parent is not None)
    best = ranked[0]
    if len(free) == 2:
        if not best.is_credible and (hint := _about_paths(table)):
            raise InputError(f"no row finds its parent in {table.title(best.pair[1])}", hint)
        return best.pair
    rivals = [each for each in ranked if _is_rival(each, best) and evidence.differ(best.pair, each.pair)]
    if best.is_credible and not rivals:
        return best.pair
    question = Message(
        "it is not clear which columns hold the ids and their parents; name them with ",
        option("id"),
        " and ",
        option("parent"),
        ". ",
    )
    if linking := [each.pair for each in [best, *rivals] if each.share]:
        shown = (f"{table.title(i)} → {table.title(p)}" for i, p in linking[:8])
        raise InputError(question, f"The candidates are {listed(shown, len(linking))}")
    columns = listed(map(table.title, range(min(len(roles), 30))), len(roles))
    raise InputError(question, f"The columns are {columns}{_about_paths(table)}")


def _is_rival(other: Candidate, best: Candidate) -> bool:
    if other.pair == best.pair[::-1] and best.pair[0] < best.pair[1]:
        return False  # where the same columns fit both ways, as in a ring, the id comes first
    return other.score > best.score - MARGIN if other.share else other.score >= best.score


def unflattened_pair(table: Table) -> Pair | None:
    """The columns that `unflatten` added. The nodes' names follow them."""
    for start in range(len(table.names) - 3, -1, -1):
        prefix = table.names[start].removesuffix("node")
        names = [name.removeprefix("rho_") for name in table.names[start : start + 3]]
        if names == [prefix.removeprefix("rho_") + name for name in ("node", "parent_node", "node_name")]:
            return start, start + 1
    return None


def _about_paths(table: Table) -> str:
    for which in range(min(len(table.names), MOST_COLUMNS)):
        cells = table.cells(which, slice(0, 1000))
        if cells.dtype == pl.String and cells.cast(pl.Float64, strict=False).null_count() > cells.null_count():
            separators = path_separators(cells)
            if separators and cells.str.contains(separators[0], literal=True).sum() > 1:
                return f"; if {table.title(which)} holds paths, unflatten makes ids and parents of them"
    return ""


def _ranked(evidence: "Evidence", pairs: list[Pair], is_told: bool) -> list[Candidate]:
    roles, table = evidence.roles, evidence.table
    candidates = []
    for id, parent in pairs:
        is_named = is_told or evidence.is_named(id, parent)
        comes_first = not table.has_header and (id, parent) == (0, 1)
        share = evidence.share(id, parent, is_named or comes_first)
        score = _for_names(roles[id], roles[parent]) + comes_first / 2
        if share:
            score += FOR_LINKING * share * evidence.as_ids(id, parent)
        both_named = is_named and roles[id].is_id
        is_credible = (
            (share >= 0.5 and evidence.as_ids(id, parent) >= 0.5)
            or (both_named and share > 0)
            or (both_named and (is_told or roles[parent].is_plain or _are_kin(roles[id], roles[parent])))
        )
        candidates.append(Candidate((id, parent), score, share, is_credible))
    # Whatever their names, parents belong to the column in which they are found.
    most: dict[int, float] = {}
    for each in candidates:
        if each.share >= 0.5 and evidence.as_ids(*each.pair) >= 0.5:
            most[each.pair[1]] = max(most.get(each.pair[1], 0), each.share)
    candidates = [each for each in candidates if each.share >= most.get(each.pair[1], 0) / 2]
    return sorted([each for each in candidates if each.is_credible] or candidates, key=lambda each: -each.score)


def _for_names(id: Role, parent: Role) -> float:
    points = 0.0
    if id.is_parent:
        points -= 2
    elif id.is_id:
        points += 1.5 if id.words & KEYS else 1
    if parent.is_parent:
        points += 2
        if parent.is_plain:
            points += 2 if parent.words & PARENT_ITSELF else 1
        if _are_kin(id, parent):
            points += 2
        elif (id.words & parent.words) - KEYS:
            points += 1
    return points


def _are_kin(id: Role, parent: Role) -> bool:
    """As are code and parentCode, id and manager, child and parent, or from and to."""
    if id.is_parent or not id.words:
        return False
    if parent.words & LOOKS_AHEAD and "reports" not in parent.words and "reply" not in parent.words:
        if id.words & LOOKS_BACK:
            return True
        subject = id.words - KEYS
        return bool(subject) and subject == parent.words - LOOKS_AHEAD - KEYS
    if id.words < parent.words and len(parent.words - id.words) == 1:
        return True
    return parent.is_plain and id.words in ({"id"}, {"child"})


class Evidence:
    """What the first rows show."""

    def __init__(self, table: Table, options: Linking, roles: list[Role], by_columns: list[int]) -> None:
        self.table, self.options, self.roles = table, options, roles
        self.size = min(len(table), SAMPLE_CELLS // min(len(table.names), MOST_COLUMNS))
        groups = (stripped(table.cells(which, slice(0, self.size))) for which in by_columns)
        self.groups = list(zip(*groups, strict=True)) or [()] * self.size
        self.marks = {mark.strip().lower() for mark in options.none or spelling.NO_PARENT}
        self.cells, self.values, self.is_dense = cache(self._cells), cache(self._values), cache(self._is_dense)
        self.cased, self.targets, self.as_ids = cache(self._cased), cache(self._targets), cache(self._as_ids)

    def _cased(self, column: int) -> list[str]:
        texts = Spelt.of(self.table.cells(column, slice(0, self.size))).as_text().compared(self.options.strip)
        texts = spelling.without_point(texts.fill_null(""))
        return (
            spelling.without_zeros(texts) if any(each.is_zero_padded for each in self.table.columns) else texts
        ).to_list()

    def _cells(self, column: int) -> list[str]:
        return [cell.lower() for cell in self.cased(column)]

    def _values(self, column: int) -> set[str]:
        return set(self.cells(column)) - {""}

    def _is_dense(self, column: int) -> bool:
        """Whether it is so full of numbers that any other small numbers are found in it by chance."""
        numbers = [int(cell) for cell in self.values(column) if cell.isdecimal() and len(cell) < 19]
        if not numbers or len(numbers) < 0.9 * len(self.values(column)):
            return False
        return sorted(numbers)[len(numbers) // 2] < 5 * len(self.table)

    def _targets(self, id: int, parent: int) -> list[int]:
        """By row: the row that it would point to, or -1."""
        rows = list(enumerate(zip(self.groups, self.cells(id), strict=True)))
        row_of = {key: row for row, key in reversed(rows) if key[1]}
        return [row_of.get(key, -1) for key in zip(self.groups, self.cells(parent), strict=True)]

    def _as_ids(self, id: int, parent: int) -> float:
        """1 for a column of distinct ids, at least 0.5 if repeats agree on their parent, and less if not."""
        rows = [row for row in zip(self.groups, self.cased(id), self.cells(parent), strict=True) if row[1] or row[2]]
        distinct = len({row[:2] for row in rows if row[1]})
        if distinct < 0.9 * len(set(rows)):
            return 0.49 * distinct / len(set(rows))
        return max(0.5, distinct / max(len(rows), 1))

    def share(self, id: int, parent: int, is_expected: bool) -> float:
        """Of the parents that are named, those that are other rows' ids. What only happens to fit counts as none."""
        ids, is_whole = self.values(id), self.size == len(self.table)
        if ids.isdisjoint(self.values(parent)) and (is_whole or not (is_expected and self.roles[id].is_id)):
            return 0
        named = [
            other
            for own, other in zip(self.cells(id), self.cells(parent), strict=True)
            if other and other != own and (other in ids or other not in self.marks)
        ]
        if not named:
            return 0
        if not is_expected and self._is_constant(parent):
            return 0
        if not is_expected and self.is_dense(id) and (self.is_foreign_key(id, parent) or not self._is_tree(id, parent)):
            return 0
        share = sum(other in ids for other in named) / len(named)
        if share < 0.9 and not is_whole and self.as_ids(id, parent) >= 0.5:
            return max(share, self._share_in_whole_column(id, parent))
        return share

    def is_named(self, id: int, parent: int) -> bool:
        """Whether its name is to be believed. Any counter holds the numbers of days_to_ship or manager_rating."""
        own = self.roles[parent]
        if not own.is_parent or self.is_foreign_key(id, parent):
            return False
        if own.words & {"is", "has"} and self._is_constant(parent):
            return False
        if own.is_plain or own.words & KEYS or not self.is_dense(id):
            return True
        has_top = not {"", *self.marks}.isdisjoint(self.cells(parent))
        return has_top and bool(own.words & PARENT_ITSELF or _are_kin(self.roles[id], own))

    def is_foreign_key(self, id: int, parent: int) -> bool:
        """Whether it is one of several such as shape_id and target_id, whose numbers any counter would hold."""
        keys = [which for which, each in enumerate(self.roles) if each.words & KEYS]
        own = self.roles[parent]
        is_vague = not own.is_parent or (bool(own.words & vocabulary.VAGUE) and not _are_kin(self.roles[id], own))
        return parent in keys and len(keys) > 2 and is_vague and self.is_dense(id)

    def _is_constant(self, column: int) -> bool:
        """Or a flag."""
        cells = set(self.cells(column))
        return (self.size > 2 and len(cells) == 1) or (self.size > 10 and cells <= {"", "0", "1"})

    def _is_tree(self, id: int, parent: int) -> bool:
        """Whether numbers are too like a hierarchy to be ages or levels: many parents, few roots and no loop."""
        targets = self.targets(id, parent)
        parents = {target for row, target in enumerate(targets) if target not in (-1, row)}
        roots = sum(target in (-1, row) for row, target in enumerate(targets))
        if len(parents) < max(5, 1.5 * math.sqrt(self.size)) or roots > self.size / 8:
            return False
        if len(self.values(parent) - self.values(id) - self.marks) > 1 or len(parents) + roots >= self.size:
            return False
        return bool(Graph.from_parents(targets).cycle_length.max() == 1)

    def _share_in_whole_column(self, id: int, parent: int) -> float:
        ids, named = self.table.cells(id), self.table.cells(parent, slice(0, self.size))
        own = stripped(ids.head(self.size))
        named = named.filter(~stripped(named).is_in(["", *self.marks]) & (stripped(named) != own))
        if ids.dtype != named.dtype or ids.dtype.is_nested() or ids.dtype == pl.Object:
            ids, named = as_text(ids), as_text(named)
        found = ids.filter(ids.is_in(named.implode()))
        return int(named.is_in(found.implode()).sum()) / max(len(named), 1)

    def differ(self, first: Pair, second: Pair) -> bool:
        """Whether they link the rows differently. Ids with parents' ids, and names with parents' names, do not."""
        if first == second:
            return False
        both = [pair for pair in zip(self.targets(*first), self.targets(*second), strict=True) if max(pair) >= 0]
        return not both or sum(a != b for a, b in both) > len(both) / 20
