"""Combine the values on the first k steps of every node's walk, without ever subtracting.

Prefix differences would let one NaN or huge float spoil walks that never touch it. In heavy-path positions
a walk is some whole path heads, then a range of one path or up to two ranges of a cycle. A range is its
ragged ends plus a segment tree over blocks; neighbouring nodes ask for the same blocks, so the last answer
is remembered. O(n log n) time at worst, O(n) memory.
"""

from libc.stdint cimport int64_t

from .common cimport index, number, poll
from .operators cimport SUM, combine
from .rows cimport ABOVE_TOP, TOP

cdef enum:
    BLOCK = 8

BLOCK_SIZE = BLOCK


def prepare(const number[::1] values, const index[:, ::1] hops, int64_t cyclic, int op, number[::1] heads,
            number[::1] tree):
    """Fill `heads` (each path from its top down to the node) and `tree`, which has two cells a whole block."""
    cdef int64_t blocks = tree.shape[0] // 2, here, block
    cdef number total
    with nogil:
        for here in range(cyclic, values.shape[0]):
            poll(here)
            heads[here] = values[here] if hops[here, TOP] == here else combine(op, heads[here - 1], values[here])
        for block in range(blocks):
            poll(block)
            total = values[block * BLOCK]
            tree[blocks + block] = scan(op, total, &values[0], block * BLOCK + 1, (block + 1) * BLOCK)
        for block in range(blocks - 1, 0, -1):
            poll(block)
            tree[block] = combine(op, tree[2 * block], tree[2 * block + 1])


cdef inline number scan(int op, number total, const number *values, int64_t start, int64_t stop) noexcept nogil:
    cdef int64_t i
    for i in range(start, stop):
        total = combine(op, total, <number>values[i])
    return total


cdef inline number add_range(int op, number total, const number *values, const number *tree, int64_t blocks,
                             int64_t start, int64_t stop, int64_t *last_blocks,
                             number *last_total) noexcept nogil:
    cdef int64_t low = (start + BLOCK - 1) // BLOCK, high = stop // BLOCK
    cdef number middle
    if low >= high:
        return scan(op, total, values, start, stop)
    total = scan(op, scan(op, total, values, start, low * BLOCK), values, high * BLOCK, stop)
    if low != last_blocks[0] or high != last_blocks[1]:
        last_blocks[0], last_blocks[1] = low, high
        middle = tree[blocks + low]
        low, high = low + 1 + blocks, high + blocks
        while low < high:
            if low & 1:
                middle = combine(op, middle, <number>tree[low])
            if high & 1:
                middle = combine(op, middle, <number>tree[high - 1])
            low, high = (low + 1) >> 1, high >> 1
        last_total[0] = middle
    return combine(op, total, last_total[0])


def fold(const number[::1] values, const index[:, ::1] hops, number[::1] result, prepared, cycles, walk,
         queries, int64_t start, int64_t stop):
    """Fill `result` from start to stop. A sum leaves out the whole laps of the cycle.

    `prepared` is what `prepare` filled. `cycles` ends with the true step count modulo each cycle's length.
    `result` is by position, unless there are `queries`: each one's position, and its own steps and remainder.
    """
    cdef const number[::1] heads, tree
    cdef const index[::1] cycle_at, starts
    cdef const int64_t[::1] residues
    cdef const int64_t[:, ::1] own = queries
    cdef bint has_queries = queries is not None
    cdef int64_t steps, residue
    cdef int op
    cdef number neutral
    heads, tree = prepared
    cycle_at, starts, residues = cycles
    steps, op, neutral = walk
    cdef int64_t cyclic = cycle_at.shape[0], blocks = tree.shape[0] // 2
    cdef int64_t position, here, walked, head, first, length, count, cycle
    cdef int64_t[4] last_blocks = [0, 0, 0, 0]
    cdef number[2] last_total
    cdef number total
    with nogil:
        for position in range(start, stop):
            here, walked, total = position, 0, neutral
            if has_queries:
                here, steps = own[position, 0], own[position, 1]
            while here >= cyclic:
                head = here - hops[here, TOP] + 1
                if walked + head > steps:
                    break
                total = combine(op, total, <number>heads[here])
                walked += head
                here = hops[here, ABOVE_TOP]
            if here >= cyclic:
                first, count = here + 1 - (steps - walked), steps - walked
            else:
                cycle = cycle_at[here]
                first, length = here, starts[cycle + 1] - starts[cycle]
                count = min(steps - walked, length)
                if op == SUM:
                    residue = own[position, 2] if has_queries else residues[cycle]
                    count = (residue + length - walked % length) % length
                if first + count > starts[cycle + 1]:
                    total = add_range(op, total, &values[0], &tree[0], blocks, starts[cycle],
                                      first + count - length, &last_blocks[2], &last_total[1])
                    count = starts[cycle + 1] - first
            result[position] = add_range(op, total, &values[0], &tree[0], blocks, first, first + count,
                                         &last_blocks[0], &last_total[0])
