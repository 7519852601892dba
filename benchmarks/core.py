"""The kernels beside textbook C++, and the three commands as whole processes."""

import ctypes
import sys
from functools import partial

import numpy as np
from common import (
    BUILD,
    RHOGRAPH,
    contest_class,
    heading,
    pointers,
    process,
    race,
    race_heading,
    require_equal,
    row,
    verdict,
)
from textbook import tails, textbook, their_tails

from rhograph import Permutation, problems

N = 10**7


def kernels():
    race_heading("Beside textbook C++, which has one thread")
    for shape, power, target in [
        ("chain", 7, 10),
        ("permutation", 7, 10),
        ("map", 7, 2.5),
        ("forest", 7, 2.5),
        ("ordered chain", 7, 0.5),
        ("map", 5, 0),
        ("map", 3, 0),
    ]:
        f, job = pointers(shape, 10**power), f"depth, entry, cycle length: {shape} of 10^{power}"
        race(job, "C++", partial(tails, f), their_tails(f), target, calls=max(1, 10 ** (6 - power)))
    f = pointers("permutation", N)
    baseline = partial(textbook, "power", f, [ctypes.c_int64(10**16)], 1, 1)
    race("permutation of 10^7 to the power 10^16", "C++", lambda: [(Permutation(f) ** 10**16).next], baseline, 8)
    for shape, n, target in [("map", 10**5, 12), ("map", 2000, 0), ("star", 10**5, 0)]:
        targets = contest_class(shape, n)
        baseline = partial(textbook, "snowball", targets - 1, [2000], 1, 0)
        job = f"snowball, 2000 rounds: {shape} of {n:,}"
        race(job, "`std::queue`", lambda t=targets: [problems.snowball(t, 2000) - 1], baseline, target)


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
        floor, (seconds, peak, output) = (sorted(each)[7] for each in zip(*runs, strict=True))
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
