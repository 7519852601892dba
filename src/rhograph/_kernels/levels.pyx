"""Counting sorts, in O(n): the nodes by depth, and by the node that they point to."""

from libc.stdint cimport int64_t

from .common cimport AHEAD, index, poll, prefetch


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


def place_among_siblings(const index[::1] parent, const int64_t[::1] sequence, const int64_t[::1] sizes,
                         int64_t[::1] cursor, int64_t[::1] places):
    """Give each node, in the order of `sequence`, the next `sizes[node]` places from its parent's cursor.

    `sizes` may be None, for ones, and `sequence` too, for 0, 1, … The roots share the last cursor, `cursor[n]`.
    """
    cdef int64_t n = parent.shape[0], i, node, owner
    cdef bint has_sequence = sequence is not None, has_sizes = sizes is not None
    with nogil:
        for i in range(n):
            poll(i)
            if i + AHEAD < n and not has_sequence:
                prefetch(&cursor[parent[i + AHEAD]])
            node = sequence[i] if has_sequence else i
            owner = n if parent[node] == node else parent[node]
            places[node] = cursor[owner]
            cursor[owner] += sizes[node] if has_sizes else 1
