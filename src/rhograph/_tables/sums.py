"""Exact sums of a column over each row's descendants or ancestors."""

import decimal
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from rhograph._engine.arrays import INT64_MAX, Array
from rhograph._tables.linking import Linked
from rhograph._tables.matching import MISSING
from rhograph._tables.table import stripped
from rhograph._words import quoted
from rhograph.errors import InputError

MOST_DIGITS = 38  # of Polars' decimals
_LIMB = 10**9
_NUMBER = r"^[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,4})?$"
_LIKE_THOUSANDS = r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$"

Sweep = Callable[[Array], Array]


class Sums(NamedTuple):
    by_node: pl.Series
    decimal_comma: bool


def add_up(linked: Linked, which: int, sweep: Sweep) -> Sums:
    column = linked.column(which)
    if column.dtype == pl.Boolean:
        column = column.cast(pl.Int8)
    if column.dtype.is_integer():
        return Sums(_exactly(linked, which, column.fill_null(0).cast(pl.Int128), 0, sweep), False)
    is_float = column.dtype.is_float()
    if is_float and column.is_infinite().any():
        return Sums(_as_floats(linked, column, sweep), False)
    texts, decimal_comma = _number_texts(linked, which, stripped(column))
    scale = _decimals(texts)
    typed = texts.cast(pl.Decimal(MOST_DIGITS, min(scale, MOST_DIGITS)), strict=False)
    too_long = scale > MOST_DIGITS or typed.has_nulls()
    if is_float and (too_long or not _sum_fits(typed.to_physical())):
        return Sums(_as_floats(linked, column, sweep), False)
    if too_long:
        raise _too_long(linked, which)
    sums = _exactly(linked, which, typed.to_physical(), scale, sweep)
    return Sums(sums.cast(pl.String).cast(pl.Float64) if is_float else sums, decimal_comma)


def _number_texts(linked: Linked, which: int, cells: pl.Series) -> tuple[pl.Series, bool]:
    """With a decimal point, and whether they had a comma."""

    def refuse(bad: pl.Series, cause: str) -> None:
        if bad.any():
            row = bad.arg_true()[0]
            raise InputError(f"{linked.place(row)}: {quoted(cells[row])} in {linked.table.title(which)} {cause}")

    texts = cells.set(cells.str.to_lowercase().is_in(["", *MISSING]), "0")
    refuse(~texts.str.contains(_NUMBER), "is not a plain number; leave out units and thousands separators")
    commas, points = texts.str.contains(",", literal=True), texts.str.contains(".", literal=True)
    unclear = texts.str.contains(_LIKE_THOUSANDS)
    cause = "could hold a decimal mark or a thousands separator; write the column without thousands separators"
    if commas.any() and points.any():
        refuse(unclear, cause)
    elif commas.any() and unclear.equals(commas):
        if not linked.table.has_semicolons and (~commas & (texts != "0")).any():
            refuse(unclear, cause)
        linked.notes.append(f"The commas in {linked.table.title(which)} were read as decimal marks.")
    elif points.any() and unclear.equals(points) and linked.table.has_semicolons:
        linked.notes.append(f"The points in {linked.table.title(which)} were read as decimal marks.")
    return texts.str.replace(",", ".", literal=True), commas.any() and not points.any()


def _decimals(texts: pl.Series) -> int:
    digits = texts.str.extract(r"\.([0-9]*)").str.len_bytes().cast(pl.Int64).fill_null(0)
    exponent = texts.str.extract(r"[eE](.*)").cast(pl.Int64).fill_null(0)
    return int((digits - exponent).to_numpy().max(initial=0))


def _size(units: pl.Series) -> float:
    return float(units.cast(pl.Float64).abs().sum())


def _sum_fits(units: pl.Series) -> bool:
    return _size(units) < 0.999 * 10**MOST_DIGITS


def _too_long(linked: Linked, which: int) -> InputError:
    title = linked.table.title(which)
    return InputError(f"exact sums of {title} need more than {MOST_DIGITS} digits, which is the limit; round it")


def _by_node(linked: Linked, by_row: Array) -> Array:
    totals = np.zeros(len(linked.graph), by_row.dtype)
    np.add.at(totals, linked.node_of, by_row)
    return totals


def _as_floats(linked: Linked, column: pl.Series, sweep: Sweep) -> pl.Series:
    with np.errstate(over="ignore", invalid="ignore"):
        return pl.Series(sweep(_by_node(linked, column.cast(pl.Float64).fill_nan(0).fill_null(0).to_numpy())))


def _exactly(linked: Linked, which: int, units: pl.Series, scale: int, sweep: Sweep) -> pl.Series:
    """`units` count 10^-scale. Where int64 could overflow, they are summed nine digits at a time."""
    if not _sum_fits(units):
        raise _too_long(linked, which)
    sums, weight, fits = pl.zeros(len(linked.graph), pl.Int128, eager=True), 1, False
    while not fits:
        fits = _size(units) < INT64_MAX / 2
        limb = units
        if not fits:
            units = units // _wide(_LIMB)
            limb = limb - units * _wide(_LIMB)
        part = pl.Series(sweep(_by_node(linked, limb.cast(pl.Int64).to_numpy())))
        if fits and weight == 1 and not scale:
            return part
        sums, weight = sums + part.cast(pl.Int128) * _wide(weight), weight * _LIMB
    whole = sums.cast(pl.Decimal(MOST_DIGITS, 0))
    if not scale:
        return whole if (narrow := sums.cast(pl.Int64, strict=False)).has_nulls() else narrow
    return whole * pl.Series([decimal.Decimal(1).scaleb(-scale)], dtype=pl.Decimal(MOST_DIGITS, scale))


def _wide(value: int) -> pl.Series:
    return pl.Series([value], dtype=pl.Int128)
