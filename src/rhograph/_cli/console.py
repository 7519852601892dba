"""Notes and progress, on standard error."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from rhograph import _system
from rhograph._notes import for_command
from rhograph._words import printable

QUIET_SECONDS = 0.5  # a shorter job shows no bar, and does not pay for importing one


def tell(*lines: str) -> None:
    try:
        for line in lines:
            click.echo(printable(for_command(line)), err=True)
    except OSError:  # nobody is listening, which must not change the exit status
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


@contextmanager
def noting() -> Iterator[list[str]]:
    """A list of notes, told at the end. Before an error too: what was assumed may explain it."""
    notes: list[str] = []
    try:
        yield notes
    except (KeyboardInterrupt, OSError) as error:
        if not isinstance(error, OSError) or _system.is_closed_pipe(error):
            notes.clear()
        raise
    finally:
        tell(*dict.fromkeys(notes))


class Progress:
    """A bar on a terminal. A thread draws it, so the clock runs on during one long step."""

    def __init__(self, title: str, total: float = 1) -> None:
        self.title, self.total, self.done = title, total, 0.0
        self._finished = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def advance(self, amount: float) -> None:
        self.done += amount

    def reach(self, done: float, title: str) -> None:
        self.done, self.title = done, title

    def __enter__(self) -> "Progress":
        if sys.stderr and sys.stderr.isatty():
            self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._finished.set()
        if self._painter.is_alive():
            self._painter.join()

    def _paint(self) -> None:
        if self._finished.wait(QUIET_SECONDS):
            return
        from tqdm import tqdm

        tqdm.set_lock(threading.RLock())  # its default is one between processes
        layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"
        with tqdm(desc=self.title, total=1, bar_format=layout, leave=False, dynamic_ncols=True) as bar:
            while not self._finished.wait(0.1):
                bar.n = min(self.done / max(self.total, 1), 1)
                bar.set_description_str(self.title)
