"""Turn a table's ids and parents into a graph. docs/tables.md gives the rules."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array, gather
from rhograph._tables import matching
from rhograph._tables.choosing import choose
from rhograph._tables.lookup import Lookup
from rhograph._tables.table import Table, as_text, stripped
from rhograph._words import counted, quoted
from rhograph.errors import InputError
from rhograph.graph import Graph

NO_PARENT, OUTSIDE = -1, -2


@dataclass(frozen=True)
class Rules:
    id: Hashable | None = None
    parent: Hashable | None = None
    label: Hashable | None = None
    none: Sequence[str] | None = None
    ignore_case: bool = False
    exact: bool = False


class Linked:
    """A table with its graph. *Rows* here are those that are not blank.

    The nodes are the distinct ids in the order of their first rows, `known` of them, then the outside ids.
    """

    def __init__(self, table: Table, rules: Rules, columns: tuple[int, int], notes: list[str]) -> None:
        self.table, self.rules, self.notes = table, rules, notes
        self.id_column, self.parent_column = columns
        self.label_column = None if rules.label is None else table.find(rules.label, "label")
        self.table_rows: Array | None = None  # None where no row is blank
        ids, keys = self._texts(self.id_column)
        if (has_no_id := (ids == "").fill_null(True)).any():
            self.table_rows = _filled_rows(table, self.id_column, has_no_id.to_numpy())
            ids, keys = self._texts(self.id_column)
        by_key = Lookup(keys)
        ids = by_key.texts if ids is keys else ids.rechunk()
        self.first_row, self.node_of = by_key.numbering()
        self.known = len(self.first_row)
        if self.known < len(ids):
            by_key = Lookup(by_key.texts.gather(self.first_row))
        self.keys, (self.parents, parent_keys) = by_key.texts, self._texts(self.parent_column)
        self.pointed = by_key.find(parent_keys)  # by row: a node, or NO_PARENT

        # A parent with no exact match is settled once, where it first comes.
        rows = np.flatnonzero(self.pointed < 0)
        unmatched = _at(parent_keys, rows).fill_null("")
        distinct, which = Lookup(unmatched).numbering()
        nodes, self.outside_rows = self._settle(unmatched.gather(distinct), rows[distinct], by_key)
        self.pointed[rows] = nodes[which]

        pointers = np.where(self.pointed < 0, self.node_of, self.pointed)
        if self.known < len(ids):
            self._require_one_parent(pointers, self.first_row[self.node_of], ids)
            ids, pointers = ids.gather(self.first_row), pointers[self.first_row]
        self.texts = ids
        if len(self.outside_rows):
            self.texts = pl.concat([ids, _at(self.parents, self.outside_rows)], rechunk=True)
            pointers = np.append(pointers, np.arange(self.known, len(self.texts), dtype=pointers.dtype))
        self.graph = Graph(pointers)

    def place(self, row: int) -> str:
        return self.table.place(int(row if self.table_rows is None else self.table_rows[row]))

    def by_row(self, by_node: Array, nodes: Array) -> Array:
        """`by_node[nodes]`, which costs nothing in the usual case that rows and nodes are the same."""
        is_same = nodes is self.node_of and self.known == len(nodes)
        return by_node[: self.known] if is_same else gather(by_node, nodes)

    def in_table(self, rows: Array) -> Array:
        return rows if self.table_rows is None else self.table_rows[rows]

    def column(self, which: int) -> pl.Series:
        return self.table.column(which, self.table_rows)

    def _texts(self, which: int) -> tuple[pl.Series, pl.Series]:
        """A column's ids as they are spelt, and as they are compared."""
        column = self.column(which)
        if (row := self.table.first_inexact(which, self.table_rows, column)) is not None:
            raise InputError(
                f"{self.place(row)}: the id {as_text(column[row : row + 1])[0]} in {self.table.title(which)} is a "
                "float too large to be exact (past 2^53 in float64), so it has already lost digits; "
                "keep such ids as text or as integers"
            )
        keeps_point = self.rules.exact and column.dtype.is_float()
        texts = column.fill_nan(None).cast(pl.String) if keeps_point else as_text(column)
        if column.dtype == pl.Datetime:  # so that a midnight finds the date
            texts = texts.str.strip_suffix(" 00:00:00")
        is_plain = matching.is_plain(texts)
        texts = texts if is_plain else texts.str.strip_chars()
        sample = texts.head(10_000)
        if len(rounded := sample.str.contains(r"^-?[0-9]\.[0-9]+[eE]\+(1[1-9]|[2-9][0-9])$").arg_true()):
            self.notes.append(
                f"{self.place(rounded[0]).capitalize()}: the id {quoted(sample[rounded[0]])} was written as a float, "
                "and may have lost digits."
            )
        return texts, texts if is_plain else matching.normalized(texts)

    def _settle(self, parents: pl.Series, rows: Array, by_key: Lookup) -> tuple[Array, Array]:
        """The node of each parent that equals no id, and the rows that first name the outside ones."""
        rules, nodes = self.rules, np.where((parents == "").to_numpy(), NO_PARENT, OUTSIDE)
        numbers = np.flatnonzero(matching.is_whole_number(parents))
        if len(numbers) and not rules.exact:
            found = by_key.find(matching.other_spelling(parents.gather(numbers)))
            nodes[numbers[found >= 0]] = found[found >= 0]
            if len(matched := numbers[found >= 0].tolist()):
                self.notes.append(
                    f"Matched {counted(len(matched), 'parent')} as numbers, such as {quoted(parents[matched[0]])} "
                    f"to {quoted(self.keys[int(nodes[matched[0]])])} ({self.table.option('exact')} turns this off)."
                )
        folded = matching.caseless(parents)
        if rules.ignore_case and len(rest := np.flatnonzero(nodes == OUTSIDE)):
            found = self._find_caseless(folded.gather(rest), rows[rest])
            nodes[rest[found >= 0]] = found[found >= 0]
        markers = pl.Series(matching.NO_PARENT if rules.none is None else list(rules.none), dtype=pl.String)
        markers = matching.caseless(matching.normalized(stripped(markers)))
        if not rules.exact:
            parents, folded, markers = map(matching.without_point, (parents, folded, markers))
        nodes[(nodes == OUTSIDE) & folded.is_in(markers.to_list()).to_numpy()] = NO_PARENT
        outside = np.flatnonzero(nodes == OUTSIDE)
        distinct, which = Lookup((folded if rules.ignore_case else parents).gather(outside)).numbering()
        nodes[outside] = self.known + which
        return nodes, rows[outside[distinct]]

    @cached_property
    def by_caseless_key(self) -> Lookup:
        return Lookup(matching.caseless(self.keys))

    def _find_caseless(self, parents: pl.Series, rows: Array) -> Array:
        found = self.by_caseless_key.find(parents)
        from_end = Lookup(self.by_caseless_key.texts.reverse()).find(parents)
        if len(unclear := np.flatnonzero((found >= 0) & (found != self.known - 1 - from_end))):
            i, row = unclear[0], int(rows[unclear[0]])
            raise InputError(
                f"{self.place(row)}: {quoted(self.parents[row])} could be {quoted(self.keys[int(found[i])])} or "
                f"{quoted(self.keys[int(-1 - from_end[i])])}, which differ only by letter case; spell it as one of them"
            )
        return found

    def _require_one_parent(self, pointers: Array, first: Array, ids: pl.Series) -> None:
        if (differs := pointers != pointers[first]).any():
            second = int(differs.argmax())
            both = (
                f"{quoted(self.parents[row]) if self.parents[row] else 'none'} on {self.place(row)}"
                for row in (int(first[second]), second)
            )
            raise InputError(
                f"the id {quoted(ids[second])} has two parents: {' and '.join(both)}; keep one, or if "
                f"{self.table.title(self.id_column)} is the wrong column, name another with {self.table.option('id')}"
            )

    @cached_property
    def typed_ids(self) -> pl.Series:
        """By node: its id in the id column's own type, or as text if an outside id does not fit that."""
        column = self.column(self.id_column)
        if column.dtype == pl.String:
            return self.texts
        if column.dtype in (pl.Categorical, pl.Enum):
            typed = self.texts.cast(column.dtype, strict=False)
            return self.texts.cast(pl.Categorical) if typed.has_nulls() else typed
        own, outside = (
            column.gather(self.first_row),
            self.column(self.parent_column).gather(self.outside_rows),
        )
        if not len(outside) or own.dtype == outside.dtype:
            return pl.concat([own, outside], rechunk=True) if len(outside) else own
        texts = matching.without_point(self.texts[self.known :])
        for dtype in [own.dtype, pl.Int64()] if own.dtype.is_integer() else [own.dtype] * own.dtype.is_numeric():
            if (
                as_text(typed := texts.cast(dtype, strict=False)).equals(texts)
                and not own.cast(dtype, strict=False).has_nulls()
            ):
                return pl.concat([own.cast(dtype), typed], rechunk=True)
        return self.texts

    @cached_property
    def labels(self) -> pl.Series:
        """By node: its label, or else its id."""
        if self.label_column is None:
            return self.texts
        labels = stripped(self.column(self.label_column).gather(self.first_row))
        return pl.concat(
            [labels.zip_with(labels != "", self.texts[: self.known]), self.texts[self.known :]], rechunk=True
        )

    # These three make it a `Names`.

    def __getitem__(self, node: int) -> str:
        return self.labels[int(node)]

    def ids(self, nodes: Array) -> list[str]:
        return self.texts.gather(nodes).to_list()

    def find(self, name: str) -> int:
        wanted = matching.normalized(stripped(pl.Series([name])))
        for texts in [self.texts] + [self.labels] * (self.label_column is not None):
            keys = matching.normalized(texts)
            for spell in (
                lambda same: same,
                *[matching.without_point] * (not self.rules.exact),
                matching.caseless,
            ):
                if len(found := (spell(keys) == spell(wanted)[0]).arg_true()) == 1:
                    return found[0]
                if len(found):
                    first, second = (quoted(self.texts[node]) for node in found[:2])
                    raise InputError(f"{quoted(name)} could be the id {first} or {second}; give one of those")
        near = matching.nearest(name, self.labels, typos_only=False)
        raise InputError(
            f"there is no {quoted(name)}" + ("" if near is None else f"; the nearest is {quoted(self[near])}")
        )


def link(table: Table, rules: Rules, notes: list[str]) -> Linked:
    columns = choose(table, rules.id, rules.parent)
    if (rules.id is None or rules.parent is None) and table.should_tell(*columns):
        notes.append(
            f"Took ids from {table.title(columns[0])} and parents from {table.title(columns[1])} "
            f"(see {table.option('id')} and {table.option('parent')})."
        )
    return Linked(table, rules, columns, notes)


def _filled_rows(table: Table, id_column: int, has_no_id: Array) -> Array:
    rows, is_filled = np.flatnonzero(has_no_id), np.False_
    for which in range(len(table.names)):
        is_filled = is_filled | (stripped(table.column(which, rows)) != "").to_numpy()
    if is_filled.any():
        raise InputError(
            f"{table.place(int(rows[is_filled.argmax()]))}: the id in {table.title(id_column)} is blank, but the row "
            "is not; fill it in or remove the row"
        )
    return np.flatnonzero(~has_no_id)


def _at(column: pl.Series, rows: Array) -> pl.Series:
    """For ascending rows. `gather` would first copy a column that was read in pieces."""
    kept = np.zeros(len(column), bool)
    kept[rows] = True
    return column.filter(pl.Series(kept))
