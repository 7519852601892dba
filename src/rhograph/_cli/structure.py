"""The commands resolve and summary."""

from typing import Any

import click

from rhograph._cli import options
from rhograph._cli.console import Progress, noting
from rhograph._cli.loading import Source
from rhograph._cli.output import Output
from rhograph._words import quoted, some
from rhograph.errors import InputError

FINDINGS = ("loop", "self", "outside")


@click.command()
@options.output("Write to this file, as its extension says: .csv, .tsv, .xlsx or .parquet.")
@click.option("--add", metavar="LIST", multiple=True, help="Any of path,levels,children,descendants,leaf.")
@click.option("--sum-below", metavar="COL", multiple=True, help="Add up COL over each row and its descendants.")
@click.option("--sum-above", metavar="COL", multiple=True, help="Add up COL over each row and its ancestors.")
@click.option("--after", type=options.Exact(least=0), metavar="K", help="Add the id that is reached in K steps.")
@click.option("--under", metavar="ID", help="Keep only this row and its descendants.")
@click.option("--closure", is_flag=True, help="Write id,ancestor,distance for each node and ancestor instead.")
@click.option("--fail-on", metavar="LIST", multiple=True, help="Exit 1 if there is any of loop,self,outside.")
@click.option("--path-separator", default=" > ", metavar="TEXT", help="What joins a path (default: ' > ').")
@click.option("--prefix", default="", metavar="TEXT", help="Put this before each new column's name.")
@click.option(
    "--max-entries",
    type=options.Exact(least=0),
    default=10**8,
    metavar="N",
    help="The limit for paths, levels and the closure (default: 10^8).",
)
@options.source
@options.escape_formulas
def resolve(output: str | None, closure: bool, fail_on: tuple[str, ...], escape_formulas: bool, **given: Any) -> None:
    """Add to each row of a table where its chain ends.

    FILE is CSV, Excel or Parquet with an id and a parent in each row, or else contest text or a .npy array.
    Each row gains root, depth, status (root, child, outside, loop or into_loop) and loop.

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
    from rhograph._tables import report, resolving, writing

    wanted = resolving.Wanted(**{name: given.pop(name) for name in resolving.Wanted.__dataclass_fields__})
    fatal = {word.strip().lower() for words in fail_on for word in words.split(",")}
    if unknown := fatal.difference(FINDINGS):
        raise InputError(f"--fail-on: {quoted(min(unknown))} is not one of {some(FINDINGS)}")
    if closure and (wanted.add or wanted.sum_below or wanted.sum_above or wanted.after is not None):
        raise InputError("--closure writes a table of its own, so --add, --after and the sums cannot go with it")
    source = Source(**given)
    target, content = Output(output, source.file), source.read()
    with noting() as notes, Progress("Reading") as progress:
        linked = content.linked(notes, progress)
        progress.reach(0.6, "Resolving")
        result = (resolving.closure if closure else resolving.resolve)(linked, wanted)
        progress.reach(0.7, "Writing")
        with target.open() as stream:
            if stream.isatty():
                progress.close()
            writing.write(
                stream,
                target.suffix,
                linked,
                result,
                escape_formulas,
                lambda share: progress.advance(0.3 * share),
            )
        notes += report.report(linked)
        if found := sorted(fatal & report.findings(linked)) if fatal else []:
            notes.append(f"Failing, as --fail-on asks, on: {', '.join(found)}.")
            raise click.exceptions.Exit(1)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@options.output()
@options.source
def summary(as_json: bool, output: str | None, **given: Any) -> None:
    """Count components, roots, leaves and loops.

    FILE is a table with an id and a parent in each row, a .npy array of pointers from 0, or contest text: N
    (with or without a parameter), then N pointers from 1.

    \b
    For example:
        printf '5\\n2 4 3 1 3\\n' | rhograph summary
    """
    import json

    from rhograph import _summary

    source = Source(**given)
    target = Output(output, source.file)
    with noting() as notes:
        graph, names, linked = source.read().named(notes)
        sizes = (len(linked.node_of), len(linked.outside_rows)) if linked else (len(graph), 0)
        with Progress("Counting"):
            lines = (
                [json.dumps(_summary.as_data(graph, names, *sizes))]
                if as_json
                else _summary.as_lines(graph, names, *sizes)
            )
        if linked:
            from rhograph._tables import report

            notes += report.outside_lines(linked)
    target.write_lines(lines)
