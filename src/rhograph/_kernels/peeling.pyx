"""Depth, entry and cycle length of a graph that fits in the cache, in one call and O(n).

There the cost is not memory but mispredicted branches. This is Kahn's peeling of leaves, in which each node is written
to the queue's end, and the end moves on only if the node has no children left. So no branch depends on the data.
Any buffers will do, and NumPy need not be loaded.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memset

from .common cimport AHEAD, prefetch

ctypedef fused counter:
    uint8_t
    uint32_t

cdef enum:
    NARROW = 4  # a level of fewer nodes leaves the processor nothing to overlap
    BLOCK = 1024


def solve(const int32_t[::1] pointer_array, int32_t[:, ::1] results, int64_t[::1] scratch, int64_t most_left):
    """The rows of `results` get each node's depth, entry and cycle length, then the nodes off the cycles, leaves first.

    Returns the number of those, and of the cycles. It gives up, with None, if more than `most_left` nodes are left when
    only a chain or rings remain. There must be a node, and `scratch` has a cell for each.
    """
    cdef int64_t n = pointer_array.shape[0], end, cycles = 0
    assert results.shape[0] == 4 and results.shape[1] == scratch.shape[0] == n
    cdef const int32_t *pointers = &pointer_array[0]
    cdef int32_t *rows = &results[0, 0]
    cdef int64_t *packed = &scratch[0]
    with nogil:
        # Counts in bytes keep four times as many nodes in the cache.
        if count_children(pointers, <uint8_t *>rows, n):
            end = peel(pointers, <uint8_t *>rows, rows, packed, n, most_left, &cycles)
        else:
            count_children(pointers, <uint32_t *>rows, n)
            end = peel(pointers, <uint32_t *>rows, rows, packed, n, most_left, &cycles)
        if end >= 0:
            put_back(rows, packed, n, end, cycles == n - end)
    return None if end < 0 else (end, cycles)


cdef bint count_children(const int32_t *pointers, counter *waiting, int64_t n) noexcept nogil:
    """Returns whether the counts fit."""
    cdef int64_t block, node
    cdef uint32_t count, all_counts = 0
    memset(waiting, 0, n * sizeof(counter))
    for block in range((n + BLOCK - 1) // BLOCK):
        for node in range(block * BLOCK, min((block + 1) * BLOCK, n)):
            count = waiting[pointers[node]] + 1
            waiting[pointers[node]] = count
            all_counts |= count
        if all_counts != <counter>all_counts:
            return False
    return True


cdef int64_t peel(const int32_t *pointers, counter *waiting, int32_t *rows, int64_t *packed, int64_t n,
                  int64_t most_left, int64_t *cycles) noexcept nogil:
    """Order the nodes off the cycles, and solve those on them. `waiting` is each node's children not yet in order."""
    cdef int32_t *parent = rows + n  # by place in the order
    cdef int32_t *length = rows + 2 * n
    cdef int32_t *order = rows + 3 * n  # some node is on a cycle, so there is always room for one more
    cdef int64_t node, above, i = 0, end = 0, level_end, size, left
    cdef counter count
    for node in range(n):
        order[end] = node
        end += waiting[node] == 0
    while True:
        level_end = end
        if level_end - i < NARROW and n - end > most_left:
            return -1
        if i == level_end:
            break
        for node in range(i, level_end):
            parent[node] = pointers[order[node]]
        while i < level_end:
            above = parent[i]
            count = waiting[above] - 1
            waiting[above] = count
            order[end] = above
            end += count == 0
            i += 1
    node, left = 0, n - end
    while left:
        while not waiting[node]:
            node += 1
        above, size = node, 0
        while waiting[above]:
            waiting[above] = 0
            order[end + size] = above
            size += 1
            above = pointers[above]
        for i in range(end, end + size):
            packed[order[i]], length[order[i]] = <int64_t>order[i] << 32, size
        left -= size
        cycles[0] += 1
    return end


cdef void put_back(int32_t *rows, int64_t *packed, int64_t n, int64_t end, bint is_forest) noexcept nogil:
    """`packed` is each node's entry, with its depth in the low half."""
    cdef int32_t *depth = rows
    cdef int32_t *entry = rows + n
    cdef int32_t *parent = entry  # by place in the order, until the entries replace it
    cdef int32_t *length = rows + 2 * n
    cdef int32_t *order = rows + 3 * n
    cdef int64_t i, node, both
    for i in range(end - 1, -1, -1):
        if i >= AHEAD:
            prefetch(packed + order[i - AHEAD])
        packed[order[i]] = packed[parent[i]] + 1
    for node in range(n):
        both = packed[node]
        depth[node], entry[node] = <int32_t>both, both >> 32
    if is_forest:
        for node in range(n):
            length[node] = 1
    else:
        for node in range(n):
            length[node] = length[entry[node]]
