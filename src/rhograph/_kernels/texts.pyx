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


cdef enum:
    WORD = 16  # bytes; a copy of a fixed size needs no call


cdef inline void put_before(Walk *walk, uint8_t *result, const uint8_t *text, int64_t end, int64_t width) noexcept nogil:
    """Write the `width` bytes up to `text[end]`. Any more that it writes lie where the walk has yet to go."""
    if width <= WORD <= end and walk.at - walk.start >= WORD:
        memcpy(result + walk.at - WORD, text + end - WORD, WORD)
    else:
        memcpy(result + walk.at - width, text + end - width, width)
    walk.at -= width


def write_paths(const uint8_t[::1] letters, const uint8_t[::1] separator, const int64_t[:, ::1] steps,
                const int64_t[::1] nodes, const int64_t[::1] ends, uint8_t[::1] result):
    """Fill `result`, in which each node's path stops at its place in `ends`, and starts where the one before stops."""
    cdef int64_t count = nodes.shape[0], gap = separator.shape[0], taken = 0, busy = 0, work = 0, i, width
    padded_separator = bytes(WORD) + bytes(separator)
    cdef const uint8_t *padded = padded_separator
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
                width = steps[walk.node, WIDTH]
                put_before(walk, &result[0], &letters[0], steps[walk.node, START] + width, width)
                if walk.at > walk.start:
                    put_before(walk, &result[0], padded, WORD + gap, gap)
                walk.node = steps[walk.node, PARENT]
                if walk.at == walk.start:
                    busy -= 1
                    walks[i] = walks[busy]
