"""Paths, levels and the closure. They can be quadratic, so each works out its size before it starts."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array, runs
from rhograph._tables.linking import Linked
from rhograph._tables.table import gather_or_null
from rhograph._words import number
from rhograph.errors import InputError
from rhograph.graph import Graph

MOST_ENTRIES = 10**8
ENTRIES_AT_ONCE = 1 << 21


def _require_room(linked: Linked, what: str, entries: int, most: int) -> None:
    if entries > most:
        table = linked.table
        raise InputError(
            f"{what} would hold {number(entries)} entries, and the limit is {number(most)}; "
            f"ask for fewer rows with {table.option('under')}, or raise {table.option('max-entries')}"
        )


def _path_lengths(graph: Graph, nodes: Array) -> Array:
    return np.where(graph.cycle_length[nodes] == 1, graph.depth[nodes].astype(np.int64) + 1, 0)


def _runs_in_batches(lengths: Array) -> Iterator[tuple[Array, Array]]:
    ends = np.cumsum(lengths)
    cuts = np.searchsorted(ends, np.arange(ENTRIES_AT_ONCE, lengths.sum(), ENTRIES_AT_ONCE))
    for start, stop in pairwise([0, *cuts.tolist(), len(lengths)]):
        yield runs(np.arange(start, stop), lengths[start:stop])


def paths(linked: Linked, nodes: Array, separator: str, most: int) -> pl.Series:
    lengths = _path_lengths(linked.graph, nodes)
    _require_room(linked, "the paths", int(lengths.sum()), most)
    joined = []
    for row, level in _runs_in_batches(lengths):
        steps = pl.DataFrame(
            {
                "row": row,
                "name": linked.labels.gather(linked.graph.jump(lengths[row] - 1 - level, nodes[row])),
            }
        )
        joined.append(
            steps.set_sorted("row").group_by("row", maintain_order=True).agg(pl.col("name").str.join(separator))["name"]
        )
    return gather_or_null(pl.concat(joined), np.where(lengths > 0, np.cumsum(lengths > 0) - 1, -1))


def levels(linked: Linked, nodes: Array, most: int) -> list[Array]:
    """From the root down: each row's node on that level, or -1."""
    lengths = _path_lengths(linked.graph, nodes)
    count = int(lengths.max(initial=1))
    _require_room(linked, "the levels", count * len(nodes), most)
    result = []
    for level in reversed(range(count)):
        result.append(np.where(lengths > level, nodes, -1))
        nodes = np.where(lengths > level, linked.graph.next[nodes], nodes)
    return result[::-1]


def closure(linked: Linked, nodes: Array, most: int) -> tuple[Array, Array, Array]:
    """Nodes, their ancestors and the distances."""
    graph = linked.graph
    counts = graph.depth[nodes].astype(np.int64) + graph.cycle_length[nodes] - 1
    _require_room(linked, "the closure", int(counts.sum()), most)
    distances = np.concatenate([(step + 1).astype(np.int32) for _, step in _runs_in_batches(counts)])
    starts = np.repeat(nodes, counts)
    return starts, graph.jump(distances, starts), distances
