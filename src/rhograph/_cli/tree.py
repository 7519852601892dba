"""The command tree."""

import codecs
import os
import shutil
import sys
from typing import Any

import click

from rhograph._cli import jobs, options
from rhograph._cli.console import Progress, noting
from rhograph._cli.loading import Input
from rhograph._cli.output import Output
from rhograph._messages.notes import option
from rhograph._messages.words import number
from rhograph._tables.operations import catalogue
from rhograph._tables.operations.job import Work
from rhograph._tables.options import Reading, Resolving
from rhograph._views import explorer, json_tree, text_tree
from rhograph._views.outline import Outline, likely_names
from rhograph.errors import InputError


@click.command(cls=options.Command)
@click.option("--depth", type=options.Exact(least=0), metavar="N", help="Stop N steps below the roots.")
@click.option("--show", metavar="COL", multiple=True, help="Show this column beside each row. Repeatable.")
@click.option("--ascii", "is_ascii", is_flag=True, help="Draw the branches with plain characters.")
@options.output("Write text, nested rows (.json) or a page to explore (.html).")
@options.together(options.of(Resolving, **catalogue.CHOICES), options.file, options.of(Reading))
def tree(file: str, depth: int | None, show: tuple[str, ...], is_ascii: bool, output: str | None, **given: Any) -> None:
    """Print a hierarchy with branch lines.

    FILE is as for resolve, whose options add columns here too. On a terminal, a large hierarchy is cut to about
    a screenful; a pipe or a file gets all of it.

    \b
    For example:
        rhograph tree staff.csv --label role --sum-below salary --sort salary_below:desc
    """
    resolving = options.taken(Resolving, given)
    catalogue.check(resolving)
    target = Output(output, file, resolving.facts)
    target.require_plain(
        "tree writes text, .json or .html (see also resolve --tree-order, and draw)", ".json", ".html", ".htm"
    )
    opened = Input(file, given)
    with noting() as notes, Progress("Reading") as progress:
        job = jobs.start(opened, resolving, resolving.facts, notes, progress)
        hierarchy = job.hierarchy
        progress.reach(0.6, "Ordering")
        outline = Outline.of(job, hierarchy.table.find_all(show, "show") or likely_names(hierarchy))
        if depth is not None:
            outline = outline.only(outline.levels <= min(depth, len(hierarchy.graph)))
        if target.suffix == ".json":
            target.write(json_tree.pieces(outline, not show and resolving.label is None, notes))
        elif target.suffix in (".html", ".htm"):
            title = "Hierarchy" if file == "-" else os.path.basename(file.rstrip("/\\"))
            target.write([explorer.page(outline, title, notes).encode()])
        else:
            _print(outline, job, is_ascii, target, progress)
        jobs.conclude(job)


def _print(outline: Outline, job: Work, is_ascii: bool, target: Output, progress: Progress) -> None:
    room, encoding = None, "utf-8"
    if target.path is None and sys.stdout is not None and sys.stdout.isatty():
        progress.close()
        screen = shutil.get_terminal_size()
        outline, room = text_tree.screenful(outline, screen, job.notes), max(screen.columns - 1, 20)
        encoding = codecs.lookup(sys.stdout.encoding).name
    if (steps := int(outline.levels.sum())) > (most := job.options.max_entries):
        raise InputError(
            f"the branch lines would take {number(steps)} steps of indentation, and the limit is {number(most)}; use ",
            option("depth"),
            " or ",
            option("under"),
            ", or write a page with -o page.html",
        )
    text = text_tree.lines(outline, is_ascii or encoding != "utf-8", room, job.notes)
    target.write(text_tree.pieces(text, encoding))
