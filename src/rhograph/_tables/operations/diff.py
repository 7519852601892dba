"""The ids that were added, removed or moved between two hierarchies."""

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._messages.notes import Notes, Routine
from rhograph._messages.words import number
from rhograph._tables.cells import as_text
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.linking.keys import Keys
from rhograph._tables.linking.lookup import Lookup
from rhograph._tables.linking.spelling import Spelt
from rhograph._tables.result import NewColumn, Result, renamed

CHANGES = ("added", "moved", "removed")


def _parents(hierarchy: Hierarchy) -> Array:
    pointers = hierarchy.graph.next[: hierarchy.known]
    return np.where(pointers == np.arange(hierarchy.known), -1, pointers)


def _end_to_end(first: pl.Series, second: pl.Series) -> pl.Series:
    if first.dtype.is_integer() and second.dtype.is_integer():
        return pl.concat([first.to_frame("a"), second.to_frame("a")], how="vertical_relaxed")["a"].rechunk()
    return pl.concat(
        [first, second] if first.dtype == second.dtype else [as_text(first), as_text(second)], rechunk=True
    )


def diff(old: Hierarchy, new: Hierarchy, notes: Notes) -> Result:
    """Added and moved ids in the new table's order, then the removed ones in the old table's."""
    own_groups = their_groups = None
    if old.groups is not None:
        own_groups = old.group_of
        their_groups = old.groups.find([new.table.cells(which, new.first_row) for which in new.by_columns])
    options, ignores_zeros = old.keys.options, old.keys.ignores_zeros or new.keys.ignores_zeros
    keys = Keys(Lookup(Spelt(old.spelt).compared(options.strip), own_groups), options, ignores_zeros)
    was = keys.find(Spelt(new.spelt), their_groups, new.place, notes)  # by new node: the old one, perhaps outside

    before = np.where(was[: new.known] < old.known, was[: new.known], -1)
    old_parents, new_parents = np.append(_parents(old), -1), _parents(new)
    parents_then = np.where(new_parents < 0, -1, np.where(was[new_parents] < 0, -2, was[new_parents]))
    changed = np.flatnonzero((before < 0) | (parents_then != old_parents[before]))
    removed = np.flatnonzero(np.bincount(before[before >= 0], minlength=old.known) == 0)
    changes = np.append(before[changed] >= 0, np.full(len(removed), CHANGES.index("removed")))

    ids, offset = _end_to_end(old.typed_ids.values, new.typed_ids.values), len(old.graph)
    nodes, now = np.append(changed + offset, removed), new_parents[changed]
    like = new.table.columns[new.id_column]
    columns = [
        NewColumn("id", ids, nodes, like=like),
        NewColumn("change", pl.Series(CHANGES), changes),
        NewColumn("old_parent", ids, old_parents[np.append(before[changed], removed)], like=like),
        NewColumn(
            "new_parent", ids, np.append(np.where(now < 0, -1, now + offset), np.full(len(removed), -1)), like=like
        ),
    ]
    by = [
        NewColumn(
            old.table.names[own], _end_to_end(old.cells(own), new.cells(theirs)), nodes, like=new.table.columns[theirs]
        )
        for own, theirs in zip(old.by_columns, new.by_columns, strict=True)
    ]
    counts = np.bincount(changes, minlength=len(CHANGES)).tolist()
    notes.append(
        Routine(", ".join(f"{number(count)} {name}" for name, count in zip(CHANGES, counts, strict=True)), ".")
    )
    return Result(new.table, by + renamed(columns, [each.name for each in by], notes), slice(0, len(nodes)))
