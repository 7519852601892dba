# Exchange of Books, in O(n).
#
# The input lists whom each pupil receives from, so turn it round first.
# Following best friends from any pupil leads back to them: the class falls
# into cycles. A book that goes right round its cycle is home again, so only
# the days modulo the cycle's length matter.

n, days = map(int, input().split())
friend = [0] * (n + 1)
for pupil, giver in enumerate(map(int, input().split()), 1):
    friend[giver] = pupil

holder = [0] * (n + 1)
for start in range(1, n + 1):
    if holder[start] == 0:
        cycle = [start]
        while friend[cycle[-1]] != start:
            cycle.append(friend[cycle[-1]])
        for place, pupil in enumerate(cycle):
            holder[pupil] = cycle[(place + days) % len(cycle)]

print(*holder[1:])
