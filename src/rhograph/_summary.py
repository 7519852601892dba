"""A graph in figures, with its loops by name, for people and as JSON."""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from rhograph._engine.arrays import Array
from rhograph._messages.names import Names, loop_text
from rhograph._messages.words import counted, number
from rhograph.graph import Graph

LOOPS_AS_DATA, LOOPS_AS_TEXT = 100, 10


class Figures(NamedTuple):
    counts: dict[str, int]
    loops: list[Array]  # the first cycles of two or more
    loop_count: int

    @classmethod
    def of(cls, graph: Graph, rows: int, outside: int) -> "Figures":
        return cls({"rows": rows, "outside": outside, **asdict(graph.summary())}, *_loops(graph, LOOPS_AS_DATA))

    def as_data(self, names: Names) -> dict[str, Any]:
        return {**self.counts, "loops": [names.ids(loop) for loop in self.loops]}

    def as_lines(self, names: Names) -> list[str]:
        found = {name.replace("_", " "): f"{value:,}" for name, value in self.counts.items()}
        if not self.loop_count:  # they would only count the roots
            del found["cyclic nodes"], found["longest cycle"]
        width = max(map(len, found.values()))
        lines = [f"{name:<18} {value:>{width}}" for name, value in found.items()]
        return lines + _lines(self.loops[:LOOPS_AS_TEXT], self.loop_count, names)


def _loops(graph: Graph, most: int) -> tuple[list[Array], int]:
    if graph.cycle_length.max(initial=1) == 1:
        return [], 0
    loops = np.flatnonzero(np.bincount(graph.component[graph.on_cycle]) > 1)
    return [graph.cycles()[which] for which in loops[:most]], len(loops)


def loop_lines(graph: Graph, names: Names) -> list[str]:
    return _lines(*_loops(graph, LOOPS_AS_TEXT), names)


def _lines(loops: list[Array], count: int, names: Names) -> list[str]:
    if not count:
        return []
    lines = [f"{counted(count, 'loop')}:", *(f"  {loop_text(loop, names)}" for loop in loops)]
    if count > len(loops):
        lines.append(f"  and {number(count - len(loops))} more")
    return lines
