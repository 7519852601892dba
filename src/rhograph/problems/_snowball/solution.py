# Snowball Fight, in O(N * T).
#
# Play it out, with a queue of targets for each student. A round has two phases:
# first everyone throws, and only then do the snowballs land. Otherwise a ball
# could be thrown back in the round in which it arrived. Going through the
# throwers in order makes the lowest number join each queue first.

from collections import deque


def play(rounds, first_targets):
    queues = [deque([target]) for target in [0, *first_targets]]
    students = list(enumerate(queues))[1:]
    last_target = {}
    for _ in range(rounds):
        throws = {student: queue.popleft() for student, queue in students if queue}
        for student, target in throws.items():
            queues[target].append(student)
        last_target.update(throws)
    return [last_target[student] for student, _ in students]


n, rounds = map(int, input().split())
print(*play(rounds, map(int, input().split())))
