"""The command diff."""

from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, noting
from rhograph._cli.loading import Source
from rhograph._cli.output import Output
from rhograph._tables.linking import report
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.operations import diff as operation
from rhograph.errors import InputError


@click.command(cls=options.Command)
@click.argument("old", type=click.Path())
@click.argument("new", type=click.Path())
@options.together(options.table_output, options.by, options.linking, options.layout)
def diff(old: str, new: str, output: str | None, escape_formulas: bool, **given: Any) -> None:
    """List the ids that were added, removed or moved.

    OLD and NEW are two versions of a hierarchy, in any formats. The result has the columns id, change, old_parent
    and new_parent; an id has moved if it has another parent.

    \b
    For example:
        rhograph diff january.csv february.xlsx
    """
    if old == new == "-":
        raise InputError("only one of OLD and NEW can be standard input")
    source, target = Source(old, **given), Output(output, old, new)
    with noting() as notes, Progress("Reading") as progress:
        before, after = (_hierarchy(source._replace(file=file), notes, progress) for file in (old, new))
        if source.label is not None:
            notes.append("--label has no effect here: changes are listed by id.")
        target.write_table(operation.diff(before, after, notes), escape_formulas, notes, progress)


def _hierarchy(source: Source, notes: list[str], progress: Progress) -> Hierarchy:
    own_notes: list[str] = []
    try:
        hierarchy = source.open().hierarchy(own_notes, progress)
        own_notes += [*report.marker_lines(hierarchy), *report.doubts(hierarchy)]
        return hierarchy
    except InputError as error:
        raise InputError(f"{source.file}: {error}") from None
    finally:
        notes += (f"{source.file}: {note}" for note in own_notes)
