# The fields of the rows that kernels pass to each other. A segment's row is rewritten in place, so its three
# fields have a name for each phase; the sign of the last tells the phases apart.

cdef enum:  # as segments.walk leaves it
    LINK = 0  # the code of the node after its last
    LINKED_NODE = 1  # that node
    MINUS_LENGTH = 2
    FIELDS = 3

cdef enum:  # as tails.solve leaves it
    BASE = 0  # the node at an offset is BASE - offset steps from the cycle, and on it if that is not positive
    ENTRY = 1
    CYCLE_LENGTH = 2

cdef enum:  # as rings.lay_out leaves it, also with CYCLE_LENGTH
    FIRST_PLACE = 0
    CYCLE_START = 1

cdef enum:  # a row of hops, by position
    TOP = 0  # of its heavy path
    ABOVE_TOP = 1  # that top's parent

cdef enum:  # a student's queue, which is a ring of slots
    FIRST_SLOT = 0
    SLOT_MASK = 1  # the ring's length - 1
    TAKEN = 2  # entries so far; this and the next may wrap round
    ADDED = 3
    QUEUE_FIELDS = 4
