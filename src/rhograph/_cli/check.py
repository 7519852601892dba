"""The commands generate and check."""

import math

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, tell
from rhograph._cli.loading import open_content
from rhograph._cli.output import Output
from rhograph._words import printable
from rhograph.errors import InputError
from rhograph.problems._problem import Case, Problem
from rhograph.problems._strict import read_strictly
from rhograph.problems._text import read_case, text_of

DEFAULT_SIZE, MOST_STUDENTS = 10, 10**8
DEFAULT_SECONDS_AND_MIB = 2, 256
_seed = click.option(
    "--seed", type=options.Exact(), default=0, metavar="S", help="The same seed gives the same inputs (default: 0)."
)


def _positive(_: click.Context, __: click.Parameter, value: float | None) -> float | None:
    if value is not None and not (math.isfinite(value) and 0 < value <= 10**9):
        raise click.BadParameter("it must be above 0, and at most 10^9")
    return value


@click.command()
@options.problem_name
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED, metavar="-- COMMAND...")
@click.option(
    "--time-limit",
    type=float,
    callback=_positive,
    metavar="SECONDS",
    help="For each test, by the clock (default: 1 for books, else 2).",
)
@click.option(
    "--memory-limit", type=float, callback=_positive, metavar="MIB", help="Of resident memory (default: 256)."
)
@_seed
@click.option("--save", type=click.Path(), metavar="FILE", help="Keep the failing input in this file.")
@click.option("--input", "replay", type=click.Path(), metavar="FILE", help="Run this one input, in place of the tests.")
def check(
    problem: Problem,
    command: tuple[str, ...],
    time_limit: float | None,
    memory_limit: float | None,
    seed: int,
    save: str | None,
    replay: str | None,
) -> None:
    """Judge your own solution, and find a small input that breaks it.

    COMMAND is run without a shell, once for each test; it reads standard input and writes standard output.
    This is no sandbox: it runs with all your rights. Exit 0: accepted. Exit 1: not accepted.

    \b
    For example:
        rhograph check books -- ./a.out
        rhograph check grades --save bad.txt -- python3 grades.py
    """
    from rhograph._practice import checking, report
    from rhograph._practice.judge import Judge
    from rhograph._practice.running import Limits

    kept = None if save is None else Output(save, replay, option="--save")
    case = None if replay is None else _read(problem, replay)
    seconds, mib = problem.judge_seconds_and_mib or DEFAULT_SECONDS_AND_MIB
    judge = Judge(problem, command, Limits(time_limit or seconds, int((memory_limit or mib) * 2**20)))
    with Progress("Testing") as progress:
        failure, lines = checking.all_tests(judge, seed, progress.reach) if case is None else checking.one(judge, case)
    lines.insert(0, report.limits_line(problem, judge.limits, is_default=not (time_limit and memory_limit)))
    if failure and kept:
        kept.write([text_of(failure.case)])
        lines += ["", f"The input is in {save}; replay it with --input."]
    Output(None).write_lines(map(printable, lines))
    raise click.exceptions.Exit(1 if failure else 0)


def _read(problem: Problem, file: str) -> Case:
    case = read_case(open_content(file, f"an input of {problem.name}").read(), problem)
    try:
        read_strictly(text_of(case), problem)
    except InputError as beyond:
        tell(f"The judge would never give this input: {beyond}.")
    return case
