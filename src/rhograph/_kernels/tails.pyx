"""Depth, entry and cycle length of every node, in O(n).

`solve` walks the graph of segments with a stack, and rewrites each row as (base, entry, cycle length):
the node at an offset is base - offset steps from the cycle, and on it if that is not positive.
`fill` then reads each node's answer from its row.
"""

from libc.stdint cimport int64_t

from .common cimport AHEAD, index, poll, prefetch


cdef inline void fetch_row(const index *row) noexcept nogil:
    prefetch(row)
    prefetch(row + 2)  # one row in eight crosses a cache line


cdef inline void attach(index *row, const index *target, int64_t offset) noexcept nogil:
    """Solve a segment that runs into a solved one at `offset`."""
    cdef int64_t remaining = target[0] - offset
    cdef index ours = row[1], theirs = target[1]
    row[0] = max(remaining, 0) - row[2]
    row[1] = theirs if remaining > 0 else ours
    row[2] = target[2]


def solve(index[:, ::1] segment_array, index[::1] stack, int shift):
    cdef index *segments = &segment_array[0, 0]
    cdef index *row
    cdef index *target
    cdef int64_t count = segment_array.shape[0], mask = (1 << shift) - 1
    cdef int64_t first, segment, height, bottom, i, length, link, node, work = 0
    with nogil:
        for first in range(count):
            poll(first)
            row = segments + 3 * first
            if first + AHEAD < count:  # for a solved row this fetches nothing useful, but needs no branch
                fetch_row(segments + 3 * <int64_t>(row[3 * AHEAD] >> shift))
            if row[2] >= 0:
                continue
            target = segments + 3 * <int64_t>(row[0] >> shift)
            if target[2] > 0:
                attach(row, target, row[0] & mask)
                continue
            segment, height = first, 0
            while row[2] < 0 and row[0] >= 0:  # a flipped link marks a segment that is on the stack
                work += 1
                poll(work)
                stack[height] = segment
                height += 1
                segment = row[0] >> shift
                row[0] = ~row[0]
                row = segments + 3 * segment
            if row[2] < 0:  # met itself: the top of the stack is a new cycle
                bottom, length = height, 0
                while True:
                    bottom -= 1
                    poll(bottom)
                    row = segments + 3 * <int64_t>stack[bottom]
                    length += -row[2] - (~row[0] & mask)
                    if stack[bottom] == segment:
                        break
                # The cycle enters each segment where the one before it points.
                row = segments + 3 * <int64_t>stack[height - 1]
                link, node = row[0], row[1]
                for i in range(bottom, height):
                    poll(i)
                    row = segments + 3 * <int64_t>stack[i]
                    link, node, row[0], row[1], row[2] = row[0], row[1], ~link & mask, node, length
                height = bottom
            while height:
                height -= 1
                poll(height)
                row = segments + 3 * <int64_t>stack[height]
                link = ~row[0]
                attach(row, segments + 3 * (link >> shift), link & mask)


def fill(index[::1] slots, const index[:, ::1] segment_array, int shift, index[::1] entry,
         index[::1] cycle_length, int64_t start, int64_t stop):
    """Each slot becomes its node's depth."""
    cdef const index *segments = &segment_array[0, 0]
    cdef const index *row
    cdef int64_t node, code, mask = (1 << shift) - 1
    cdef index depth, off_cycle
    with nogil:
        for node in range(start, stop):
            if node + AHEAD < stop:
                fetch_row(segments + 3 * <int64_t>(~slots[node + AHEAD] >> shift))
            code = ~slots[node]
            row = segments + 3 * (code >> shift)
            depth = row[0] - (code & mask)
            off_cycle = -(depth > 0)
            slots[node] = depth & off_cycle
            entry[node] = (row[1] & off_cycle) | (node & ~off_cycle)
            cycle_length[node] = row[2]


def sweep_sorted(const index[::1] pointers, index[::1] depth, index[::1] entry, bint backwards):
    """Solve in one pass a forest whose parents all precede (or follow) their children. False if it is none."""
    cdef int64_t n = pointers.shape[0], step = -1 if backwards else 1
    cdef int64_t i, parent, node = n - 1 if backwards else 0
    cdef bint in_order = True
    with nogil:
        for i in range(n):
            poll(i)
            parent = pointers[node]
            if (node - parent) * step > 0:
                depth[node] = depth[parent] + 1
                entry[node] = entry[parent]
            elif parent == node:
                depth[node] = 0
                entry[node] = node
            else:
                in_order = False
                break
            node += step
    return in_order
