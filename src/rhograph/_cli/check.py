"""The command check."""

import json
import math
from collections.abc import Iterator
from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, noting, tell
from rhograph._cli.loading import open_content
from rhograph._cli.output import Output
from rhograph._judge import checking, report, submissions, suite
from rhograph._judge.checking import Outcome
from rhograph._judge.judge import Verdict, default_limits
from rhograph._judge.running import Limits
from rhograph._messages.words import printable, short
from rhograph.errors import InputError
from rhograph.problems._problem import Case, Problem
from rhograph.problems._strict import read_strictly
from rhograph.problems._text import read_case, text_of

CLASS_EFFORT = 0.2  # of the shrinking that one submission alone gets
LONGEST_CELL = 30_000  # a workbook holds little more


def _positive(_: click.Context, __: click.Parameter, value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and 0 < value <= 10**9):
        raise click.BadParameter("it must be above 0, and at most 10^9")
    return value


@click.command(cls=options.Command)
@options.problem_name
@click.argument(
    "command", nargs=-1, required=True, type=click.UNPROCESSED, metavar="SOURCE... | FOLDER | -- COMMAND..."
)
@click.option(
    "--time-limit",
    type=float,
    callback=_positive,
    metavar="SECONDS",
    help="For each test: the lesser of CPU and clock time (default: the statement's, else 2).",
)
@click.option(
    "--memory-limit", type=float, callback=_positive, metavar="MIB", help="Of resident memory (default: 256)."
)
@options.seed
@click.option("--save", type=click.Path(), metavar="FILE", help="Keep the failing input in this file.")
@click.option("--input", "replay", type=click.Path(), metavar="FILE", help="Run this one input, in place of the tests.")
@click.option("--json", "as_json", is_flag=True, help="Write a list with an object for each submission.")
@options.output("Write the same as a table, such as .csv or .xlsx.")
@options.force
def check(
    problem: Problem,
    command: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    seed: int,
    save: str | None,
    replay: str | None,
    as_json: bool,
    output: str | None,
    force: bool,
) -> None:
    """Judge a solution, or a class's, and find a small input that breaks it.

    A SOURCE is a .c, .cpp, .py, .java, .rs, .go or .js file, and is built with a judge's flags, which
    docs/practice.md lists. A COMMAND is run as it is, without a shell. Either reads standard input and writes
    standard output. This is no sandbox: it runs with all your rights. Exit 0: all accepted. Exit 1: not.

    \b
    For example:
        rhograph check books books.cpp
        rhograph check snowball submissions/ -o results.xlsx
        rhograph check grades --save bad.txt -- pypy3 grades.py
    """
    with noting() as notes:
        found, is_class = submissions.find(command, notes)
    if is_class and save is not None:
        raise InputError("--save is for one submission; for several, --json and -o hold each failing input")
    inputs = [replay, *(word for each in found for word in each.command or [each.name])]
    kept, table = Output(save, *inputs, option="--save"), Output(output, *inputs, force=force)
    tests = suite.tests(problem, seed) if replay is None else _read(problem, replay)
    usual = default_limits(problem)
    limits = Limits(time_limit or usual.seconds, int(memory_limit * 2**20) if memory_limit else usual.memory)
    is_quiet = (as_json or output is not None) and table.path is None  # the data goes to standard output

    def say(*lines: str) -> None:
        if not is_quiet:
            Output(None).write_lines(map(printable, lines))

    heading, outcomes = report.limits_line(problem, limits, is_default=not (time_limit and memory_limit)), []
    width = max(len(each.name) for each in found)
    for done, submission in enumerate(found, 1):
        prefix = f"{done} of {len(found)}, {short(submission.name, 30)}: " if is_class else ""
        with Progress("Testing") as progress:

            def reach(share: float, title: str, prefix: str = prefix) -> None:
                progress.reach(share, prefix + title)

            outcome = checking.check(problem, submission, limits, tests, reach, CLASS_EFFORT if is_class else 1)
        outcomes.append(outcome)
        if is_class:
            say(*([heading, _row(width, *_HEADINGS)] if done == 1 else []), _row(width, *_cells(outcome)))
    accepted = sum(each.verdict == Verdict.AC for each in outcomes)
    if is_class:
        say(f"Accepted: {accepted} of {len(found)}. For the details of one, check it alone.")
    else:
        if save is not None and outcome.failing is not None:
            kept.write([text_of(outcome.failing)])
            outcome.report.extend(["", f"The input is in {save}; replay it with --input."])
        say(heading, *outcome.report)
    if as_json:
        table.write_lines([json.dumps([each.as_data() for each in outcomes])])
    elif output is not None:
        _write_table(table, outcomes)
    raise click.exceptions.Exit(0 if accepted == len(found) else 1)


_HEADINGS = ("submission", "verdict", "points", "seconds", "MiB", "")


def _cells(outcome: Outcome) -> Iterator[str]:
    data = outcome.as_data()
    yield from (outcome.submission, outcome.verdict.name)
    for name, layout in [("points", "d"), ("seconds", ".2f"), ("mib", ".0f")]:
        yield "" if data[name] is None else format(data[name], layout)
    yield outcome.where


def _row(width: int, name: str, verdict: str, points: str, seconds: str, mib: str, where: str) -> str:
    return f"{name:<{max(width, 10)}}  {verdict:<7}  {points:>6}  {seconds:>7}  {mib:>4}  {where}".rstrip()


def _write_table(target: Output, outcomes: list[Outcome]) -> None:
    import polars as pl

    from rhograph._tables.result import Result
    from rhograph._tables.table import Table

    rows: list[dict[str, Any]] = [each.as_data() | {"submission": printable(each.submission)} for each in outcomes]
    for row, outcome in zip(rows, outcomes, strict=True):
        if len(row["failing_input"] or "") > LONGEST_CELL and target.suffix not in (".json", ".jsonl"):
            row["failing_input"] = f"too long for a cell: {outcome.where or 'the input given'}"
    types = [pl.String, pl.String, pl.Int64, pl.Float64, pl.Float64, pl.String]
    frame = pl.DataFrame(rows, dict(zip(rows[0], types, strict=True)))
    result = Result(Table.of(frame.columns, frame.get_columns(), str), [], slice(0, len(rows)), kept=range(frame.width))
    with noting() as notes:  # students choose their files' names, so none may run as a formula
        target.write_table(result, True, notes, Progress("Writing"))


def _read(problem: Problem, file: str) -> Case:
    case = read_case(open_content(file, f"an input of {problem.name}").read(), problem)
    try:
        read_strictly(text_of(case), problem)
    except InputError as beyond:
        tell(f"The judge would never give this input: {beyond}.")
    return case
