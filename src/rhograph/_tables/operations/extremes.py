"""The least, the greatest or the product of a column, over each row's descendants or ancestors."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._notes import option
from rhograph._tables.cells import where_known
from rhograph._tables.operations import amounts, comparing
from rhograph._tables.operations.declaration import Job, Kind, Operation, Option
from rhograph._tables.result import Column
from rhograph._words import quoted, some
from rhograph.errors import InputError

Sweep = Callable[..., Array]


def _extreme(job: Job, which: int, name: str, sweep: Sweep, op: str) -> Column:
    """Finds the row that holds it, so that any type that can be sorted keeps its cells as they are."""
    hierarchy, table, has_comma = job.hierarchy, job.hierarchy.table, False
    values, keys = table.column(which), comparing.dates(table, which)
    if keys is None and (values.dtype.is_numeric() or values.dtype == pl.Boolean):
        keys = values.fill_nan(None) if values.dtype.is_float() else values
    elif keys is None:
        found = amounts.read(table, which, job.notes)
        values, keys, has_comma = found.typed(found.units), found.units, found.decimal_comma
    best_first = keys.arg_sort(descending=op == "max", nulls_last=True).to_numpy()[: keys.count()]
    ranks = np.full(len(hierarchy.graph) + 1, len(best_first))
    np.minimum.at(ranks, hierarchy.node_of[best_first], np.arange(len(best_first)))
    rows = np.append(best_first.astype(np.int32), -1)[sweep(ranks[:-1], "min")]
    return Column(name, values, rows, decimal_comma=has_comma)


def _product(job: Job, which: int, name: str, sweep: Sweep, op: str) -> Column:
    hierarchy, found = job.hierarchy, amounts.read(job.hierarchy.table, which, job.notes)
    rows = np.flatnonzero(found.units.is_not_null().to_numpy())
    nodes, floats = hierarchy.node_of[rows], found.floats().gather(rows).to_numpy()
    is_known = sweep(np.bincount(nodes, minlength=len(hierarchy.graph))) > 0
    own = np.ones(len(hierarchy.graph))
    with np.errstate(over="ignore", invalid="ignore"):
        np.multiply.at(own, nodes, floats)
    if not (found.scale or found.is_float) and np.abs(own).max(initial=0) < 2**53:
        try:
            return Column(name, where_known(sweep(own.astype(np.int64), "prod"), is_known))
        except OverflowError:
            job.notes.append(f"{quoted(name)} is too large for whole numbers, so it keeps 15 digits.")
    has_zero = sweep(np.bincount(nodes[floats == 0], minlength=len(own))) > 0  # even after an overflow to infinity
    products = pl.Series(np.where(has_zero, 0, sweep(own, "prod"))).round_sig_figs(amounts.FLOAT_DIGITS)
    return Column(name, where_known(products, is_known), decimal_comma=found.decimal_comma)


_ROLL_UPS = {"min": _extreme, "max": _extreme, "product": _product}


def _parsed(given: Any, side: str) -> tuple[Hashable, str]:
    if isinstance(given, str):
        op, colon, column = given.partition(":")
        if not colon:
            raise InputError(f"{option(side)}: write {quoted(given)} as OP:COL, such as max:salary")
    else:
        column, op = given
    if (op := str(op).strip().lower()) not in _ROLL_UPS:
        hint = f"; for sums, use {option(f'sum_{side}')}" if op == "sum" else ""
        raise InputError(f"{option(side)}: {quoted(op)} is not one of {some(list(_ROLL_UPS))}{hint}")
    return column, op


def _columns(job: Job) -> Iterator[Column]:
    graph, table = job.hierarchy.graph, job.hierarchy.table
    for side, sweep in [("below", graph.upstream), ("above", graph.downstream)]:
        pairs = (_parsed(given, side) for given in job.wanted[side])
        for which, op in dict.fromkeys((table.find(column, side), op) for column, op in pairs):
            yield _ROLL_UPS[op](job, which, f"{table.names[which].strip()}_{op}_{side}", sweep, op)


EXTREMES = Operation(
    "Totals",
    (
        Option("below", Kind.PAIRS, "OP:COL", "The min, max or product over each row and its descendants."),
        Option("above", Kind.PAIRS, "OP:COL", "The same over each row and its ancestors."),
    ),
    _columns,
)
