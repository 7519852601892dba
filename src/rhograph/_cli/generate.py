"""The command generate."""

import os
import re
from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, tell
from rhograph._cli.output import Output
from rhograph._judge import package as packages
from rhograph._judge import shapes
from rhograph._judge import suite as suites
from rhograph._messages.words import counted
from rhograph._tables import formats
from rhograph.errors import InputError
from rhograph.problems._catalogue import PROBLEMS
from rhograph.problems._problem import Problem
from rhograph.problems._strict import require_limits
from rhograph.problems._text import text_of

DEFAULT_SIZE, MOST_STUDENTS = 10, 10**8


@click.command(cls=options.Command)
@options.problem_name
@click.option(
    "--shape",
    metavar="S",
    help=" ".join(f"For {name}: {', '.join(shapes.shapes_of(each))}." for name, each in PROBLEMS.items()),
)
@click.option("--size", type=options.Exact(least=1), metavar="N", help="The number of students (default: 10).")
@options.together(options.any_parameter, options.seed, options.output())
@click.option("--suite", type=click.Path(file_okay=False), metavar="DIR", help="Write a full test set, with answers.")
@click.option("--package", type=click.Path(file_okay=False), metavar="DIR", help="Write a whole problem package.")
def generate(
    problem: Problem,
    shape: str | None,
    size: int | None,
    seed: int,
    output: str | None,
    suite: str | None,
    package: str | None,
    **given: Any,
) -> None:
    """Write test inputs for a problem.

    Without its option, the parameter is drawn from the upper half of what the judge allows. --suite writes .in
    and .ans pairs under DIR/data, in the Kattis/ICPC layout. --package adds the statement, limits, a validator and
    submissions, in that format's version "legacy". Neither overwrites anything.

    \b
    For example:
        rhograph generate books --shape prime-rings --size 1e5 --days 1e16
    """
    parameter = options.own_parameter(problem, given)
    if suite is not None or package is not None:
        option = "--suite" if package is None else "--package"
        if sum(each is not None for each in (shape, size, parameter, output, suite, package)) > 1:
            raise InputError(f"{option} makes its own choice of shapes, sizes and parameters; only --seed goes with it")
        folder = package or suite or "."
        files = suites.files(problem, seed) if package is None else packages.files(problem, seed)
        tell(f"Wrote {counted(suites.write(files, folder, option), 'test')} under {folder}/data.")
        if package is not None and not re.fullmatch("[a-z0-9]+", os.path.basename(os.path.abspath(package))):
            tell("The format wants the folder's name in lower-case letters and digits alone, so rename it.")
        return
    if (size or 0) > MOST_STUDENTS:
        raise InputError("--size: the limit is 10^8 students")
    shapes.require_shape(problem, shape or "random")
    target = Output(output)
    target.require_plain("generate writes contest text", *formats.TEXT.suffixes)
    with Progress("Generating"):
        case = shapes.generate(problem, shape or "random", size or DEFAULT_SIZE, parameter, seed)
    try:
        require_limits(case, problem, "--size", f"--{problem.parameter}")
    except InputError as beyond:
        tell(f"This input will not pass --strict. {beyond}.")
    target.write([text_of(case)])
