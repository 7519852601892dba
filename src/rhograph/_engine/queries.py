"""Batches of jump, distance, meet and lca, on flat arrays of checked nodes."""

import numpy as np

from rhograph._engine import arrays
from rhograph._engine.arrays import INT64_MAX, Array, gather, remainders, scatter
from rhograph._engine.index import Index
from rhograph._engine.threads import in_chunks
from rhograph._kernels import ancestors, powers, queries

DIRECT_STEPS = 4  # up to here, following the pointers is cheaper than any index
SHORT_PATH = 1 << 16


def _piece(array: Array, start: int, stop: int) -> Array:
    return np.ascontiguousarray(array[start:stop])  # a broadcast argument has no memory of its own


def power(index: Index, steps: int) -> Array:
    """For a permutation: where every node is after `steps` steps, forwards or backwards."""
    if 1 <= abs(steps) <= 2:
        once = index.pointers.copy() if steps > 0 else scatter(None, index.pointers)
        return once if abs(steps) == 1 else gather(once, once)
    if 0 < index.size <= arrays.CACHED and index.pointers.itemsize == 4 and abs(steps) <= INT64_MAX:
        images = index.empty()
        powers.power(index.pointers, steps, images, index.empty(powers.scratch_cells(index.size)))
        return images
    return index.rotated(remainders(steps, index.rings.lengths))


def jump_by(index: Index, nodes: Array, steps: int) -> Array:
    """The same count for every node."""
    if 0 <= steps <= DIRECT_STEPS:
        for _ in range(steps):
            nodes = gather(index.pointers, nodes)
        return nodes
    if 0 <= steps <= INT64_MAX:
        return jump(index, nodes, np.broadcast_to(np.int64(steps), len(nodes)))
    # Any count from the size on reaches the cycle, and after that only its remainder matters.
    lengths = gather(index.cycle_length, nodes)
    return jump(index, nodes, index.size + remainders(steps - index.size, lengths))


def jump(index: Index, nodes: Array, steps: Array) -> Array:
    """A count for each node, of any integer type."""
    result = index.empty(len(nodes))
    depth, cycle_length = index.tails.depth, index.tails.cycle_length
    members, starts, landing = index.rings
    component = index.component
    unanswered: list[int] = []

    def counts(start: int, stop: int) -> Array:
        piece = steps[start:stop].copy()
        if piece.min() >= 0 and int(piece.max()) <= INT64_MAX:
            return piece.astype(np.int64, copy=False)
        lengths = cycle_length[nodes[start:stop]].astype(np.int64)
        turns = (piece % (lengths.astype(np.uint64) if piece.dtype.kind == "u" else lengths)).astype(np.int64)
        equivalent = turns + (index.size // lengths + 1) * lengths  # with whole laps, enough to pass any tail
        short = (piece >= 0) & (piece < index.size)
        equivalent[short] = piece[short]
        return equivalent

    def on_cycles(a: int, b: int) -> None:
        batch = _piece(nodes, a, b), counts(a, b), result[a:b]
        if queries.jump_on_cycles(depth, landing, component, starts, members, *batch):
            unanswered.append(a)

    in_chunks(on_cycles, len(nodes))
    if unanswered:
        position, _, node_at, hops = index.paths

        def in_trees(a: int, b: int) -> None:
            queries.jump_in_trees(position, node_at, hops, _piece(nodes, a, b), counts(a, b), result[a:b])

        in_chunks(in_trees, len(nodes))
    return result


def distance(index: Index, sources: Array, targets: Array) -> Array:
    result = index.empty(len(sources))
    tables = (*_cycle_tables(index), index.paths.position, index.paths.span)
    in_chunks(
        lambda a, b: queries.distance(*tables, _piece(sources, a, b), _piece(targets, a, b), result[a:b]),
        len(result),
    )
    return result


def meet(index: Index, firsts: Array, seconds: Array) -> tuple[Array, Array]:
    x, y = index.empty(len(firsts)), index.empty(len(firsts))
    tables = (*_cycle_tables(index), index.paths.position, index.paths.hops)
    in_chunks(
        lambda a, b: queries.meet(*tables, _piece(firsts, a, b), _piece(seconds, a, b), x[a:b], y[a:b]),
        len(x),
    )
    return x, y


def lca(index: Index, firsts: Array, seconds: Array) -> Array:
    result, tables = index.empty(len(firsts)), index.ancestors
    in_chunks(
        lambda a, b: ancestors.lowest(*tables, _piece(firsts, a, b), _piece(seconds, a, b), result[a:b]),
        len(result),
    )
    if len(index.rings.members) >= len(index.rings.starts):  # with different entries, one waits for the other
        apart = np.flatnonzero(result < 0)
        firsts, seconds, depth, entry = firsts[apart], seconds[apart], index.tails.depth, index.tails.entry
        steps = meet(index, firsts, seconds)[0]
        result[apart] = np.where(steps < 0, -1, gather(entry, np.where(steps == depth[firsts], firsts, seconds)))
    return result


def _cycle_tables(index: Index) -> tuple[Array, Array, Array, Array]:
    return index.tails.depth, index.rings.landing, index.component, index.rings.starts


def path(index: Index, node: int) -> Array:
    length = int(index.tails.depth[node]) + int(index.tails.cycle_length[node])
    if length > max(SHORT_PATH, index.size // 2):  # one walk waits on every pointer; jumps overlap
        return jump(index, np.broadcast_to(index.pointers.dtype.type(node), length), np.arange(length))
    visited = index.empty(length)
    queries.follow(index.pointers, node, visited)
    return visited


def reaching(index: Index, node: int) -> Array:
    if index.on_cycle[node]:
        return np.flatnonzero(index.component == index.component[node]).astype(index.pointers.dtype)
    position, span, node_at, _ = index.paths
    return np.sort(node_at[position[node] :][: span[node]])
