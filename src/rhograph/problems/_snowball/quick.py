"""The answer without NumPy; see _buffers.py."""

from rhograph._kernels import snowball
from rhograph.problems._buffers import as_students, bits, int32s

MOST_WORK = 10**7  # student-rounds; a longer fight is worth the full command's faster layout


def solve(targets: memoryview, rounds: int) -> memoryview | None:
    size = len(targets)
    if size * rounds > MOST_WORK:
        return None
    last = int32s(size)
    snowball.last_targets(targets, rounds, int32s(12 * size), bits(size), last)
    return as_students(last)
