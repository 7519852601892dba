"""The columns that `resolve` adds."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._names import node_named
from rhograph._tables import ancestry, sums
from rhograph._tables.linking import Linked
from rhograph._tables.table import folded, gather_or_null, where_known
from rhograph._words import quoted, some
from rhograph.errors import InputError

STATUSES = ("root", "child", "outside", "loop", "into_loop")
EXTRAS = ("path", "levels", "children", "descendants", "leaf")


@dataclass(frozen=True)
class Wanted:
    add: Sequence[str] = ()
    sum_below: Sequence[Hashable] = ()
    sum_above: Sequence[Hashable] = ()
    after: int | None = None
    under: str | None = None
    path_separator: str = " > "
    prefix: str = ""
    max_entries: int = ancestry.MOST_ENTRIES


class Column(NamedTuple):
    """`values` that are an array hold places in `texts`, or -1. Without `texts` they are nodes, shown as ids."""

    name: str
    values: pl.Series | Array
    decimal_comma: bool = False
    texts: pl.Series | None = None

    @property
    def nodes(self) -> Array | None:
        return self.values if isinstance(self.values, np.ndarray) and self.texts is None else None

    def series(self, linked: Linked, part: slice = slice(None)) -> pl.Series:
        values = self.values[part]
        if isinstance(values, np.ndarray):
            values = gather_or_null(linked.typed_ids if self.texts is None else self.texts, values)
        return values.alias(self.name)


class Result(NamedTuple):
    columns: list[Column]
    table_rows: Array | None  # None for all of them
    keeps_input: bool = True


def statuses(linked: Linked) -> Array:
    """By node: an index into STATUSES."""
    graph = linked.graph
    result = (graph.depth > 0).view(np.uint8)  # root or child; further on, loop or into_loop
    result[graph.cycle_length > 1] += STATUSES.index("loop")
    result[graph.entry >= linked.known] = STATUSES.index("outside")
    return result


def _nodes_under(linked: Linked, under: str) -> Array:
    """A mask of the nodes."""
    top = node_named(linked, under, linked.table.option("under"))
    kept = np.zeros(len(linked.graph), bool)
    kept[linked.graph.reaching(top)] = True
    return kept


def resolve(linked: Linked, wanted: Wanted) -> Result:
    nodes, table_rows = linked.node_of, linked.table_rows
    if wanted.under is not None:
        rows = np.flatnonzero(_nodes_under(linked, wanted.under)[nodes])
        nodes, table_rows = nodes[rows], linked.in_table(rows)
    columns = [*_ends(linked, nodes), *_extras(linked, nodes, wanted), *_sums(linked, nodes, wanted)]
    if wanted.after is not None:
        columns.append(Column("after", linked.graph.jump(wanted.after, nodes)))
    return Result(renamed(columns, linked, wanted.prefix), table_rows)


def closure(linked: Linked, wanted: Wanted) -> Result:
    nodes = np.arange(linked.known, dtype=np.int32)
    if wanted.under is not None:
        nodes = nodes[_nodes_under(linked, wanted.under)[: linked.known]]
    starts, ancestors, distances = ancestry.closure(linked, nodes, wanted.max_entries)
    columns: dict[str, pl.Series | Array] = {
        "id": starts,
        "ancestor": ancestors,
        "distance": pl.Series(distances, dtype=pl.Int64),
    }
    return Result([Column(wanted.prefix + name, values) for name, values in columns.items()], None, keeps_input=False)


def _ends(linked: Linked, nodes: Array) -> Iterator[Column]:
    graph = linked.graph
    ends = linked.by_row(graph.cycle_length, nodes) == 1
    yield Column("root", np.where(ends, linked.by_row(graph.entry, nodes), -1))
    yield Column("depth", where_known(linked.by_row(graph.depth, nodes).astype(np.int64), ends))
    yield Column("status", linked.by_row(statuses(linked), nodes), texts=pl.Series(STATUSES))
    loop = np.full(len(nodes), -1, np.int32)
    if not ends.all():  # nodes are in the order of their rows, so the smallest has the first
        loop[~ends] = graph._index.rings.smallest[graph.component[nodes[~ends]]]
    yield Column("loop", loop)


def _extras(linked: Linked, nodes: Array, wanted: Wanted) -> Iterator[Column]:
    graph = linked.graph
    for extra in dict.fromkeys(word.strip().lower() for words in wanted.add for word in words.split(",")):
        if extra == "path":
            yield Column(extra, ancestry.paths(linked, nodes, wanted.path_separator, wanted.max_entries))
        elif extra == "levels":
            for level, found in enumerate(ancestry.levels(linked, nodes, wanted.max_entries)):
                yield Column(
                    f"level_{level}",
                    found,
                    texts=None if linked.label_column is None else linked.labels,
                )
        elif extra == "descendants":
            yield Column(extra, pl.Series(graph.upstream()[nodes] - 1))
        elif extra in ("children", "leaf"):
            children = np.bincount(graph.next, minlength=len(graph))[nodes] - (graph.next[nodes] == nodes)
            yield Column(extra, pl.Series(children if extra == "children" else children == 0))
        else:
            raise InputError(f"{linked.table.option('add')}: {quoted(extra)} is not one of {some(EXTRAS)}")


def _sums(linked: Linked, nodes: Array, wanted: Wanted) -> Iterator[Column]:
    table, graph = linked.table, linked.graph
    for side, names, sweep in [
        ("below", wanted.sum_below, graph.upstream),
        ("above", wanted.sum_above, graph.downstream),
    ]:
        for which in dict.fromkeys(table.find(name, f"sum-{side}") for name in names):
            by_node, decimal_comma = sums.add_up(linked, which, sweep)
            yield Column(f"{table.names[which].strip()}_{side}", by_node.gather(nodes), decimal_comma)


def renamed(columns: list[Column], linked: Linked, prefix: str = "") -> list[Column]:
    """So that no input column is overwritten."""
    taken, result, changed = set(map(folded, linked.table.names)), [], []
    for column in columns:
        name = prefix + column.name
        while folded(name) in taken:
            name = f"rho_{name}"
        taken.add(folded(name))
        result.append(column._replace(name=name))
        if name != prefix + column.name:
            changed.append(name)
    if changed:
        linked.notes.append(f"To keep the table's own columns, the new ones are named {some(changed)}.")
    return result
