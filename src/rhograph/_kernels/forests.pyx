"""Depth and entry in a forest that has an order of its own (see pointers.pyx), by plain scans in O(n).

Throughout, `entry` holds some node on each node's path, and `depth` the steps to it.
"""

from libc.stdint cimport int64_t, uint64_t

from .common cimport index, poll, unlikely


def solve_sorted(const index[::1] pointers, int64_t step, index[::1] depth, index[::1] entry):
    """Parents come after their children if `step` is 1, and before them if it is -1."""
    cdef int64_t n = pointers.shape[0], node = n - 1 if step > 0 else 0, i, above
    with nogil:
        for i in range(n):
            poll(i)
            above = pointers[node]
            if above == node:
                depth[node], entry[node] = 0, node
            else:
                depth[node], entry[node] = depth[above] + 1, entry[above]
            node -= step


def shortcut(const index[::1] pointers, index[::1] depth, index[::1] entry, int64_t start, int64_t stop):
    """Skip the runs of falling, then of rising, numbers within one chunk. It touches no other, so threads share."""
    cdef int64_t node, above, source, is_inside
    cdef index steps
    with nogil:
        for node in range(start, stop):
            above = pointers[node]
            depth[node], entry[node] = 0, above
            is_inside = <uint64_t>(above - start) < <uint64_t>(node - start)
            source = node + ((above - node) & -is_inside)
            depth[node], entry[node] = depth[source] + (above != node), entry[source]
        for node in range(stop - 1, start - 1, -1):
            above = entry[node]
            is_inside = <uint64_t>(above - start) < <uint64_t>(stop - start)
            source = node + ((above - node) & -is_inside)
            steps = depth[node] + (depth[source] & -is_inside)
            depth[node], entry[node] = steps, entry[source]


def finish(const index[::1] pointers, index[::1] depth, index[::1] entry, index[::1] stack):
    """Follow the shortcuts to the roots. Most nodes now share their next one, so few walks are left.

    Returns False if there is a longer cycle, which shows as a walk that meets its own mark (Brent).
    """
    cdef int64_t n = pointers.shape[0], first, node, above, root, mark, height = 0
    with nogil:
        for first in range(n):
            poll(first)
            node, mark = first, -1
            above = entry[node]
            root = entry[above]
            while unlikely(pointers[root] != root):
                poll(height)
                if node == mark or height == n:
                    with gil:
                        return False
                stack[height] = node
                height += 1
                if height & (height - 1) == 0:
                    mark = node
                node, above, root = above, root, entry[root]
            depth[node], entry[node] = depth[node] + depth[above], root
            while unlikely(height):
                height -= 1
                above, node = node, stack[height]
                depth[node], entry[node] = depth[node] + depth[above], root
    return True
