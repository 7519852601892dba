"""The count, mean, least, greatest or product of a column, over each row's descendants or ancestors."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._messages.notes import placed
from rhograph._messages.words import quoted
from rhograph._tables.cells import is_filled, where_known
from rhograph._tables.guessing.numbers import FLOAT_DIGITS
from rhograph._tables.guessing.types import Holds, amounts_of, type_of
from rhograph._tables.operations import facts, totals
from rhograph._tables.operations.job import Operation, Work
from rhograph._tables.operations.postings import Postings
from rhograph._tables.options import Resolving, require_among
from rhograph._tables.result import NewColumn
from rhograph._tables.table import Table
from rhograph.errors import InputError


class Asked(NamedTuple):
    job: Work
    postings: Postings
    which: int  # the column, of the postings' table
    name: str
    sweep: Callable[..., Array]  # `Graph.upstream` or `Graph.downstream`

    def rolled_up(self, by_row: Array, op: str = "sum", start: int = 0) -> Array:
        """By node, for each of the postings' suffixes in turn."""
        combine = {"sum": np.add, "min": np.minimum, "prod": np.multiply}[op]
        return self.sweep(self.postings.by_node(by_row, combine, start), op).T.ravel()

    def require_one_reading(self, matters: pl.Series) -> None:
        if self.postings.table is not self.job.facts:
            self.job.require_one_reading(self.which, matters)


def _counts(asked: Asked) -> Array:
    table, which = asked.postings.table, asked.which
    counts = is_filled(table.cells(which))
    if copies := table.columns[which].merged_rows:  # a merged cell counts once
        counts = counts.scatter(copies, False)
    asked.require_one_reading(counts)
    return asked.rolled_up(counts.to_numpy().astype(np.int32))


def _count(asked: Asked) -> NewColumn:
    return NewColumn(asked.name, pl.Series(_counts(asked)), is_amount=True)


def _mean(asked: Asked) -> NewColumn:
    """Of the exact sum, so that the order of the rows cannot matter."""
    table, counts = asked.postings.table, _counts(asked)
    found = totals.counted_amounts(asked.job, table, asked.which)
    in_units = found._replace(scale=0, as_duration=None)  # so that there is only one division to round
    sums = totals.sums_of(asked.postings, asked.which, in_units, asked.sweep, None)
    means = where_known(sums.cast(pl.Float64) / pl.Series(counts * 10.0**found.scale), counts > 0)
    if found.as_duration:
        return NewColumn(asked.name, found.typed(means))
    decimals = None if found.units.dtype.is_float() else found.scale + 2
    return NewColumn(asked.name, means, decimal_comma=found.decimal_comma, is_amount=True, shown_decimals=decimals)


def _extreme(asked: Asked, op: str) -> NewColumn:
    """Finds the row that holds it, so that any type that can be sorted keeps its cells as they are."""
    table, which, has_comma = asked.postings.table, asked.which, False
    found, values = type_of(table, which), table.cells(which)
    keys = found.in_order()
    if keys.dtype == pl.String:
        amounts_of(table, which)  # which names a cell that is no number
    if found.holds is Holds.NUMBER and values.dtype == pl.String and found.amounts and not found.question:
        values, has_comma = found.values(), found.amounts.decimal_comma
    best_first = keys.arg_sort(descending=op == "max", nulls_last=True).to_numpy()[: keys.count()]
    ranks = np.full(len(table), len(best_first))
    ranks[best_first] = np.arange(len(best_first))
    rows = np.append(best_first.astype(np.int32), -1)[asked.rolled_up(ranks, "min", len(best_first))]
    return NewColumn(asked.name, values, rows, decimal_comma=has_comma, like=table.columns[which])


def _product(asked: Asked) -> NewColumn:
    table, name = asked.postings.table, asked.name
    found = amounts_of(table, asked.which)
    if found.as_duration:
        raise InputError(f"{table.title(asked.which)} holds durations, which have no product")
    asked.require_one_reading(found.floats() != 1)
    floats = found.floats().fill_null(1).to_numpy()
    is_known = asked.rolled_up(found.units.is_not_null().to_numpy().astype(np.int32)) > 0
    own = asked.postings.by_node(floats, np.multiply, 1)
    if not (found.scale or found.is_float) and np.abs(own).max(initial=0) < 2**53:
        try:
            return NewColumn(name, where_known(asked.sweep(own.astype(np.int64), "prod").T.ravel(), is_known))
        except OverflowError:
            asked.job.notes.append(f"{quoted(name)} is too large for whole numbers, so it keeps 15 digits.")
    has_zero = asked.rolled_up((floats == 0).astype(np.int32)) > 0  # even after an overflow to infinity
    products = pl.Series(np.where(has_zero, 0, asked.sweep(own, "prod").T.ravel())).round_sig_figs(FLOAT_DIGITS)
    return NewColumn(name, where_known(products, is_known), decimal_comma=found.decimal_comma)


ROLL_UPS: dict[str, Callable[[Asked], NewColumn]] = {
    "count": _count,
    "mean": _mean,
    "min": partial(_extreme, op="min"),
    "max": partial(_extreme, op="max"),
    "product": _product,
}


def check(options: Resolving) -> None:
    for side in ("below", "above"):
        require_among([op for _, op in getattr(options, side)], ["sum", *ROLL_UPS], side)


def _columns(job: Work) -> Iterator[NewColumn]:
    """A column is the facts', or else the table's own."""
    graph, own, done = job.hierarchy.graph, job.hierarchy.table, set()
    for side, sweep in [("below", graph.upstream), ("above", graph.downstream)]:
        for given, op in getattr(job.options, side):
            for name in (job.facts if job.facts is not None and job.facts.matches(given) else own).listed([given]):
                is_fact = job.facts is not None and bool(job.facts.matches(name) or not own.matches(name))
                postings = facts.of_facts(job) if is_fact else facts.own_rows(job)
                with placed("in the facts: " if is_fact else ""):
                    which = postings.table.find(name, side)
                    if (key := (side, op, is_fact, which)) not in done:
                        done.add(key)
                        title = f"{postings.table.names[which].strip()}_{op}_{side}"
                        yield from postings.columns(ROLL_UPS[op](Asked(job, postings, which, title, sweep)))


def columns_read(table: Table, options: Resolving) -> list[int]:
    """Of the table or of its facts."""
    names = list(table.listed(name for name, _ in (*options.below, *options.above)))
    if options.facts is None:
        return table.find_all(names, "below")
    return [which for name in names for which in table.matches(name)]


OPERATION = Operation(_columns, columns_read)
