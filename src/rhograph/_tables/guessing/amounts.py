"""A column's cells as exact numbers, however they are written, if the column as a whole allows only one reading."""

import decimal
from typing import NamedTuple

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._engine.threads import in_chunks
from rhograph._messages.notes import Notes
from rhograph._messages.words import quoted
from rhograph._tables.cells import MISSING, stripped, where_known
from rhograph._tables.table import Table
from rhograph.errors import InputError

MOST_DIGITS, FLOAT_DIGITS = 38, 15  # of Polars' decimals; that a float is sure to keep
_PLAIN = r"^[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,4})?$"
_LIKE_THOUSANDS = r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_CURRENCY = r"\s*([A-Z]{0,2}\p{Sc})\s*"
_CURRENCIES_WITH_POINTS = ("$", "US$", "£", "¥", "₹")


class Amounts(NamedTuple):
    units: pl.Series  # integers that count 10^-scale, or floats where that cannot be; blanks are null
    scale: int = 0
    is_float: bool = False  # so the results are too
    decimal_comma: bool = False

    def floats(self) -> pl.Series:
        return self.units.cast(pl.Float64) / 10.0**self.scale

    def typed(self, units: pl.Series) -> pl.Series:
        """Exact results, in the type that suits the column."""
        if not self.scale:
            narrow = units.cast(pl.Int64, strict=False)
            values = narrow if narrow.null_count() == units.null_count() else units.cast(pl.Decimal(MOST_DIGITS, 0))
        else:
            step = pl.Series([decimal.Decimal(1).scaleb(-self.scale)], dtype=pl.Decimal(MOST_DIGITS, self.scale))
            values = units.cast(pl.Decimal(MOST_DIGITS, 0)) * step
        return values.cast(pl.String).cast(pl.Float64) if self.is_float else values


def read(table: Table, which: int, notes: Notes, column: pl.Series | None = None) -> Amounts:
    column = table.cells(which) if column is None else column
    if column.dtype == pl.Boolean or column.dtype == pl.Null:
        return Amounts(column.cast(pl.Int8))
    if column.dtype.is_integer():
        return Amounts(column)
    if isinstance(column.dtype, pl.Decimal):
        return Amounts(column.to_physical(), column.dtype.scale)
    is_float = column.dtype.is_float()
    if is_float:
        column = column.fill_nan(None)
        if column.is_infinite().any():
            return Amounts(column.cast(pl.Float64), is_float=True)
    if column.dtype == pl.Float64 and (found := _short_floats(column)):
        return found
    if column.dtype == pl.String and not table.columns[which].is_among_semicolons and (found := _short_texts(column)):
        return found
    texts, decimal_comma = _with_points(table, which, stripped(column), notes)
    digits = texts.str.extract(r"\.([0-9]*)").str.len_bytes().cast(pl.Int64).fill_null(0)
    scale = int((digits - texts.str.extract(r"[eE](.*)").cast(pl.Int64).fill_null(0)).to_numpy().max(initial=0))
    typed = texts.cast(pl.Decimal(MOST_DIGITS, min(scale, MOST_DIGITS)), strict=False)
    if scale <= MOST_DIGITS and typed.null_count() == texts.null_count():
        return Amounts(typed.to_physical(), scale, is_float, decimal_comma)
    if is_float:
        return Amounts(column.cast(pl.Float64), is_float=True)
    raise too_long(table, which)


def too_long(table: Table, which: int) -> InputError:
    title = table.title(which)
    return InputError(f"exact sums of {title} need more than {MOST_DIGITS} digits, which is the limit; round it")


def _short_floats(column: pl.Series) -> Amounts | None:
    """Floats that stand for decimals of a few places, as money does, without spelling each one."""
    values = column.fill_null(0).to_numpy()
    for scale in range(10):
        if _units(values[:1000], scale) is not None and (units := _units(values, scale)) is not None:
            return Amounts(where_known(units, column.is_not_null().to_numpy()), scale, is_float=True)
    return None


def _units(values: Array, scale: int) -> Array | None:
    units, are_exact = np.empty(len(values), np.int64), list[bool]()

    def convert(start: int, stop: int) -> None:
        are_exact.append(bool(np.abs(values[start:stop]).max() < 10.0 ** (FLOAT_DIGITS - scale)))
        if all(are_exact):
            units[start:stop] = whole = np.rint(values[start:stop] * 10.0**scale)
            are_exact.append(np.array_equal(whole / 10.0**scale, values[start:stop]))

    in_chunks(convert, len(values))
    return units if all(are_exact) else None


