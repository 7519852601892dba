"""The command resolve."""

from typing import Any

import click

from rhograph._cli import options, tables
from rhograph._cli.console import Progress, noting
from rhograph._cli.loading import Source
from rhograph._cli.output import Output
from rhograph._notes import option
from rhograph._tables.operations import catalogue
from rhograph._tables.operations.closure import closure as closure_of
from rhograph.errors import InputError


@click.command(cls=options.Command)
@tables.operations
@options.table_output
@options.under(
    "Output", "--closure", is_flag=True, help="Write id,ancestor,distance for each node and ancestor instead."
)
@options.under("Output", "--with-self", is_flag=True, help="In the closure, also a row at distance 0 for each node.")
@options.together(options.by, options.source)
def resolve(
    output: str | None, closure: bool, with_self: bool, fail_on: tuple[str, ...], escape_formulas: bool, **given: Any
) -> None:
    """Add to each row of a table where its chain ends.

    FILE is a table with an id and a parent in each row, or else contest text or a .npy array. Each row gains
    root, depth, status (root, child, outside, loop or into_loop) and loop. Options that name a column to add,
    sort or group by can be repeated.

    \b
    For example, the input
        employee,manager
        Ann,
        Bo,Ann
    gives
        employee,manager,root,depth,status,loop
        Ann,,Ann,0,root,
        Bo,Ann,Ann,1,child,
    """
    source, wanted, fatal = Source.taken_from(given), catalogue.checked(given), tables.fatal_findings(fail_on)
    if closure and (more := catalogue.asks_for_more(wanted)):
        raise InputError(f"--closure writes a table of its own, so {option(more[0])} cannot go with it")
    if with_self and not closure:
        raise InputError("--with-self needs --closure")
    target, opened = Output(output, source.file, wanted["facts"]), source.open()
    with noting() as notes, Progress("Reading") as progress:
        job = catalogue.start(opened.hierarchy(notes, progress), tables.with_facts(wanted, source, notes), notes)
        progress.reach(0.6, "Resolving")
        result = closure_of(job, with_self) if closure else catalogue.resolve(job)
        target.write_table(result, escape_formulas, notes, progress)
        notes += catalogue.unused_label(job)
        tables.conclude(job, fatal)
