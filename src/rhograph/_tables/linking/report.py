"""What a user should know about a hierarchy, in a few lines."""

from collections.abc import Iterator

import numpy as np

from rhograph._engine.arrays import Array
from rhograph._notes import flag, option
from rhograph._summary import loop_lines
from rhograph._tables.cells import as_text
from rhograph._tables.linking import advice, spelling, typos
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.linking.lookup import Lookup
from rhograph._tables.linking.spelling import Spelt
from rhograph._words import counted, listed, number, quoted, short

SHOWN = 10
STATUSES = ("root", "child", "outside", "loop", "into_loop")


def statuses(hierarchy: Hierarchy) -> Array:
    """By node: an index into STATUSES."""
    graph = hierarchy.graph
    result = (graph.depth > 0).view(np.int8)  # root or child; further on, loop or into_loop
    if len(hierarchy.loop_starts):
        result[graph.cycle_length > 1] += STATUSES.index("loop")
    if hierarchy.outside:
        result[graph.entry >= hierarchy.known] = STATUSES.index("outside")
    return result


def findings(hierarchy: Hierarchy) -> set[str]:
    """In the words of --fail-on."""
    found = {
        "loop": len(hierarchy.loop_starts),
        "self": len(hierarchy.self_named),
        "outside": hierarchy.outside,
    }
    return {name for name, is_there in found.items() if is_there}


def _counts(hierarchy: Hierarchy) -> str:
    by_row = statuses(hierarchy)[hierarchy.nodes]
    by_status = [int(np.count_nonzero(by_row == status)) for status in range(len(STATUSES))]
    parts = [f"{number(count)} {status}" for status, count in zip(STATUSES, by_status, strict=True) if count]
    return counted(len(by_row), "row") + (f": {', '.join(parts)}." if parts else ".")


def doubts(hierarchy: Hierarchy, is_explained: bool = False) -> Iterator[str]:
    """Signs that the table was not linked as its owner meant."""
    table, node_of = hierarchy.table, hierarchy.node_of
    if repeats := hierarchy.row_count - hierarchy.known:
        second = int(((hierarchy.first_row[node_of] != np.arange(len(table))) & (node_of >= 0)).argmax())
        used = [hierarchy.id_column, hierarchy.parent_column, *hierarchy.by_columns]
        hint = advice.by_column(table, node_of, used, int(hierarchy.first_row[node_of[second]]), second)
        yield (
            f"Rows that repeat an id: {number(repeats)}, such as {quoted(hierarchy.text(node_of[second]))} on "
            f"{table.place(second)}. They share one node" + (f"; {hint}." if hint else ".")
        )
    if not hierarchy.outside:
        return
    pointers = hierarchy.graph.next[: hierarchy.known]
    is_unlinked = (pointers >= hierarchy.known) | (pointers == np.arange(hierarchy.known, dtype=pointers.dtype))
    if hierarchy.known > 1 and not is_explained and is_unlinked.all():
        yield (
            f"No row finds its parent: nothing in {table.title(hierarchy.parent_column)} is an id in "
            f"{table.title(hierarchy.id_column)}."
        )
    ids, outside = hierarchy.spelt[: hierarchy.known], hierarchy.spelt[hierarchy.known :]
    if not hierarchy.keys.rules.strip and not ids.dtype.is_integer():
        found = advice.strip_pattern(as_text(ids.head(advice.IDS_COMPARED)), as_text(outside))
        if found:
            yield f"{option('strip', found[0])} would link {counted(found[1], 'outside id')}."


def hints(hierarchy: Hierarchy) -> dict[int, str]:
    """For the first outside ids that look like slips, by node: what was probably meant."""
    known = hierarchy.known
    if not hierarchy.outside or hierarchy.spelt.dtype.is_integer():
        return {}
    outside, ids = Spelt(as_text(hierarchy.spelt[known:])).compared(None), hierarchy.keys.texts
    groups = hierarchy.group_of
    same_letters = Lookup(spelling.caseless(ids), groups[:known]).find(spelling.caseless(outside), groups[known:])
    result = {}
    for i in np.flatnonzero(same_letters >= 0)[:SHOWN].tolist():
        meant = quoted(hierarchy.text(same_letters[i]))
        result[known + i] = f"differs from {meant} only by letter case; {flag('ignore_case')} links them"
    for i, text in enumerate(outside[:SHOWN]):
        if known + i not in result:
            kin = np.flatnonzero(groups[:known] == groups[known + i])[: typos.HINTS_SEARCHED]
            if (near := typos.nearest(text, ids.gather(kin), typos_only=True)) is not None:
                result[known + i] = f"did you mean {quoted(hierarchy.text(kin[near]))}?"
    return result


def outside_line(hierarchy: Hierarchy, node: int, hint: str) -> str:
    line = f"{quoted(hierarchy.text(node))} ({hierarchy.place(node)})"
    return f"{line}: {hint}" if hint else line


def outside_lines(hierarchy: Hierarchy) -> Iterator[str]:
    count, slips = hierarchy.outside, hints(hierarchy)
    if not count:
        return
    yield f"{counted(count, 'outside id')}, with no row of {'its' if count == 1 else 'their'} own:"
    first = range(hierarchy.known, hierarchy.known + min(count, SHOWN))
    for node in sorted(list(dict.fromkeys([*slips, *first]))[:SHOWN]):
        yield f"  {outside_line(hierarchy, node, slips.get(node, ''))}"
    if count > SHOWN:
        yield f"  and {number(count - SHOWN)} more"


def marker_lines(hierarchy: Hierarchy) -> Iterator[str]:
    if hierarchy.markers:
        each = (f"{quoted(mark)} in {counted(rows, 'row')}" for mark, rows in hierarchy.markers.items())
        yield f'Took {listed(each)} for "no parent" (see {option("none")}).'


def report(hierarchy: Hierarchy) -> Iterator[str]:
    yield _counts(hierarchy)
    yield from marker_lines(hierarchy)
    yield from loop_lines(hierarchy.graph, hierarchy)
    if len(own := hierarchy.self_named):
        names = listed((short(hierarchy[node]) for node in own[:SHOWN]), len(own))
        yield f"{counted(len(own), 'row names itself', 'rows name themselves')}: {names}"
    yield from outside_lines(hierarchy)
    yield from doubts(hierarchy)
