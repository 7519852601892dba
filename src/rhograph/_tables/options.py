"""Every option for tables, typed and declared once. The command, the data-frame functions and Spark all read these.

An option is given as loosely as users write it, and its record holds it in the declared type. The contest commands
import this, so it must stay light.
"""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from enum import Enum, auto
from typing import Any, NamedTuple

from rhograph._engine import arguments
from rhograph._messages.notes import option
from rhograph._messages.words import quoted, some
from rhograph.errors import InputError

MOST_ENTRIES, TASK_ROWS = 10**8, 5 * 10**7
FINDINGS = ("loop", "self", "outside", "unmatched")


class Kind(Enum):
    FLAG = auto()
    TEXT = auto()
    COUNT = auto()
    ANY = auto()  # a column's label, or a table
    COLUMNS = auto()
    TEXTS = auto()
    CHOICE = auto()  # one of the words in its metavar, between bars
    WORDS = auto()  # texts in lower case, which may be written with commas
    PAIRS = auto()  # texts as the command takes them, or (column, value) from a dict


class Declaration(NamedTuple):
    kind: Kind
    heading: str  # in --help; an option with none is for Python alone
    metavar: str
    help: str


def _option(kind: Kind, heading: str, metavar: str, help: str, default: object = None) -> Any:
    return field(default=default, metadata={"is": Declaration(kind, heading, metavar, help)})


def _flag(heading: str, help: str) -> Any:
    return _option(Kind.FLAG, heading, "", help, False)


@dataclass(eq=False, repr=False)
class Options:
    @classmethod
    def declarations(cls) -> dict[str, Declaration]:
        return {each.name: each.metadata["is"] for each in fields(cls)}

    def __post_init__(self) -> None:
        for each in fields(self):
            given = getattr(self, each.name)
            setattr(self, each.name, _read(each.default if given is None else given, each.metadata["is"], each.name))

    def is_given(self, name: str) -> bool:
        value = getattr(self, name)
        return bool(value) if isinstance(value, bool | list) else value is not None


@dataclass(eq=False, repr=False)
class Reading(Options):
    format: str | None = _option(Kind.TEXT, "Reading", "NAME", "One of {formats} (default: detected).")
    no_header: bool = _flag("Reading", "The table has no column names.")
    separator: str | None = _option(Kind.TEXT, "Reading", "TEXT", "What separates cells, such as ';' or tab.")
    encoding: str | None = _option(Kind.TEXT, "Reading", "NAME", "The text's encoding (default: detected).")
    sheet: str | None = _option(Kind.TEXT, "Reading", "NAME", "A workbook's sheet, by name or by number from 1.")


@dataclass(eq=False, repr=False)
class Linking(Options):
    id: Hashable | None = _option(Kind.ANY, "Linking", "COL", "The column of ids (default: detected).")
    parent: Hashable | None = _option(Kind.ANY, "Linking", "COL", "The column that points to another row.")
    _: KW_ONLY
    by: Sequence[Hashable] = _option(Kind.COLUMNS, "Linking", "COL", "Treat each value of COL as a table of its own.")
    label: Hashable | None = _option(Kind.ANY, "Linking", "COL", "Show this column in place of ids.")
    none: Any = _option(Kind.TEXTS, "Linking", "TEXT", "Means no parent, in place of NULL, 0 and the like.")
    ignore_case: bool = _flag("Linking", "Link ids that differ only by letter case.")
    exact: bool = _flag("Linking", "Do not match 2.0 with 2.")
    strip: str | None = _option(Kind.TEXT, "Linking", "REGEX", "Compare ids and parents without what this matches.")


@dataclass(eq=False, repr=False, kw_only=True)
class Selecting(Linking):
    under: Any = _option(Kind.TEXTS, "Output", "ID", "Keep only this row and its descendants. Repeatable.")
    prefix: str | None = _option(Kind.TEXT, "Output", "TEXT", "Put this before each new column's name.")
    fail_on: Sequence[str] = _option(Kind.WORDS, "Output", "LIST", f"Fail if there is any of {','.join(FINDINGS)}.")
    max_entries: int = _option(Kind.COUNT, "Output", "N", "The limit for paths and such (default: 10^8).", MOST_ENTRIES)
    task_rows: int = _option(Kind.COUNT, "", "", "For a Spark frame, the most rows that one task is given.", TASK_ROWS)

    def __post_init__(self) -> None:
        super().__post_init__()
        arguments.integer(self.task_rows, "task_rows", least=1)
        require_among(self.fail_on, FINDINGS, "fail_on")


@dataclass(eq=False, repr=False, kw_only=True)
class Closing(Selecting):
    with_self: bool = _flag("Output", "In the closure, also a row at distance 0 for each node.")


