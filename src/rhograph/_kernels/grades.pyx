"""The rule of the problem grades. Any buffers will do, and NumPy need not be loaded."""

from libc.stdint cimport int32_t, int64_t


def award(const int32_t[::1] depth, const int32_t[::1] cycle_length, int64_t top, int64_t[::1] grades):
    cdef int64_t student
    assert depth.shape[0] == cycle_length.shape[0] == grades.shape[0]
    with nogil:
        for student in range(depth.shape[0]):
            grades[student] = max(top - depth[student], 1) if cycle_length[student] == 1 else 1
