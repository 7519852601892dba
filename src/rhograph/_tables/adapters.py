"""pandas, Polars and PyArrow tables as a `Table`, and results back in their own kind."""

import sys
from collections.abc import Hashable
from typing import Any

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._tables.linking import Linked
from rhograph._tables.resolving import Result
from rhograph._tables.table import Table, became_text, from_cells
from rhograph._tables.vocabulary import role
from rhograph.errors import InputError


class Frame(Table):
    """Columns are converted only when they are needed, and the rest come back untouched."""

    def __init__(self, frame: Any, labels: list[Hashable]) -> None:
        super().__init__(list(map(str, labels)), [], lambda row: f"row {row} (from 0)")
        self.frame, self.labels = frame, labels
        self._converted: dict[int, pl.Series] = {}

    def __len__(self) -> int:
        return len(self.frame)

    def column(self, which: int, rows: Array | None = None) -> pl.Series:
        if which not in self._converted:
            if rows is not None and len(rows) < len(self) // 2:
                return self.convert(which, rows)
            self._converted[which] = self.convert(which, None)
        return self._converted[which] if rows is None else self._converted[which].gather(rows)

    def option(self, name: str) -> str:
        return f"{name.replace('-', '_')}=" + "True" * (name in ("exact", "ignore-case"))

    def should_tell(self, id: int, parent: int) -> bool:
        return not (role(self.names[id]).is_id and role(self.names[parent]).is_parent)

    def find(self, wanted: Hashable, option: str) -> int:
        exact = [i for i, label in enumerate(self.labels) if label == wanted]
        return self.only_one(exact or self.named(str(wanted)), str(wanted), option)

    def convert(self, which: int, rows: Array | None) -> pl.Series:
        column = self.frame.to_series(which)
        return column if rows is None else column.gather(rows)

    def ids(self, linked: Linked) -> Array:
        return linked.typed_ids.to_numpy(writable=True)

    def with_result(self, linked: Linked, result: Result) -> Any:
        added = [column.series(linked) for column in result.columns]
        if not result.keeps_input:
            return pl.DataFrame(added)
        return (self.frame if result.table_rows is None else self.frame[result.table_rows]).hstack(added)


class ArrowFrame(Frame):
    def convert(self, which: int, rows: Array | None) -> pl.Series:
        column = pl.Series(self.frame.column(which))
        return column if rows is None else column.gather(rows)

    def with_result(self, linked: Linked, result: Result) -> Any:
        import pyarrow as pa

        own_type = self.frame.schema.types[linked.id_column]
        kept_type = linked.typed_ids.dtype == self.column(linked.id_column).dtype
        added = {}
        for column in result.columns:
            values = column.series(linked).rechunk().to_arrow()
            added[column.name] = values.cast(own_type) if column.nodes is not None and kept_type else values
        if not result.keeps_input:
            return type(self.frame).from_pydict(added)
        frame = self.frame if result.table_rows is None else self.frame.take(pa.array(result.table_rows))
        for name, values in added.items():
            frame = frame.append_column(name, values)
        return frame


class PandasFrame(Frame):
    """Goes through NumPy, so that PyArrow need not be installed."""

    def convert(self, which: int, rows: Array | None) -> pl.Series:
        column = self.frame.iloc[slice(None) if rows is None else rows, which]
        column = column.sparse.to_dense() if hasattr(column, "sparse") else column
        missing = column.isna().to_numpy()
        if column.dtype.kind in "biuf":
            values = column.to_numpy(getattr(column.dtype, "numpy_dtype", column.dtype), na_value=0)
            return pl.Series(values.astype(values.dtype.newbyteorder("="))).set(pl.Series(missing), None)
        cells = column.to_numpy(object, copy=True)
        cells[missing] = None
        converted = from_cells([cell.item() if isinstance(cell, np.number) else cell for cell in cells.tolist()])
        if rows is None and column.dtype == object and became_text(converted, cells):
            self.mixed_cells[which] = cells
        return converted

    def _own_ids(self, linked: Linked) -> Any:
        import pandas as pd

        own = self.frame.iloc[linked.in_table(linked.first_row), linked.id_column]
        if own.dtype.kind in "iuf" and linked.typed_ids.dtype.is_numeric():
            ids = pd.array(linked.typed_ids.to_numpy())
            is_arrow = isinstance(own.dtype, pd.ArrowDtype) and own.dtype.numpy_dtype == ids.dtype.numpy_dtype
            return ids.astype(own.dtype) if is_arrow else ids
        outside = self.frame.iloc[linked.in_table(linked.outside_rows), linked.parent_column]
        if pd.api.types.infer_dtype(own.astype(object)) == "string":
            is_category = isinstance(own.dtype, pd.CategoricalDtype)
            ids = pd.array(linked.texts.to_list(), dtype="category" if is_category else own.dtype)
            return ids.set_categories(own.cat.categories.union(ids.categories, sort=False)) if is_category else ids
        if len(outside):
            own = pd.concat(
                [own, outside] if own.dtype == outside.dtype else [own.astype(object), outside.astype(object)]
            )
        return own.astype("boolean").array if own.dtype.kind == "b" else own.array

    def ids(self, linked: Linked) -> Array:
        ids = self._own_ids(linked)
        return np.array(ids, getattr(ids.dtype, "numpy_dtype", None) if ids.dtype.kind in "iuf" else object)

    def with_result(self, linked: Linked, result: Result) -> Any:
        import pandas as pd

        ids, added = self._own_ids(linked), {}
        for column in result.columns:
            if column.nodes is not None:
                taken = ids.take(column.nodes, allow_fill=True)
                added[column.name] = pd.Series(taken, dtype=object if ids.dtype.name == "object" else None)
            elif (values := column.series(linked)).dtype.is_integer():
                parts = values.fill_null(0).to_numpy(writable=True), values.is_null().to_numpy(writable=True)
                added[column.name] = pd.arrays.IntegerArray(*parts)
            else:
                added[column.name] = values.to_numpy(writable=True)
        if not result.keeps_input:
            return pd.DataFrame(added)
        frame = self.frame if result.table_rows is None else self.frame.iloc[result.table_rows]
        joined = pd.concat([frame.reset_index(drop=True), pd.DataFrame(added)], axis=1).set_axis(frame.index)
        joined.attrs = frame.attrs
        return joined


def adapt(frame: Any) -> Frame:
    pandas, arrow = sys.modules.get("pandas"), sys.modules.get("pyarrow")
    if isinstance(frame, pl.DataFrame):
        return Frame(frame, list(frame.columns))
    if pandas and isinstance(frame, pandas.DataFrame):
        return PandasFrame(frame, list(frame.columns))
    if arrow and isinstance(frame, arrow.Table | arrow.RecordBatch):
        return ArrowFrame(frame, list(frame.schema.names))
    hint = "; collect it first" * isinstance(frame, pl.LazyFrame)
    raise InputError(
        f"table is a {type(frame).__name__}, but must be a pandas or Polars DataFrame or a PyArrow Table{hint}"
    )
