"""Spell out paths, each backwards from its node to its root, in time that is linear in the letters written."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from .common cimport AHEAD, poll, prefetch

cdef enum:  # a node's row
    START  # of its name in `letters`
    WIDTH
    PARENT

cdef struct Walk:
    int64_t node
    int64_t start  # of its path in `result`
    int64_t at  # up to where that is still to be written


def write_paths(const uint8_t[::1] letters, const uint8_t[::1] separator, const int64_t[:, ::1] steps,
                const int64_t[::1] nodes, const int64_t[::1] ends, uint8_t[::1] result):
    """Fill `result`, in which each node's path stops at its place in `ends`, and starts where the one before stops."""
    cdef int64_t count = nodes.shape[0], gap = separator.shape[0], taken = 0, busy = 0, work = 0, i
    cdef Walk walks[AHEAD]  # they take turns, so that their cache misses overlap
    cdef Walk *walk
    assert count == ends.shape[0] and ends[count - 1] == result.shape[0]
    with nogil:
        while taken < count or busy:
            while taken < count and busy < AHEAD:
                walks[busy] = Walk(nodes[taken], ends[taken - 1] if taken else 0, ends[taken])
                if walks[busy].at > walks[busy].start:
                    busy += 1
                taken += 1
            for i in range(busy):
                prefetch(&letters[steps[walks[i].node, START]])
                prefetch(&steps[steps[walks[i].node, PARENT], 0])
            for i in reversed(range(busy)):
                work += 1
                poll(work)
                walk = &walks[i]
                walk.at -= steps[walk.node, WIDTH]
                memcpy(&result[walk.at], &letters[steps[walk.node, START]], steps[walk.node, WIDTH])
                if walk.at > walk.start and gap:
                    walk.at -= gap
                    memcpy(&result[walk.at], &separator[0], gap)
                walk.node = steps[walk.node, PARENT]
                if walk.at == walk.start:
                    busy -= 1
                    walks[i] = walks[busy]
