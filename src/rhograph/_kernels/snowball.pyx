"""Play rounds of the snowball fight, in O(students) a round and without a branch that depends on the data.

A snowball only goes back and forth along its own edge, so a queue never outgrows its student's degree.
Each queue is a ring in `slots`, a power of two longer than that; the spare slot keeps the last throw.
`throws` is scratch, with a row for each student.
"""

from libc.stdint cimport int64_t, uint64_t

from .common cimport check_signals, index
from .rows cimport ADDED, FIRST_SLOT, QUEUE_FIELDS, SLOT_MASK, TAKEN


def play(index[:, ::1] queues, index[::1] slots, index[:, ::1] throws, int64_t rounds):
    """A slot holds a target."""
    cdef int64_t n = queues.shape[0], work = 0, _, i
    cdef index *queue = &queues[0, 0]
    cdef index *slot = &slots[0]
    cdef index *thrown = &throws[0, 0]
    with nogil:
        for _ in range(rounds):
            for i in range(take_fronts(queue, slot, thrown, n)):
                append(queue, slot, thrown[2 * i + 1], thrown[2 * i])
            work += n
            if work > 1 << 22:
                work = 0
                check_signals()


def record(index[:, ::1] queues, index[::1] slots, index[:, ::1] throws, const index[::1] holder,
           uint64_t[::1] moves):
    """Play 64 rounds, and set bit r of `moves[ball]` if it flew in round r.

    Here a slot holds one end of a ball's edge: 2 × ball at its first thrower, 2 × ball + 1 at their target.
    """
    cdef int64_t n = queues.shape[0], i, end
    cdef int round
    cdef index *queue = &queues[0, 0]
    cdef index *slot = &slots[0]
    cdef index *thrown = &throws[0, 0]
    with nogil:
        for round in range(64):
            for i in range(take_fronts(queue, slot, thrown, n)):
                end = thrown[2 * i + 1] ^ 1
                moves[end >> 1] |= <uint64_t>1 << round
                append(queue, slot, holder[end], end)
            if n > 1 << 16:
                check_signals()


cdef inline int64_t take_fronts(index *queues, index *slots, index *throws, int64_t n) noexcept nogil:
    """Leaves (thrower, front entry) pairs in `throws`, and returns how many."""
    cdef int64_t student, count = 0
    cdef index *queue
    cdef index taken, busy
    for student in range(n):
        queue = queues + QUEUE_FIELDS * student
        taken = queue[TAKEN]
        busy = taken != queue[ADDED]
        throws[2 * count] = student
        throws[2 * count + 1] = slots[queue[FIRST_SLOT] + (taken & queue[SLOT_MASK])]
        queue[TAKEN] = taken + busy
        count += busy
    return count


cdef inline void append(index *queues, index *slots, int64_t student, int64_t entry) noexcept nogil:
    cdef index *queue = queues + QUEUE_FIELDS * student
    cdef index added = queue[ADDED]
    slots[queue[FIRST_SLOT] + (added & queue[SLOT_MASK])] = entry
    queue[ADDED] = added + 1