def _short_texts(column: pl.Series) -> Amounts | None:
    """Plain decimals that a float holds exactly, which is the quickest way to parse them."""
    values, scales = np.empty(len(column)), list[int | None]()

    def parse(start: int, stop: int) -> None:
        if None in scales:
            return
        texts = column[start:stop].fill_null("0")
        floats, lengths = texts.cast(pl.Float64, strict=False), texts.str.len_bytes().to_numpy().astype(np.int32)
        letters = np.frombuffer(texts.str.join("").cast(pl.Binary).item(), np.uint8)
        if floats.has_nulls() or lengths.max() > FLOAT_DIGITS or letters.max() > ord("9") or letters.min() < ord("+"):
            scales.append(None)
            return
        values[start:stop] = floats.to_numpy()
        scales.append(int((lengths - 1 - texts.str.find(".", literal=True).fill_null(99).to_numpy()).max(initial=0)))

    in_chunks(parse, len(column))
    scale = max((each or 0 for each in scales), default=0)
    if None in scales or (units := _units(values, scale)) is None:
        return None
    return Amounts(where_known(units, column.is_not_null().to_numpy()), scale)


def _reading(mark: str, separator: str) -> str:
    """Numbers with this decimal mark, whose whole part may be in groups of three, or in lakhs."""
    groups = "|".join(f"[1-9][0-9]{{0,2}}([{each}][0-9]{{3}})+" for each in (separator, r"\p{Zs}", "'’"))
    whole = f"([0-9]+|{groups}|[1-9][0-9]?([{separator}][0-9]{{2}})+[{separator}][0-9]{{3}})"
    return f"^[+-]?({whole}([{mark}][0-9]*)?|[{mark}][0-9]+)([eE][+-]?[0-9]{{1,4}})?$"


def _with_points(table: Table, which: int, cells: pl.Series, notes: Notes) -> tuple[pl.Series, bool]:
    """As plain numbers with a decimal point, and whether they had a comma."""
    title = table.title(which)

    def refuse(bad: pl.Series, cause: str) -> None:
        if bad.any():
            row = bad.arg_true()[0]
            raise InputError(f"{table.place(row)}: {quoted(cells[row])} in {title} {cause}")

    texts, currency = cells, None
    if not texts.str.contains(_PLAIN).all():
        signs = texts.str.extract(_CURRENCY)
        if (currency := next(iter(signs.drop_nulls()[:1]), None)) is not None:
            refuse(signs != currency, f"is in another currency than {currency}; convert the column to one")
        texts = texts.str.replace(_CURRENCY, "").str.replace("−", "-", literal=True)
        texts = texts.str.replace(r"^\(\s*([0-9.,][^()]*?)\s*\)$", "-$1")
        texts = texts.set(texts.str.to_lowercase().is_in(["", *MISSING]), None)
    as_point, as_comma = texts.str.contains(_reading(".", ",")), texts.str.contains(_reading(",", "."))
    refuse(~as_point & ~as_comma, "is not a plain number; leave out units and words")
    has_commas, has_points = (texts.str.contains(mark, literal=True).any() for mark in ",.")
    is_unclear = texts.str.contains(_LIKE_THOUSANDS)
    cause = "could hold a decimal mark or a thousands separator; write the column without thousands separators"
    if not as_point.all() and not as_comma.all():  # typed by different hands
        refuse(is_unclear, cause)
        refuse(~texts.str.contains(_PLAIN), "has another decimal mark than other cells; write them all alike")
        return texts.str.replace(",", ".", literal=True), False
    comma_is_mark = not as_point.all()
    if as_point.all() and as_comma.all() and is_unclear.any() and currency not in _CURRENCIES_WITH_POINTS:
        has_whole_numbers = (~is_unclear & (texts != "0")).any()
        if currency or (
            has_commas and (has_points or (has_whole_numbers and not table.columns[which].is_among_semicolons))
        ):
            refuse(is_unclear, cause)
        comma_is_mark = has_commas
        if has_commas or table.columns[which].is_among_semicolons:
            notes.append(f"The {'commas' if has_commas else 'points'} in {title} were read as decimal marks.")
    if comma_is_mark:
        return texts.str.replace_all(r"[.\p{Zs}'’]", "").str.replace(",", ".", literal=True), has_commas
    return texts.str.replace_all(r"[,\p{Zs}'’]", ""), False
