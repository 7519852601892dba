"""What the commands on hierarchies share: the operations' options, a second table, and the findings."""

from collections.abc import Callable
from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.loading import Source, open_content
from rhograph._tables.linking import report
from rhograph._tables.operations import catalogue
from rhograph._tables.operations.declaration import Job, Kind, Option, Wanted
from rhograph._words import quoted, some
from rhograph.errors import InputError

FINDINGS = ("loop", "self", "outside", "unmatched")


def _click_option(heading: str, declared: Option) -> Callable[[Any], Any]:
    settings: dict[str, Any] = {"metavar": declared.metavar}
    if declared.kind is Kind.FLAG:
        settings = {"is_flag": True}
    elif declared.kind is Kind.COUNT:
        settings["type"] = options.Exact(least=0)
    elif declared.kind in (Kind.COLUMNS, Kind.WORDS, Kind.PAIRS):
        settings["multiple"] = True
    return options.under(heading, "--" + declared.name.replace("_", "-"), help=declared.help, **settings)


operations = options.together(
    *(_click_option(operation.heading, each) for operation in catalogue.OPERATIONS for each in operation.options),
    options.under(
        "Output", "--fail-on", metavar="LIST", multiple=True, help=f"Exit 1 if there is any of {','.join(FINDINGS)}."
    ),
)


def fatal_findings(given: tuple[str, ...]) -> set[str]:
    fatal = {word.strip().lower() for words in given for word in words.split(",")}
    if unknown := fatal.difference(FINDINGS):
        raise InputError(f"--fail-on: {quoted(min(unknown))} is not one of {some(FINDINGS)}")
    return fatal


def with_facts(wanted: Wanted, source: Source, notes: list[str]) -> Wanted:
    """The facts' format is always detected, since the options about a file's layout are for FILE."""
    if (file := wanted["facts"]) is None:
        return wanted
    if file == source.file == "-":
        raise InputError("--facts: only one of the two tables can come on standard input")
    own_notes: list[str] = []
    try:
        table = Source(file).read_table(open_content(file, "the facts"), (wanted["on"],), own_notes)
    except InputError as error:
        raise InputError(f"in the facts: {error}") from None
    notes += (f"In the facts: {note}" for note in own_notes)
    return {**wanted, "facts": table}


def conclude(job: Job, fatal: set[str]) -> None:
    job.notes += report.report(job.hierarchy)
    if found := sorted(fatal & (report.findings(job.hierarchy) | job.findings)):
        job.notes.append(f"Failing, as --fail-on asks, on: {', '.join(found)}.")
        raise click.exceptions.Exit(1)
