"""The answer without NumPy; see _buffers.py."""

from rhograph._kernels import powers
from rhograph.problems._buffers import as_students, int32s


def solve(receives_from: memoryview, days: int) -> memoryview | None:
    size = len(receives_from)
    if powers.count_different(receives_from, bytearray(size)) < size:
        return None
    holders = int32s(size)
    powers.power(receives_from, -days, holders, int32s(powers.scratch_cells(size)))
    return as_students(holders)
