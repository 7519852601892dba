"""Pass values along the pointers, once each, in O(n): up towards the cycles, or down from them.

A *route* visits each node before the one that it points to. It is the first `count` nodes of `sequence` or, where
that is None, `count` consecutive nodes: from 0 up if `step` is 1, from the last down if it is -1. Roots on a route
are passed over. Where a sweep goes next never depends on a value, so its memory is fetched ahead.
Tested against the definitions on all small maps, by every kind of route.
"""

from libc.stdint cimport int64_t

from .common cimport AHEAD, index, number, poll, prefetch
from .operators cimport OPERATORS, SUM, combine, times


cdef inline int sweep(number *values, const index *parent, const index *sequence, int64_t at, int64_t step,
                      int64_t count, bint upward, int op, const number *factor) except -1 nogil:
    cdef int64_t i, node, above
    for i in range(count):
        poll(i)
        if i + AHEAD < count:
            node = at + AHEAD * step
            prefetch(values + parent[sequence[node] if sequence else node])
        node = sequence[at] if sequence else at
        above = parent[node]
        at += step
        if above == node:
            continue
        if factor:
            if upward:
                values[above] += times(<number>factor[node], values[node])
            else:
                values[node] += times(<number>factor[node], values[above])
        elif upward:
            values[above] = combine(op, values[above], values[node])
        else:
            values[node] = combine(op, values[node], values[above])
    return 0


def along(number[::1] values, const index[::1] parent, const index[::1] sequence, int64_t step, int64_t count,
          bint upward, int op, const number[::1] factor):
    """In `values`, combine each node into its parent if `upward`, or else its parent into each node.

    With `factor`, which may be None, what passes along a node's pointer is multiplied by it and added.
    """
    assert 0 <= op < OPERATORS and count <= values.shape[0] == parent.shape[0]
    if not count:
        return
    cdef const index *order = NULL
    cdef const number *factors = NULL
    if sequence is not None:
        order = &sequence[0]
    if factor is not None:
        factors = &factor[0]
    cdef int64_t at = 0 if step > 0 else values.shape[0] - 1
    if not upward:
        at, step = at + (count - 1) * step, -step
    with nogil:
        if op != SUM or factors:
            sweep(&values[0], &parent[0], order, at, step, count, upward, op, factors)
        elif upward:  # the usual cases get loops of their own, with no test of the operator
            sweep(&values[0], &parent[0], order, at, step, count, True, SUM, <const number *>NULL)
        else:
            sweep(&values[0], &parent[0], order, at, step, count, False, SUM, <const number *>NULL)


def round_cycles(const number[::1] values, const number[::1] factor, const index[::1] starts, number[::1] result):
    """By place: the sum of its cycle's values, each times the factors from that place on up to its own.

    That is what lies ahead before the cycle's end, plus what lies at its start times the factors up to the end.
    """
    cdef int64_t cycle, place
    cdef number total, product
    with nogil:
        for cycle in range(starts.shape[0] - 1):
            total, product = 0, 1
            for place in range(starts[cycle], starts[cycle + 1]):
                poll(place)
                result[place] = total
                total += times(product, <number>values[place])
                product = times(product, <number>factor[place])
            total, product = 0, 1
            for place in range(starts[cycle + 1] - 1, starts[cycle] - 1, -1):
                poll(place)
                total = values[place] + times(<number>factor[place], total)
                product = times(product, <number>factor[place])
                result[place] = total + times(product, result[place])
