"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from rhograph._cli.formats import FORMATS
from rhograph.errors import InputError
from rhograph.problems._catalogue import PROBLEMS
from rhograph.problems._long_fight import DEFAULT_BUDGET
from rhograph.problems._numbers import exact_integer
from rhograph.problems._problem import Problem

F = TypeVar("F", bound=Callable[..., Any])


class Exact(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """An integer that may be written 1e16 or 10^16."""

    name = "integer"

    def __init__(self, least: int | None = None) -> None:
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            whole = exact_integer(str(value).strip())
        except InputError as error:
            self.fail(str(error), param, ctx)
        if self.least is not None and whole < self.least:
            self.fail(f"it must be at least {self.least}", param, ctx)
        return whole


def together(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def output(help: str = "Write the result to this file, whole or not at all.") -> Callable[[F], F]:
    return click.option("-o", "--output", type=click.Path(), metavar="FILE", help=help)


def parameter(problem: Problem, help: str) -> Callable[[F], F]:
    text = help.format(meaning=problem.parameter_meaning.capitalize(), name=problem.name)
    return click.option(f"--{problem.parameter}", type=Exact(), metavar=problem.parameter_letter, help=text)


def own_parameter(problem: Problem, given: dict[str, Any]) -> int | None:
    """Take every problem's parameter out of `given`, and return this one's."""
    for other in PROBLEMS.values():
        if other is not problem and given.pop(other.parameter, None) is not None:
            raise InputError(f"--{other.parameter} is for {other.name}; {problem.name} takes --{problem.parameter}")
    value = given.pop(problem.parameter)
    return None if value is None else problem.checked(value, f"--{problem.parameter}")


problem_name = click.argument(
    "problem",
    type=click.Choice(list(PROBLEMS)),
    metavar="PROBLEM",
    callback=lambda _, __, name: PROBLEMS[name],
)
any_parameter = together(*(parameter(problem, "{meaning}, for {name}.") for problem in PROBLEMS.values()))
strict = click.option("--strict", is_flag=True, help="Enforce the judge's limits and exact layout.")
budget = click.option(
    "--budget",
    type=Exact(least=0),
    default=DEFAULT_BUDGET,
    metavar="B",
    help="Student-rounds to spend on proving that a snowball fight repeats, past N × T = 10^12 (default: 10^9).",
)
escape_formulas = click.option(
    "--escape-formulas", is_flag=True, help="Put ' before CSV cells that a spreadsheet would run."
)
# These become the fields of loading.Source.
source = together(
    click.argument("file", type=click.Path(), default="-"),
    click.option(
        "--format", type=click.Choice(FORMATS, case_sensitive=False), help="What FILE is (default: detected)."
    ),
    click.option("--id", metavar="COL", help="A table's column of ids, by name or by number from 1."),
    click.option("--parent", metavar="COL", help="The column that points to another row."),
    click.option("--label", metavar="COL", help="Show this column in place of ids."),
    click.option("--no-header", is_flag=True, help="The table has no column names."),
    click.option("--separator", metavar="TEXT", help="What separates cells, such as ';' or tab (default: detected)."),
    click.option("--encoding", metavar="NAME", help="The text's encoding (default: detected)."),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or by number from 1."),
    click.option(
        "--none",
        metavar="TEXT",
        multiple=True,
        help="Means no parent, in place of NULL, 0 and the like. Repeatable.",
    ),
    click.option("--ignore-case", is_flag=True, help="Link ids that differ only by letter case."),
    click.option("--exact", is_flag=True, help="Do not match 2.0 with 2."),
)
