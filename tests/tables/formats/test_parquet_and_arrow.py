"""Parquet and Arrow keep their types."""

import datetime
import decimal
import gc
import uuid
from pathlib import Path

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from tables.helpers import column, rows_of

import rhograph
from rhograph._tables.table import Table


def test_parquet_keeps_its_types(run):
    table = pl.DataFrame(
        {
            "id": [2**53 + 1, 2],
            "parent": [None, 2**53 + 1],
            "tags": [["a"], []],
            "x": [0.1 + 0.2, 1.0],
        }
    )
    table.write_parquet("in.parquet")
    run("resolve", "in.parquet", "-o", "out.parquet")
    result = pl.read_parquet("out.parquet")
    assert result[table.columns].equals(table)
    assert result["root"].to_list() == [2**53 + 1] * 2
    assert rows_of(run("resolve", "in.parquet").stdout)[0]["tags"] == '["a"]'
    run("resolve", "in.parquet", "-o", "out.xlsx")
    assert list(openpyxl.load_workbook("out.xlsx").active.values)[1][:4] == (
        str(2**53 + 1),
        None,
        '["a"]',
        0.1 + 0.2,
    )
    run("resolve", "-o", "twice.parquet", text="id,parent,x,x\na,,1,2")
    assert pl.read_parquet("twice.parquet").row(0)[:4] == ("a", None, 1, 2)


@pytest.mark.parametrize("words", [["x", "y", "z"], ["x", "x", "y"], [None, "x", None]])
def test_new_columns_of_a_few_words_are_plain_text(run, words):
    """Parquet's writer is given them as dictionaries."""
    kinds = pa.array(["k", "l", "k"]).dictionary_encode()
    table = pa.table({"id": [1, 2, 3], "parent": [None, 1, 2], "word": words, "kind": kinds})
    pq.write_table(table.replace_schema_metadata({"source": "a test"}), "in.parquet")
    options = ["--from-parent", "word", "--inherit", "word"]
    run("resolve", "in.parquet", *options, "-o", "out.parquet")
    run("resolve", "in.parquet", *options, "-o", "out.arrow")
    written = pq.read_table("out.parquet")
    assert written.equals(pa.ipc.open_file("out.arrow").read_all(), check_metadata=True)
    assert written.schema.field("kind").type == kinds.type
    assert written.schema.field("status").type == pa.large_string()
    assert written["word_of_parent"].to_pylist() == [None, *words[:2]]
    assert pl.read_parquet("out.parquet").schema["status"] == pl.String
    statuses = duckdb.sql("SELECT status FROM 'out.parquet' WHERE status < 'd'").fetchall()
    assert statuses == [("child",), ("child",)]


