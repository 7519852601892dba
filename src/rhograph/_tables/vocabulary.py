"""What the words in a column's name suggest that it holds."""

import re
from typing import NamedTuple

KEYS = {"id", "code", "key", "no", "nr", "number", "uid", "uuid", "sku"}
LOOKS_AHEAD = {"to", "new", "target", "destination", "dest", "dst"}
_IDS = KEYS | {
    "name", "child", "employee", "emp", "staff", "person", "student", "pupil", "user", "member", "node", "item",
    "from", "old", "source", "src", "origin", "url", "page", "path", "account", "category", "email", "state",
}  # fmt: skip
_PARENTS = LOOKS_AHEAD | {
    "parent", "pid", "ppid", "manager", "mgr", "boss", "supervisor", "superior", "reports", "mother", "father",
    "next", "redirect", "redirects", "successor", "downstream", "dn", "copied", "copies", "friend",
}  # fmt: skip
_FILLERS = {"best", "first", "line", "unique", "full", "of"}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W_A-Za-z]+")
_RUN_TOGETHER = re.compile(f"({'|'.join(sorted(_PARENTS | _IDS))})(id|code|name)|(reports)(to)|(copied)(from)")


class Role(NamedTuple):
    words: frozenset[str]
    is_parent: bool
    is_id: bool
    looks_back: bool  # "from" holds the ids beside "to", but the pointers beside "student"
    is_plain: bool  # nothing but known words


def role(name: str) -> Role:
    words: set[str] = set()
    for word in map(str.lower, _WORD.findall(name[:200])):
        parts = _RUN_TOGETHER.fullmatch(word)
        words.update(filter(None, parts.groups()) if parts else [word])
    looks_back = bool(words & {"from", "old", "source", "src", "origin"}) and not words & {"copied", "copies"}
    is_parent = bool(words & _PARENTS) and not looks_back
    is_plain = words <= _IDS | _PARENTS | _FILLERS and bool(re.fullmatch(r"[A-Za-z][\w .-]*", name.strip()))
    return Role(frozenset(words), is_parent, bool(words & _IDS) and not is_parent, looks_back, is_plain)
