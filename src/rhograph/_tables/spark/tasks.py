"""Run the one-machine operations on buckets of rows, each in a task.

What they return can depend on the data, as levels do, and Spark wants a schema beforehand. So a task returns its
result as opaque bytes, or its error as text; the driver looks at the schemas and errors alone, and then unpacks.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import polars as pl
import pyarrow as pa
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema

from rhograph._messages.notes import NoSuchId, Notes
from rhograph._tables.formats.data_frames import adapt
from rhograph._tables.guessing.types import type_of
from rhograph._tables.linking import building, report
from rhograph._tables.operations import catalogue
from rhograph._tables.operations.job import Job
from rhograph._tables.operations.sorting import sort_keys, sorted_rows
from rhograph._tables.options import Closing, Resolving
from rhograph._tables.spark.arrow_types import for_polars, for_spark
from rhograph._tables.spark.checkpoints import Checkpoints
from rhograph._tables.table import Table
from rhograph.errors import InputError

BYTES_A_PARCEL, MOST_NOTES = 1 << 23, 20
_ZERO_IF_NONE = "(?<!_mean)(?<!_min)(?<!_max)(?<!_product)_(below|above)_"  # the names of sums and counts
_PARCELS = "error string, lacks_id boolean, notes array<string>, layout binary, cells binary"


@dataclass(frozen=True)
class Task:
    names: list[str]  # of the columns in use, which come as c0, c1, …
    key_count: int  # the first so many are those of `by`, then the id
    options: Resolving | Closing
    keeps_rows: bool  # or else there is one row for each id, to be joined back
    fact_names: list[str]

    def parcels(self, rows: Any, facts: Any = None) -> Any:
        notes: Notes = []
        try:
            result = self._result(rows, facts, notes)
        except InputError as error:
            return _parcels([(str(error), isinstance(error, NoSuchId), [], None, None)])
        step = max(1, int(len(result) * BYTES_A_PARCEL // max(result.estimated_size(), 1)))
        parts = (
            result[start : start + step].write_ipc_stream(None, compression="lz4").getvalue()
            for start in range(0, len(result), step)
        )
        layout = result.clear().write_ipc_stream(None).getvalue()
        return _parcels(
            [(None, None, list(map(str, notes)), layout, None), *((None, None, None, None, part) for part in parts)]
        )

    def parcels_of_all(self, batches: Iterator[Any]) -> Iterator[Any]:
        parts = [pa.ipc.open_stream(each.as_py()).read_all() for batch in batches for each in batch["cells"]]
        if parts:
            yield from self.parcels(pa.concat_tables(parts)).to_batches()

    def _in_order(self, frame: pl.DataFrame) -> pl.DataFrame:
        """There is no order of rows, so the smallest id stands for the first. One column sorts far faster than two."""
        by_id = frame.sort(self.names[self.key_count - 1], nulls_last=True)
        if by_id.n_unique(self.names[: self.key_count]) == len(frame):
            return by_id
        return frame.sort(self.names[self.key_count - 1 :], nulls_last=True)

    def _result(self, rows: Any, facts: Any, notes: Notes) -> pl.DataFrame:
        frame = self._in_order(_named(rows, self.names))
        table = _table(frame, self.names[self.key_count - 1])
        hierarchy = building.link(table, self.options, notes)
        if hierarchy.known < hierarchy.row_count:
            notes.append("Some rows repeat an id. They share one node.")
        notes += report.slips(hierarchy)
        facts = None if facts is None else _table(_named(facts, self.fact_names), self.fact_names[0])
        job = Job(hierarchy, self.options, facts, notes)
        result = catalogue.answer(job)
        if failure := job.failure():
            raise InputError(failure)
        if isinstance(self.options, Closing):
            return adapt(frame).with_result(result)
        result = replace(result, kept=range(len(self.names) if self.keeps_rows else self.key_count))
        found = adapt(frame).with_result(result)
        if self.keeps_rows or hierarchy.known == hierarchy.row_count:
            return found
        return found.unique(self.names[: self.key_count])


def _packed(batches: Iterator[Any]) -> Iterator[Any]:
    """Each batch as one cell. Turning rows into columns is most of a task's time, and so every executor shares it."""
    for batch in batches:
        buffer = pa.BufferOutputStream()
        with pa.ipc.new_stream(buffer, batch.schema) as writer:
            writer.write_batch(batch)
        yield pa.record_batch([pa.array([buffer.getvalue().to_pybytes()])], ["cells"])


