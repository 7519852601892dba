# Grading, in O(N).
#
# Turn the arrows round: list who copied from each student. Then start at the
# honest students with the top grade, and hand one less to everyone who copied.
# Whoever is never reached is in a ring or copied from one, and keeps grade 1.
# A list of waiting students takes the place of recursion, which Python limits.

n, top = map(int, input().split())
source = [0, *map(int, input().split())]

copiers = [[] for _ in range(n + 1)]
waiting = []
for student in range(1, n + 1):
    if source[student] == student:
        waiting.append((student, top))
    else:
        copiers[source[student]].append(student)

grade = [1] * (n + 1)
while waiting:
    student, earned = waiting.pop()
    grade[student] = max(1, earned)
    for copier in copiers[student]:
        waiting.append((copier, earned - 1))

print(*grade[1:])
