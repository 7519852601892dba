"""What a user should know about a linked table, in a few lines."""

import numpy as np

from rhograph._engine.arrays import Array
from rhograph._summary import loop_lines
from rhograph._tables import matching
from rhograph._tables.linking import Linked
from rhograph._tables.resolving import STATUSES, statuses
from rhograph._words import counted, listed, number, quoted, short

SHOWN = 10


def _own_parents(linked: Linked) -> Array:
    return np.unique(linked.node_of[linked.pointed == linked.node_of])


def findings(linked: Linked) -> set[str]:
    """In the words of --fail-on."""
    found = {
        "loop": (linked.graph.cycle_length > 1).any(),
        "self": len(_own_parents(linked)),
        "outside": len(linked.outside_rows),
    }
    return {name for name, is_there in found.items() if is_there}


def counts(linked: Linked) -> str:
    by_row = linked.by_row(statuses(linked), linked.node_of)
    by_status = [int(np.count_nonzero(by_row == status)) for status in range(len(STATUSES))]
    parts = [f"{number(count)} {status}" for status, count in zip(STATUSES, by_status, strict=True) if count]
    line = counted(len(linked.node_of), "row") + (f": {', '.join(parts)}." if parts else ".")
    if repeats := len(linked.node_of) - linked.known:
        line += f" Rows that repeat an id: {number(repeats)}."
    return line


def hints(linked: Linked) -> dict[int, str]:
    """For the first outside ids that look like slips, by node: what was probably meant."""
    outside = matching.normalized(linked.texts[linked.known :])
    if not len(outside):
        return {}
    result, same_letters = {}, linked.by_caseless_key.find(matching.caseless(outside))
    for i in np.flatnonzero(same_letters >= 0)[:SHOWN].tolist():
        result[linked.known + i] = (
            f"differs from {quoted(linked.texts[int(same_letters[i])])} only by letter case; "
            f"{linked.table.option('ignore-case')} links them"
        )
    for i, text in enumerate(outside[:SHOWN]):
        if (
            linked.known + i not in result
            and (near := matching.nearest(text, linked.keys, typos_only=True)) is not None
        ):
            result[linked.known + i] = f"did you mean {quoted(linked.texts[near])}?"
    return result


def outside_line(linked: Linked, node: int, hint: str) -> str:
    place = linked.place(linked.outside_rows[node - linked.known])
    return f"{quoted(linked.texts[node])} ({place})" + f": {hint}" * bool(hint)


def outside_lines(linked: Linked) -> list[str]:
    count, slips = len(linked.outside_rows), hints(linked)
    if not count:
        return []
    shown = list(dict.fromkeys([*slips, *range(linked.known, linked.known + min(count, SHOWN))]))[:SHOWN]
    lines = [f"  {outside_line(linked, node, slips.get(node, ''))}" for node in sorted(shown)]
    more = [f"  and {number(count - SHOWN)} more"] * (count > SHOWN)
    return [
        f"{counted(count, 'outside id')}, with no row of {'its' if count == 1 else 'their'} own:",
        *lines,
        *more,
    ]


def report(linked: Linked) -> list[str]:
    lines = [counts(linked), *loop_lines(linked.graph, linked)]
    if len(own := _own_parents(linked)):
        names = listed((short(linked[node]) for node in own[:SHOWN]), len(own))
        lines.append(f"{counted(len(own), 'row names itself', 'rows name themselves')}: {names}")
    return lines + outside_lines(linked)
