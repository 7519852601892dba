"""Parquet and Arrow files. PyArrow reads and writes them, since it keeps every type as it is."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from rhograph._tables.formats import Layout, Target
from rhograph._tables.formats.arrow_tables import ArrowFile, ArrowTable, id_type, to_arrow
from rhograph._tables.formats.content import Content
from rhograph._tables.result import Result, distinct_names
from rhograph._tables.table import Table
from rhograph._words import quoted, short
from rhograph.errors import InputError

CELLS_AT_ONCE = 1 << 20


@contextmanager
def _reading(format: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        cause = short(str(error).partition("\n")[0], 120)
        raise InputError(f"not a readable {format} file ({cause}); export it again") from None


def _source(content: Content) -> Any:
    return pa.OSFile(content.path) if content.is_on_disk else pa.BufferReader(content.read())


def read_ipc(content: Content, layout: Layout, notes: list[str]) -> Table:
    with _reading("Arrow"):
        opened = (pa.ipc.open_file if content.head.startswith(b"ARROW1") else pa.ipc.open_stream)(_source(content))
        data = opened.read_all()
        data.validate(full=True)  # nothing else checks its offsets
        if index := _range_index(data.schema):
            name, start, step = index
            metadata = _without_range_index(data.schema)
            data = data.add_column(0, name, [start + step * np.arange(len(data))]).replace_schema_metadata(metadata)
        return ArrowTable(data, lambda row: f"row {row + 1}")


def read_parquet(content: Content, layout: Layout, notes: list[str]) -> Table:
    with _reading("Parquet"):
        if content.is_folder:
            return _folder(content.path, notes)
        import pyarrow.parquet as pq

        source = _source(content)

        def opened(unit: str, metadata: Any = None) -> Any:
            return pq.ParquetFile(
                source, metadata=metadata, coerce_int96_timestamp_unit=unit, arrow_extensions_enabled=True
            )

        unit = _int96_unit([opened("us")], notes)
        file = opened(unit)
        schema, length = file.schema_arrow, file.metadata.num_rows
        index = _range_index(schema)
    rows_at_once = max(1, CELLS_AT_ONCE // max(len(schema), 1))
    offset = 0 if index is None else 1  # pandas saves a range index as three numbers, which become the first column

    def leaves(columns: list[int] | None) -> list[int] | None:
        if columns is None:
            return None
        counts = np.cumsum([0, *(_leaf_count(field.type) for field in schema)])
        return [leaf for which in columns for leaf in range(counts[which - offset], counts[which - offset + 1])]

    def numbers(first: int, count: int) -> Any:
        assert index is not None
        return pa.array(index[1] + index[2] * np.arange(first, first + count))

    def batches(columns: list[int] | None) -> Iterator[Any]:
        if offset and columns == [0]:
            yield pa.record_batch([numbers(0, length)], ["index"])
            return
        first = 0
        with _reading("Parquet"):
            for group in range(file.num_row_groups):  # one at a time, or PyArrow holds on to them all
                for batch in file.reader.iter_batches(rows_at_once, [group], column_indices=leaves(columns)):
                    batch.validate(full=True)
                    if index is not None and columns is None:
                        batch = pa.record_batch([numbers(first, len(batch)), *batch.columns], schema=whole_schema)
                    first += len(batch)
                    yield batch.replace_schema_metadata(whole_schema.metadata)

    def column(which: int) -> Any:
        if which < offset:
            return numbers(0, length)
        with _reading("Parquet"):
            own = opened(unit, file.metadata)  # other threads may be reading other columns
            found = own.reader.read_all(column_indices=leaves([which]), use_threads=False).column(0)
            found.validate(full=True)
        if len(found) != length:
            raise InputError("not a readable Parquet file (its columns differ in length); export it again")
        return found

    whole_schema = schema
    if index is not None:
        whole_schema = schema.insert(0, pa.field(index[0], pa.int64())).with_metadata(_without_range_index(schema))
    return ArrowFile(whole_schema, length, batches, column)


def _leaf_count(kind: Any) -> int:
    kind = getattr(kind, "storage_type", kind)
    return sum(_leaf_count(kind.field(i).type) for i in range(kind.num_fields)) if kind.num_fields else 1


def _int96_unit(files: list[Any], notes: list[str]) -> str:
    """Spark's old timestamps hold nanoseconds of any year. Arrow's nanoseconds reach only from 1678 to 2261."""
    for file in files:
        for leaf in range(len(file.schema)):
            if file.schema.column(leaf).physical_type == "INT96":
                found = file.reader.read_all(column_indices=[leaf]).column(0)
                is_nested = not pa.types.is_timestamp(found.type)
                if is_nested or np.abs(found.drop_null().cast(pa.int64()).to_numpy()).max(initial=0) >= 2**63 // 1000:
                    notes.append("Read the INT96 timestamps to the microsecond, which keeps dates of any year.")
                    return "us"
    return "ns"


def _pandas_metadata(schema: Any) -> Any:
    try:
        return dict(json.loads((schema.metadata or {}).get(b"pandas", b"{}")))
    except (ValueError, TypeError):
        return {}


def _range_index(schema: Any) -> tuple[str, int, int] | None:
    """Its name, start and step, unless it only counts the rows."""
    match _pandas_metadata(schema).get("index_columns"):
        case [{"kind": "range", "name": name, "start": int(start), "step": int(step)}]:
            if (name is not None or (start, step) != (0, 1)) and name not in schema.names:
                return "index" if name is None else str(name), start, step
    return None


def _without_range_index(schema: Any) -> dict[bytes, bytes]:
    return schema.metadata | {b"pandas": json.dumps(_pandas_metadata(schema) | {"index_columns": []}).encode()}


def _folder(path: str, notes: list[str]) -> Table:
    """As Spark and Hive write it: parts in any subfolders, whose names such as year=2024 are columns too."""
    import pyarrow.dataset as ds
    import pyarrow.parquet as pq

    paths = []
    for folder, folders, names in os.walk(path):
        if "_delta_log" in folders:
            raise InputError(f"{path} is a Delta table, whose files may hold deleted rows; export it as Parquet")
        folders[:] = sorted(name for name in folders if not name.startswith(("_", ".")))
        for name in sorted(name for name in names if not name.startswith(("_", "."))):
            with open(os.path.join(folder, name), "rb") as stream:
                if stream.read(4) == b"PAR1" or name.lower().endswith(".parquet"):
                    paths.append(stream.name)
                else:
                    notes.append(f"Left out {quoted(name)}, which is not Parquet.")
    if not paths:
        notes.clear()
        raise InputError(f"{path} is a folder with no Parquet files; name a file")
    unit = _int96_unit([pq.ParquetFile(each, coerce_int96_timestamp_unit="us") for each in paths], notes)
    format = ds.ParquetFileFormat(coerce_int96_timestamp_unit=unit, arrow_extensions_enabled=True)
    schemas = [fragment.physical_schema for fragment in ds.dataset(paths, format=format).get_fragments()]
    try:
        schema = pa.unify_schemas(schemas, promote_options="permissive").remove_metadata()
    except pa.ArrowException as error:
        raise InputError(f"the files in {path} have different columns ({short(str(error), 120)})") from None
    values: dict[str, set[str]] = {}
    for each in paths:
        for part in os.path.relpath(os.path.dirname(each), path).split(os.sep):
            key, equals, value = part.partition("=")
            if equals and key not in schema.names:
                values.setdefault(key, set()).add(value)
    # Only what reads back the same is a number, so that zip=007 stays text.
    keys = [
        pa.field(key, pa.int32() if all(map(_is_plain_number, own)) else pa.string()) for key, own in values.items()
    ]
    partitioning = ds.partitioning(pa.schema(keys), flavor="hive")
    schema = pa.schema([*schema, *keys])
    dataset = ds.dataset(paths, schema, format, partitioning=partitioning, partition_base_dir=path)

    def batches(columns: list[int] | None) -> Iterator[Any]:
        names = None if columns is None else [schema.names[which] for which in columns]
        with _reading("Parquet"):
            yield from dataset.to_batches(names, batch_readahead=1, fragment_readahead=1)

    def column(which: int) -> Any:
        return pa.chunked_array([batch.column(0) for batch in batches([which])], schema.field(which).type)

    return ArrowFile(schema, dataset.count_rows(), batches, column)


def _is_plain_number(value: str) -> bool:
    return value == "__HIVE_DEFAULT_PARTITION__" or (value.isdecimal() and len(value) < 10 and str(int(value)) == value)


def _pieces(result: Result, target: Target, format: str) -> tuple[Any, Iterator[Any]]:
    """The first piece, which has the schema, and all of them."""
    names, ids_as = distinct_names(result.names, format, target.notes), id_type(result)
    pieces = result.prepared(lambda piece: to_arrow(piece, names, ids_as), target.advance)
    first = next(pieces)
    return first, chain([first], pieces)


def write_parquet(result: Result, target: Target) -> None:
    import pyarrow.parquet as pq

    first, pieces = _pieces(result, target, "Parquet")
    for field in first.schema:
        if pa.types.is_nested(field.type) or not pa.types.is_primitive(field.type) or pa.types.is_interval(field.type):
            try:
                pq.write_table(first.select([field.name])[:1], pa.BufferOutputStream())
            except pa.ArrowException:
                cause = f"Parquet cannot hold the column {quoted(field.name)}, of type {short(str(field.type))}"
                raise InputError(f"{cause}; write .arrow") from None
    # Looking for a dictionary of values that never repeat is most of the time that writing would take.
    repeating = [name for name in first.schema.names if _repeats(first[name])]
    with pq.ParquetWriter(target.stream, first.schema, use_dictionary=repeating) as writer:
        for piece in pieces:
            writer.write_table(piece)


def _repeats(array: Any) -> bool:
    sample = array[:2000]
    if pa.types.is_dictionary(array.type):
        return True
    kinds = pa.types.is_integer, pa.types.is_floating, pa.types.is_string, pa.types.is_large_string
    return any(check(array.type) for check in kinds) and len(set(sample.to_pylist())) < len(sample) / 2


def write_ipc(result: Result, target: Target) -> None:
    first, pieces = _pieces(result, target, "Arrow")
    if "dictionary<" in first.schema.to_string(truncate_metadata=True):  # a file has one dictionary for a column
        pieces = iter([pa.concat_tables(pieces).unify_dictionaries()])
    with pa.ipc.new_file(target.stream, first.schema) as writer:
        for piece in pieces:
            writer.write_table(piece)
