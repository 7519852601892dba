"""The command solution."""

import click

from rhograph._cli import options
from rhograph._cli.output import Output
from rhograph._practice import solutions
from rhograph.problems._problem import Problem


@click.command()
@options.problem_name
@click.option(
    "--language",
    type=click.Choice(list(solutions.SUFFIXES), case_sensitive=False),
    help="The default is python, or cpp if -o ends in .cpp.",
)
@options.output()
def solution(problem: Problem, language: str | None, output: str | None) -> None:
    """Print a short solution to grades, snowball or books.

    It says the idea first, stands alone, and is ready for the real judge.

    \b
    For example:
        rhograph solution books --language cpp
    """
    target = Output(output)
    suffix = solutions.SUFFIXES[language or ("cpp" if target.suffix == ".cpp" else "python")]
    target.write([solutions.program(problem.name + suffix).encode()])
