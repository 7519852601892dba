"""Each row's parent's cell, or its root's."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array, gather
from rhograph._tables.cells import where_known
from rhograph._tables.operations import order
from rhograph._tables.operations.job import Operation, Work
from rhograph._tables.options import Resolving
from rhograph._tables.result import NewColumn
from rhograph._tables.table import Rows, Table, as_array


def _relatives(job: Work, which: str) -> Array:
    """By node, or -1 where there is none or it has no row."""
    graph, known = job.hierarchy.graph, job.hierarchy.known
    if which == "parent":
        return np.where((graph.next != np.arange(len(graph), dtype=np.int32)) & (graph.next < known), graph.next, -1)
    return np.where((graph.cycle_length == 1) & (graph.entry < known), graph.entry, -1)


def _column(job: Work, name: Hashable, which: str) -> NewColumn:
    hierarchy, table, nodes = job.hierarchy, job.hierarchy.table, _relatives(job, which)
    if table.matches(name) or (column := job.added(name)) is None:
        own = table.find(name, f"from_{which}")
        rows = nodes if hierarchy.known == len(table) else gather(np.append(hierarchy.first_row, np.int32(-1)), nodes)
        return NewColumn(
            f"{table.names[own].strip()}_of_{which}", table.cells(own).rechunk(), rows, like=table.columns[own]
        )
    (column,) = order.with_nested_sets(job, [column])
    title, theirs = f"{column.name}_of_{which}", np.maximum(nodes, 0)
    sizes = None if column.sizes is None else column.sizes[theirs]

    def cells(items: Rows) -> pl.Series:
        return where_known(column.at(theirs[items]), nodes[items] >= 0)

    if callable(column.values):
        return replace(column, name=title, values=cells, sizes=sizes)
    places = np.where(nodes >= 0, as_array(column.places_at(theirs), len(nodes)), -1)
    return replace(column, name=title, places=places, sizes=sizes)


def _columns(job: Work) -> Iterator[NewColumn]:
    for which, names in [("parent", job.options.from_parent), ("root", job.options.from_root)]:
        for name in dict.fromkeys(job.hierarchy.table.listed(names)):
            yield _column(job, name, which)


def _reads(table: Table, options: Resolving) -> list[int]:
    return [which for name in table.listed([*options.from_parent, *options.from_root]) for which in table.matches(name)]


OPERATION = Operation(_columns, _reads)
