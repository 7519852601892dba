"""How parents find their rows."""

import random

import naive
import polars as pl
import pytest
import table_model as model
from shapes import NAMES, shape
from tables.helpers import CONDITIONS, KINDS, tables

import rhograph
from rhograph._tables.operations import closure

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def with_outside_rows(rows):
    ids, _ = model.graph_of(rows)
    blank = dict.fromkeys(rows[0])
    return rows + [blank | {"id": id} for id in ids if all(row["id"] != id for row in rows)]


@pytest.mark.parametrize("kind", KINDS)
def test_only_and_outside_rows_are_as_if_the_table_were_so(kind):
    for seed, rows, resolve in tables(60, kind):
        text, meets = list(CONDITIONS.items())[seed // 2 % 4]
        sort, order = [(None, {}), (0, {"tree_order": True}), (-1, {"sort": "x:desc"})][seed % 3]
        kept = list(filter(meets, rows))
        assert resolve(only=text, **model.OPTIONS, **order) == model.resolve(kept, sort)
        assert resolve(outside_rows=True, **model.OPTIONS, **order) == model.resolve(
            with_outside_rows(rows), sort
        )
        both = resolve(only=text, outside_rows=True, **model.OPTIONS, **order)
        assert both == model.resolve(kept and with_outside_rows(kept), sort)


def test_an_outside_id_of_another_type():
    table = pl.DataFrame({"id": [1, 2], "parent": ["top", "1"]})
    for kind in ("polars", "pandas", "arrow"):
        into, back = KINDS[kind]
        assert [row["id"] for row in back(rhograph.resolve(into(table), outside_rows=True))] == [
            "1",
            "2",
            "top",
        ]
    assert rhograph.closure(table, outside_rows=True, with_self=True)["id"].to_list()[-1] == "top"


@pytest.mark.parametrize(
    ("rows", "options", "ends", "told"),
    [
        (
            "a, b,a c,NULL d,c",
            "",
            "a:0:root a:1:child c:0:root c:1:child",
            "4 rows: 2 root, 2 child",
        ),
        ("t,x x,y y,x", "", "::into_loop ::loop ::loop", "x → y → x"),
        ("/b,/c /a,/b", "", "/c:1:outside /c:2:outside", '"/c" (line 2)'),
        ("/a,/b /b,/c", "", "/c:2:outside /c:1:outside", '"/c" (line 3)'),
        ("1,0", "", "1:0:root", ""),
        ("1,0 0,", "", "0:1:child 0:0:root", ""),
        ("1,0.0 0,", "", "0:1:child 0:0:root", '"0.0" to "0"'),
        ("1, 2,1.0", "", "1:0:root 1:1:child", '"1.0" to "1"'),
        ("1.0, 2.0,1", "", "1.0:0:root 1.0:1:child", '"1" to "1.0"'),
        ("1, 1.0, 2,1.0", "", "1:0:root 1.0:0:root 1.0:1:child", ""),
        ("1, 2,1.0", "--exact", "1:0:root 1.0:1:outside", ""),
        ("1,9 2,9.0", "", "9:1:outside 9:1:outside", "1 outside id"),
        ("07, 7, a,07 b,7", "", "07:0:root 7:0:root 07:1:child 7:1:child", ""),
        ("01.11, 01.110,01.11", "", "01.11:0:root 01.11:1:child", ""),
        (
            f"{2**53}, {2**53 + 1}, a,{2**53 + 1}",
            "",
            f"{2**53}:0:root {2**53 + 1}:0:root {2**53 + 1}:1:child",
            "",
        ),
        ("Maria, Jo,Maira", "", "Maria:0:root Maira:1:outside", 'did you mean "Maria"?'),
        (
            "Ann, Jo,ANN",
            "--id id --parent parent",
            "Ann:0:root ANN:1:outside",
            "--ignore-case links them",
        ),
        ("Straße, Jo,STRASSE", "--ignore-case", "Straße:0:root Straße:1:child", ""),
        ("a, A, b,A", "--ignore-case", "a:0:root A:0:root A:1:child", ""),
        ("␣a␣, b,a\xa0", "", "a:0:root a:1:child", ""),
        ("e\u0301, b,é", "", "e\u0301:0:root e\u0301:1:child", ""),
        ("a,a", "", "a:0:root", "1 row names itself: a"),
        (r"a,none b,N/A c,\N d,- e,-1.0 f,nan", "", " ".join(f"{x}:0:root" for x in "abcdef"), ""),
        ("NA, b,NA", "", "NA:0:root NA:1:child", ""),
        ("a,TOP b,NULL c,", "--none top", "a:0:root NULL:1:outside c:0:root", ""),
        ("k,a a, k,a a,NULL", "", "a:1:child a:0:root a:1:child a:0:root", "repeat an id: 2"),
        ("a,1.23457E+17", "--exact", "1.23457E+17:1:outside", ""),
        ("", "", "", "0 rows"),
    ],
)
def test_linking(resolve, rows, options, ends, told):
    result = resolve(rows, *options.split())
    assert (
        " ".join(map(":".join, zip(*map(result.column, ["root", "depth", "status"]), strict=True)))
        == ends
    )
    assert result.column("id") == [
        row.split(",")[0].replace("␣", " ") for row in rows.split(" ") if row
    ]
    assert told in result.stderr


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("k,a  k,b", "", 'the id "k" has two parents: "a" on line 2 and "b" on line 4'),
        ('"x\ny", ,a', "", 'line 4: the id in "id" is blank'),
        ("ab, AB, c,Ab", "--ignore-case", 'line 4: "Ab" could be "ab" or "AB"'),
        ("Maria,", "--under Marai", '--under: there is no "Marai"; the nearest is "Maria"'),
        ("a,1.23457E+17", "", "may have lost digits"),
        ("a,", "--add paths", '"paths" is not one of'),
        ("a,", "--fail-on loops", '"loops" is not one of'),
        ("a,", "--under \udcff", "is not UTF-8"),
        ("a,", "--none \udcff", "is not UTF-8"),
        ("a,", "--after -1", "at least 0"),
        ("a,", "--id 1 --parent ID", "both name"),
        ("a,", "--id nr", 'there is no column "nr"; the columns are "id", "parent"'),
        ("a,", "--closure --add path", "cannot go with it"),
        ("a, b,a", "--add path --max-entries 2", "would hold 3 entries, and the limit is 2"),
    ],
)
def test_errors(resolve, rows, options, message):
    assert message in resolve(rows, *options.split(), status=2).stderr


