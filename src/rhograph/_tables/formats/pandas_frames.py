"""pandas tables. PyArrow is used only for columns that pandas already keeps in it."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._tables.cells import from_cells, where_known
from rhograph._tables.result import Column, Ids, Result
from rhograph._tables.table import ALL, Rows, Table, as_array, at, frame_place


class PandasTable(Table):
    """A named level of the index is a column too, after the others."""

    def __init__(self, frame: Any) -> None:
        self.frame = frame
        self.levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        self.labels: list[Hashable] = [*frame.columns, *self.levels]
        super().__init__(list(map(str, self.labels)), len(frame), frame_place)
        self._converted: dict[int, pl.Series] = {}

    def matches(self, wanted: Hashable) -> list[int]:
        return [i for i, label in enumerate(self.labels) if label == wanted] or self.named(str(wanted))

    def _series(self, which: int) -> Any:
        if which < self.frame.shape[1]:
            return self.frame.iloc[:, which]
        return self.frame.index.get_level_values(self.labels[which]).to_series()

    def column(self, which: int, rows: Rows = ALL) -> pl.Series:
        if which not in self._converted:
            is_few = len(range(len(self))[rows] if isinstance(rows, slice) else rows) < len(self) // 2
            if is_few and (isinstance(rows, slice) or rows.min(initial=0) >= 0):
                return _converted(_cells(self._series(which), rows))[0]
            self._converted[which], mixed = _converted(self._series(which))
            if mixed is not None:
                self.mixed_cells[which] = mixed
        return at(self._converted[which], rows)

    def _own_ids(self, ids: Ids) -> Any:
        """By node, as a pandas array that can hold blanks."""
        import pandas as pd

        column = self._series(ids.id_column)
        if column.dtype.kind in "iuf" and ids.values.dtype.is_numeric():
            numbers = pd.array(ids.values.to_numpy(), copy=False)
            is_arrow = isinstance(column.dtype, pd.ArrowDtype) and column.dtype.numpy_dtype == numbers.dtype.numpy_dtype
            return numbers.astype(column.dtype) if is_arrow else numbers
        own = _cells(column, ids.rows[: ids.known])
        outside = _cells(self._series(ids.parent_column), ids.rows[ids.known :])
        is_arrow = isinstance(own.dtype, pd.ArrowDtype)
        if ids.values.dtype == pl.String and not is_arrow and pd.api.types.infer_dtype(own.astype(object)) == "string":
            is_category = isinstance(own.dtype, pd.CategoricalDtype)
            texts = pd.array(ids.values.to_list(), dtype="category" if is_category else own.dtype)
            if is_category:
                return texts.set_categories(own.cat.categories.union(texts.categories, sort=False))
            return texts
        if len(outside):
            same = own.dtype == outside.dtype
            own = pd.concat([own, outside] if same else [own.astype(object), outside.astype(object)])
        return own.astype("boolean").array if own.dtype.kind == "b" else own.array

    def array_of(self, ids: Ids) -> Array:
        own = self._own_ids(ids)
        return np.array(own, getattr(own.dtype, "numpy_dtype", None) if own.dtype.kind in "iuf" else object)

    def with_result(self, result: Result) -> Any:
        import pandas as pd

        added, own_ids = {}, None
        for column in result.columns:
            if not isinstance(column.values, Ids):
                added[column.name] = _from_column(column, result.items, pd.Series([""]).dtype)
            elif _is_arrow_text(dtype := self._series(column.values.id_column).dtype):
                added[column.name] = _from_column(column, result.items, dtype)
            else:
                own_ids = self._own_ids(column.values) if own_ids is None else own_ids
                nodes = as_array(column.places_at(result.items), len(own_ids))
                taken = _taken(own_ids, nodes)
                added[column.name] = pd.Series(
                    taken, dtype=object if own_ids.dtype.name == "object" else None, copy=False
                )
        new = pd.DataFrame(added, copy=False)
        if len(result.kept) < len(self.names):  # a table of its own, with at most the columns of `by`
            kept = {self.labels[which]: _cells(self._series(which), result.rows).array for which in result.kept}
            return pd.concat([pd.DataFrame(kept), new], axis=1) if kept else new
        frame = self._rows(result)
        joined = pd.concat([frame.reset_index(drop=True), new], axis=1).set_axis(frame.index)
        joined.attrs = frame.attrs
        return joined

    def _rows(self, result: Result) -> Any:
        import pandas as pd

        if result.stand_ins is None or isinstance(result.rows, slice) or result.rows.min(initial=0) >= 0:
            try:
                return self.frame.iloc[result.rows]
            except NotImplementedError:  # as for Arrow's string views
                columns = [_cells(self._series(which), result.rows) for which in range(self.frame.shape[1])]
                return pd.concat(columns, axis=1).set_axis(self.frame.index[result.rows])
        # New rows have no label in the index, and blanks that NumPy's integers could not hold.
        columns = [self._series(which) for which in range(len(self.names))]
        columns = [each.convert_dtypes() if each.dtype.kind in "iub" else each for each in columns]
        taken = [
            pd.Series(_taken(each.array, as_array(result.rows_of(which), len(self))), name=self.labels[which])
            for which, each in enumerate(columns)
        ]
        return pd.concat(taken, axis=1)


def _cells(column: Any, rows: Rows) -> Any:
    import pandas as pd

    if isinstance(column.dtype, pd.ArrowDtype) and not isinstance(rows, slice):
        return pd.Series(_taken(column.array, rows), name=column.name)
    return column.iloc[rows]


def _is_arrow_text(dtype: Any) -> bool:
    return getattr(dtype, "storage", None) == "pyarrow" and str(dtype) in ("str", "string")


def _converted(column: Any) -> tuple[pl.Series, Array | None]:
    if hasattr(column.array, "__arrow_array__") and getattr(column.dtype, "storage", None) == "pyarrow":
        import pyarrow as pa

        from rhograph._tables.formats.arrow_cells import to_series

        array = column.array.__arrow_array__()
        return to_series(array, pa.field(str(column.name), array.type)), None
    column = column.sparse.to_dense() if hasattr(column, "sparse") else column
    missing = column.isna().to_numpy()
    if column.dtype.kind in "biuf":
        dtype = getattr(column.dtype, "numpy_dtype", column.dtype)
        values = column.to_numpy(dtype, na_value=0) if missing.any() else column.to_numpy(dtype)
        return where_known(values.astype(values.dtype.newbyteorder("="), copy=False), ~missing), None
    if column.dtype.kind == "M" and isinstance(column.dtype, np.dtype):
        times = pl.Series(column.to_numpy("M8[ms]" if column.dtype == "M8[s]" else None))
        return times.dt.date() if (times.dt.truncate("1d") == times).all() else times, None
    cells = column.to_numpy(object, copy=True)
    cells[missing] = None
    listed = cells.tolist()
    if not set(map(type, listed)) <= {str, type(None)}:
        listed = [cell.item() if isinstance(cell, np.number) else cell for cell in listed]
    return from_cells(listed)


def _taken(ids: Any, nodes: Array) -> Any:
    import pandas as pd

    if isinstance(ids.dtype, pd.ArrowDtype):
        from rhograph._tables.formats import arrow_cells

        return pd.arrays.ArrowExtensionArray(arrow_cells.take(ids.__arrow_array__(), nodes))
    if isinstance(ids, pd.arrays.IntegerArray | pd.arrays.FloatingArray) and len(ids):  # its own take is slower
        is_blank = nodes < 0
        values = ids.to_numpy(ids.dtype.numpy_dtype)
        return type(ids)(np.zeros(len(nodes), values.dtype) if is_blank.all() else values.take(nodes), is_blank)
    return ids.take(nodes, allow_fill=True)


def _from_column(column: Column, items: Rows, text_type: Any) -> Any:
    import pandas as pd

    cells = column.at(slice(0, 0))
    if cells.dtype == pl.String and _is_arrow_text(text_type):
        from rhograph._tables.formats import arrow_cells

        return pd.array(arrow_cells.from_column(column, items, None), dtype=text_type, copy=False)
    cells = column.at(items)
    if cells.dtype.is_integer() and cells.dtype not in (pl.Int128, pl.UInt128):
        missing = cells.is_null().to_numpy(writable=True) if cells.has_nulls() else np.zeros(len(cells), bool)
        return pd.arrays.IntegerArray(cells.fill_null(0).to_numpy(writable=True), missing)
    if cells.dtype == pl.Boolean and cells.has_nulls():
        return pd.array(cells.to_list(), dtype="boolean")
    return cells.to_numpy(writable=True)
