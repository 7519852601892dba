n, days = map(int, input().split())
friend = [0] * (n + 1)
for pupil, giver in enumerate(map(int, input().split()), 1):
    friend[pupil] = giver  # the mistake: the input lists who gives to each pupil

holder = [0] * (n + 1)
for start in range(1, n + 1):
    if not holder[start]:
        cycle = [start]
        while friend[cycle[-1]] != start:
            cycle.append(friend[cycle[-1]])
        for place, pupil in enumerate(cycle):
            holder[pupil] = cycle[(place + days) % len(cycle)]
print(*holder[1:])
