from collections import deque


def play(rounds, targets):
    queues = [deque([target]) for target in [0, *targets]]
    students = list(enumerate(queues))[1:]
    last = {}
    for _ in range(rounds):
        throws = {student: queue.popleft() for student, queue in students if queue}
        for student, target in throws.items():
            queues[target].append(student)
        last.update(throws)
    return last.values()


n, rounds = map(int, input().split())
print(*play(rounds, map(int, input().split())))
