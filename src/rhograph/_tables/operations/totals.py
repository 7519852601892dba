"""Exact sums over each row's descendants or ancestors, of its own cells or of a second table's."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import polars as pl

from rhograph._engine.arrays import INT64_MAX, Array
from rhograph._messages.notes import option, placed
from rhograph._messages.words import counted, listed
from rhograph._tables.cells import as_text, stripped
from rhograph._tables.guessing.numbers import FLOAT_DIGITS, MOST_DIGITS, Amounts, too_long
from rhograph._tables.guessing.types import alone, amounts_of
from rhograph._tables.operations import facts
from rhograph._tables.operations.job import Operation, Work
from rhograph._tables.operations.postings import Postings
from rhograph._tables.options import Resolving
from rhograph._tables.result import NewColumn
from rhograph._tables.table import Table
from rhograph.errors import InputError

_LIMB = 10**9
_SIGNS = {"+": "1", "-": "-1", "−": "-1", "~": "0"}

Sweep = Callable[[Array], Array]


def check(options: Resolving) -> None:
    if options.facts is not None and not (options.sum_below or options.sum_above or options.below or options.above):
        raise InputError(option("facts"), " needs ", option("sum_below"), " or ", option("below"))
    for name, needed in [("factor", "sum_below"), ("on", "facts"), ("across", "facts"), ("shared_facts", "facts")]:
        if options.is_given(name) and not options.is_given(needed):
            raise InputError(option(name), " needs ", option(needed))


def summed(table: Table, options: Resolving) -> list[tuple[str, int]]:
    """The side and the column of each sum."""
    below, above = table.find_all(options.sum_below, "sum_below"), table.find_all(options.sum_above, "sum_above")
    return [("below", which) for which in below] + [("above", which) for which in above]


def _totals(job: Work) -> Iterator[NewColumn]:
    if not (job.options.sum_below or job.options.sum_above) and job.facts is None:
        return
    graph, factor = job.hierarchy.graph, _factors(job)
    with placed("" if job.facts is None else "in the facts: "):  # so that a line is not looked for in the wrong file
        postings = facts.own_rows(job) if job.facts is None else facts.of_facts(job)
        table, read = postings.table, dict[int, Amounts]()
        for side, which in summed(table, job.options):
            if which not in read:
                read[which] = counted_amounts(job, table, which)
            if side == "below":
                sums = sums_of(postings, which, read[which], partial(graph.upstream, factor=factor), factor)
            else:
                sums = sums_of(postings, which, read[which], graph.downstream, None)
            name, has_comma = f"{table.names[which].strip()}_{side}", read[which].decimal_comma
            whole = NewColumn(name, sums, decimal_comma=has_comma, is_amount=True, like=table.columns[which])
            yield from postings.columns(whole)
        if len(postings.unmatched):
            _report_unmatched(job, postings, read)


def counted_amounts(job: Work, table: Table, which: int) -> Amounts:
    found = amounts_of(table, which)
    units = found.units.fill_null(0)
    if copies := table.columns[which].merged_rows:  # a merged cell counts once
        units = units.clone().scatter(copies, 0)
    if table is not job.facts:
        job.require_one_reading(which, units != 0)
    return found._replace(units=units)


def _factors(job: Work) -> Array | None:
    """By node."""
    if job.options.factor is None:
        return None
    hierarchy, table = job.hierarchy, job.hierarchy.table
    column = table.cells(which := table.find(job.options.factor, "factor"))
    signed = column if column.dtype.is_numeric() else stripped(column).replace(_SIGNS)
    by_row = amounts_of(alone(table, which, signed, table.place), 0).floats().fill_null(1).to_numpy()
    factors = np.append(by_row[hierarchy.first_row[: hierarchy.known]], np.ones(hierarchy.outside))
    rows = np.flatnonzero(job.counted >= 0)
    if len(rows := rows[by_row[rows] != factors[hierarchy.node_of[rows]]]):
        first = hierarchy.place(hierarchy.node_of[rows[0]])
        raise InputError(
            f"{table.place(int(rows[0]))} has the id of {first}, but another {table.title(which)}; keep one"
        )
    return factors.astype(np.int64) if np.isin(factors, (-1, 0, 1)).all() else factors


def _size(units: pl.Series) -> float:
    """No sum of some of them is larger."""
    least, most = units.min(), units.max()
    if (quick := max(-float(least or 0), float(most or 0)) * len(units)) < INT64_MAX / 2:  # type: ignore[arg-type]
        return quick
    return float(units.cast(pl.Float64).abs().sum())


def sums_of(postings: Postings, which: int, found: Amounts, sweep: Sweep, factor: Array | None) -> pl.Series:
    """By node, for each of the postings' suffixes in turn."""

    def add_up(values: pl.Series) -> pl.Series:
        with np.errstate(over="ignore", invalid="ignore"):
            return pl.Series(sweep(postings.by_node(values.to_numpy())).T.ravel())

    units = found.units
    if units.dtype == pl.Int128 and not (narrow := units.cast(pl.Int64, strict=False)).has_nulls():
        units = narrow
    if factor is not None and factor.dtype.kind == "f":
        inexact = found.typed(add_up(units.cast(pl.Float64)))
        return inexact.round_sig_figs(FLOAT_DIGITS) if inexact.dtype.is_float() else inexact
    if units.dtype.is_float() or _size(units) >= 0.999 * 10**MOST_DIGITS:
        if not found.is_float:
            raise too_long(postings.table, which)
        return add_up(found.floats())
    sums, weight = pl.Series([0], dtype=pl.Int128), 1
    while _size(units) >= INT64_MAX / 2:  # where int64 could overflow, nine digits at a time
        units = units.cast(pl.Int128)
        rest = units // _wide(_LIMB)
        sums = sums + add_up((units - rest * _wide(_LIMB)).cast(pl.Int64)).cast(pl.Int128) * _wide(weight)
        units, weight = rest, weight * _LIMB
    last = add_up(units.cast(pl.Int64))
    return found.typed(last if weight == 1 else sums + last.cast(pl.Int128) * _wide(weight))


def _wide(value: int) -> pl.Series:
    return pl.Series([value], dtype=pl.Int128)


def _report_unmatched(job: Work, postings: Postings, read: dict[int, Amounts]) -> None:
    totals = []
    for which, found in read.items():
        units = found.units.gather(postings.unmatched)
        total = pl.Series([units.sum()]) if units.dtype.is_float() else found.typed(_wide(sum(units.to_list())))
        totals.append(f"{as_text(total)[0]} in {postings.table.title(which)}")
    count = counted(len(postings.unmatched), "fact matches", "facts match")
    worth = f", with a total of {listed(totals)}" if totals else ""
    job.notes.append(f"{count} no id{worth}; the first is {postings.first_unmatched}.")
    job.findings.add("unmatched")


def _reads(table: Table, options: Resolving) -> list[int]:
    own = [] if options.facts is not None else [which for _, which in summed(table, options)]
    return own if options.factor is None else [*own, table.find(options.factor, "factor")]


TOTALS = Operation(_totals, _reads)
