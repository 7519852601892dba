"""Columns that are Arrow's. Those that are not used are never converted, and keep their types."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa

from rhograph._tables.formats import arrow_cells
from rhograph._tables.result import IdColumn, Ids, Result
from rhograph._tables.table import ALL, Column, Rows, Table, at


class ArrowColumn(Column):
    """`chunks` gives its arrays in order, perhaps from a file, and is followed no further than is needed."""

    def __init__(self, own_field: Any, chunks: Callable[[], Iterable[Any]], metadata: Any = None) -> None:
        super().__init__(own_field.name)
        self.field, self.table_metadata, self._chunks = own_field, metadata, chunks
        self.loaded: Any = None
        self._is_converted = False

    def load(self, in_one_piece: bool = False) -> None:
        if self.loaded is None:
            self.loaded = pa.chunked_array(list(self._chunks()), self.field.type)
        if in_one_piece:  # a table, unlike an array, keeps in pieces what is too large for one
            self.loaded = pa.table([self.loaded], ["cells"]).combine_chunks().column(0)

    def array(self, rows: Rows = ALL) -> Any:
        if rows is ALL or self.loaded is not None:
            self.load()
            return arrow_cells.take(self.loaded, rows)
        chunks, needed = [], (rows.stop if isinstance(rows, slice) else int(np.max(rows, initial=0)) + 1)
        for chunk in self._chunks():
            chunks.append(chunk)
            needed -= len(chunk)
            if needed <= 0:
                break
        return arrow_cells.take(pa.chunked_array(chunks, self.field.type), rows)

    def at(self, rows: Rows = ALL) -> pl.Series:
        if not self._is_converted:
            if rows is not ALL:
                return arrow_cells.to_series(self.array(rows), self.field)
            self.cells, self._is_converted = arrow_cells.to_series(self.array(), self.field), True
        return at(self.cells, rows)

    def is_padding(self) -> bool:
        return False


def in_memory(own_field: Any, array: Any, metadata: Any = None) -> ArrowColumn:
    column = ArrowColumn(own_field, lambda: getattr(array, "chunks", [array]), metadata)
    column.load()
    return column


def table_of(data: Any, place: Callable[[int], str]) -> Table:
    columns = [in_memory(*each, data.schema.metadata) for each in zip(data.schema, data.columns, strict=True)]
    return Table(columns, len(data), place)


def row_place(row: int) -> str:
    return f"row {row + 1}"


def range_index(schema: Any, length: int) -> tuple[list[ArrowColumn], Any]:
    """pandas saves a range index as three numbers. Unless it only counts the rows, it becomes the first column.

    Returns that column or none, and the table's metadata to go with it.
    """
    try:
        saved = json.loads((schema.metadata or {}).get(b"pandas", b"{}"))
    except ValueError:
        saved = None
    match saved:
        case {"index_columns": [{"kind": "range", "name": name, "start": int(start), "step": int(step)}]}:
            if (name is not None or (start, step) != (0, 1)) and name not in schema.names:
                metadata = schema.metadata | {b"pandas": json.dumps(saved | {"index_columns": []}).encode()}
                own_field = pa.field("index" if name is None else str(name), pa.int64())
                return [in_memory(own_field, pa.array(start + step * np.arange(length)), metadata)], metadata
    return [], schema.metadata


def id_type(result: Result) -> Any:
    """The Arrow type for new columns of ids, if the table has one."""
    ids = next((column.values for column in result.columns if isinstance(column.values, Ids)), None)
    own = None if ids is None else result.table.columns[ids.id_column]
    own = own.own if isinstance(own, IdColumn) else own
    if ids is None or not isinstance(own, ArrowColumn):
        return None
    return arrow_cells.type_for_ids(ids, own.field.type, own.at().dtype)


def to_arrow(result: Result, names: list[str], ids_as: Any) -> Any:
    arrays, own_fields, metadata = [], [], None
    for which in result.kept:
        column, rows = result.table.columns[which], result.rows_of(which)
        if isinstance(column, ArrowColumn):
            arrays.append(column.array(rows))
            own = column.field.remove_metadata() if column.declaration else column.field
            own_fields.append(own.with_nullable(own.nullable or result.may_add_rows))
            if len(result.kept) == len(result.table.columns):
                metadata = column.table_metadata
        elif isinstance(column, IdColumn):
            arrays.append(arrow_cells.from_column(column.as_new, rows, ids_as))
            own_fields.append(pa.field("", arrays[-1].type))
        else:
            arrays.append(column.at(rows).rechunk().to_arrow())
            if column.is_from_text and pa.types.is_time(arrays[-1].type):  # few readers know nanoseconds
                arrays[-1] = arrays[-1].cast(pa.time64("us"))
            own_fields.append(pa.field("", arrays[-1].type, metadata={"unit": column.sign} if column.sign else None))
    arrays += result.each_added(lambda column: arrow_cells.from_column(column, result.items, ids_as))
    own_fields += [pa.field("", array.type) for array in arrays[len(own_fields) :]]
    schema = pa.schema([each.with_name(name) for each, name in zip(own_fields, names, strict=True)], metadata)
    return pa.table(arrays, schema=schema)
