"""Run kernels on several cores. They release the GIL, so plain threads do, and no OpenMP is needed."""

import os
import threading
from collections.abc import Callable

from rhograph.errors import InputError

CHUNK = 1 << 16  # items a call: small enough to stay in the cache and to let Ctrl-C through
CHUNKS_PER_THREAD = 4  # with fewer, starting the thread costs more than it saves
MOST_THREADS = 256


def thread_count(items: int) -> int:
    setting = os.environ.get("RHOGRAPH_THREADS", "").strip()
    if not setting:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    elif setting.isdecimal() and len(setting) < 10 and int(setting) >= 1:
        cores = int(setting)
    else:
        raise InputError(f"RHOGRAPH_THREADS is {setting!r}; set it to a whole number from 1, or unset it")
    return max(1, min(cores, MOST_THREADS, items // (CHUNK * CHUNKS_PER_THREAD)))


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


def in_chunks(work: Callable[[int, int], object], items: int) -> None:
    """Call `work(start, stop)` once for each chunk of `range(items)`, in any order."""
    starts = list(range(0, items, CHUNK))
    threads = thread_count(items)
    if threads > 1:
        # Deal from distant regions in turn, so that threads seldom wait on the same fresh page.
        region = -(-len(starts) // threads)
        starts = [start for first in range(region) for start in starts[first::region]]
    pending = iter(starts)

    def drain() -> None:
        for start in pending:
            work(start, min(start + CHUNK, items))

    together(drain, starts.clear, threads)
