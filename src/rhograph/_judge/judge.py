"""A verdict for one run."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from rhograph._judge.running import Limits, Run, run
from rhograph._judge.suite import answer_text
from rhograph.problems._problem import Case, Problem
from rhograph.problems._text import text_of

SPARE_OUTPUT = 8 << 20  # bytes beyond twice the right answer's


def default_limits(problem: Problem) -> Limits:
    seconds, mib = problem.judge_seconds_and_mib or (2, 256)
    return Limits(seconds, mib << 20)


class Verdict(StrEnum):
    AC = "Accepted"
    WA = "Wrong answer"
    TLE = "Time limit exceeded"
    MLE = "Memory limit exceeded"
    RTE = "Runtime error"
    CE = "Compile error"


class Trial(NamedTuple):
    case: Case
    verdict: Verdict
    run: Run
    expected: bytes


@dataclass(frozen=True)
class Judge:
    problem: Problem
    command: Sequence[str]
    limits: Limits
    folder: Path | None = None

    def __call__(self, case: Case) -> Trial:
        expected = answer_text(self.problem, case)
        limits = self.limits
        if (
            Path(self.command[0]).stem.lower() == "java"
        ):  # it needs room to report a stack overflow, and caps its own heap
            limits = limits._replace(memory=limits.memory + (768 << 20))
        done = run(self.command, text_of(case), limits, 2 * len(expected) + SPARE_OUTPUT, self.folder)
        return Trial(case, self._verdict(done, expected), done, expected)

    def _verdict(self, done: Run, expected: bytes) -> Verdict:
        if done.status and b"java.lang.StackOverflowError" in done.errors:
            return Verdict.RTE
        if done.memory > self.limits.memory:
            return Verdict.MLE
        if done.flooded:
            return Verdict.WA
        if done.waited or done.seconds > self.limits.seconds:
            return Verdict.TLE
        if done.status != 0:
            return Verdict.MLE if b"OutOfMemoryError: Java heap" in done.errors else Verdict.RTE
        return Verdict.AC if bytes(done.output).split() == expected.split() else Verdict.WA
