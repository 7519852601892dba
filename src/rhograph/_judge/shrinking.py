"""Make a failing input small, keeping it valid and its verdict the same."""

import time
from collections.abc import Callable, Iterator

import numpy as np

from rhograph._engine.arrays import Array
from rhograph._judge.judge import Judge, Trial
from rhograph._judge.shapes import generate, shapes_of, without_self_pointers
from rhograph.graph import Graph
from rhograph.problems._problem import Case, Problem

MOST_RUNS, MOST_SECONDS = 300, 30
SMALL, MOST_PIECES = 8, 16


class Shrinker:
    def __init__(self, judge: Judge, failure: Trial, progress: Callable[[float, str], object], effort: float) -> None:
        self.judge, self.problem, self.best, self.progress = judge, judge.problem, failure, progress
        self.tried: set[tuple[int, int]] = set()
        self.deadline = time.monotonic() + effort * MOST_SECONDS

    @property
    def has_effort_left(self) -> bool:
        return len(self.tried) < MOST_RUNS and time.monotonic() < self.deadline

    def shrink(self) -> Trial:
        self._first_to_fail(self._small_classes())
        while self._first_to_fail(self._fewer_students()) or self._first_to_fail(self._smaller_parameters()):
            pass
        return self.best

    def _first_to_fail(self, cases: Iterator[Case]) -> bool:
        for pointers, parameter in cases:
            if not self.has_effort_left:
                break
            case = Case(pointers, min(parameter, self.problem.largest_parameter(len(pointers))))
            key = hash(pointers.tobytes()), case.parameter
            if key not in self.tried and len(pointers) >= self.problem.fewest_students:
                self.tried.add(key)
                self.progress(len(self.tried) / MOST_RUNS, "Shrinking")
                if (trial := self.judge(case)).verdict == self.best.verdict:
                    self.best = trial
                    return True
        return False

    def _small_classes(self) -> Iterator[Case]:
        """Many mistakes need only the parameter, or only a shape. One lucky run then saves a hundred."""
        pointers, parameter = self.best.case
        for size in (3, 5, SMALL) if len(pointers) > SMALL else ():
            yield from (generate(self.problem, shape, size, parameter, 0) for shape in shapes_of(self.problem))

    def _fewer_students(self) -> Iterator[Case]:
        pointers, parameter = self.best.case
        graph, students = Graph(pointers - 1), np.arange(len(pointers))
        if len(graph.cycles()) > 1:
            for component in np.argsort(np.bincount(graph.component), kind="stable")[[0, -1]]:
                yield Case(among(self.problem, graph, graph.component == component), parameter)
        pieces = 1
        while pieces < min(len(pointers), MOST_PIECES):
            pieces = min(2 * pieces, len(pointers))
            for piece in reversed(range(pieces)):
                yield Case(among(self.problem, graph, students * pieces // len(pointers) != piece), parameter)

    def _smaller_parameters(self) -> Iterator[Case]:
        pointers, parameter = self.best.case
        limits = (2**bits + extra for bits in (15, 16, 31, 32, 53) for extra in (0, 1))
        for smaller in (1, 2, 3, 4, *limits, parameter // 2, parameter * 7 // 8, parameter - 2, parameter - 1):
            if 1 <= smaller < parameter:
                yield Case(pointers, smaller)


def among(problem: Problem, graph: Graph, kept: Array) -> Array:
    """A valid class of the kept students, in which each points to the first kept one on their way."""
    rest = graph.subgraph(kept)[0]
    if problem.is_permutation:  # where nobody may be their own best friend
        rest = rest.subgraph(rest.cycle_length > 1)[0]
    pointers = rest.next.astype(np.int64)
    return (pointers if problem.judge_allows_self or not len(pointers) else without_self_pointers(pointers)) + 1
