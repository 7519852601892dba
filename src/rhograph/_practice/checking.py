"""Take a solution through the tests as a judge does, up to its first failure."""

from collections.abc import Callable

from rhograph._practice import report, suite
from rhograph._practice.judge import Judge, Trial, Verdict
from rhograph._practice.shrinking import Shrinker
from rhograph._words import counted
from rhograph.problems._problem import Case

Outcome = tuple[Trial | None, list[str]]  # the failure, and the report


def one(judge: Judge, case: Case) -> Outcome:
    trial = judge(case)
    lines = [f"{trial.verdict} on this input: {report.usage([trial.run])}."]
    return (
        (None, lines)
        if trial.verdict == Verdict.ACCEPTED
        else (trial, [*lines, "", *report.details(judge.problem, trial)])
    )


def all_tests(judge: Judge, seed: int, progress: Callable[[float, str], object]) -> Outcome:
    problem, tests, runs = judge.problem, suite.tests(judge.problem, seed), []
    for done, test in enumerate(tests):
        progress(done / len(tests), f"Test {done + 1} of {len(tests)}")
        trial = judge(test.case)
        runs.append(trial.run)
        if trial.verdict != Verdict.ACCEPTED:
            break
    else:
        return None, [f"Accepted on all {len(tests)} tests: {report.usage(runs)}.", *report.points_line(problem, None)]
    which = f"test {done + 1} of {len(tests)} ({test.name}, {report.size_of(problem, test.case)})"
    lines = [f"{trial.verdict} on {which}: {report.usage([trial.run])}.", *report.points_line(problem, test.subtask)]
    if trial.verdict in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR):
        shrinker = Shrinker(judge, trial, progress)
        if (trial := shrinker.shrink()).case is not test.case:
            lines.append(f"Shrunk to {report.size_of(problem, trial.case)} in {counted(len(shrinker.tried), 'run')}.")
    return trial, [*lines, "", *report.details(problem, trial)]