def _named(rows: Any, names: list[str]) -> pl.DataFrame:
    return pl.DataFrame({name: for_polars(rows[f"c{i}"]) for i, name in enumerate(names)})


def _table(frame: pl.DataFrame, id: str) -> Table:
    table = adapt(frame).table
    table.place = lambda row: f"a row whose {id} is {frame[id][row]!r}"
    return table


def _parcels(rows: list[tuple[Any, ...]]) -> Any:
    types = {
        "error": pa.string(),
        "lacks_id": pa.bool_(),
        "notes": pa.list_(pa.string()),
        "layout": pa.binary(),
        "cells": pa.binary(),
    }
    return pa.table({name: pa.array([row[i] for row in rows], kind) for i, (name, kind) in enumerate(types.items())})


def _in_order_across(names: list[str], layouts: list[pl.DataFrame]) -> list[str]:
    """Each task has met only some values of `across`. A total's columns go together, and by those values."""
    if len({tuple(layout.columns) for layout in layouts}) == 1:
        return names
    by_total: dict[str, list[str]] = {}
    for name in names:
        if name.endswith(("_below", "_above")) and not all(name in layout for layout in layouts):
            continue  # from a task that met no value at all
        found = re.match(".*?_(below|above)_", name)
        by_total.setdefault(found[0] if found else name, []).append(name)
    ordered = []
    for total, own in by_total.items():
        values = Table.of([total], [pl.Series([name.removeprefix(total) for name in own]).replace("blank", None)], str)
        keys = sort_keys(values, 0) if type_of(values, 0).has_order else [values.cells(0)]
        ordered += [own[place] for place in sorted_rows(keys)]
    return ordered


def run(work: Task, rows: Any, facts: Any, checkpoints: Checkpoints, notes: Notes) -> Any:
    """`rows` and `facts` have a column `bucket`. Without it, all the rows go to one task."""
    if "bucket" not in rows.columns:  # which spares Spark a sort
        parcels = rows.mapInArrow(_packed, "cells binary").repartition(1).mapInArrow(work.parcels_of_all, _PARCELS)
    elif facts is None:
        parcels = rows.groupBy("bucket").applyInArrow(lambda own: work.parcels(own), _PARCELS)
    else:
        both = rows.groupBy("bucket").cogroup(facts.groupBy("bucket"))
        parcels = both.applyInArrow(lambda own, theirs: work.parcels(own, theirs), _PARCELS)
    parcels = checkpoints.cut(parcels)
    reports = parcels.where(sql.col("cells").isNull()).drop("cells").distinct().collect()
    layouts = [bytes(each.layout) for each in reports if each.error is None]
    # What `under` names is in only some of the tasks.
    if errors := [each.error for each in reports if each.error is not None and not (each.lacks_id and layouts)]:
        raise InputError(min(errors))
    if not layouts:  # there are no rows
        empty = work.parcels(rows.limit(0).toArrow(), None if facts is None else facts.limit(0).toArrow())
        if empty["error"][0].as_py():
            raise InputError(empty["error"][0].as_py())
        layouts = [empty["layout"][0].as_py()]
    notes += sorted({note for each in reports for note in each.notes or []})[:MOST_NOTES]
    widest_first = sorted(map(pl.read_ipc_stream, layouts), key=lambda layout: -layout.width)
    common = pl.concat(widest_first, how="diagonal_relaxed")
    if isinstance(work.options, Resolving) and work.options.across is not None:
        common = common.select(_in_order_across(common.columns, widest_first))
    schema = for_spark(common).schema

    def unpacked(batches: Iterator[Any]) -> Iterator[Any]:
        for cells in (each.as_py() for batch in batches for each in batch["cells"]):
            own = pl.read_ipc_stream(cells)
            whole = pl.concat([common, own], how="diagonal_relaxed").select(common.columns)
            if (
                isinstance(work.options, Resolving) and work.options.across is not None
            ):  # this task's facts lack that value
                lacking = [name for name in common.columns if name not in own and re.search(_ZERO_IF_NONE, name)]
                whole = whole.with_columns(pl.col(lacking).fill_null(0)) if lacking else whole
            yield from for_spark(whole).to_batches()

    checkpoints.hand_over(parcels)
    return parcels.select("cells").dropna().mapInArrow(unpacked, from_arrow_schema(schema, prefer_timestamp_ntz=True))
