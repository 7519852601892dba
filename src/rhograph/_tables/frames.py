"""The public functions on data frames."""

import os
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, TypeVar, overload

from rhograph._engine import arguments
from rhograph._engine.arrays import Array
from rhograph._notes import for_python
from rhograph._tables.cells import cell_text
from rhograph._tables.formats.data_frames import adapt
from rhograph._tables.linking import building, report
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.linking.spelling import Rules
from rhograph._tables.operations import catalogue
from rhograph._tables.operations import closure as closures
from rhograph._tables.operations import diff as diffs
from rhograph._tables.operations import unflatten as unflattening
from rhograph._tables.operations.catalogue import MOST_ENTRIES
from rhograph._tables.operations.declaration import Kind, Wanted
from rhograph._tables.table import Table
from rhograph._words import counted
from rhograph.errors import InputError
from rhograph.graph import Graph

_Table = TypeVar("_Table")
_Labels = Hashable | Iterable[Hashable]
_Pairs = Mapping[Any, Any] | str | Iterable[str] | None

TASK_ROWS = 5 * 10**7  # for a Spark frame: the most rows that one task is given
_first_process: list[int] = []  # the one in which Polars' threads were started


def resolve(
    table: _Table,
    id: Hashable | None = None,
    parent: Hashable | None = None,
    *,
    add: str | Iterable[str] | None = None,
    sum_below: _Labels = None,
    sum_above: _Labels = None,
    factor: Hashable | None = None,
    facts: Any = None,
    on: Hashable | None = None,
    across: Hashable | None = None,
    below: _Pairs = None,
    above: _Pairs = None,
    inherit: _Labels = None,
    nearest: _Pairs = None,
    after: int | None = None,
    tree_order: bool = False,
    sort: _Labels = None,
    by: _Labels = None,
    under: object = None,
    label: Hashable | None = None,
    path_separator: str = " > ",
    prefix: str | None = None,
    none: object = None,
    ignore_case: bool = False,
    exact: bool = False,
    strip: str | None = None,
    max_entries: int = MOST_ENTRIES,
    task_rows: int = TASK_ROWS,
) -> _Table:
    """The same kind of table, with `root`, `depth`, `status` and `loop` for each row.

    `table` is a pandas, Polars, PyArrow or Spark table, and `id` and `parent` are column labels, chosen for you if
    left out. The keywords are the options of `rhograph resolve`; what the command notes comes as a warning.

    >>> import polars as pl
    >>> resolve(pl.DataFrame({"id": ["a", "b", "c"], "parent": [None, "a", "b"]}))["depth"].to_list()
    [0, 1, 2]
    """
    given = dict(locals())
    with _in_python() as notes:
        if _is_spark(table):
            return _on_spark(given, None, notes)
        frame = adapt(table)
        wanted = wanted_from(given, frame.labels)
        job = catalogue.start(_linked(frame.table, rules_from(given, frame.labels), notes), wanted, notes)
        result = frame.with_result(catalogue.resolve(job))
        notes += catalogue.unused_label(job)
    return result


def closure(
    table: _Table,
    id: Hashable | None = None,
    parent: Hashable | None = None,
    *,
    with_self: bool = False,
    by: _Labels = None,
    under: object = None,
    none: object = None,
    ignore_case: bool = False,
    exact: bool = False,
    strip: str | None = None,
    max_entries: int = MOST_ENTRIES,
    task_rows: int = TASK_ROWS,
) -> _Table:
    """The same kind of table, with a row `id`, `ancestor`, `distance` for each node and each of its ancestors."""
    given = dict(locals())
    with _in_python() as notes:
        if _is_spark(table):
            return _on_spark(given, bool(with_self), notes)
        frame = adapt(table)
        wanted = wanted_from(given, frame.labels)
        job = catalogue.start(_linked(frame.table, rules_from(given, frame.labels), notes), wanted, notes)
        return frame.with_result(closures.closure(job, bool(with_self)))


@overload
def link(
    table: Any, id: Any = ..., parent: Any = ..., *, rows: Literal[True], **rules: Any
) -> tuple[Graph, Array, Array]: ...
@overload
def link(table: Any, id: Any = ..., parent: Any = ..., **rules: Any) -> tuple[Graph, Array]: ...
def link(  # type: ignore[misc]
    table: Any,
    id: Hashable | None = None,
    parent: Hashable | None = None,
    *,
    rows: bool = False,
    by: _Labels = None,
    none: object = None,
    ignore_case: bool = False,
    exact: bool = False,
    strip: str | None = None,
) -> tuple[Graph, Array] | tuple[Graph, Array, Array]:
    """The table's graph, and a NumPy array of its nodes' ids: those of the rows in order, then the outside ids.

    With `rows=True`, a third array gives each row's node, or -1 for a blank row.
    """
    given = dict(locals())
    with _in_python() as notes:
        frame = adapt(table)
        hierarchy = _linked(frame.table, rules_from(given, frame.labels), notes)
        found = hierarchy.graph, frame.array_of(hierarchy.typed_ids)
        return (*found, hierarchy.node_of.copy()) if rows else found


