"""Run a command once, within limits, and leave nothing of it running."""

import errno
import os
import selectors
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import psutil

from rhograph._words import quoted
from rhograph.errors import InputError

LOOK_EVERY, CLEAN_UP_FOR = 0.02, 5  # seconds
ERRORS_KEPT = 4096
_LAUNCHER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py"))]
_ADVICE = {
    errno.ENOENT: "for a program in this folder, put ./ before its name",
    errno.EACCES: "make it executable, or name its interpreter, as in -- python3 solution.py",
    errno.ENOEXEC: "compile it, or name its interpreter, as in -- python3 solution.py",
}


class Limits(NamedTuple):
    seconds: float
    memory: int  # bytes


@dataclass
class Run:
    output: bytearray = field(default_factory=bytearray)
    errors: bytes = b""  # only the end
    status: int | None = None  # None if it was stopped; negative for a signal
    seconds: float = 0
    memory: int = 0
    flooded: bool = False


def run(command: Sequence[str], text: bytes, limits: Limits, most_output: int) -> Run:
    ours, theirs = socket.socketpair()
    with ours, theirs, tempfile.TemporaryFile() as source:  # a file, so that nobody waits for it to be read
        source.write(text)
        source.seek(0)
        with subprocess.Popen(
            [*_LAUNCHER, str(theirs.fileno()), *command],
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        ) as launcher:
            watch = _Watch(launcher, ours, most_output)
            try:
                theirs.close()
                watch.until_done(limits)
            finally:
                watch.clean_up()
    if failure := watch.reports.get("failed"):
        code = int(failure[0])
        advice = "check its path" if code == errno.ENOENT and "/" in command[0] else _ADVICE.get(code, "check it")
        raise InputError(f"cannot start {quoted(command[0])}: {os.strerror(code)}; {advice}")
    return watch.result


class _Watch:
    def __init__(self, launcher: "subprocess.Popen[bytes]", channel: socket.socket, most_output: int) -> None:
        assert launcher.stdout and launcher.stderr
        self.launcher, self.channel, self.most_output = launcher, channel, most_output
        self.result, self.reports = Run(), dict[str, list[str]]()
        self.streams = selectors.PollSelector()
        for stream, name in [
            (launcher.stdout.fileno(), "output"),
            (launcher.stderr.fileno(), "errors"),
            (channel.fileno(), "reports"),
        ]:
            self.streams.register(stream, selectors.EVENT_READ, name)

    def _read(self, wait: float) -> bool:
        ready = self.streams.select(wait)
        for key, _ in ready:
            piece, result = os.read(key.fd, 1 << 16), self.result
            if not piece:
                self.streams.unregister(key.fd)
            if key.data == "output":
                result.output += piece
                result.flooded = len(result.output) > self.most_output
            elif key.data == "errors":
                result.errors = (result.errors + piece)[-ERRORS_KEPT:]
            else:
                self.reports |= {word: rest for word, *rest in map(str.split, piece.decode().splitlines() or ["gone"])}
        return bool(ready)

    def _processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return psutil.Process(self.launcher.pid).children(recursive=True)
        return []

    def until_done(self, limits: Limits) -> None:
        result = self.result
        while not self.reports:
            self._read(LOOK_EVERY)
        start = looked = time.monotonic()
        while self.reports.keys() == {"started"}:
            if result.flooded or result.seconds > limits.seconds or result.memory > limits.memory:
                return
            self._read(LOOK_EVERY)
            result.seconds = time.monotonic() - start
            if time.monotonic() - looked >= LOOK_EVERY:
                result.memory = max(result.memory, sum(map(_resident, self._processes())))
                looked = time.monotonic()
        if ended := self.reports.get("ended"):
            result.status, result.seconds = int(ended[0]), float(ended[1])
            result.memory = max(result.memory, int(ended[2]))

    def clean_up(self) -> None:
        deadline = time.monotonic() + CLEAN_UP_FOR
        while not self.reports and time.monotonic() < deadline:  # interrupted before the solution had started
            self._read(LOOK_EVERY)
        while time.monotonic() < deadline:
            # Found before anything is killed: without adoption, an orphan is no longer anyone's child.
            living = list(filter(_is_living, self._processes()))
            with suppress(OSError, KeyError):
                os.killpg(int(self.reports["started"][0]), signal.SIGKILL)
            for process in living:
                with suppress(psutil.Error):
                    process.kill()
            if not living:
                break
        while not self.result.flooded and time.monotonic() < deadline and self._read(0):
            pass
        self.channel.close()
        try:
            self.launcher.wait(1)
        except subprocess.TimeoutExpired:
            self.launcher.kill()


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def _is_living(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
