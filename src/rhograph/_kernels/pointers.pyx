"""Take in pointers, and find what order they already have. Each function is O(n).

Data as people hold it is often sorted, with parents all on one side of their children, or near, as a raster's cells
are to their neighbours. Then a plain scan finds a route (see sweeps.pyx) far faster than walks could.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from .common cimport index, poll

ctypedef fused given_index:
    int32_t
    int64_t

cdef enum:
    BLOCK = 2048


def copy_checked(const given_index[::1] given, index[::1] result, int64_t size, root_mark, int64_t start,
                 int64_t stop):
    """Copy from start to stop, with each `root_mark`, unless that is None, as its own place.

    Returns whether all are below `size` and not negative. Each is read once, so what is checked is what is kept.
    """
    cdef const given_index *source = &given[0]
    cdef index *target = &result[0]
    cdef given_index value, mark = root_mark or 0, last = size - 1, signs = 0
    cdef int64_t i
    assert last == size - 1 and mark == (root_mark or 0) and stop <= given.shape[0] == result.shape[0]
    if root_mark is None:
        with nogil:
            for i in range(start, stop):
                value = source[i]
                signs |= value | (last - value)
                target[i] = value
    else:
        with nogil:
            for i in range(start, stop):
                value = source[i]
                value = <given_index>i if value == mark else value
                signs |= value | (last - value)
                target[i] = value
    return signs >= 0


def sorted_step(const index[::1] pointers):
    """1 if no node points to a smaller one, else -1 if none points to a larger one, else 0."""
    cdef int64_t n = pointers.shape[0], block
    cdef index node, falls = 0, rises = 0
    with nogil:
        for block in range((n + BLOCK - 1) // BLOCK):
            poll((block + 1) * BLOCK - 1)
            for node in range(<index>(block * BLOCK), <index>min((block + 1) * BLOCK, n)):
                falls |= pointers[node] - node
                rises |= node - pointers[node]
            if falls < 0 and rises < 0:
                break
    if falls >= 0:
        return 1
    return -1 if rises >= 0 else 0


def leaves_first(const index[::1] pointer_array, uint8_t[::1] zeros, index[::1] sequence_array):
    """Kahn's order, a block at a time so that it stays near the scan, and with no branch on the data.

    Fills the sequence with the nodes off the cycles. Returns their number and that of the roots, or None if a node
    has more children than a byte can count. Some node is on a cycle, so there is always room for one more.
    """
    cdef const index *pointers = &pointer_array[0]
    cdef uint8_t *waiting = &zeros[0]  # by node: its children that are not yet in the sequence
    cdef index *sequence = &sequence_array[0]
    cdef int64_t n = pointer_array.shape[0], node, above, start = 0, stop, done = 0, count = 0, roots = 0
    cdef uint32_t children, any_children = 0
    with nogil:
        for node in range(n):
            poll(node)
            children = waiting[pointers[node]] + 1
            waiting[pointers[node]] = children
            any_children |= children
            roots += pointers[node] == node
        while start < n and any_children < 256:
            stop = min(start + BLOCK, n)
            for node in range(start, stop):
                sequence[count] = node
                count += waiting[node] == 0
            while done < count:
                poll(done)
                above = pointers[sequence[done]]
                done += 1
                children = waiting[above] - 1
                waiting[above] = children
                sequence[count] = above
                count += (children == 0) & (above < stop)  # the scan will find those ahead of it
            start = stop
    return None if any_children > 255 else (count, roots)
