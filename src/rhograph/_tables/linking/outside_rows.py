"""A hierarchy as if its table ended with a row for each outside id."""

from copy import copy
from dataclasses import replace

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._tables.cells import as_text
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.linking.keys import Keys
from rhograph._tables.linking.lookup import Lookup
from rhograph._tables.linking.spelling import Spelt
from rhograph._tables.result import IdColumn, Result
from rhograph._tables.table import ALL, Rows, Table, as_array, at


class LongerTable(Table):
    """A new row has only its id, and the group of the first row that names it."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self.table, self.hierarchy = hierarchy.table, hierarchy
        table, self.naming_rows = hierarchy.table, hierarchy.first_row[hierarchy.known :]
        super().__init__(table.columns, len(table) + hierarchy.outside, self._place, table.has_header, table.is_frame)
        self.decimal_mark = table.decimal_mark
        self.forget_types()
        own, outside = table.cells(hierarchy.id_column), hierarchy.typed_ids.values[hierarchy.known :]
        self.ids = pl.concat([own if own.dtype == outside.dtype else _cast(own, outside.dtype), outside], rechunk=True)

    def _place(self, row: int) -> str:
        if row < len(self.table):
            return self.table.place(row)
        return f"the row added for the parent on {self.table.place(int(self.naming_rows[row - len(self.table)]))}"

    def _stored(self, rows: Rows, with_stand_ins: bool) -> Array:
        rows = as_array(rows, len(self)) if isinstance(rows, slice) else rows.copy()
        is_new = rows >= len(self.table)
        rows[is_new] = self.naming_rows[rows[is_new] - len(self.table)] if with_stand_ins else -1
        return rows

    def cells(self, which: int, rows: Rows = ALL) -> pl.Series:
        if which == self.hierarchy.id_column:
            return at(self.ids, rows)
        return self.table.cells(which, self._stored(rows, which in self.hierarchy.by_columns))

    def for_writing(self, result: Result) -> Result:
        """On the table's own columns, so that they keep their types."""
        hierarchy, columns = self.hierarchy, list(self.table.columns)
        rows = np.append(np.arange(len(self.table), dtype=np.int32), self.naming_rows)
        ids = hierarchy.typed_ids._replace(values=self.ids, rows=rows, known=len(self.table))
        columns[hierarchy.id_column] = IdColumn(columns[hierarchy.id_column], ids)
        table = Table(columns, len(self.table), self.table.place, self.has_header, self.is_frame)
        table.hidden_rows, table.decimal_mark = self.table.hidden_rows, self.decimal_mark
        if not result.kept:
            return replace(result, table=table)
        own_rows = {hierarchy.id_column: result.rows}
        own_rows |= {which: self._stored(result.rows, with_stand_ins=True) for which in hierarchy.by_columns}
        rows = self._stored(result.rows, with_stand_ins=False)
        return replace(result, table=table, rows=rows, own_rows=own_rows, may_add_rows=True)


def _cast(cells: pl.Series, dtype: pl.DataType) -> pl.Series:
    return cells.cast(dtype) if dtype.is_numeric() else as_text(cells).cast(dtype)


def with_outside_rows(hierarchy: Hierarchy) -> Hierarchy:
    if not hierarchy.outside:
        return hierarchy
    table, known, groups = LongerTable(hierarchy), hierarchy.known, copy(hierarchy.groups)
    new_rows = np.arange(len(hierarchy.table), len(table), dtype=np.int32)
    if groups is not None:
        groups.of_row = np.append(groups.of_row, hierarchy.group_of[known:])
    options = hierarchy.keys.options
    lookup = Lookup(Spelt(hierarchy.spelt).compared(options.strip), None if groups is None else hierarchy.group_of)
    longer = replace(
        hierarchy,
        table=table,
        keys=Keys(lookup, options, hierarchy.keys.ignores_zeros),
        groups=groups,
        first_row=np.append(hierarchy.first_row[:known], new_rows),
        node_of=np.append(hierarchy.node_of, np.arange(known, len(hierarchy.graph), dtype=np.int32)),
        rows=ALL if hierarchy.rows is ALL else np.append(as_array(hierarchy.rows, len(table)), new_rows),
    )
    vars(longer)["typed_ids"] = hierarchy.typed_ids  # which names the very cells that the ids came from
    return longer


def for_writing(result: Result) -> Result:
    return result.table.for_writing(result) if isinstance(result.table, LongerTable) else result
