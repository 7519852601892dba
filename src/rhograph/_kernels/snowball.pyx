"""Play rounds of the snowball fight, in O(students) a round and without a branch that depends on the data.

A snowball only goes back and forth along its own edge, so a queue never outgrows its student's degree.
Each queue is a ring in `slots`, a power of two longer than that; the spare slot keeps the last throw.
A row of `queues` is (first slot, length - 1, entries taken, entries added). The counts may wrap round.
`throws` is scratch, with a row for each student.
"""

from libc.stdint cimport int64_t, uint64_t

from .common cimport check_signals, index

cdef extern from "<sched.h>" nogil:
    """
    #define acquire(p) __atomic_load_n(p, __ATOMIC_ACQUIRE)
    #define count_up(p) __atomic_fetch_add(p, 1, __ATOMIC_ACQ_REL)
    """
    int64_t acquire(const int64_t *)
    int64_t count_up(int64_t *)
    int sched_yield()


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


def play_in_halves(index[:, ::1] queues, index[::1] slots, index[:, :, :, :, ::1] mail, int64_t[:, :, ::1] sent,
                   int64_t[::1] tasks, int64_t rounds):
    """As `play`, for two threads. A task lands one half's balls from the last round, then takes its next throws.

    `mail` and its counts, `sent`, go by the round's parity, the throwers' half and the targets' half. Whoever is
    free takes the next task, so one thread alone finishes too. `tasks` counts those taken and those done.
    """
    cdef int64_t n = queues.shape[0], middle = n // 2, task, round, half, other, student, i, low, high
    cdef index *all_queues = &queues[0, 0]
    cdef index *slot = &slots[0]
    cdef index *queue
    cdef index *to_low
    cdef index *to_high
    cdef index taken, busy, target
    with nogil:
        while True:
            task = count_up(&tasks[0])
            round, half = task >> 1, task & 1
            if round > rounds:
                break
            while acquire(&tasks[1]) < 2 * round:
                sched_yield()
            for other in range(2 if round else 0):
                queue = &mail[~round & 1, other, half, 0, 0]
                for i in range(sent[~round & 1, other, half]):
                    append(all_queues, slot, queue[2 * i + 1], queue[2 * i])
            if round < rounds:
                to_low, to_high, low, high = &mail[round & 1, half, 0, 0, 0], &mail[round & 1, half, 1, 0, 0], 0, 0
                for student in range(middle if half else 0, n if half else middle):
                    queue = all_queues + 4 * student
                    taken = queue[2]
                    busy, target = taken != queue[3], slot[queue[0] + (taken & queue[1])]
                    queue[2] = taken + busy
                    to_low[2 * low] = to_high[2 * high] = student
                    to_low[2 * low + 1] = to_high[2 * high + 1] = target
                    low += busy & (target < middle)
                    high += busy & (target >= middle)
                sent[round & 1, half, 0], sent[round & 1, half, 1] = low, high
            count_up(&tasks[1])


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
        queue = queues + 4 * student
        taken = queue[2]
        busy = taken != queue[3]
        throws[2 * count] = student
        throws[2 * count + 1] = slots[queue[0] + (taken & queue[1])]
        queue[2] = taken + busy
        count += busy
    return count


cdef inline void append(index *queues, index *slots, int64_t student, int64_t entry) noexcept nogil:
    cdef index *queue = queues + 4 * student
    cdef index added = queue[3]
    slots[queue[0] + (added & queue[1])] = entry
    queue[3] = added + 1
