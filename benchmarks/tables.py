"""`rhograph resolve` beside DuckDB's recursive query: whole processes, from CSV to CSV, with shuffled text ids."""

import sys

import numpy as np
import polars as pl
from common import BUILD, RHOGRAPH, heading, pointers, process, row, verdict

SOURCE, OURS, THEIRS = (BUILD / name for name in ("table.csv", "ours.csv", "theirs.csv"))
# DuckDB has the easier job: it need not keep the rows' order, nor look for loops, outside ids or repeats.
DUCKDB = """
import sys, duckdb
duckdb.sql("SET preserve_insertion_order = false")
duckdb.execute("CREATE TABLE t AS FROM read_csv(?, header = true, all_varchar = true)", [sys.argv[1]])
duckdb.sql('''
    WITH RECURSIVE walk AS (
        SELECT id, parent, id AS root, 0 AS depth FROM t WHERE parent IS NULL
        UNION ALL
        SELECT t.id, t.parent, walk.root, walk.depth + 1 FROM t JOIN walk ON t.parent = walk.id
    ) FROM walk
''').write_csv(sys.argv[2])
"""


def write_table(shape, n):
    f = pointers(shape, n)
    ids = "E" + pl.Series(np.random.default_rng(3).permutation(n)).cast(pl.String).str.zfill(8)
    pl.DataFrame({"id": ids, "parent": ids.gather(f).set(pl.Series(f == np.arange(n)), None)}).write_csv(SOURCE)


def fresh(output, command):
    output.unlink(missing_ok=True)  # so that neither side is timed deleting its last result
    return process([*command, output])


def answers(path):
    return pl.read_csv(path, infer_schema=False).select("id", "parent", "root", "depth").sort("id")


if __name__ == "__main__":
    heading("CSV to CSV", "table", "rows", "s", "MiB", "DuckDB s", "DuckDB MiB", "speed-up", "target")
    for shape, n, target in [("forest", 500_000, 0), ("forest", 5_000_000, 1.2), ("chain", 300_000, 10)]:
        write_table(shape, n)
        runs = [
            (fresh(OURS, [RHOGRAPH, "resolve", SOURCE, "-o"]), fresh(THEIRS, [sys.executable, "-c", DUCKDB, SOURCE]))
            for _ in range(2 if shape == "chain" else 5)
        ]
        (seconds, peak, _), (theirs, their_peak, _) = map(min, zip(*runs, strict=True))
        if not answers(OURS).equals(answers(THEIRS)):
            raise SystemExit(f"results differ: {shape}")
        met = verdict(f"{target}×", theirs / seconds >= target) if target else ""
        figures = f"{seconds:.2f}", f"{peak:.0f}", f"{theirs:.2f}", f"{their_peak:.0f}", f"{theirs / seconds:.2f}×"
        row(shape, f"{n:,}", *figures, met)
    for path in (SOURCE, OURS, THEIRS):
        path.unlink()
