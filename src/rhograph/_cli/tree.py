"""The command tree."""

import codecs
import os
import sys
from typing import Any

import click

from rhograph._cli import options, tables
from rhograph._cli.console import Progress, noting
from rhograph._cli.loading import Source
from rhograph._cli.output import Output
from rhograph._notes import option
from rhograph._tables.operations import catalogue
from rhograph._tables.operations.declaration import Job
from rhograph._views import explorer, json_tree, text_tree
from rhograph._views.outline import Outline, likely_names
from rhograph._words import number
from rhograph.errors import InputError


@click.command(cls=options.Command)
@click.option("--depth", type=options.Exact(least=0), metavar="N", help="Stop N steps below the roots.")
@click.option("--show", metavar="COL", multiple=True, help="Show this column beside each row. Repeatable.")
@click.option("--ascii", "is_ascii", is_flag=True, help="Draw the branches with plain characters.")
@options.output("Write text, nested rows (.json) or a page to explore (.html).")
@tables.operations
@options.together(options.by, options.source)
def tree(
    depth: int | None, show: tuple[str, ...], is_ascii: bool, output: str | None, fail_on: tuple[str, ...], **given: Any
) -> None:
    """Print a hierarchy with branch lines.

    FILE is as for resolve, whose options add columns here too. On a terminal, a large hierarchy is cut to about
    a screenful; a pipe or a file gets all of it.

    \b
    For example:
        rhograph tree staff.csv --label role --sum-below salary --sort salary_below:desc
    """
    source, wanted, fatal = Source.taken_from(given), catalogue.checked(given), tables.fatal_findings(fail_on)
    target = Output(output, source.file, wanted["facts"])
    if target.suffix in (".csv", ".tsv", ".xlsx", ".parquet", ".arrow", ".jsonl", ".gz", ".svg", ".pdf", ".png"):
        raise InputError(
            f"-o: tree writes text, .json or .html, not {target.suffix}; see resolve --tree-order, or draw"
        )
    opened = source.open()
    with noting() as notes, Progress("Reading") as progress:
        hierarchy = opened.hierarchy(notes, progress)
        job = catalogue.start(hierarchy, tables.with_facts(wanted, source, notes), notes)
        progress.reach(0.6, "Ordering")
        outline = Outline.of(job, [hierarchy.table.find(name, "show") for name in show] or likely_names(hierarchy))
        if depth is not None:
            outline = outline.only(outline.levels <= min(depth, len(hierarchy.graph)))
        if target.suffix == ".json":
            target.write(json_tree.pieces(outline, notes))
        elif target.suffix in (".html", ".htm"):
            title = "Hierarchy" if source.file == "-" else os.path.basename(source.file.rstrip("/\\"))
            target.write([explorer.page(outline, title).encode()])
        else:
            _print(outline, job, is_ascii, target, progress)
        tables.conclude(job, fatal)


def _print(outline: Outline, job: Job, is_ascii: bool, target: Output, progress: Progress) -> None:
    room, encoding = None, "utf-8"
    if target.path is None and sys.stdout is not None and sys.stdout.isatty():
        progress.close()
        columns, lines = os.get_terminal_size(sys.stdout.fileno())
        screen = os.terminal_size((columns or 80, lines or 24))
        outline, room = text_tree.screenful(outline, screen, job.notes), max(screen.columns - 1, 20)
        encoding = codecs.lookup(sys.stdout.encoding).name
    if (steps := int(outline.levels.sum())) > (most := job.wanted["max_entries"]):
        raise InputError(
            f"the branch lines would take {number(steps)} steps of indentation, and the limit is {number(most)}; use "
            f"{option('depth')} or {option('under')}, or write a page with -o page.html"
        )
    text = text_tree.lines(outline, is_ascii or encoding != "utf-8", room, job.notes)
    target.write(text_tree.pieces(text, encoding))
