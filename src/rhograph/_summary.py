"""A graph in figures, with its loops by name, for people and as JSON."""

from dataclasses import asdict
from typing import Any

import numpy as np

from rhograph._engine.arrays import Array
from rhograph._names import Names, loop_text
from rhograph._words import counted, number
from rhograph.graph import Graph

LOOPS_AS_DATA, LOOPS_AS_TEXT = 100, 10


def _loops(graph: Graph, most: int) -> tuple[list[Array], int]:
    """The first cycles of two or more, and how many there are."""
    if graph.cycle_length.max(initial=1) == 1:
        return [], 0
    loops = np.flatnonzero(np.bincount(graph.component[graph.on_cycle]) > 1)
    return [graph.cycles()[which] for which in loops[:most]], len(loops)


def loop_lines(graph: Graph, names: Names) -> list[str]:
    loops, count = _loops(graph, LOOPS_AS_TEXT)
    if not count:
        return []
    lines = [f"{counted(count, 'loop')}:", *(f"  {loop_text(loop, names)}" for loop in loops)]
    if count > len(loops):
        lines.append(f"  and {number(count - len(loops))} more")
    return lines


def figures(graph: Graph, rows: int, outside: int) -> dict[str, Any]:
    return {"rows": rows, "outside": outside, **asdict(graph.summary())}


def as_data(graph: Graph, names: Names, rows: int, outside: int) -> dict[str, Any]:
    return figures(graph, rows, outside) | {"loops": [names.ids(loop) for loop in _loops(graph, LOOPS_AS_DATA)[0]]}


def as_lines(graph: Graph, names: Names, rows: int, outside: int) -> list[str]:
    found = {name.replace("_", " "): f"{value:,}" for name, value in figures(graph, rows, outside).items()}
    width = max(map(len, found.values()))
    return [f"{name:<18} {value:>{width}}" for name, value in found.items()] + loop_lines(graph, names)