@dataclass(eq=False, repr=False, kw_only=True)
class Resolving(Selecting):
    add: Sequence[str] = _option(Kind.WORDS, "New columns", "LIST", "Any of {extras}.")
    path_separator: str = _option(Kind.TEXT, "New columns", "TEXT", "What joins a path (default: ' > ').", " > ")
    after: int | None = _option(Kind.COUNT, "New columns", "K", "The id that is reached in K steps.")
    inherit: Sequence[Hashable] = _option(Kind.COLUMNS, "New columns", "COL", "The first filled cell on the way up.")
    nearest: Any = _option(Kind.PAIRS, "New columns", "COL=VALUE", "The first row on the way up that has this value.")
    sum_below: Sequence[Hashable] = _option(Kind.COLUMNS, "Totals", "COL", "Add up COL over a row and its descendants.")
    sum_above: Sequence[Hashable] = _option(Kind.COLUMNS, "Totals", "COL", "Add up COL over a row and its ancestors.")
    below: Any = _option(Kind.PAIRS, "Totals", "OP:COL", "One of {roll_ups}, over each row and its descendants.")
    above: Any = _option(Kind.PAIRS, "Totals", "OP:COL", "The same over each row and its ancestors.")
    factor: Hashable | None = _option(Kind.ANY, "Totals", "COL", "Multiplies what a row passes up: a number, +, -, ~.")
    facts: Any = _option(Kind.ANY, "Totals", "FILE", "Take the columns to add up from this second table.")
    on: Hashable | None = _option(Kind.ANY, "Totals", "COL", "The facts' column of ids.")
    across: Hashable | None = _option(Kind.ANY, "Totals", "COL", "A total for each value in this column of the facts.")
    shared_facts: bool = _flag("Totals", "Count a fact that lacks a group's column in each group that has its id.")
    repeats: str | None = _option(Kind.CHOICE, "Totals", "first|all", "Which rows of a repeated id count.")
    decimal_mark: str | None = _option(Kind.CHOICE, "Reading", ".|,", "For numbers such as 1,200 that do not show it.")
    tree_order: bool = _flag("Order", "Write the rows depth first; in .xlsx, as an outline.")
    sort: Sequence[Hashable] = _option(Kind.COLUMNS, "Order", "COL", "The same, with siblings by COL or COL:desc.")

    def additions(self) -> list[str]:
        """The options that are given and that add columns or order rows."""
        general = [*Selecting.declarations(), "path_separator", "repeats", "decimal_mark"]
        return [name for name in self.declarations() if name not in general and self.is_given(name)]


@dataclass(eq=False, repr=False, kw_only=True)
class Unflattening(Options):
    path: Hashable | None = _option(Kind.ANY, "Options", "COL", "A column of paths, such as a/b/c or 1.2.1.")
    path_separator: str | None = _option(Kind.TEXT, "Options", "TEXT", "What separates a path's parts.")
    levels: Sequence[Hashable] = _option(Kind.COLUMNS, "Options", "COL,COL,...", "A column for each level, top first.")
    depth_column: Hashable | None = _option(Kind.ANY, "Options", "COL", "Each row's level in an indented list.")
    label: Hashable | None = _option(Kind.ANY, "Options", "COL", "The names of the rows in an indented list.")
    by: Sequence[Hashable] = _option(Kind.COLUMNS, "Options", "COL", "Treat each value of COL as a table of its own.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(map(self.is_given, ["path", "levels", "depth_column"])) != 1:
            raise InputError(
                "give exactly one of ", option("path"), ", ", option("levels"), " and ", option("depth_column")
            )
        if self.path_separator is not None and (self.path is None or not self.path_separator):
            raise InputError(option("path_separator"), " is some text that separates the parts of ", option("path"))


def require_among(words: Iterable[str], known: Collection[str], name: str) -> None:
    for word in words:
        if word not in known:
            raise InputError(option(name), f": {quoted(word)} is not one of {some(list(known))}")


def _read(given: Any, declared: Declaration, name: str) -> Any:
    match declared.kind:
        case Kind.FLAG:
            return bool(given)
        case Kind.TEXT if given is not None:
            return _text(given)
        case Kind.CHOICE if given is not None:
            require_among([_text(given).lower()], declared.metavar.split("|"), name)
            return _text(given).lower()
        case Kind.COUNT if given is not None:
            return arguments.integer(given, name, least=0)
        case Kind.COLUMNS:  # a tuple may be one label of a pandas column, which only the table can tell
            return [given] if isinstance(given, tuple) and given else _several(given)
        case Kind.TEXTS:
            return list(map(_text, _several(given)))
        case Kind.WORDS:
            words = (word.strip().lower() for text in _several(given) for word in str(text).split(","))
            return list(dict.fromkeys(words))
        case Kind.PAIRS if isinstance(given, Mapping):
            return [(column, _text(each)) for column, values in given.items() for each in _several(values)]
        case Kind.PAIRS:
            return _several(given)
    return given


def _text(given: object) -> str:
    if isinstance(given, re.Pattern):
        return given.pattern
    if isinstance(given, str):
        return given.encode().decode()  # an argument that is not text is refused whether or not it comes to be used
    from rhograph._tables.cells import cell_text

    return cell_text(given) or ""


def _several(given: Any) -> list[Any]:
    if given is None:
        return []
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return list(given)
    return [given]
