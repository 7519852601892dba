"""What `resolve` and `tree` share: from the options to a job, and from its findings to the exit status."""

from functools import partial
from typing import Any

import click

from rhograph._cli.console import Progress
from rhograph._cli.loading import Input, open_content, read_table
from rhograph._messages.notes import Message, Notes, placed
from rhograph._tables.linking import report
from rhograph._tables.operations.job import Job
from rhograph._tables.options import Reading, Resolving, Selecting
from rhograph._tables.table import Table
from rhograph.errors import InputError


def start(opened: Input, options: Selecting, facts_file: str | None, notes: Notes, progress: Progress) -> Job[Any]:
    """The facts' format is always detected, since the options about a file's layout are for FILE."""
    hierarchy, facts = opened.hierarchy(notes, progress), None
    if facts_file is not None and isinstance(options, Resolving):
        if facts_file == opened.content.path == "-":
            raise InputError("--facts: only one of the two tables can come on standard input")
        own_notes: Notes = []
        with placed("in the facts: "):
            facts = read_table(
                open_content(facts_file, "the facts"),
                Reading(),
                [options.on],
                own_notes,
                partial(_has_amounts, options),
            )
        notes += (Message("In the facts: ", note) for note in own_notes)
    return Job(hierarchy, options, facts, notes)


def _has_amounts(options: Resolving, facts: Table) -> bool:
    needed = [*options.sum_below, *options.sum_above, *([] if options.on is None else [options.on])]
    return all(map(facts.matches, facts.listed(needed)))


def conclude(job: Job[Any]) -> None:
    job.notes += report.report(job.hierarchy)
    if failure := job.failure():
        job.notes.append(failure)
        raise click.exceptions.Exit(1)