@pytest.mark.parametrize("has_dictionaries", [False, True])
def test_small_row_groups(run, monkeypatch, has_dictionaries):
    monkeypatch.setattr("rhograph._tables.formats.parquet.ROWS_IN_A_RUN", 150)
    groups = []
    for first in range(1, 500, 100):
        ids = np.arange(first, first + 100)
        words = pa.array(ids.astype(str))
        if has_dictionaries:  # each group's own, and together too many for their type
            words = pa.DictionaryArray.from_arrays(np.arange(100, dtype=np.int8), words)
        lists = pa.ListArray.from_arrays(np.arange(101), words)
        groups.append(pa.table({"id": ids, "parent": ids // 2, "word": words, "list": lists}))
    with pq.ParquetWriter("in.parquet", groups[0].schema) as writer:
        for group in groups:
            writer.write_table(group)
    run("resolve", "in.parquet", "-o", "out.parquet")
    result = pq.read_table("out.parquet")
    assert result.select(range(4)).to_pylist() == pa.concat_tables(groups).to_pylist()
    assert result["depth"].to_pylist() == [id.bit_length() - 1 for id in range(1, 501)]
    assert pq.read_metadata("out.parquet").num_row_groups == (5 if has_dictionaries else 3)


ODD_COLUMNS = {
    "uuid": pa.array([uuid.UUID(int=1).bytes, None], pa.uuid()),
    "offset": pa.array([0, 1], pa.timestamp("ms", "+05:30")),
    "endless": pa.array([2**31 - 1, 0], pa.date32()),
    "wide": pa.array([decimal.Decimal(10**50), None], pa.decimal256(60, 2)),
    "map": pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int8())),
    "nested": pa.array([{"a": [1], "b": datetime.date(2020, 1, 1)}, None]),
    "dictionary": pa.array(["x", "y"]).dictionary_encode(),
    "bytes": pa.array([b"\xff\0", b""]),
    "half": pa.array(np.array([1.5, 2], np.float16)),
    "nothing": pa.nulls(2),
    "span": pa.array([1, 2], pa.duration("ns")),
}


@pytest.mark.parametrize("order", [[], ["--tree-order"]])
def test_unused_columns_come_through(run, order):
    pq.write_table(pa.table({"id": [1, 2], "parent": [None, 1], **ODD_COLUMNS}), "in.parquet")
    before = pq.read_table("in.parquet")
    for name in ("out.parquet", "out.arrow", "out.csv", "out.json", "out.xlsx"):
        run("resolve", "in.parquet", *order, "-o", name)
    for after in (pq.read_table("out.parquet"), pa.ipc.open_file("out.arrow").read_all()):
        assert after.select(before.column_names).equals(before)


def test_what_spark_and_pandas_save(run):
    far = pa.array([datetime.datetime(9999, 12, 31), None], pa.timestamp("us"))
    pq.write_table(
        pa.table({"id": [1, 2], "parent": [None, 1], "to": far}),
        "a.parquet",
        use_deprecated_int96_timestamps=True,
    )
    assert column(run("resolve", "a.parquet"), "to") == ["9999-12-31 00:00:00", ""]
    months = pd.period_range("2024-01", periods=2, freq="M")
    table = pd.DataFrame({"parent": [None, 5], "month": months}, pd.RangeIndex(5, 7, name="id"))
    table.to_parquet("b.parquet")
    result = run("resolve", "b.parquet")
    assert (column(result, "month"), column(result, "root")) == (["2024-01", "2024-02"], ["5", "5"])
    run("resolve", "b.parquet", "-o", "c.parquet")
    assert pd.read_parquet("c.parquet")["month"].tolist() == months.tolist()
    pq.write_to_dataset(
        pa.table({"id": [1, 2], "parent": [None, 1], "year": [2023, 2024]}), "folder", ["year"]
    )
    result = run("resolve", "folder")
    assert (column(result, "year"), column(result, "depth")) == (["2023", "2024"], ["0", "1"])


@pytest.mark.parametrize(
    "encode",
    [
        lambda array: array.cast(pa.string()).cast(pa.string_view()),
        lambda array: array.cast(pa.string()).dictionary_encode(),
        lambda array: array.dictionary_encode(),
        pc.run_end_encode,
        lambda array: array.cast(pa.decimal256(50, 3)),
        lambda array: array.cast(pa.string()).cast(pa.binary()),
        lambda array: pa.array(
            [cell and uuid.UUID(int=cell).bytes for cell in array.to_pylist()], pa.uuid()
        ),
    ],
)
@pytest.mark.parametrize("keywords", [{}, {"tree_order": True, "add": "path,levels"}])
def test_any_arrow_column_can_hold_ids(encode, keywords):
    table = pa.table({"id": encode(pa.array([1, 2, 3])), "parent": encode(pa.array([None, 1, 2]))})
    result = rhograph.resolve(table, **keywords)
    assert result["depth"].to_pylist() == [0, 1, 2]
    assert result.select(["id", "parent"]).to_pylist() == table.to_pylist()
    assert result["root"].to_pylist() == table["id"].to_pylist()[:1] * 3
    assert rhograph.resolve(table.to_pandas(types_mapper=pd.ArrowDtype), **keywords)[
        "depth"
    ].tolist() == [0, 1, 2]


@pytest.mark.parametrize("kind", ["views", "runs", "nested views"])
def test_rows_are_reordered_and_added_in_types_that_arrow_cannot_take(kind):
    cells = pa.array(["b", None, "a"], pa.string_view())
    if kind == "runs":
        cells = pc.run_end_encode(cells.cast(pa.string()))
    elif kind == "nested views":
        cells = pa.StructArray.from_arrays([cells], ["text"])
    table = pa.table({"id": [3, 2, 1], "parent": [2, 1, 9], "other": cells})
    found = rhograph.resolve(table, tree_order=True, outside_rows=True)["other"]
    assert (found.type, found.to_pylist()) == (cells.type, [None, *cells.to_pylist()[::-1]])


def test_nothing_is_written_into_an_input_folder(run):
    Path("ds/deeper").mkdir(parents=True)
    pq.write_table(pa.table({"id": [1], "parent": [0], "x": [1]}), "ds/a.parquet")
    Path("t.csv").write_text("id,parent\n1,\n")
    for name in ("ds/a.parquet", "ds/out.parquet", "ds/deeper/../deeper/out.csv"):
        for words in (
            "resolve ds",
            "resolve t.csv --facts ds --on id --sum-below x",
            "diff t.csv ds",
        ):
            assert "inside the input" in run(*words.split(), "-o", name, status=2).stderr
    run("resolve", "ds", "-o", "ds2.parquet")


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ("INTERVAL '14 months 3 days 1.5 seconds' x", "P14M3DT1.5S"),
        ("[INTERVAL 3 DAY] x", None),
        ("5::VARIANT x", None),
        ("{'a': [1, 2]}::VARIANT x", None),
        ("TIMETZ '10:00:00+02' x, TIME '10:00' y", "08:00:00"),
    ],
)
def test_duckdbs_types_are_kept_or_named(run, cells, text):
    duckdb.sql(f"COPY (SELECT 1 id, 0 parent, {cells}) TO 'in.parquet'")
    run("resolve", "in.parquet", "-o", "out.parquet")
    query = "SELECT typeof(COLUMNS('^[xy]$')), x::TEXT FROM '{}.parquet'".format
    assert duckdb.sql(query("out")).fetchall() == duckdb.sql(query("in")).fetchall()
    if text:
        assert rows_of(run("resolve", "in.parquet").stdout)[0]["x"] == text
    else:
        assert 'the column "x"' in run("resolve", "in.parquet", status=2).stderr


