"""The commands generate and check."""

from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, tell
from rhograph._cli.output import Output
from rhograph._words import counted
from rhograph.errors import InputError
from rhograph.problems._problem import Problem
from rhograph.problems._strict import require_limits
from rhograph.problems._text import text_of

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
