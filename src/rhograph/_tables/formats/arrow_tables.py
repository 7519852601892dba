"""Tables whose columns are Arrow's. Those that are not used are never converted, and keep their types."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from rhograph._engine.threads import share_out, thread_count
from rhograph._tables.cells import gather_or_null
from rhograph._tables.formats import arrow_cells
from rhograph._tables.result import Ids, Result
from rhograph._tables.table import ALL, Rows, Table, at

Batches = Callable[[list[int] | None], Iterator[Any]]  # of these columns, or of all


class ArrowTable(Table):
    """In memory."""

    def __init__(self, data: Any, place: Callable[[int], str]) -> None:
        super().__init__(list(data.schema.names), len(data), place)
        self.data, self.schema = data, data.schema
        self._converted: dict[int, pl.Series] = {}

    def array(self, which: int, rows: Rows = ALL) -> Any:
        return arrow_cells.take(self.data.column(which), rows)

    def column(self, which: int, rows: Rows = ALL) -> pl.Series:
        if rows is ALL and which not in self._converted:
            self._converted[which] = arrow_cells.to_series(self.array(which), self.schema.field(which))
        if which in self._converted:
            return at(self._converted[which], rows)
        if isinstance(rows, slice) or len(rows) < len(self) // 2:
            return arrow_cells.to_series(self.array(which, rows), self.schema.field(which))
        return gather_or_null(self.column(which), rows)

    def is_padding(self, which: int) -> bool:
        return False


class ArrowFile(ArrowTable):
    """On disk, from where a column or a batch of rows is read when it is needed."""

    def __init__(self, schema: Any, length: int, read: Batches, read_column: Callable[[int], Any]) -> None:
        Table.__init__(self, list(schema.names), length, lambda row: f"row {row + 1}")
        self.schema, self._read, self._read_column = schema, read, read_column
        self._converted, self._arrays = {}, dict[int, Any]()

    def array(self, which: int, rows: Rows = ALL) -> Any:
        if rows is ALL or which in self._arrays:
            if which not in self._arrays:
                self._arrays[which] = self._read_column(which)
            return arrow_cells.take(self._arrays[which], rows)
        chunks, needed = [], (rows.stop if isinstance(rows, slice) else int(np.max(rows, initial=0)) + 1)
        for batch in self._read([which]):
            chunks.append(batch.column(0))
            needed -= len(batch)
            if needed <= 0:
                break
        return arrow_cells.take(pa.chunked_array(chunks, self.schema.field(which).type), rows)

    def fetch(self, columns: Sequence[int]) -> None:
        share_out(self.array, columns, min(thread_count(len(self)), len(columns)))

    def batches(self) -> Iterator[Table]:
        if len(self._arrays) == len(self.names):
            yield self
            return
        for batch in self._read(None):
            yield ArrowTable(batch, self.place)

    def whole(self) -> Table:
        columns = [self.array(which) for which in range(len(self.names))]
        return ArrowTable(pa.table(columns, schema=self.schema).combine_chunks(), self.place)


def id_type(result: Result) -> Any:
    """The Arrow type for new columns of ids, if the table has one."""
    ids = next((column.values for column in result.columns if isinstance(column.values, Ids)), None)
    if ids is None or not isinstance(result.table, ArrowTable):
        return None
    own_type = result.table.schema.field(ids.id_column).type
    return arrow_cells.type_for_ids(ids, own_type, result.table.column(ids.id_column).dtype)


def to_arrow(result: Result, names: list[str], ids_as: Any) -> Any:
    table, fields = result.table, []
    if isinstance(table, ArrowTable):
        arrays = [table.array(which, result.rows_of(which)) for which in result.kept]
        fields = [table.schema.field(which) for which in result.kept]
        if result.stand_ins is not None:  # new rows have blanks
            fields = [field.with_nullable(True) for field in fields]
    else:
        arrays = [column.rechunk().to_arrow() for column in result.own()]
    arrays += result.each_added(lambda column: arrow_cells.from_column(column, result.items, ids_as))
    fields += [pa.field("", array.type) for array in arrays[len(fields) :]]
    metadata = table.schema.metadata if isinstance(table, ArrowTable) and len(result.kept) == len(table.names) else None
    schema = pa.schema([field.with_name(name) for field, name in zip(fields, names, strict=True)], metadata)
    return pa.table(arrays, schema=schema)
