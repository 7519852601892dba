"""A column's cells in a form that compares as people expect: numbers as numbers, and dates as dates."""

import polars as pl

from rhograph._engine.arrays import Array
from rhograph._tables.cells import MISSING, stripped
from rhograph._tables.guessing import amounts
from rhograph._tables.table import Table
from rhograph.errors import InputError

_DAYS = {
    r"^[0-9]{4}-[0-9]": ["%Y-%m-%d"],
    r"^[0-9]{4}/[0-9]": ["%Y/%m/%d"],
    r"^[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{4}": ["%d.%m.%Y"],
    r"^[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}": ["%d/%m/%Y", "%m/%d/%Y"],
}
_TIMES = ["", " %H:%M:%S%.f", " %H:%M", " %H:%M:%S%.f%#z"]


def dates(table: Table, which: int) -> pl.Series | None:
    """None unless every cell is a date or blank."""
    column = table.cells(which)
    if column.dtype.is_temporal():
        return column
    if column.dtype.is_numeric():
        return None
    first = next(iter(stripped(column.drop_nulls().head(1000)).str.extract("^([0-9].*)").drop_nulls()), "")
    days = next((each for pattern, each in _DAYS.items() if pl.Series([first]).str.contains(pattern).item()), [])
    if not days:
        return None
    texts = stripped(column).str.replace("([0-9])T([0-9])", "$1 $2").str.replace("Z$", "+00:00")
    texts = texts.set(texts.str.to_lowercase().is_in(["", *MISSING]), None)
    readings = [_parsed(texts, day) for day in days]
    readings = [each for each in readings if each.null_count() == texts.null_count()]
    if len(readings) > 1 and not readings[0].rank().equals(readings[1].rank()):
        raise InputError(
            f"the dates in {table.title(which)} could be day first or month first; write them as 2024-12-31"
        )
    return readings[0] if readings else None


def _parsed(texts: pl.Series, day: str) -> pl.Series:
    found = pl.Series([None], dtype=pl.Datetime("us")).new_from_index(0, len(texts))
    for time in _TIMES:
        if found.null_count() > texts.null_count():
            parsed = texts.str.to_datetime(day + time, time_unit="us", strict=False).dt.replace_time_zone(None)
            found = found.fill_null(parsed)
    return found


def sort_keys(table: Table, which: int) -> list[pl.Series]:
    """Blanks are null. In a column of numbers and words, the numbers come first."""
    column = table.cells(which)
    if column.dtype.is_numeric() or column.dtype in (pl.Boolean, pl.Enum):
        return [column.fill_nan(None) if column.dtype.is_float() else column]
    if (times := dates(table, which)) is not None:
        return [times]
    try:
        amounts.read(table, which, [], column.head(100))  # words are then found out at once
        return [amounts.read(table, which, []).units]
    except InputError:
        texts = stripped(column).replace("", None)
        numbers = texts.cast(pl.Float64, strict=False)
        return [
            numbers.set(~numbers.is_finite().fill_null(True), None),
            texts.str.normalize("NFD").str.to_lowercase(),
            texts,
        ]


def sorted_rows(keys: list[pl.Series], backwards: list[bool] | bool = False) -> Array:
    """Blanks come last either way, and ties keep their order."""
    frame = pl.DataFrame({str(i): key for i, key in enumerate(keys)})
    order = pl.arg_sort_by(frame.columns, descending=backwards, nulls_last=True, maintain_order=True)
    return frame.select(order).to_series().to_numpy()
