"""The commands grades, snowball and books."""

import textwrap
from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, noting
from rhograph._cli.loading import Source
from rhograph._cli.output import Output
from rhograph._engine.arrays import Array
from rhograph._words import number
from rhograph.errors import InputError
from rhograph.problems import _long_fight
from rhograph.problems._catalogue import PROBLEMS
from rhograph.problems._problem import Case, Problem
from rhograph.problems._snowball import SNOWBALL
from rhograph.problems._text import line_of


def answer(problem: Problem, case: Case, budget: int) -> Array:
    if problem is not SNOWBALL:
        return problem.solve(*case)
    work = _long_fight.most_work(len(case.pointers), case.parameter, budget)
    with Progress("Throwing", work) as progress:
        return _long_fight.queues_after(case.pointers - 1, case.parameter, budget, progress.advance).last_targets() + 1


def _help(problem: Problem) -> str:
    given, expected = (textwrap.indent(text, "    ") for text in problem.samples[0])
    most = "N" if problem.judge_caps_parameter_at_size else number(problem.largest_parameter(0))
    return (
        f"{problem.rules}\n\n\b\nFor example, the input\n{given}gives\n{expected}\n"
        f"The judge allows N up to {number(problem.most_students)} and {problem.parameter_letter} up to {most}; "
        f"larger inputs are solved too. FILE (default: standard input) may also be a table with a name and a "
        f"pointer in each row, which gains the column {problem.column}."
    )


def _command(problem: Problem) -> click.Command:
    @click.command(problem.name, cls=options.Command, help=_help(problem))
    @options.parameter(problem, "{meaning}, in place of the file's. May be written 1e16 or 10^16.")
    @options.together(options.strict, *([options.budget] if problem is SNOWBALL else []), options.output())
    @options.source
    @options.escape_formulas
    def solve(strict: bool, output: str | None, escape_formulas: bool, budget: int = 0, **given: Any) -> None:
        parameter = options.own_parameter(problem, given)
        source = Source(**given)
        target = Output(output, source.file)
        with noting() as notes:
            case, _, roster = source.open(problem).classroom(problem, parameter, strict, notes)
            if roster is None:
                if target.suffix in (".xlsx", ".parquet", ".arrow", ".gz"):
                    raise InputError(f"-o: contest text gives a line of text, which is no {target.suffix} file")
                target.write(line_of(answer(problem, case, budget)))
                return
            from rhograph._tables.operations import rosters

            result = rosters.result(roster, problem, answer(problem, case, budget), notes)
            target.write_table(result, escape_formulas, notes, Progress("Writing"))
            if source.label is not None:
                notes.append("--label has no effect here; it is for explain and draw.")

    return solve


grades, snowball, books = map(_command, PROBLEMS.values())
