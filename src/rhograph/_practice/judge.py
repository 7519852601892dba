"""A verdict for one run."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rhograph._practice.running import Limits, Run, run
from rhograph._practice.suite import answer_text
from rhograph.problems._problem import Case, Problem
from rhograph.problems._text import text_of

SPARE_OUTPUT = 8 << 20  # bytes beyond twice the right answer's


class Verdict(StrEnum):
    ACCEPTED = "Accepted"
    WRONG_ANSWER = "Wrong answer"
    TIME_LIMIT = "Time limit exceeded"
    MEMORY_LIMIT = "Memory limit exceeded"
    RUNTIME_ERROR = "Runtime error"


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

    def __call__(self, case: Case) -> Trial:
        expected = answer_text(self.problem, case)
        done = run(self.command, text_of(case), self.limits, 2 * len(expected) + SPARE_OUTPUT)
        return Trial(case, self._verdict(done, expected), done, expected)

    def _verdict(self, done: Run, expected: bytes) -> Verdict:
        if done.memory > self.limits.memory:
            return Verdict.MEMORY_LIMIT
        if done.flooded:
            return Verdict.WRONG_ANSWER
        if done.seconds > self.limits.seconds:
            return Verdict.TIME_LIMIT
        if done.status != 0:
            return Verdict.RUNTIME_ERROR
        return Verdict.ACCEPTED if bytes(done.output).split() == expected.split() else Verdict.WRONG_ANSWER
