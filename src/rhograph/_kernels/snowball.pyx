"""Play rounds of the snowball fight, in O(students) a round and without a branch that depends on the data.

A snowball only goes back and forth along its own edge, so a queue never outgrows its student's degree.
Each queue is a ring in `slots`, a power of two longer than that; the spare slot keeps the last throw.
A row of `queues` is (first slot, length - 1, entries taken, entries added). The counts may wrap round.
"""

from libc.stdint cimport int64_t

from .common cimport check_signals, index


def play(index[:, ::1] queue_array, index[::1] slot_array, index[:, ::1] throw_array, int64_t rounds):
    """`throw_array` is scratch: a row for each student."""
    cdef index *queues = &queue_array[0, 0]
    cdef index *slots = &slot_array[0]
    cdef index *throws = &throw_array[0, 0]
    cdef int64_t n = queue_array.shape[0], work = 0, _
    with nogil:
        for _ in range(rounds):
            play_round(queues, slots, throws, n)
            work += n
            if work > 1 << 22:
                work = 0
                check_signals()


cdef inline int64_t play_round(index *queues, index *slots, index *throws, int64_t n) noexcept nogil:
    """Leaves (thrower, target) pairs in `throws`, and returns how many."""
    cdef int64_t student, i, count = 0
    cdef index *queue
    cdef index taken, added, busy
    for student in range(n):
        queue = queues + 4 * student
        taken = queue[2]
        busy = taken != queue[3]
        throws[2 * count] = student
        throws[2 * count + 1] = slots[queue[0] + (taken & queue[1])]
        queue[2] = taken + busy
        count += busy
    for i in range(count):
        queue = queues + 4 * <int64_t>throws[2 * i + 1]
        added = queue[3]
        slots[queue[0] + (added & queue[1])] = throws[2 * i]
        queue[3] = added + 1
    return count
