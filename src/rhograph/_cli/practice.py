"""The commands generate and check."""

import math
from typing import Any

import click

from rhograph._cli import formats, options
from rhograph._cli.console import Progress, tell
from rhograph._cli.output import Output
from rhograph._words import counted, printable
from rhograph.errors import InputError
from rhograph.problems._problem import Case, Problem
from rhograph.problems._strict import read_strictly, require_limits
from rhograph.problems._text import read_case, text_of

DEFAULT_SIZE, MOST_STUDENTS = 10, 10**8
DEFAULT_SECONDS_AND_MIB = 2, 256
_seed = click.option(
    "--seed", type=options.Exact(), default=0, metavar="S", help="The same seed gives the same inputs (default: 0)."
)


@click.command()
@options.problem_name
@click.option(
    "--shape",
    metavar="S",
    help="random (default), ring, small-rings, prime-rings, or, except for books, chain, star, tree, tail, hubs.",
)
@click.option("--size", type=options.Exact(least=1), metavar="N", help="The number of students (default: 10).")
@options.together(options.any_parameter, _seed, options.output())
@click.option("--suite", type=click.Path(file_okay=False), metavar="DIR", help="Write a full test set, with answers.")
def generate(
    problem: Problem,
    shape: str | None,
    size: int | None,
    seed: int,
    output: str | None,
    suite: str | None,
    **given: Any,
) -> None:
    """Write test inputs for grades, snowball or books.

    Without its option, the parameter is drawn from the upper half of what the judge allows. --suite writes .in
    and .ans pairs under DIR/data, in the Kattis/ICPC layout, and overwrites nothing.

    \b
    For example:
        rhograph generate books --shape prime-rings --size 1e5 --days 1e16
    """
    from rhograph._practice import shapes
    from rhograph._practice.suite import write_suite

    parameter = options.own_parameter(problem, given)
    if suite is not None:
        if any(option is not None for option in (shape, size, parameter, output)):
            raise InputError("--suite makes its own choice of shapes, sizes and parameters; only --seed goes with it")
        tell(f"Wrote {counted(write_suite(problem, seed, suite), 'test')} under {suite}/data.")
        return
    if (size or 0) > MOST_STUDENTS:
        raise InputError("--size: the limit is 10^8 students")
    target = Output(output)
    with Progress("Generating"):
        case = shapes.generate(problem, shape or "random", size or DEFAULT_SIZE, parameter, seed)
    try:
        require_limits(case, problem, "--size", f"--{problem.parameter}")
    except InputError as beyond:
        tell(f"This input will not pass --strict. {beyond}.")
    target.write([text_of(case)])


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

    kept = None if save is None else Output(save, replay, "--save")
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
    case = read_case(formats.read_bytes(file, f"an input of {problem.name}"), problem)
    try:
        read_strictly(text_of(case), problem)
    except InputError as beyond:
        tell(f"The judge would never give this input: {beyond}.")
    return case
