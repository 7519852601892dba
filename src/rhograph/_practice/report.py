"""Tell a student what went wrong."""

import signal
from collections.abc import Iterator
from itertools import zip_longest

from rhograph._explain.catalogue import explain
from rhograph._names import Numbered
from rhograph._practice.judge import Trial, Verdict
from rhograph._practice.running import Limits, Run
from rhograph._words import counted, number, quoted, short
from rhograph.problems._problem import Case, Problem
from rhograph.problems._text import text_of

LINE_LENGTH, LINES_SHOWN = 100, 6


def limits_line(problem: Problem, limits: Limits, is_default: bool) -> str:
    line = f"Limits: {limits.seconds:g} s and {limits.memory / 2**20:g} MiB."
    return line + " The statement gives none, so the defaults are rhograph's own." * (
        is_default and not problem.judge_seconds_and_mib
    )


def usage(runs: list[Run]) -> str:
    return (
        f"time {max(run.seconds for run in runs):.2f} s, peak memory {max(run.memory for run in runs) / 2**20:.0f} MiB"
    )


def size_of(problem: Problem, case: Case) -> str:
    return f"N = {number(len(case.pointers))}, {problem.parameter_letter} = {number(case.parameter)}"


def points_line(problem: Problem, failed_subtask: int | None) -> Iterator[str]:
    """A subtask scores only if the samples and the earlier ones pass."""
    points = [subtask.points for subtask in problem.subtasks]
    if len(points) > 1:
        scored = points if failed_subtask is None else points[: max(failed_subtask - 1, 0)]
        yield f"Points: {sum(scored)} of {sum(points)}."


def _block(title: str, text: bytes | bytearray, from_end: bool = False) -> Iterator[str]:
    lines = bytes(text[: 1 << 20]).decode(errors="replace").rstrip().expandtabs(4).splitlines()
    yield f"{title}:"
    shown = lines[-LINES_SHOWN:] if from_end else lines[:LINES_SHOWN]
    yield from (f"  {short(line, LINE_LENGTH)}" for line in shown or ["(nothing)"])
    if len(shown) < len(lines) and not from_end:
        yield "  …"


def _ending(run: Run) -> str:
    if run.status is None:
        return "It killed the process that started it."
    if run.status < 0:
        hint = " A recursion that is too deep can cause that." * (-run.status == signal.SIGSEGV)
        return f"It was ended by signal {-run.status} ({signal.strsignal(-run.status)}).{hint}"
    return f"It ended with exit status {run.status}."


def details(problem: Problem, trial: Trial) -> Iterator[str]:
    run = trial.run
    yield from _block("Input", text_of(trial.case))
    if trial.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT):
        return
    yield from _block("Expected output", trial.expected)
    yield from _block("Your output", run.output)
    if run.errors.strip():
        yield from _block("The end of your standard error", run.errors, from_end=True)
    yield ""
    if trial.verdict == Verdict.RUNTIME_ERROR:
        yield _ending(run)
    elif run.flooded:
        yield f"It was stopped after writing {len(run.output) >> 20} MiB, far more than any answer."
        return
    size = len(trial.case.pointers)
    pairs = enumerate(zip_longest(trial.expected.split(), bytes(run.output).split()))
    for student, (expected, given) in ((i, pair) for i, pair in pairs if pair[0] != pair[1]):
        found = "nothing" if given is None else quoted(given.decode(errors="replace"))
        if student == size:
            yield f"The output starts right, but after {counted(size, 'answer')} it goes on with {found}."
        else:
            yield f"Student {student + 1} is the first who differs: expected {expected.decode()}, but got {found}."
            yield from (f"  {line}" for line in explain(problem, trial.case, Numbered(1, size)).story(student))
        break