def unflatten(
    table: _Table,
    *,
    path: Hashable | None = None,
    path_separator: str | None = None,
    levels: _Labels = None,
    depth_column: Hashable | None = None,
    label: Hashable | None = None,
    by: _Labels = None,
) -> _Table:
    """The same kind of table with `node`, `parent_node` and `node_name`, and a row for each ancestor that had none.

    >>> import polars as pl
    >>> unflatten(pl.DataFrame({"file": ["a", "a/b"]}), path="file", path_separator="/")["parent_node"].to_list()
    [None, 'a']
    """
    with _in_python() as notes:
        frame = adapt(table)
        if isinstance(levels, str) and levels not in frame.labels:
            levels = levels.split(",")
        columns, groups = _labels(levels, frame.labels), _labels(by, frame.labels)
        shape = unflattening.Shape(path, path_separator, columns, depth_column, label, groups)
        result = frame.with_result(unflattening.unflatten(frame.table, shape, notes))
        notes[:] = [note for note in notes if not note.startswith("Added ")]  # as it always does
        return result


def diff(
    old: _Table,
    new: Any,
    id: Hashable | None = None,
    parent: Hashable | None = None,
    *,
    by: _Labels = None,
    none: object = None,
    ignore_case: bool = False,
    exact: bool = False,
    strip: str | None = None,
) -> _Table:
    """A row `id`, `change`, `old_parent`, `new_parent` for each id that was added, removed or moved."""
    given = dict(locals())
    with _in_python() as notes:
        frames, hierarchies = {"old": adapt(old, "old"), "new": adapt(new, "new")}, []
        for name, frame in frames.items():
            try:
                hierarchies.append(_linked(frame.table, rules_from(given, frame.labels), notes))
            except InputError as error:
                raise InputError(f"in {name}: {error}") from None
        result = diffs.diff(hierarchies[0], hierarchies[1], notes)
        notes.pop()  # the counts, which are in the result
        return frames["old"].with_result(replace(result, table=frames["old"].table))


@contextmanager
def _in_python() -> Iterator[list[str]]:
    """Spells options as keywords, and turns notes into warnings."""
    if not _first_process:
        _first_process.append(os.getpid())
    if _first_process[0] != os.getpid():
        raise RuntimeError(
            "this process was forked from one that had used rhograph on a table, and Polars would hang here; start "
            'workers with multiprocessing.get_context("spawn")'
        )
    notes: list[str] = []
    try:
        yield notes
    except InputError as error:
        raise InputError(for_python(str(error))) from None
    for note in dict.fromkeys(notes):
        warnings.warn(for_python(note), stacklevel=4)


def _is_spark(table: object) -> bool:
    return type(table).__module__.startswith("pyspark.sql.") and type(table).__name__ == "DataFrame"


def _on_spark(given: Mapping[str, Any], with_self: bool | None, notes: list[str]) -> Any:
    from rhograph._spark.routes import Cluster

    if given.get("facts") is not None and not _is_spark(given["facts"]):
        raise InputError("the facts for a Spark frame must be a Spark frame too")
    task_rows = arguments.integer(given["task_rows"], "task_rows", least=1)
    return Cluster(given["table"], rules_from(given, []), wanted_from(given, []), task_rows, notes).answer(with_self)


def _linked(table: Table, rules: Rules, notes: list[str]) -> Hierarchy:
    hierarchy = building.link(table, rules, notes, tells_the_obvious=False)
    hints = report.hints(hierarchy)
    notes += report.doubts(hierarchy, is_explained=bool(hints))
    notes += (f"Outside id {report.outside_line(hierarchy, *hint)}" for hint in hints.items())
    if blank := len(table) - hierarchy.row_count:
        notes.append(f"Left out {counted(blank, 'blank row')}.")
    return hierarchy


def rules_from(given: Mapping[str, Any], labels: list[Hashable]) -> Rules:
    none = None if given["none"] is None else [cell_text(marker) or "" for marker in _several(given["none"])]
    strip = getattr(given["strip"], "pattern", given["strip"])
    if strip is not None and not isinstance(strip, str):
        raise InputError(f"strip is {arguments.shown(strip)}, but must be a regular expression")
    by, ignore_case, exact = _labels(given["by"], labels), bool(given["ignore_case"]), bool(given["exact"])
    return Rules(given["id"], given["parent"], given.get("label"), by, none, ignore_case, exact, strip)


def wanted_from(given: Mapping[str, Any], labels: list[Hashable]) -> Wanted:
    wanted = {}
    for name, option in catalogue.OPTIONS.items():
        if (value := given.get(name)) is None:
            continue
        match option.kind:
            case Kind.FLAG:
                value = bool(value)
            case Kind.TEXT:
                value = cell_text(value)
            case Kind.COUNT:
                value = arguments.integer(value, name, least=0)
            case Kind.COLUMNS:
                value = _labels(value, labels)
            case Kind.PAIRS if isinstance(value, Mapping):
                value = [(column, each) for column, values in value.items() for each in _several(values)]
            case Kind.WORDS | Kind.PAIRS:
                value = list(map(str, _several(value)))
            case Kind.TABLE if not _is_spark(given["table"]):
                value = adapt(value, name).table
        wanted[name] = value
    return catalogue.checked(wanted)


def _labels(given: _Labels, labels: list[Hashable]) -> list[Hashable]:
    return [given] if isinstance(given, tuple) and given in labels else _several(given)


def _several(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
