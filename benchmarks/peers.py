"""Other libraries, each on a job that it supports. Writes the plot to build/bench/peers.svg.

Both sides start from an int32 array and end with one. A peer's own input format is prepared off the clock, except
for NetworkX's and SymPy's objects, which are their counterpart of our `Graph`.
"""

import navis_fastcore
import networkx as nx
import numpy as np
import pyflwdir.core
import sympy.combinatorics
from common import BUILD, heading, pointers, require_equal, row, timed, verdict
from matplotlib import rc_context
from matplotlib.figure import Figure
from scipy.sparse.csgraph import connected_components

from rhograph import Graph, Permutation

POWER, TARGET = 10**16, 6
OURS = {
    "depth": lambda f: Graph(f).depth,
    "on a cycle": lambda f: Graph(f).on_cycle,
    "power 10^16": lambda f: (Permutation(f) ** POWER).next,
}


def with_pyflwdir(f):
    pyflwdir.core.rank(np.zeros(2, np.int32))  # compiles it
    return lambda: pyflwdir.core.rank(f)[0]


def with_navis(f):
    nodes = np.arange(len(f), dtype=np.int32)
    parents = np.where(f == nodes, -1, f)
    return lambda: navis_fastcore.dist_to_root(nodes, parents)


def with_scipy(f):
    matrix = Graph(f).to_scipy().astype(np.float64)

    def on_cycle():
        labels = connected_components(matrix, connection="strong")[1]
        return labels == labels.take(f)

    return on_cycle


def with_numpy(f):
    def power():
        base = result = f.astype(np.intp)
        for bit in bin(POWER)[3:]:
            result = result.take(result)
            if bit == "1":
                result = base.take(result)
        return result

    return power


def with_networkx(f):
    def depth():
        graph = nx.DiGraph(zip(f.tolist(), range(len(f)), strict=True))
        result = np.empty(len(f), np.int32)
        for steps, layer in enumerate(nx.bfs_layers(graph, list(nx.nodes_with_selfloops(graph)))):
            result[layer] = steps
        return result

    return depth


def with_sympy(f):
    return lambda: np.array((sympy.combinatorics.Permutation(f.tolist()) ** POWER).array_form)


JOBS = [
    ("depth", "forest", 7, "pyflwdir", with_pyflwdir),
    ("depth", "chain", 5, "pyflwdir", with_pyflwdir),  # it searches its stack at each step, so 10^7 takes too long
    ("depth", "ordered chain", 7, "pyflwdir", with_pyflwdir),
    ("depth", "forest", 7, "navis-fastcore", with_navis),
    ("depth", "chain", 7, "navis-fastcore", with_navis),
    ("depth", "ordered chain", 7, "navis-fastcore", with_navis),
    ("on a cycle", "map", 7, "SciPy", with_scipy),
    ("on a cycle", "permutation", 7, "SciPy", with_scipy),
    ("power 10^16", "permutation", 7, "NumPy", with_numpy),
    ("depth", "forest", 5, "NetworkX", with_networkx),
    ("power 10^16", "permutation", 5, "SymPy", with_sympy),
]


def plot(ratios):
    figure = Figure(figsize=(8, 3.8), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(list(ratios), list(ratios.values()), color="#0067a3", log=True)
    axes.bar_label(bars, fmt="%.1f×", padding=3, bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.5})
    axes.axvline(TARGET, color="#b87400", linestyle="--", zorder=0)
    axes.set(xlabel=f"Times faster than the peer (dashed: the target of {TARGET}×)", xlim=(1, 2 * max(ratios.values())))
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "peers"}):
        figure.savefig(BUILD / "peers.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    heading("Peers", "job", "shape", "nodes", "peer", "peer's ms", "our ms", "speed-up", "target")
    ratios = {}
    for job, shape, power, peer, prepare in JOBS:
        f = pointers(shape, 10**power)
        theirs, expected = timed(prepare(f), 5)
        ours, result = timed(lambda job=job, f=f: OURS[job](f), 5)
        require_equal(result, expected, f"{peer}, {job}, {shape}")
        ratio = ratios[f"{peer}: {job}, {shape}"] = theirs / ours
        times = f"{theirs * 1e3:.0f}", f"{ours * 1e3:.3g}", f"{ratio:.1f}×"
        row(job, shape, f"10^{power}", peer, *times, verdict(f"{TARGET}×", ratio >= TARGET))
    plot(ratios)
