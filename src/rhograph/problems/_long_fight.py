"""Answer a fight of any length: play on until each component is proved to repeat. See docs/long-fights.md."""

import numpy as np

from rhograph._engine.arguments import shown
from rhograph._engine.arrays import Array, remainders
from rhograph._kernels import repeats
from rhograph._words import number
from rhograph.errors import BudgetError
from rhograph.graph import Graph
from rhograph.problems._fight import Fight, Progress

ALWAYS_ANSWERED = 10**12  # student-rounds
DEFAULT_BUDGET = 10**9
PLAIN_ROUNDS = 4096  # a shorter fight is over before a search would pay
SHORTEST_WINDOW = 128
WINDOW_BITS = 1 << 30  # of all tracks together: 128 MiB


def most_work(size: int, rounds: int, budget: int) -> int:
    """The student-rounds after which a fight is answered or given up."""
    return size * rounds if size * rounds <= ALWAYS_ANSWERED else min(size * rounds, budget)


def last_targets(targets: Array, rounds: int, budget: int, progress: Progress = lambda _: None) -> Array:
    """Whom each student has last thrown at. Here students count from 0."""
    fight = Fight(targets)
    if rounds <= PLAIN_ROUNDS:
        return fight.last_targets(rounds, progress)
    always = len(targets) * rounds <= ALWAYS_ANSWERED
    result, students = np.empty_like(targets), np.arange(len(targets))
    component = Graph(targets).component.astype(np.int64)
    played, left = 0, len(targets) * rounds if always else budget
    while True:
        n = len(fight)
        window = max(SHORTEST_WINDOW, min(played // 2, WINDOW_BITS // n))
        window = min(window, left // n * 7 // 8) // 64 * 64  # the last eighth is kept for the proof
        can_play_out = always or n * (rounds - played) <= left
        if window < SHORTEST_WINDOW or played + window > (rounds // 4 if can_play_out else rounds - 1):
            break
        tracks = fight.record(window, progress)
        left -= n * window
        periods, failed, spent = _prove(fight, tracks, component, min(left, 2 * n * window))
        left -= spent
        proved = failed[component] == 0
        if proved.any():
            result[students[proved]] = students[_read_off(fight, tracks, periods, proved, rounds - played - 1)]
            if proved.all():
                return result
            fight, students, component = fight.only(~proved), students[~proved], component[~proved]
        played += window
    if not can_play_out:
        raise BudgetError(
            f"after {number(played)} rounds, the throws of {number(n)} of the {number(len(targets))} students are "
            f"not yet proved to repeat, and the budget of {shown(budget)} student-rounds is spent; raise it "
            f"(--budget, or budget=), or ask for at most {number(ALWAYS_ANSWERED // len(targets))} rounds, "
            "which are always answered"
        )
    result[students] = students[fight.last_targets(rounds - played, progress)]
    return result


def _prove(fight: Fight, tracks: Array, component: Array, allowance: int) -> tuple[Array, Array, int]:
    """Each ball's period, the components for which they are not proved, and the student-rounds spent."""
    periods, failed = np.empty(len(fight), np.int64), np.zeros(component.max() + 1, np.uint8)
    repeats.guess(tracks, component, failed, periods)
    scratch = np.empty((2 * len(fight), 3), np.int64)
    return periods, failed, repeats.prove(tracks, periods, component, *fight.ends, scratch, failed, allowance)


def _read_off(fight: Fight, tracks: Array, periods: Array, proved: Array, round_in_window: int) -> Array:
    """The last targets of the proved students: each is across the ball that left them last."""
    _, ends, holder = fight.ends
    ends, degrees = ends[np.repeat(proved, fight.degrees)], fight.degrees[proved]
    ago = np.empty(len(ends), np.int64)
    repeats.rounds_since_leaving(tracks, periods, remainders(round_in_window, periods), ends, ago)
    latest = np.minimum.reduceat(ago, np.cumsum(degrees) - degrees)
    return holder[ends[ago == np.repeat(latest, degrees)] ^ 1]
