"""How much lies below each row."""

from collections.abc import Callable

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._tables.operations.job import Job
from rhograph._tables.result import NewColumn
from rhograph.graph import Graph


def _children(graph: Graph) -> Array:
    return np.bincount(graph.next, minlength=len(graph)) - (graph.next == np.arange(len(graph)))


COUNTS: dict[str, Callable[[Graph], Array]] = {
    "children": _children,
    "descendants": lambda graph: graph.upstream() - 1,
    "leaf": lambda graph: _children(graph) == 0,
    "height": lambda graph: graph.height.astype(np.int64),
    "strahler": lambda graph: graph.strahler.astype(np.int64),
}


def count(name: str, job: Job) -> list[NewColumn]:
    return [NewColumn(name, pl.Series(COUNTS[name](job.hierarchy.graph)))]
