"""Rows depth first, and nested sets in that order."""

from collections.abc import Hashable

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._tables.cells import folded, gather_or_null
from rhograph._tables.operations.comparing import sort_keys, sorted_rows
from rhograph._tables.operations.declaration import Job, Kind, Operation, Option
from rhograph._tables.result import Column
from rhograph._tables.table import Columns, as_array

_NESTED = [Column(name, pl.Series()) for name in ("lft", "rgt")]  # they hold the places until the order is known


def _keys(job: Job, given: Hashable) -> tuple[list[pl.Series], bool]:
    """By node, and whether they go backwards. The column may also be one that is being added."""
    hierarchy, table, is_backwards = job.hierarchy, job.hierarchy.table, False
    if isinstance(given, str) and not table.matches(given) and given.lower().endswith((":asc", ":desc")):
        given, _, direction = given.rpartition(":")
        is_backwards = direction.lower() == "desc"
    if not table.matches(given):
        for column in job.columns:
            names = folded(column.name), folded(job.wanted["prefix"] + column.name)
            if folded(str(given)) in names and not any(column is each for each in _NESTED):
                cells = column.at(slice(0, len(hierarchy.graph)))
                return sort_keys(Columns([column.name], [cells], str), 0), is_backwards
    rows = np.append(hierarchy.first_row[: hierarchy.known], np.full(hierarchy.outside, -1))
    return [gather_or_null(key, rows) for key in sort_keys(table, table.find(given, "sort"))], is_backwards


def nodes_in_order(job: Job) -> Array:
    """All of them. Groups stay together, and in each, the trees of outside ids come last."""
    if job.order is None:
        hierarchy, size = job.hierarchy, len(job.hierarchy.graph)
        ranks = None if hierarchy.groups is None else hierarchy.group_of
        if job.wanted["sort"]:
            keys = [pl.Series(hierarchy.group_of), pl.Series(np.arange(size) >= hierarchy.known)]
            backwards = [False, False]
            for own, is_backwards in (_keys(job, given) for given in job.wanted["sort"]):
                keys, backwards = keys + own, backwards + [is_backwards] * len(own)
            ranks = np.empty(size, np.int32)
            ranks[sorted_rows(keys, backwards)] = np.arange(size)
        job.order = hierarchy.forest.preorder(ranks)
    return job.order


def rows_in_order(job: Job) -> Array:
    """Of the selected nodes. Rows that repeat an id follow its first."""
    hierarchy, order = job.hierarchy, nodes_in_order(job)
    is_selected = np.zeros(len(order), bool)
    is_selected[job.selected] = True
    nodes = order[is_selected[order]]
    if hierarchy.known == hierarchy.row_count:
        return hierarchy.first_row[nodes]
    position = np.empty(len(order), np.int32)
    position[nodes] = np.arange(len(nodes))
    rows = as_array(hierarchy.rows, len(hierarchy.table))
    rows = rows[is_selected[hierarchy.node_of[rows]]]
    return rows[np.argsort(position[hierarchy.node_of[rows]], kind="stable")]


def with_nested_sets(job: Job, columns: list[Column]) -> list[Column]:
    """Before a row is entered, every earlier one has been entered and left, but for its ancestors, not yet left."""
    hierarchy, forest, order = job.hierarchy, job.hierarchy.forest, nodes_in_order(job)
    earlier = np.zeros(len(forest), np.int64)
    earlier[order[order < hierarchy.known]] = np.arange(hierarchy.known)
    if hierarchy.groups is not None:
        sizes = np.bincount(hierarchy.group_of[: hierarchy.known])
        earlier -= (np.cumsum(sizes) - sizes)[hierarchy.group_of]
    left = 2 * earlier - (forest.depth - (forest.entry >= hierarchy.known)) + 1
    found = {"lft": left, "rgt": left + 2 * forest.upstream() - 1}
    return [
        Column(column.name, pl.Series(found[column.name])) if any(column is each for each in _NESTED) else column
        for column in columns
    ]


ORDER = Operation(
    "Order",
    (
        Option("tree_order", Kind.FLAG, "", "Write the rows depth first; in .xlsx, as an outline."),
        Option("sort", Kind.COLUMNS, "COL", "The same, with siblings sorted by COL, or by COL:desc."),
    ),
    extras={"nested": lambda _: _NESTED},
)
