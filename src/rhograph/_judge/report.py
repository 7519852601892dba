"""Tell a student what went wrong."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from rhograph._judge.judge import Trial, Verdict
from rhograph._judge.running import Limits, Run
from rhograph._messages.names import Numbered
from rhograph._messages.words import counted, number, quoted, short
from rhograph._system.processes import ending_text
from rhograph.problems._explanation import explanation_of
from rhograph.problems._problem import Case, Effort, Problem
from rhograph.problems._text import text_of

LINE_LENGTH, LINES_SHOWN, MESSAGES_SHOWN = 100, 6, 12
_ERROR = re.compile(r"\berror\b|\wError\b|undefined reference")
_CAUSES = [
    r"^SUMMARY: \w+Sanitizer|: runtime error: ",
    r"^(Exception in thread|Caused by:) ",  # Java
    r"^(panic|fatal error): | panicked at |has overflowed its stack",  # Go and Rust
    r"^terminate called|Assertion .* failed|uncaught exception",  # C and C++
    r"^[\w.]*(Error|Exception)\b",  # Python and JavaScript
]


def limits_line(problem: Problem, limits: Limits, is_default: bool) -> str:
    line = f"Limits: {limits.seconds:g} s and {limits.memory / 2**20:g} MiB."
    if is_default and not problem.judge_seconds_and_mib:
        line += " The statement gives none, so the defaults are rhograph's own."
    return line


def usage(runs: list[Run]) -> str:
    return (
        f"time {max(run.seconds for run in runs):.2f} s, peak memory {max(run.memory for run in runs) / 2**20:.0f} MiB"
    )


def size_of(problem: Problem, case: Case) -> str:
    return f"N = {number(len(case.pointers))}, {problem.parameter_letter} = {number(case.parameter)}"


def points_line(problem: Problem, scored: int) -> Iterator[str]:
    if len(problem.subtasks) > 1:
        yield f"Points: {scored} of {sum(subtask.points for subtask in problem.subtasks)}."


def compiler_messages(messages: str) -> Iterator[str]:
    lines = messages.strip("\r\n").expandtabs(4).splitlines()
    start = next((i for i, line in enumerate(lines) if _ERROR.search(line)), 0)
    start = 0 if start < MESSAGES_SHOWN // 2 else start - 1  # past the warnings
    yield f"{Verdict.CE}. The first messages:"
    yield from (f"  {short(line, 2 * LINE_LENGTH)}" for line in lines[start : start + MESSAGES_SHOWN])


def first_error(messages: str) -> str:
    lines = messages.strip().splitlines() or [""]
    return short(next((line for line in lines if _ERROR.search(line)), lines[0]).strip(), 70)


def _cause(errors: bytes) -> str | None:
    """The line of standard error that says why it crashed."""
    lines = errors.decode(errors="replace").splitlines()
    for pattern in _CAUSES:
        for i, line in reversed(list(enumerate(lines))):
            if re.search(pattern, line[:500]):
                is_cut = line.endswith(":") or line.startswith("terminate called")  # its message is on the next line
                return short(" ".join(part.strip() for part in lines[i : i + 1 + is_cut]), 2 * LINE_LENGTH)
    return None


def _block(title: str, text: bytes | bytearray, from_end: bool = False) -> Iterator[str]:
    lines = bytes(text[: 1 << 20]).decode(errors="replace").rstrip().expandtabs(4).splitlines()
    yield f"{title}:"
    shown = lines[-LINES_SHOWN:] if from_end else lines[:LINES_SHOWN]
    yield from (f"  {short(line, LINE_LENGTH)}" for line in shown or ["(nothing)"])
    if len(shown) < len(lines) and not from_end:
        yield "  …"


def details(problem: Problem, trial: Trial) -> Iterator[str]:
    run = trial.run
    yield from _block("Input", text_of(trial.case))
    if run.waited:
        yield from [
            "",
            f"It was stopped after {run.waited:.0f} s by the clock, mostly spent waiting, as for more input.",
        ]
    if trial.verdict in (Verdict.TLE, Verdict.MLE):
        return
    yield from _block("Expected output", trial.expected)
    yield from _block("Your output", run.output)
    if run.errors.strip():
        yield from _block("The end of your standard error", run.errors, from_end=True)
    yield ""
    if trial.verdict == Verdict.RTE:
        yield "It killed the process that started it." if run.status is None else ending_text(run.status)
        if cause := _cause(run.errors):
            yield f"The cause: {cause}"
        return
    if run.flooded:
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
            yield from (
                f"  {line}" for line in explanation_of(problem, trial.case, Numbered(1, size), Effort()).story(student)
            )
        break
