"""What the words after the problem's name mean: one command, or source files and folders of them."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rhograph import _system
from rhograph._judge.languages import LANGUAGES, language_of, tool_of
from rhograph._messages.notes import Notes
from rhograph._messages.words import counted, quoted, some
from rhograph.errors import InputError


class Submission(NamedTuple):
    name: str  # for a source, its path
    command: Sequence[str] | None = None


def find(words: Sequence[str], notes: Notes) -> tuple[list[Submission], bool]:
    """And whether they are a class, to be shown as rows."""
    paths = _system.expanded(words)
    if not os.path.isdir(paths[0]) and (not language_of(paths[0]) or _can_be_run(paths[0])):
        files = [path for path in paths if os.path.isfile(path)]
        are_all_programs = len(files) == len(paths) and all(os.access(path, os.X_OK) for path in files)
        sources = [path for path in files if language_of(path)]
        if len(sources) > 1 or (are_all_programs and len(files) > 1 and not sources):
            notes.append(
                f"Only {quoted((sources or files)[0])} was judged; the other files were passed to it as arguments. "
                "To judge several, name their folder."
            )
        return [Submission(" ".join(words), words)], False
    sources = [source for path in paths for source in _sources(path, notes)]
    for language in dict.fromkeys(filter(None, map(language_of, sources))):
        tool_of(language)  # so that a missing compiler is known before anything runs
    return [Submission(source) for source in dict.fromkeys(sources)], len(paths) > 1 or os.path.isdir(paths[0])


def _can_be_run(path: str) -> bool:
    """On some disks every file is marked as executable, so a script must also name its interpreter."""
    found = shutil.which(path)
    if found is None or not _system.RUNS_SCRIPTS:
        return False
    with open(found, "rb") as stream:
        return stream.read(2) == b"#!"


def _sources(path: str, notes: Notes) -> list[str]:
    suffixes = ", ".join(each.suffixes[0] for each in LANGUAGES)
    if not os.path.isdir(path):
        os.stat(path)
        if not language_of(path):
            raise InputError(f"{quoted(path)} is no source file ({suffixes}); to run a command, start with its program")
        return [path]
    files = []
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        files += [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
    sources = [each.as_posix() for each in files if language_of(each.name) and each.is_file()]
    if not sources:
        raise InputError(f"{path} holds no source file ({suffixes})")
    if others := [each.name for each in files if not (language_of(each.name) and each.is_file())]:
        notes.append(f"Left out {counted(len(others), 'file')} in no known language: {some(others, 5)}.")
    return sources
