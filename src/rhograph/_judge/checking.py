"""Take a submission through the tests as a judge does, up to its first failure."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from rhograph._judge import languages, report
from rhograph._judge.judge import Judge, Trial, Verdict
from rhograph._judge.running import Limits, Run
from rhograph._judge.shrinking import Shrinker
from rhograph._judge.submissions import Submission
from rhograph._judge.suite import Test
from rhograph._messages.words import counted
from rhograph.problems._problem import Case, Problem
from rhograph.problems._text import text_of

Progress = Callable[[float, str], object]


class Outcome(NamedTuple):
    submission: str
    verdict: Verdict
    points: int | None  # None for one input alone
    runs: list[Run]
    failing: Case | None
    where: str  # it failed, in a few words
    report: list[str]

    def as_data(self) -> dict[str, Any]:
        return {
            "submission": self.submission,
            "verdict": self.verdict.name,
            "points": self.points,
            "seconds": round(max(run.seconds for run in self.runs), 3) if self.runs else None,
            "mib": round(max(run.memory for run in self.runs) / 2**20, 1) if self.runs else None,
            "failing_input": None if self.failing is None else text_of(self.failing).decode(),
        }


def check(
    problem: Problem,
    submission: Submission,
    limits: Limits,
    tests: list[Test] | Case,
    progress: Progress,
    effort: float,
) -> Outcome:
    """`effort` is the share of the usual time to spend on shrinking."""
    with tempfile.TemporaryDirectory(prefix="rhograph-", ignore_cleanup_errors=True) as folder:
        if submission.command is not None:
            judge = Judge(problem, languages.with_judges_flags(submission.command, limits), limits)
        else:
            progress(0, "Building")
            try:
                judge = Judge(problem, languages.build(submission.name, Path(folder), limits), limits, Path(folder))
            except languages.BuildError as error:
                lines = list(report.compiler_messages(str(error)))
                return Outcome(submission.name, Verdict.CE, 0, [], None, report.first_error(str(error)), lines)
        if isinstance(tests, Case):
            return _one(submission.name, judge, tests)
        return _all(submission.name, judge, tests, progress, effort)


def _one(name: str, judge: Judge, case: Case) -> Outcome:
    trial = judge(case)
    lines = [f"{trial.verdict} on this input: {report.usage([trial.run])}."]
    if trial.verdict == Verdict.AC:
        return Outcome(name, trial.verdict, None, [trial.run], None, "", lines)
    return Outcome(
        name, trial.verdict, None, [trial.run], case, "", [*lines, "", *report.details(judge.problem, trial)]
    )


def _all(name: str, judge: Judge, tests: list[Test], progress: Progress, effort: float) -> Outcome:
    problem, runs = judge.problem, []
    points = [subtask.points for subtask in problem.subtasks]
    for done, test in enumerate(tests):
        progress(done / len(tests), f"Test {done + 1} of {len(tests)}")
        trial: Trial = judge(test.case)
        runs.append(trial.run)
        if trial.verdict != Verdict.AC:
            break
    else:
        lines = [
            f"Accepted on all {len(tests)} tests: {report.usage(runs)}.",
            *report.points_line(problem, sum(points)),
        ]
        return Outcome(name, Verdict.AC, sum(points), runs, None, "", lines)
    scored = sum(points[: max(test.subtask - 1, 0)])  # a subtask scores only if the samples and the earlier ones pass
    where = f"test {done + 1} of {len(tests)} ({test.name}, {report.size_of(problem, test.case)})"
    lines = [f"{trial.verdict} on {where}: {report.usage([trial.run])}.", *report.points_line(problem, scored)]
    if trial.verdict in (Verdict.WA, Verdict.RTE):
        shrinker = Shrinker(judge, trial, progress, effort)
        if (trial := shrinker.shrink()).case is not test.case:
            lines.append(f"Shrunk to {report.size_of(problem, trial.case)} in {counted(len(shrinker.tried), 'run')}.")
    return Outcome(name, trial.verdict, scored, runs, trial.case, where, [*lines, "", *report.details(problem, trial)])
