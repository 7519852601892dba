"""The public functions on data frames."""

import warnings
from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

from rhograph._engine import arguments
from rhograph._engine.arrays import Array
from rhograph._tables import ancestry, linking, report, resolving
from rhograph._tables.adapters import Frame, adapt
from rhograph._tables.linking import Linked, Rules
from rhograph._tables.table import cell_text
from rhograph._words import counted
from rhograph.graph import Graph

_Table = TypeVar("_Table")
_Labels = Hashable | Iterable[Hashable]


def resolve(
    table: _Table,
    id: Hashable | None = None,
    parent: Hashable | None = None,
    *,
    add: str | Iterable[str] | None = None,
    sum_below: _Labels = None,
    sum_above: _Labels = None,
    after: int | None = None,
    under: object = None,
    label: Hashable | None = None,
    path_separator: str = " > ",
    prefix: str | None = None,
    none: object = None,
    ignore_case: bool = False,
    exact: bool = False,
    max_entries: int = ancestry.MOST_ENTRIES,
) -> _Table:
    """The same kind of table, with `root`, `depth`, `status` and `loop` for each row.

    `table` is a pandas, Polars or PyArrow table, and `id` and `parent` are column labels, chosen for you if
    left out. The keywords are the options of `rhograph resolve`; what the command notes comes as a warning.

    >>> import polars as pl
    >>> resolve(pl.DataFrame({"id": ["a", "b", "c"], "parent": [None, "a", "b"]}))["depth"].to_list()
    [0, 1, 2]
    """
    frame = adapt(table)
    wanted = resolving.Wanted(
        add=list(map(str, _several(add))),
        sum_below=_labels(sum_below, frame),
        sum_above=_labels(sum_above, frame),
        after=None if after is None else arguments.integer(after, "after", least=0),
        under=cell_text(under),
        path_separator=str(path_separator),
        prefix=str(prefix or ""),
        max_entries=arguments.integer(max_entries, "max_entries", least=0),
    )
    linked = linking.link(frame, Rules(id, parent, label, _markers(none), ignore_case, exact), [])
    result = frame.with_result(linked, resolving.resolve(linked, wanted))
    _warn(linked)
    return result


def closure(
    table: _Table,
    id: Hashable | None = None,
    parent: Hashable | None = None,
    *,
    under: object = None,
    none: object = None,
    ignore_case: bool = False,
    exact: bool = False,
    max_entries: int = ancestry.MOST_ENTRIES,
) -> _Table:
    """The same kind of table, with a row `id`, `ancestor`, `distance` for each node and each of its ancestors."""
    frame = adapt(table)
    wanted = resolving.Wanted(
        under=cell_text(under), max_entries=arguments.integer(max_entries, "max_entries", least=0)
    )
    linked = linking.link(frame, Rules(id, parent, None, _markers(none), ignore_case, exact), [])
    result = frame.with_result(linked, resolving.closure(linked, wanted))
    _warn(linked)
    return result


def link(
    table: Any,
    id: Hashable | None = None,
    parent: Hashable | None = None,
    *,
    none: object = None,
    ignore_case: bool = False,
    exact: bool = False,
) -> tuple[Graph, Array]:
    """The table's graph, and a NumPy array of its nodes' ids: those of the rows in order, then the outside ids."""
    frame = adapt(table)
    linked = linking.link(frame, Rules(id, parent, None, _markers(none), ignore_case, exact), [])
    _warn(linked)
    return linked.graph, frame.ids(linked)


def _labels(given: _Labels, frame: Frame) -> list[Hashable]:
    return [given] if isinstance(given, tuple) and given in frame.labels else _several(given)


def _several(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]


def _markers(none: object) -> list[str] | None:
    return None if none is None else [cell_text(marker) or "" for marker in _several(none)]


def _warn(linked: Linked) -> None:
    notes = linked.notes + [
        f"Outside id {report.outside_line(linked, node, hint)}" for node, hint in report.hints(linked).items()
    ]
    if blank := len(linked.table) - len(linked.node_of):
        notes.append(f"Left out {counted(blank, 'blank row')}.")
    for note in notes:
        warnings.warn(note, stacklevel=3)
