"""pandas tables, by way of Arrow. A named level of the index is a column too, after the others."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

from rhograph._engine.arrays import Array
from rhograph._tables.cells import from_cells
from rhograph._tables.formats import arrow_cells
from rhograph._tables.result import IdColumn, Ids, NewColumn, Result
from rhograph._tables.table import ALL, Column, Rows, as_array, at


class PandasColumn(Column):
    """Converted only if it is used."""

    def __init__(self, label: Hashable, series: Any) -> None:
        super().__init__(str(label), label=label)
        self.series, self._is_converted = series, False

    def at(self, rows: Rows = ALL) -> pl.Series:
        if not self._is_converted:
            if isinstance(rows, slice) and rows is not ALL:
                return _converted(self.series.iloc[rows], self.name)[0]
            (self.cells, self.mixed), self._is_converted = _converted(self.series, self.name), True
        return at(self.cells, rows)

    def taken(self, rows: Rows) -> Any:
        """In its own type, but one that can hold blanks if a row is -1."""
        if isinstance(rows, slice):
            return self.series.iloc[rows].reset_index(drop=True)
        own = self.series
        if isinstance(own.dtype, pd.ArrowDtype):  # pandas cannot take from all of Arrow's types
            return pd.Series(pd.arrays.ArrowExtensionArray(arrow_cells.take(pa.array(own), rows)), name=self.label)
        if own.dtype.kind in "iub" and rows.min(initial=0) < 0:
            own = own.convert_dtypes()
        return pd.Series(own.array.take(rows, allow_fill=True), dtype=own.dtype, name=self.label)


def _converted(series: Any, name: str) -> tuple[pl.Series, Array | None]:
    if isinstance(series.dtype, pd.SparseDtype):
        series = series.sparse.to_dense()
    if series.dtype == object and pd.api.types.infer_dtype(series) != "string":  # Arrow would force one type on all
        cells = series.where(series.notna(), None)
        return from_cells([cell.item() if isinstance(cell, np.number) else cell for cell in cells])
    if isinstance(series.dtype, np.dtype) and not series.dtype.isnative:
        series = series.astype(series.dtype.newbyteorder("="))
    try:
        array = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # such as complex numbers, or categories of several types
        return _converted(series.astype(object), name)
    return arrow_cells.to_series(array, pa.field(name, array.type)), None


class PandasFrame:
    def __init__(self, frame: Any) -> None:
        self.frame, self.columns = frame, [PandasColumn(label, series) for label, series in frame.items()]
        for name in frame.index.names:
            if name is not None and name not in frame.columns:
                self.columns.append(PandasColumn(name, frame.index.get_level_values(name).to_series()))

    def array_of(self, ids: Ids) -> Array:
        own = self._added(NewColumn("", ids), ALL)
        return own.to_numpy(own.dtype.numpy_dtype if own.dtype.kind in "iuf" else object, copy=True)

    def _added(self, column: NewColumn, items: Rows) -> Any:
        ids = column.values
        if not isinstance(ids, Ids):
            return _to_pandas(arrow_cells.from_column(column, items, None))
        own = self.columns[ids.id_column]
        dtype = own.series.dtype
        if isinstance(dtype, pd.ArrowDtype):
            kind = arrow_cells.type_for_ids(ids, dtype.pyarrow_dtype, own.at().dtype)
            return pd.Series(pd.arrays.ArrowExtensionArray(arrow_cells.from_column(column, items, kind)))
        if dtype.kind in "iuf" or isinstance(dtype, pd.StringDtype):
            found = _to_pandas(arrow_cells.from_column(column, items, None), is_nullable=True)
            return found.astype(dtype) if isinstance(dtype, pd.StringDtype) else found
        # Any other ids are the very objects in the table's cells.
        parts = [own.taken(ids.rows[: ids.known]), self.columns[ids.parent_column].taken(ids.rows[ids.known :])]
        by_node = PandasColumn("", pd.concat([part for part in parts if len(part)] or parts[:1]))
        found = by_node.taken(as_array(column.places_at(items), len(ids.values)))
        return found.astype("category") if isinstance(dtype, pd.CategoricalDtype) else found

    def _own(self, result: Result, which: int) -> Any:
        if isinstance(column := result.table.columns[which], IdColumn):
            return self._added(column.as_new, result.rows_of(which)).rename(column.label)
        return self.columns[which].taken(result.rows_of(which))

    def with_result(self, result: Result) -> Any:
        added = [self._added(column, result.items).rename(column.name) for column in result.columns]
        has_new_rows = not isinstance(result.rows, slice) and result.rows.min(initial=0) < 0
        keeps_index = len(result.kept) == len(self.columns) and not has_new_rows
        kept = range(self.frame.shape[1]) if keeps_index else result.kept
        whole = pd.concat([*(self._own(result, which) for which in kept), *added], axis=1)
        if keeps_index:
            whole.index, whole.attrs = self.frame.index[result.rows], self.frame.attrs
        return whole


def _to_pandas(array: Any, is_nullable: bool = False) -> Any:
    """Integers always get a type that can hold blanks, and so do true and false where there are any."""
    kind = array.type
    if (
        pa.types.is_integer(kind)
        or (pa.types.is_floating(kind) and is_nullable)
        or (kind == pa.bool_() and array.null_count)
    ):
        return array.to_pandas(types_mapper=lambda _: pd.array(np.empty(0, kind.to_pandas_dtype())).dtype)
    return array.to_pandas()
