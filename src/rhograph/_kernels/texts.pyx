"""Spell out paths, each backwards from its node to its root, in time that is linear in the letters written."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from .common cimport AHEAD, poll, prefetch

cdef enum:  # a node's row
    START  # of its name in `letters`
    WIDTH
    PARENT


def write_paths(const uint8_t[::1] letters, const uint8_t[::1] separator, const int64_t[:, ::1] steps,
                const int64_t[::1] nodes, const int64_t[::1] ends, uint8_t[::1] result):
    """Fill `result`, in which each node's path stops at its place in `ends`, and starts where the one before stops."""
    cdef int64_t count = nodes.shape[0], gap = separator.shape[0], i, node, at, start = 0, work = 0
    assert count == ends.shape[0] and ends[count - 1] == result.shape[0]
    with nogil:
        for i in range(count):
            if i + AHEAD < count:
                prefetch(&steps[steps[nodes[i + AHEAD], PARENT], 0])
                prefetch(&letters[steps[steps[nodes[i + AHEAD // 2], PARENT], START]])
                prefetch(&steps[steps[steps[nodes[i + AHEAD // 2], PARENT], PARENT], 0])
            node, at = nodes[i], ends[i]
            while at > start:
                work += 1
                poll(work)
                at -= steps[node, WIDTH]
                memcpy(&result[at], &letters[steps[node, START]], steps[node, WIDTH])
                if at > start and gap:
                    at -= gap
                    memcpy(&result[at], &separator[0], gap)
                node = steps[node, PARENT]
            start = ends[i]
