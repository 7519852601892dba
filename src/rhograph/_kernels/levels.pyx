"""Number the nodes level by level, and sweep values up or down the trees in that order, in O(n).

In level order a sweep never waits on a pointer: a chain becomes consecutive numbers, and the parents of
a wide level are known far enough ahead to prefetch. Ranks below `cyclic` are the nodes on cycles.
"""

from libc.stdint cimport int64_t

from .common cimport AHEAD, combine, index, number, poll, prefetch


def rank_by_depth(const index[::1] depth, const index[::1] landing, index[::1] cursor, index[::1] rank):
    """A counting sort, in which a node on a cycle keeps its place. `cursor` is a zero for each depth."""
    cdef int64_t n = depth.shape[0], node, level, total = 0
    with nogil:
        for node in range(n):
            poll(node)
            if node + AHEAD < n:
                prefetch(&cursor[depth[node + AHEAD]])
            cursor[depth[node]] += 1
        for level in range(cursor.shape[0]):
            poll(level)
            cursor[level], total = total, total + cursor[level]
        for node in range(n):
            poll(node)
            if node + AHEAD < n:
                prefetch(&cursor[depth[node + AHEAD]])
            level = depth[node]
            rank[node] = cursor[level] if level else landing[node]
            cursor[level] += 1


def push_up(number[::1] values, const index[::1] parent, int64_t cyclic, int op):
    cdef int64_t rank
    with nogil:
        for rank in range(values.shape[0] - 1, cyclic - 1, -1):
            poll(rank)
            if rank >= AHEAD:
                prefetch(&values[parent[rank - AHEAD]])
            values[parent[rank]] = combine(op, values[parent[rank]], values[rank])


def pull_down(number[::1] values, const index[::1] parent, int64_t cyclic, int op):
    cdef int64_t n = values.shape[0], rank
    with nogil:
        for rank in range(cyclic, n):
            poll(rank)
            if rank + AHEAD < n:
                prefetch(&values[parent[rank + AHEAD]])
            values[rank] = combine(op, values[parent[rank]], values[rank])
