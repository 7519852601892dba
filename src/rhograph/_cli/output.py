"""Where results go: standard output, or a file that appears whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from rhograph.errors import InputError


class Output:
    """Made before the work starts, so that a bad path is refused at once."""

    def __init__(self, path: str | None, source: str | None = None, option: str = "-o") -> None:
        self.path = None if path == "-" else path
        self.suffix = os.path.splitext(self.path or "")[1].lower()
        if self.path is None:
            return
        folder = os.path.dirname(self.path) or "."
        if os.path.isdir(self.path) or not os.path.basename(self.path):
            raise InputError(f"{option}: {self.path!r} is a folder or no name at all; give a file's name")
        if not os.path.isdir(folder):
            raise InputError(f"{option}: the folder {folder} does not exist; make it first")
        if source is not None and os.path.isfile(self.path):
            with suppress(OSError):
                if os.path.samestat(os.stat(self.path), os.fstat(0) if source == "-" else os.stat(source)):
                    raise InputError(
                        f"{option}: {self.path} is the input, which is never overwritten; choose another name"
                    )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.path is None:
            if sys.stdout is None:
                raise InputError("standard output is closed; name a file with -o")
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
            return
        try:
            is_device = os.path.exists(self.path) and not os.path.isfile(self.path)
            is_device |= self.path.startswith(("/dev/std", "/dev/fd/"))
            with open(self.path, "ab") if is_device else _replacing(os.path.realpath(self.path)) as stream:
                yield stream
        except OSError as error:
            error.filename = self.path
            raise

    def write(self, pieces: Iterable[bytes]) -> None:
        with self.open() as stream:
            stream.writelines(pieces)

    def write_lines(self, lines: Iterable[str]) -> None:
        self.write(["".join(f"{line}\n" for line in lines).encode()])


@contextmanager
def _replacing(path: str) -> Iterator[IO[bytes]]:
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(13, "Permission denied")
    draft = os.path.join(os.path.dirname(path), f".rhograph-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as stream:
            with suppress(FileNotFoundError):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            yield stream
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
