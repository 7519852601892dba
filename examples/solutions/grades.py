n, top = map(int, input().split())
source = [0, *map(int, input().split())]
copiers = [[] for _ in source]
for student in range(1, n + 1):
    copiers[source[student]].append(student)

grade = [1] * (n + 1)
waiting = [(student, top) for student in range(1, n + 1) if source[student] == student]
while waiting:
    student, earned = waiting.pop()
    grade[student] = max(1, earned)
    waiting += [(copier, earned - 1) for copier in copiers[student] if copier != student]
print(*grade[1:])
