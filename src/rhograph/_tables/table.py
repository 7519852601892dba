"""A table, wherever it came from: names, a column on request, rows in batches, and a row's place."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeAlias

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._notes import option
from rhograph._tables.cells import folded, gather_or_null
from rhograph._words import quoted, some
from rhograph.errors import InputError

Rows: TypeAlias = Array | slice  # in an array, -1 gives a blank
ALL = slice(None)


class Table(ABC):
    """Blank rows are still in it, so that a row's number gives its place in the file."""

    has_header = True
    has_semicolons = False  # so it comes from where the comma is the decimal mark
    is_workbook = False  # so every number was once a float
    has_whole_floats = False  # the format does not tell 2 from 2.0
    is_frame = False  # so its columns have no numbers, and none is padding
    usual_columns: tuple[int, int] | None = None  # the id and the parent, where the format fixes them

    def __init__(self, names: list[str], length: int, place: Callable[[int], str]) -> None:
        self.names, self._length, self.place = names, length, place
        self.mixed_cells: dict[int, Array] = {}  # of columns that had to become text
        self.zero_padded: set[int] = set()  # columns whose leading zeros are only how numbers are shown
        self.copied_rows: dict[int, list[int]] = {}  # by column: rows that repeat a merged cell

    def __len__(self) -> int:
        return self._length

    @abstractmethod
    def column(self, which: int, rows: Rows = ALL) -> pl.Series: ...

    def fetch(self, columns: Sequence[int]) -> None:  # noqa: B027
        """These will be needed whole, so a file may read them side by side."""

    def batches(self) -> Iterator["Table"]:
        """All the rows in order, in tables that each fit in memory."""
        yield self

    def whole(self) -> "Table":
        """For reading rows in any order."""
        return self

    def is_padding(self, which: int) -> bool:
        """Spreadsheets pad their exports with columns that have neither a name nor a cell."""
        return not (self.is_frame or self.names[which].strip()) and self.column(which).null_count() == len(self)

    def first_inexact(self, which: int) -> int | None:
        """The first row with a float that is too large to be an exact integer."""
        column = self.column(which)
        if which in self.mixed_cells:
            numbers = (float, int) if self.is_workbook else (float,)
            cells = enumerate(self.mixed_cells[which])
            return next((row for row, cell in cells if type(cell) in numbers and abs(cell) >= 2**53), None)
        if not (column.dtype.is_float() or (self.is_workbook and column.dtype.is_integer())):
            return None
        size = column.cast(pl.Float64).fill_nan(None).abs()
        limit = 2.0 ** {"Float16": 11, "Float32": 24}.get(str(column.dtype), 53)
        return next(iter((size >= limit).arg_true()[:1]), None)

    def title(self, which: int) -> str:
        name = self.names[which].strip()
        return quoted(name) if self.has_header and name else f"column {which + 1}"

    def find(self, wanted: Hashable, asked_by: str) -> int:
        """The one column that an option names."""
        matches, text = self.matches(wanted), str(wanted)
        if len(matches) > 1:
            raise InputError(
                f"{option(asked_by)}: columns {matches[0] + 1} and {matches[1] + 1} are both called "
                f"{quoted(text)}; rename one, or in the command give its number"
            )
        if not matches:
            raise InputError(
                f"{option(asked_by)}: there is no column {quoted(text)}; the columns are {some(self.names, 30)}"
            )
        return matches[0]

    def matches(self, wanted: Hashable) -> list[int]:
        """By name, or else by number from 1."""
        text = str(wanted)
        named = self.named(text)
        if named or self.is_frame:
            return named
        if text.strip().isdecimal() and len(text) < 9 and 1 <= int(text) <= len(self.names):
            return [int(text) - 1]
        return []

    def named(self, text: str) -> list[int]:
        exact = [i for i, name in enumerate(self.names) if name == text]
        return exact or [i for i, name in enumerate(self.names) if folded(name) == folded(text)]


class Columns(Table):
    """A table that is all in memory."""

    def __init__(self, names: list[str], columns: Sequence[pl.Series], place: Callable[[int], str]) -> None:
        super().__init__(names, len(columns[0]) if columns else 0, place)
        self.columns = list(columns)

    def column(self, which: int, rows: Rows = ALL) -> pl.Series:
        if not isinstance(rows, slice) and self.columns[which].n_chunks() > 1:
            self.columns[which] = self.columns[which].rechunk()  # or each gather would do it again
        return at(self.columns[which], rows)


def at(column: pl.Series, rows: Rows) -> pl.Series:
    return column[rows] if isinstance(rows, slice) else gather_or_null(column, rows)


def as_array(rows: Rows, length: int) -> Array:
    return np.arange(*rows.indices(length), dtype=np.int32) if isinstance(rows, slice) else rows


def frame_place(row: int) -> str:
    return f"row {row} (from 0)"