def require_literal_result(f):
    ids = [f"n{v}" for v in range(len(f))]
    table = pl.DataFrame(
        {"id": ids, "parent": [ids[v] for v in f], "x": [v * v for v in range(len(f))]}
    )
    extras = "path,levels,children,descendants,leaf"
    paths = [naive.path(f, v) for v in range(len(f))]
    for v, row in enumerate(
        rhograph.resolve(table, add=extras, sum_below="x", sum_above="x", after=3).to_dicts()
    ):
        depth, entry, length = naive.tail(f, v)
        down = [ids[u] for u in reversed(paths[v])] if length == 1 else []
        below, children = (
            [u for u in range(len(f)) if v in paths[u]],
            sum(f[u] == v != u for u in range(len(f))),
        )
        assert {name: value for name, value in row.items() if value is not None} == {
            **table.row(v, named=True),
            **(
                {"root": ids[entry], "depth": depth, "path": " > ".join(down)}
                if down
                else {"loop": ids[min(paths[entry])]}
            ),
            **{f"level_{level}": id for level, id in enumerate(down)},
            "status": [["root", "child"], ["loop", "into_loop"]][length > 1][depth > 0],
            "children": children,
            "descendants": len(below) - 1,
            "leaf": not children,
            "x_below": sum(u * u for u in below),
            "x_above": sum(u * u for u in paths[v]),
            "after": ids[naive.walk(f, v, 4)[-1]],
        }
    assert rhograph.closure(table).rows() == [
        (ids[p[0]], ids[u], k) for p in paths for k, u in enumerate(p) if k
    ]
    assert rhograph.resolve(table, under="n0")["id"].to_list() == [
        ids[u] for u in naive.reaching(f, 0)
    ]


def test_all_small_tables():
    for f in naive.all_maps(4):
        require_literal_result(f)


@pytest.mark.parametrize("name", NAMES)
def test_larger_tables_in_batches(name, monkeypatch):
    monkeypatch.setattr(closure, "ENTRIES_AT_ONCE", 17)
    require_literal_result(shape(name, 60).tolist())


@pytest.mark.parametrize("separator", ["", "/", " → ", "-" * 17])
@pytest.mark.parametrize("name", NAMES)
def test_paths_of_names_of_any_width(name, separator):
    """The kernel copies 16 bytes at a time where it can."""
    f = shape(name, 120).tolist()
    chance = random.Random(1)
    labels = ["".join(chance.choices("aé語", k=chance.randint(1, 12))) for _ in f]
    table = pl.DataFrame({"id": range(len(f)), "parent": f, "name": labels})
    expected = []
    for node in range(len(f)):
        chain = naive.path(f, node)
        has_an_end = f[chain[-1]] == chain[-1]
        expected.append(separator.join(labels[u] for u in reversed(chain)) if has_an_end else None)
    options = {"label": "name", "add": "path", "path_separator": separator}
    assert rhograph.resolve(table, "id", "parent", **options)["path"].to_list() == expected
    backwards = rhograph.resolve(table, "id", "parent", sort="id:desc", **options)
    assert backwards.sort("id")["path"].to_list() == expected


def test_a_deep_chain(resolve):
    rows = " ".join(f"n{i + 1},n{i}" for i in range(200_000))
    assert resolve(rows).column("depth")[-1] == "200000"
    for options in (["--closure"], ["--add", "path"], ["--add", "levels"]):
        assert "the limit is 100,000,000" in resolve(rows, *options, status=2).stderr
