"""Notes and errors name an option by a mark, which the command spells as `--id` and Python as `id=`.

The marks are control characters, which users' text loses on its way into a message.
"""

import re
import shlex

from rhograph._words import printable

_MARK = re.compile("\x01([a-z_]+)(?:\x02([^\x03]*))?\x03")


def option(name: str, value: str | None = None) -> str:
    if value is None:
        return f"\x01{name}\x03"
    return f"\x01{name}\x02{printable(value)}\x03"


def flag(name: str) -> str:
    return option(name, "")


def for_command(message: str) -> str:
    def spell(mark: re.Match[str]) -> str:
        name = "--" + mark[1].replace("_", "-")
        return f"{name} {shlex.quote(mark[2])}" if mark[2] else name

    return _MARK.sub(spell, message)


def for_python(message: str) -> str:
    def spell(mark: re.Match[str]) -> str:
        if mark[2] is None:
            return f"{mark[1]}="
        return f"{mark[1]}={mark[2] or True!r}"

    return _MARK.sub(spell, message)
