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

cdef extern from "portable.h" nogil:
    void prefetch(const void *)
    int lowest_bit(unsigned long long)
    int64_t load(const void *)
    void store(int64_t *, int64_t)
    int64_t fetch_add(int64_t *, int64_t)
    bint swap_if(void *, int64_t, int64_t)

cdef extern from * nogil:
    bint unlikely(bint)


cdef inline int check_signals() except -1 nogil:
    with gil:
        return PyErr_CheckSignals()


cdef inline int poll(int64_t step) except -1 nogil:
    """Raise a pending KeyboardInterrupt, looking once in four million steps."""
    if unlikely(step & 0x3FFFFF == 0x3FFFFF):
        return check_signals()
    return 0
