import sys
from functools import cache

sys.setrecursionlimit(10**6)
n, top, *source = map(int, sys.stdin.read().split())
copiers, grade = [[] for _ in range(n + 1)], [1] * (n + 1)
for student, other in enumerate(source, 1):
    copiers[0 if other == student else other].append(student)


@cache  # so that each call takes some of C's stack too
def visit(student, earned):
    grade[student] = max(1, earned)
    for copier in copiers[student]:
        visit(copier, earned - 1)


visit(0, top + 1)
print(*grade[1:])