@pytest.mark.parametrize(
    ("kind", "sign"),
    [("Iceberg", "metadata/v1.metadata.json"), ("Hudi", ".hoodie/a"), ("Delta", "_delta_log/a")],
)
def test_managed_tables_are_refused(run, kind, sign):
    for path in (Path("t", sign), Path("t/data/a")):
        path.parent.mkdir(parents=True)
    Path("t", sign).touch()
    pq.write_table(pa.table({"id": [1], "parent": [0]}), "t/data/a.parquet")
    for folder in ("t", "t/data"):
        assert f"{kind} table" in run("resolve", folder, status=2).stderr


def test_partition_keys_are_decoded(run):
    duckdb.sql(
        """COPY (SELECT 1 id, 0 parent, 'a/b c' "cost centre")
        TO 't' (FORMAT parquet, PARTITION_BY "cost centre")"""
    )
    assert rows_of(run("resolve", "t").stdout)[0]["cost centre"] == "a/b c"


@pytest.mark.parametrize("suffix", ["parquet", "arrow", "csv", "jsonl", "xlsx"])
def test_a_batch_is_let_go_once_it_is_written(run, monkeypatch, suffix):
    """The command seldom collects garbage, so a cycle of references would hold the whole file."""
    monkeypatch.setattr("rhograph._tables.formats.parquet.CELLS_AT_ONCE", 10)
    ids = range(300)
    pq.write_table(pa.table({"id": ids, "parent": [0] * 300, "x": ids}), "t.parquet")
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Table for each in gc.get_objects())
        run("resolve", "t.parquet", "--id", "id", "--parent", "parent", "-o", f"out.{suffix}")
        after = sum(type(each) is Table for each in gc.get_objects())
    finally:
        gc.enable()
    assert after - before < 10  # of 30 batches
