"""Where each chain ends, and where it is after some steps."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from rhograph._tables.cells import where_known
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.linking.report import STATUSES, statuses
from rhograph._tables.operations.declaration import Job, Kind, Operation, Option
from rhograph._tables.result import Column


def columns(hierarchy: Hierarchy) -> Iterator[Column]:
    graph, ids = hierarchy.graph, hierarchy.typed_ids
    root, depth, loop = graph.entry, pl.Series(graph.depth.astype(np.int64)), np.broadcast_to(np.int32(-1), len(graph))
    if len(starts := hierarchy.loop_starts):
        ends = graph.cycle_length == 1
        start_of = np.full(len(graph.cycles()), -1, np.int32)
        start_of[graph.component[starts]] = starts
        root, depth, loop = np.where(ends, root, -1), where_known(depth, ends), start_of[graph.component]
    yield Column("root", ids, root)
    yield Column("depth", depth)
    yield Column("status", pl.Series(STATUSES), statuses(hierarchy))
    yield Column("loop", ids, loop)


def _after(job: Job) -> Iterator[Column]:
    yield Column("after", job.hierarchy.typed_ids, job.hierarchy.graph.jump(job.wanted["after"]))


AFTER = Operation("New columns", (Option("after", Kind.COUNT, "K", "The id that is reached in K steps."),), _after)
