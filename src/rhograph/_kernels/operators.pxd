# How two values combine. An operator is a name here and a branch of `combine`; Python reads the same names.

from .common cimport number

cpdef enum:
    SUM
    PRODUCT
    MIN
    MAX
    FIRST  # the first that is not negative
    STRAHLER  # a value is 2 × the greatest order among the children so far, plus 1 if two have it; a leaf is 1
    OPERATORS  # their number


cdef inline number combine(int op, number own, number other) noexcept nogil:
    """As in NumPy, integers wrap and NaN wins."""
    if op == SUM:
        return own + other
    if op == PRODUCT:
        return own * other
    if number is double:
        if other != other:
            return other
    else:
        if op == FIRST:
            return other if own < 0 else own
        if op == STRAHLER:
            other = (other + 1) >> 1
            return 2 * other if other > own >> 1 else own | (other == own >> 1)
    if op == MIN:
        return other if other < own else own
    return other if other > own else own


cdef inline number times(number factor, number value) noexcept nogil:
    """A zero passes nothing on, not even an infinity or NaN."""
    if number is double:
        if factor == 0 or value == 0:
            return 0
    return factor * value
