"""Number the trees in preorder, largest subtree first: heavy paths (Sleator and Tarjan), in O(n).

A subtree is then an interval of positions, a heavy path is a run of them, and a climb to the cycle changes
path at most log2(n) times. The nodes on cycles keep their places, before all others, and are on no path.
"""

from libc.stdint cimport int64_t

from .common cimport AHEAD, index, poll, prefetch


def number_nodes(const index[::1] parent, int64_t cyclic, index[:, ::1] scratch, index[::1] position,
                 index[::1] span, index[:, ::1] hops):
    """From parents by level rank, fill `position` and `span` (subtree size) by rank, and `hops` by position.

    A row of `hops` is (the top of the node's path, that top's parent). `scratch` is n × 2 zeros.
    """
    cdef int64_t n = parent.shape[0], rank, up, size, here, above, free = cyclic
    with nogil:
        for rank in range(n - 1, cyclic - 1, -1):  # a row of scratch is (descendants, largest child's size)
            poll(rank)
            if rank >= AHEAD:
                prefetch(&scratch[parent[rank - AHEAD], 0])
            up, size = parent[rank], scratch[rank, 0] + 1
            span[rank] = size
            scratch[up, 0] += size
            scratch[up, 1] = max(scratch[up, 1], size)
        for rank in range(cyclic):
            poll(rank)
            position[rank], span[rank] = rank, 0
            hops[rank, 0] = hops[rank, 1] = rank
        for rank in range(cyclic, n):  # from here its first number is where the next light child goes
            poll(rank)
            if rank + AHEAD < n:
                prefetch(&scratch[parent[rank + AHEAD], 0])
                prefetch(&position[parent[rank + AHEAD]])
            up, size = parent[rank], span[rank]
            if up < cyclic:
                here = free
                free += size
            elif size == scratch[up, 1]:
                here = position[up] + 1
                scratch[up, 1] = 0
            else:
                here = scratch[up, 0]
                scratch[up, 0] += size
            position[rank] = here
            scratch[rank, 0] = here + 1 + scratch[rank, 1]
            hops[here, 1] = position[up]
        for here in range(cyclic, n):
            poll(here)
            above = hops[here, 1]
            if above == here - 1 and above >= cyclic:
                hops[here, 0], hops[here, 1] = hops[above, 0], hops[above, 1]
            else:
                hops[here, 0] = here
