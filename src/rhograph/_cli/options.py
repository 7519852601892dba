"""Options that several commands share."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from rhograph._cli.console import tell
from rhograph._tables import formats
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


class Grouped(click.Option):
    def __init__(self, *arguments: Any, heading: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.heading = heading


class Command(click.Command):
    """Its help lists the options under headings."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.params:
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections.setdefault(getattr(parameter, "heading", "Options"), []).append(record)
        sections.setdefault("Options", []).append(("-h, --help", "Show this message and exit."))
        for heading, records in sections.items():
            with formatter.section(heading):
                formatter.write_dl(records)


def under(heading: str, *names: str, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, cls=Grouped, heading=heading, **settings)


def _last(_: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len(values) > 1:
        tell(
            f"--{parameter.name} was given more than once, so the last counts; for a key of several columns, see --by."
        )
    return values[-1] if values else None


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
seed = click.option(
    "--seed", type=Exact(), default=0, metavar="S", help="The same seed gives the same inputs (default: 0)."
)
strict = click.option("--strict", is_flag=True, help="Enforce the judge's limits and exact layout.")
budget = click.option(
    "--budget",
    type=Exact(least=0),
    default=DEFAULT_BUDGET,
    metavar="B",
    help="Student-rounds to spend on proving that a snowball fight repeats, past N × T = 10^12 (default: 10^9).",
)
escape_formulas = under(
    "Output", "--escape-formulas", is_flag=True, help="Put ' before CSV cells that a spreadsheet would run."
)
table_output = together(
    under(
        "Output",
        "-o",
        "--output",
        type=click.Path(),
        metavar="FILE",
        help="Write .csv, .tsv, .xlsx, .parquet, .arrow, .json or .jsonl; text may also end in .gz.",
    ),
    escape_formulas,
)

# The rest become the fields of loading.Source.
file = click.argument("file", type=click.Path(), default="-")
_linking, _reading = partial(under, "Linking"), partial(under, "Reading")
by = _linking("--by", metavar="COL", multiple=True, help="Treat each value of COL as a table of its own.")
linking = together(
    _linking("--id", metavar="COL", multiple=True, callback=_last, help="The column of ids, by name or number from 1."),
    _linking("--parent", metavar="COL", multiple=True, callback=_last, help="The column that points to another row."),
    _linking("--label", metavar="COL", help="Show this column in place of ids."),
    _linking("--none", metavar="TEXT", multiple=True, help="Means no parent, in place of NULL, 0 and the like."),
    _linking("--ignore-case", is_flag=True, help="Link ids that differ only by letter case."),
    _linking("--exact", is_flag=True, help="Do not match 2.0 with 2."),
    _linking("--strip", metavar="REGEX", help="Compare ids and parents without what this matches."),
)
layout = together(
    _reading(
        "--format",
        type=click.Choice(["contest", *formats.NAMES, "npy"], case_sensitive=False),
        metavar="NAME",
        help=f"One of contest, {', '.join(formats.NAMES)}, npy (default: detected).",
    ),
    _reading("--no-header", is_flag=True, help="The table has no column names."),
    _reading("--separator", metavar="TEXT", help="What separates cells, such as ';' or tab (default: detected)."),
    _reading("--encoding", metavar="NAME", help="The text's encoding (default: detected)."),
    _reading("--sheet", metavar="NAME", help="A workbook's sheet, by name or by number from 1."),
)
source = together(file, linking, layout)
