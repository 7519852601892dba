"""Every operation, listed once, and `resolve`, which runs those that are wanted."""

from dataclasses import replace

import numpy as np

from rhograph._notes import flag, option
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.operations import counts, ends, extremes, inherit, order, paths, totals
from rhograph._tables.operations.declaration import Job, Kind, Operation, Option, Wanted
from rhograph._tables.result import Column, Outline, Result, extended
from rhograph._tables.table import as_array
from rhograph._words import quoted, some
from rhograph.errors import InputError

MOST_ENTRIES = 10**8
# In the order of their columns, which come after those of `add`.
_LISTED = [paths.PATHS, counts.COUNTS, totals.TOTALS, extremes.EXTREMES, ends.AFTER, inherit.INHERIT, order.ORDER]
EXTRAS = {name: compute for each in _LISTED for name, compute in each.extras.items()}
ADD = Option("add", Kind.WORDS, "LIST", f"Any of {', '.join(EXTRAS)}.")
_GENERAL = (
    Option("under", Kind.TEXT, "ID", "Keep only this row and its descendants."),
    Option("prefix", Kind.TEXT, "TEXT", "Put this before each new column's name.", ""),
    Option("max_entries", Kind.COUNT, "N", "The limit for paths, levels and the like (default: 10^8).", MOST_ENTRIES),
)
OPERATIONS = [Operation("New columns", (ADD,)), *_LISTED, Operation("Output", _GENERAL)]
OPTIONS = {each.name: each for operation in OPERATIONS for each in operation.options}


def checked(given: Wanted) -> Wanted:
    """With the defaults, and refused before any table is read if it makes no sense."""
    wanted = {name: each.default if given.get(name) is None else given[name] for name, each in OPTIONS.items()}
    for name, each in OPTIONS.items():
        if each.kind in (Kind.COLUMNS, Kind.WORDS, Kind.PAIRS):
            wanted[name] = list(wanted[name] or [])
    wanted["add"] = list(dict.fromkeys(word.strip().lower() for words in wanted["add"] for word in words.split(",")))
    for word in wanted["add"]:
        if word not in EXTRAS:
            raise InputError(f"{option('add')}: {quoted(word)} is not one of {some(list(EXTRAS))}")
    totals.check(wanted)
    return wanted


def asks_for_more(wanted: Wanted) -> list[str]:
    """The options that are given and that add columns or order rows."""
    options = [ADD, *(each for operation in _LISTED for each in operation.options if each.default is None)]
    return [each.name for each in options if each.is_given(wanted)]


def start(hierarchy: Hierarchy, wanted: Wanted, notes: list[str]) -> Job:
    job = Job(hierarchy, wanted, notes, np.arange(hierarchy.known, dtype=np.int32))
    if wanted["under"] is not None:
        job.selected = np.flatnonzero(hierarchy.graph.nearest(tops(hierarchy, wanted))[: hierarchy.known] >= 0)
        job.shows_labels = True  # it may have been found by its label
    return job


def tops(hierarchy: Hierarchy, wanted: Wanted) -> np.ndarray:
    """A mask of the nodes that `under` names."""
    marked = np.zeros(len(hierarchy.graph), bool)
    try:
        marked[hierarchy.find_all(wanted["under"])] = True
    except InputError as error:
        raise InputError(f"{option('under')}: {error}") from None
    return marked


def compute(job: Job) -> list[Column]:
    """The columns that the options add."""
    wanted, first = job.wanted, len(job.columns)
    for word in wanted["add"]:
        job.columns += EXTRAS[word](job)
    for operation in _LISTED:
        if any(each.is_given(wanted) for each in operation.options):
            job.columns += operation.compute(job)
    if "nested" in wanted["add"]:  # last, since the order may go by any other column
        job.columns[first:] = order.with_nested_sets(job, job.columns[first:])
    return job.columns[first:]


def resolve(job: Job) -> Result:
    hierarchy, wanted = job.hierarchy, job.wanted
    job.columns += ends.columns(hierarchy)
    compute(job)
    rows, nodes, outline = hierarchy.rows, hierarchy.nodes, None
    if wanted["tree_order"] or wanted["sort"]:
        rows, outline = order.rows_in_order(job), _outline(job)
        nodes = hierarchy.node_of[rows]
    elif wanted["under"] is not None:
        is_selected = np.zeros(len(hierarchy.graph), bool)
        is_selected[job.selected] = True
        rows = as_array(rows, len(hierarchy.table))[is_selected[nodes]]
        nodes = hierarchy.node_of[rows]
    return replace(extended(hierarchy.table, rows, nodes, job.columns, job.notes, wanted["prefix"]), outline=outline)


def _outline(job: Job) -> Outline:
    hierarchy, job.shows_labels = job.hierarchy, True
    is_shown = np.zeros(len(hierarchy.graph), bool)
    is_shown[job.selected] = True
    column = hierarchy.id_column if hierarchy.label_column is None else hierarchy.label_column
    return Outline(hierarchy.forest.downstream(is_shown) - 1, column)


def unused_label(job: Job) -> list[str]:
    hierarchy = job.hierarchy
    is_reported = len(hierarchy.self_named) or len(hierarchy.loop_starts)
    if hierarchy.keys.rules.label is None or job.shows_labels or is_reported:
        return []
    uses = f"{option('add', 'path')}, {option('add', 'levels')}, {option('nearest')} and {flag('tree_order')}"
    return [f"{option('label')} has no effect here; it is for {uses}."]
