"""The command unflatten."""

from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, noting
from rhograph._cli.loading import Source, open_content
from rhograph._cli.output import Output
from rhograph._tables.operations import unflatten as operation


@click.command(cls=options.Command)
@click.option("--path", metavar="COL", help="A column of paths, such as a/b/c or 1.2.1.")
@click.option("--path-separator", metavar="TEXT", help="What separates a path's parts (default: detected).")
@click.option("--levels", metavar="COL,COL,...", multiple=True, help="A column for each level, from the top.")
@click.option("--depth-column", metavar="COL", help="Each row's level in an indented list.")
@click.option("--label", metavar="COL", help="With --depth-column, the rows' names (default: detected).")
@options.together(options.by, options.table_output, options.file, options.layout)
def unflatten(
    path: str | None,
    path_separator: str | None,
    levels: tuple[str, ...],
    depth_column: str | None,
    output: str | None,
    escape_formulas: bool,
    **given: Any,
) -> None:
    """Give ids and parents to a table of paths, levels or indented rows.

    Each row gains node, parent_node and node_name, which resolve and tree then use, and a row is added for each
    ancestor that has none.

    \b
    For example:
        rhograph unflatten shop.csv --levels department,aisle,item | rhograph tree
    """
    source, names = Source(**given), [name for each in levels for name in each.split(",")]
    shape = operation.Shape(path, path_separator, names, depth_column, source.label, source.by)
    target, content = Output(output, source.file), open_content(source.file, "a table")
    with noting() as notes, Progress("Reading") as progress:
        table = source.read_table(content, (path, depth_column, *names), notes)
        if levels and all(map(table.named, levels)):  # names that hold commas, each in an option of its own
            shape = operation.Shape(levels=levels, label=source.label, by=source.by)
        target.write_table(operation.unflatten(table, shape, notes), escape_formulas, notes, progress)
