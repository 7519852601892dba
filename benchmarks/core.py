"""The kernels beside textbook C++, and the three commands as whole processes."""

import ctypes
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
from common import (
    BUILD,
    RHOGRAPH,
    contest_class,
    gather_time,
    heading,
    on_one_thread,
    pointers,
    process,
    require_equal,
    row,
    timed,
    verdict,
)

from rhograph import Graph, Permutation, problems

N = 10**7
SOURCE = Path(__file__).with_name("textbook.cpp")
subprocess.run(
    [os.environ.get("CXX", "c++"), "-O3", "-shared", "-fPIC", SOURCE, "-o", BUILD / "textbook.so"], check=True
)
TEXTBOOK = ctypes.CDLL(str(BUILD / "textbook.so"))


def textbook(name, f, parameters, results, scratch):
    arrays = [np.empty(len(f), np.int32) for _ in range(results + scratch)]
    getattr(TEXTBOOK, name)(len(f), f.ctypes, *parameters, *(array.ctypes for array in arrays))
    return arrays[:results]


def tails(f):
    g = Graph(f)
    return [g.depth, g.entry, g.cycle_length]


def compare(job, ours, baselines, target, gather):
    seconds, result = timed(ours, 5)
    best = float("inf")
    for baseline in baselines:
        theirs, expected = timed(baseline, 5)
        require_equal(result, expected, job)
        best = min(best, theirs)
    ratios = f"{best / seconds:.1f}×", f"{best / on_one_thread(ours):.1f}×"
    times = f"{seconds * 1e3:.0f}", f"{seconds / gather:.1f}", f"{best * 1e3:.0f}"
    row(job, *times, *ratios, verdict(f"{target}×", best / seconds >= target))


def kernels():
    gather = gather_time(N)
    title = f"Kernels at 10^7 nodes; one gather takes {gather * 1e3:.0f} ms"
    heading(title, "job", "ms", "gathers", "textbook ms", "speed-up", "on one thread", "target")
    for shape, target in [
        ("chain", 10),
        ("permutation", 10),
        ("map", 2.5),
        ("forest", 2.5),
        ("ordered chain", 0.5),
    ]:
        f = pointers(shape, N)
        baselines = [partial(textbook, name, f, [], 3, 1) for name in ("tails_by_stack", "tails_by_peeling")]
        compare(f"depth, entry, cycle length: {shape}", partial(tails, f), baselines, target, gather)
    f = pointers("permutation", N)
    baseline = partial(textbook, "power", f, [ctypes.c_int64(10**16)], 1, 1)
    compare("permutation to the power 10^16", lambda: [(Permutation(f) ** 10**16).next], [baseline], 8, gather)
    targets = contest_class("map", 10**5)
    baseline = partial(textbook, "snowball", targets - 1, [2000], 1, 0)
    job = "snowball, 10^5 students, 2000 rounds"
    compare(job, lambda: [problems.snowball(targets, 2000) - 1], [baseline], 6, 2000 * gather_time(10**5))


def commands():
    heading("Whole processes at the judges' limits", "command", "ms", "× `import numpy`", "MiB", "target")
    for name, shape, n, parameter in [
        ("grades", "chain", 10**5, 10**5),
        ("snowball", "map", 2000, 2000),
        ("books", "ring", 10**5, 10**16),
    ]:
        f, path = contest_class(shape, n), BUILD / f"{name}.txt"
        path.write_text(f"{n} {parameter}\n{' '.join(map(str, f))}\n")
        runs = [
            (process([sys.executable, "-c", "import numpy"])[0], process([RHOGRAPH, name, path])) for _ in range(15)
        ]
        floor, (seconds, peak, output) = map(min, zip(*runs, strict=True))
        require_equal(np.array(output.split(), int), getattr(problems, name)(f, parameter), name)
        met = seconds <= 1.8 * floor and peak < 64
        row(
            name,
            f"{seconds * 1e3:.0f}",
            f"{seconds / floor:.2f}",
            f"{peak:.0f}",
            verdict("1.8×, 64 MiB", met),
        )


if __name__ == "__main__":
    kernels()
    commands()
