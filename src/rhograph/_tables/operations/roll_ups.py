"""The least, the greatest or the product of a column, over each row's descendants or ancestors."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._messages.notes import option
from rhograph._messages.words import quoted
from rhograph._tables.cells import where_known
from rhograph._tables.guessing.numbers import FLOAT_DIGITS
from rhograph._tables.guessing.types import Holds, amounts_of, type_of
from rhograph._tables.operations.job import Operation, Work
from rhograph._tables.options import Resolving, require_among
from rhograph._tables.result import NewColumn
from rhograph._tables.table import Table
from rhograph.errors import InputError

Sweep = Callable[..., Array]


def _extreme(job: Work, which: int, name: str, sweep: Sweep, op: str) -> NewColumn:
    """Finds the row that holds it, so that any type that can be sorted keeps its cells as they are."""
    hierarchy, table, has_comma = job.hierarchy, job.hierarchy.table, False
    found, values = type_of(table, which), table.cells(which)
    keys = found.in_order()
    if keys.dtype == pl.String:
        amounts_of(table, which)  # which names a cell that is no number
    if found.holds is Holds.NUMBER and values.dtype == pl.String and found.amounts and not found.question:
        values, has_comma = found.values(), found.amounts.decimal_comma
    best_first = keys.arg_sort(descending=op == "max", nulls_last=True).to_numpy()[: keys.count()]
    ranks = np.full(len(hierarchy.graph) + 1, len(best_first))
    np.minimum.at(ranks, job.counted[best_first], np.arange(len(best_first)))
    rows = np.append(best_first.astype(np.int32), -1)[sweep(ranks[:-1], "min")]
    return NewColumn(name, values, rows, decimal_comma=has_comma, like=table.columns[which])


def _product(job: Work, which: int, name: str, sweep: Sweep) -> NewColumn:
    hierarchy, found = job.hierarchy, amounts_of(job.hierarchy.table, which)
    if found.as_duration:
        raise InputError(f"{hierarchy.table.title(which)} holds durations, which have no product")
    job.require_one_reading(which, found.floats() != 1)
    rows = np.flatnonzero(found.units.is_not_null().to_numpy() & (job.counted >= 0))
    nodes, floats = hierarchy.node_of[rows], found.floats().gather(rows).to_numpy()
    is_known = sweep(np.bincount(nodes, minlength=len(hierarchy.graph))) > 0
    own = np.ones(len(hierarchy.graph))
    with np.errstate(over="ignore", invalid="ignore"):
        np.multiply.at(own, nodes, floats)
    if not (found.scale or found.is_float) and np.abs(own).max(initial=0) < 2**53:
        try:
            return NewColumn(name, where_known(sweep(own.astype(np.int64), "prod"), is_known))
        except OverflowError:
            job.notes.append(f"{quoted(name)} is too large for whole numbers, so it keeps 15 digits.")
    has_zero = sweep(np.bincount(nodes[floats == 0], minlength=len(own))) > 0  # even after an overflow to infinity
    products = pl.Series(np.where(has_zero, 0, sweep(own, "prod"))).round_sig_figs(FLOAT_DIGITS)
    return NewColumn(name, where_known(products, is_known), decimal_comma=found.decimal_comma)


# Each is given the column to read, the name of the new one, and `Graph.upstream` or `Graph.downstream`.
ROLL_UPS: dict[str, Callable[[Work, int, str, Sweep], NewColumn]] = {
    "min": partial(_extreme, op="min"),
    "max": partial(_extreme, op="max"),
    "product": _product,
}


def _asked(table: Table, options: Resolving) -> list[tuple[str, int, str]]:
    """The side, the column and the roll-up of each."""
    asked = []
    for side, pairs in [("below", options.below), ("above", options.above)]:
        for given in pairs:
            if not isinstance(given, str):
                column, op = given
            elif ":" in given:
                op, column = given.split(":", 1)
            else:
                raise InputError(option(side), f": write {quoted(given)} as OP:COL, such as max:salary")
            if (op := op.strip().lower()) == "sum":
                raise InputError(option(side), ": for sums, use ", option(f"sum_{side}"))
            require_among([op], ROLL_UPS, side)
            asked += [(side, which, op) for which in table.find_all([column], side)]
    return list(dict.fromkeys(asked))


def _columns(job: Work) -> Iterator[NewColumn]:
    graph, table = job.hierarchy.graph, job.hierarchy.table
    for side, which, op in _asked(table, job.options):
        sweep = graph.upstream if side == "below" else graph.downstream
        yield ROLL_UPS[op](job, which, f"{table.names[which].strip()}_{op}_{side}", sweep)


OPERATION = Operation(_columns, lambda table, options: [which for _, which, _ in _asked(table, options)])
