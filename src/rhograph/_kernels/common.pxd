# What every kernel shares: its types, prefetching, and giving way to Ctrl-C.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t

ctypedef fused index:
    int32_t
    int64_t

ctypedef fused number:
    int64_t
    double

cdef enum:
    AHEAD = 48  # how many items ahead a streaming loop prefetches

cdef enum:  # in the order of OPS in _engine/aggregates.py
    SUM
    MIN
    MAX

cdef extern from * nogil:
    void prefetch "__builtin_prefetch"(const void *)
    bint unlikely(bint)


cdef inline int check_signals() except -1 nogil:
    with gil:
        return PyErr_CheckSignals()


cdef inline int poll(int64_t step) except -1 nogil:
    """Raise a pending KeyboardInterrupt, looking once in four million steps."""
    if unlikely(step & 0x3FFFFF == 0x3FFFFF):
        return check_signals()
    return 0


cdef inline number combine(int op, number a, number b) noexcept nogil:
    """As np.add, np.minimum or np.maximum: NaN wins."""
    if op == SUM:
        return a + b
    if number is double:
        if b != b:
            return b
    if op == MIN:
        return b if b < a else a
    return b if b > a else a
