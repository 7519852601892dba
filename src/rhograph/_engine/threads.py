"""Run kernels on several cores. They release the GIL, so plain threads do, and no OpenMP is needed."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from rhograph.errors import InputError

CHUNK = 1 << 16  # items a call: small enough to stay in the cache and to let Ctrl-C through
CHUNKS_PER_THREAD = 4  # with fewer, starting the thread costs more than it saves
MOST_THREADS = 256

T = TypeVar("T")


def thread_count(items: int) -> int:
    if items <= CHUNK:  # even reading the setting would take too long
        return 1
    setting = os.environ.get("RHOGRAPH_THREADS", "").strip()
    if setting and not (setting.isdecimal() and len(setting) < 10 and int(setting) >= 1):
        raise InputError(f"RHOGRAPH_THREADS is {setting!r}; set it to a whole number from 1, or unset it")
    most = min(MOST_THREADS, items // (CHUNK * CHUNKS_PER_THREAD))
    if most <= 1:
        return 1
    if setting:
        return min(int(setting), most)
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, most)


def together(work: Callable[[], object], stop: Callable[[], object], threads: int) -> None:
    """Run `work` on up to `threads` threads, this one included. If any of them fails, `stop` ends the rest."""
    failures: list[BaseException] = []

    def guarded() -> None:
        try:
            work()
        except BaseException as failure:
            failures.append(failure)
            stop()

    helpers: list[threading.Thread] = []
    try:
        for _ in range(threads - 1):
            helper = threading.Thread(target=guarded)
            try:
                helper.start()
            except RuntimeError:  # the system has no more; the work is shared among those there are
                break
            helpers.append(helper)
        work()
        for helper in helpers:
            helper.join()
    except BaseException:
        stop()
        for helper in helpers:
            helper.join()
        raise
    if failures:
        raise failures[0]


def in_chunks(work: Callable[[int, int], object], items: int, weight: int = 1) -> None:
    """Call `work(start, stop)` once for each chunk of `range(items)`, in any order. Heavy items get threads sooner."""
    threads = thread_count(items * weight)
    if threads == 1:
        for start in range(0, items, CHUNK):
            work(start, min(start + CHUNK, items))
        return
    # Deal from distant regions in turn, so that threads seldom wait on the same fresh page.
    starts = range(0, items, CHUNK)
    region = -(-len(starts) // threads)
    dealt = [start for first in range(region) for start in starts[first::region]]
    share_out(lambda start: work(start, min(start + CHUNK, items)), dealt, threads)


def share_out(work: Callable[[T], object], tasks: Iterable[T], threads: int) -> None:
    """Call `work` once for each task, on whichever thread is free."""
    pending = deque(tasks)  # whose pops are atomic, with or without the GIL

    def drain() -> None:
        while True:
            try:
                task = pending.popleft()
            except IndexError:
                return
            work(task)

    together(drain, pending.clear, threads)
