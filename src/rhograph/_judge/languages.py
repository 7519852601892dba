"""How source files are built and run. The flags follow Kattis's, in problemtools' languages.yaml."""

import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rhograph import _system
from rhograph._judge.running import Limits, run
from rhograph._tables.guessing.encoding import as_utf8
from rhograph.errors import InputError

BUILD_LIMITS = Limits(120, 4 << 30)
LONGEST_SOURCE = 1 << 22


class Language(NamedTuple):
    """In commands, {tool} is the first of `tools` that is found, and {stack} this system's flags for a large one."""

    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]
    build: str
    run: str = "{program}"


_JAVA_FLAGS = "-XX:+UseSerialGC -Xss64m -Xmx{mib}m"
LANGUAGES = [
    Language("C", (".c",), ("gcc", "cc", "clang"), "{tool} -O2 -std=gnu17 {stack} -o {program} {source} -lm"),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx"),
        ("g++", "c++", "clang++"),
        "{tool} -O2 {std} {stack} -o {program} {source} -pthread",
    ),
    Language("Python", (".py",), (sys.executable,), "{tool} -m py_compile {source}", "{tool} {source}"),
    Language(
        "Java",
        (".java",),
        ("javac",),
        "{tool} -encoding UTF-8 -d . {source}",
        "{java} -Dfile.encoding=UTF-8 " + _JAVA_FLAGS + " -cp . {main}",
    ),
    Language("Rust", (".rs",), ("rustc",), "{tool} -C opt-level=3 --edition 2021 {stack} -o {program} {source}"),
    Language("Go", (".go",), ("go",), "{tool} build -o {program} {source}"),
    Language("JavaScript", (".js",), ("node", "nodejs"), "{tool} --check {source}", "{tool} {stack} {source}"),
]


def language_of(path: str) -> Language | None:
    return next((each for each in LANGUAGES if Path(path).suffix.lower() in each.suffixes), None)


def tool_of(language: Language) -> str:
    found = next(filter(None, map(shutil.which, language.tools)), None)
    if found is None:
        raise InputError(f"{language.name} needs {language.tools[0]}, which is not on the PATH; install it")
    return found


def with_judges_flags(command: Sequence[str], limits: Limits) -> list[str]:
    """Left alone, a JVM sizes its heap from the machine. The user's own flags come later, and so win."""
    if Path(command[0]).stem.lower() != "java":
        return list(command)
    flags = _JAVA_FLAGS.format(mib=max(limits.memory >> 20, 8)).split()
    has_collector = any(re.fullmatch(r"-XX:\+Use\w+GC", word) for word in command)
    return [command[0], *flags[has_collector:], *command[1:]]


class BuildError(Exception):
    """Holds the compiler's messages."""


def build(path: str, folder: Path, limits: Limits) -> list[str]:
    """Returns the command that runs it in that folder."""
    language = language_of(path)
    assert language is not None
    try:
        with open(path, "rb") as stream:
            code = stream.read(LONGEST_SOURCE + 1)
        if len(code) > LONGEST_SOURCE:
            raise BuildError("The file is over 4 MiB, which is the limit.")
        code = as_utf8(code, None, [])
    except (InputError, OSError) as error:
        raise BuildError(f"It cannot be read: {getattr(error, 'strerror', error)}.") from None
    tool, stem, main = tool_of(language), "solution", ""
    if language.name == "Java":
        stem, main = _java_names(code.decode())
    source = stem + language.suffixes[0]
    (folder / source).write_bytes(code)
    words = {
        "{tool}": [tool],
        "{java}": [shutil.which("java", path=str(Path(tool).resolve().parent)) or "java"],
        "{source}": [source],
        "{program}": [str(folder / f"program{_system.PROGRAM_SUFFIX}")],
        "{main}": [main],
        "{stack}": _system.STACK_FLAGS.get(language.name, []),
        "{std}": [_newest_standard(tool)] if "{std}" in language.build else [],
        "-Xmx{mib}m": [f"-Xmx{max(limits.memory >> 20, 8)}m"],
    }
    building, running = ([part for word in line.split() for part in words.get(word, [word])] for line in language[3:])
    done = run(building, b"", BUILD_LIMITS, 1 << 24, folder)
    if done.status != 0:
        messages = (done.errors + done.output).decode(errors="replace").replace(source, Path(path).name)
        raise BuildError(messages if done.status is not None else "The compiler took too much time or memory.")
    return running


@cache
def _newest_standard(compiler: str) -> str:
    for flag in ("-std=gnu++23", "-std=gnu++20", "-std=gnu++17"):
        if subprocess.run([compiler, flag, "-x", "c++", "-E", "-"], input=b"", capture_output=True).returncode == 0:
            return flag
    return "-std=gnu++14"


def _java_names(code: str) -> tuple[str, str]:
    """The name that the file must have, and the class that has `main`."""
    code = re.sub(r'(?s)//[^\n]*|/\*.*?(\*/|\Z)|""".*?"""|"(\\.|[^"\\\n])*"|\'(\\.|[^\'\\\n])*\'', " ", code)
    tokens = r"(?<![.\w])(public\s+(?:\w+\s+){0,3}?)?(?:class|interface|enum|record)\s+([\w$]+)|\bvoid\s+main\s*\(|[{}]"
    scopes, declared, public, mains = list[str](), "", "", list[str]()
    for token in re.finditer(tokens, code):
        if token[2]:
            declared = token[2]
            if token[1] and not scopes:
                public = public or declared
        elif token[0] == "{":
            scopes.append(declared)
            declared = ""
        elif token[0] == "}":
            del scopes[-1:]
        else:
            mains.append("$".join(scopes))
    main = public if public in mains else next(iter(mains), public)
    package = re.search(r"^\s*package\s+([\w.]+)\s*;", code, re.MULTILINE)
    stem = (public or "Main")[:200]
    return stem, f"{package[1]}.{main or stem}" if package else main or stem
