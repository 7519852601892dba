n, k = map(int, input().split())
ahead = [0, *map(int, input().split())]
at = list(range(1, n + 1))
for _ in range(k):
    at = [ahead[student] for student in at]
print(*at)
