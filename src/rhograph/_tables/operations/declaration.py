"""What an operation declares, and what it is given. The command, the frames, `tree` and Spark all read this."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from rhograph._engine.arrays import Array
from rhograph._notes import option
from rhograph._tables.linking.hierarchy import Hierarchy
from rhograph._tables.result import Column
from rhograph._words import number
from rhograph.errors import InputError

Wanted = Mapping[str, Any]  # every option's value, by name

BYTES_PER_ENTRY = 40


class Kind(Enum):
    FLAG = auto()
    TEXT = auto()
    COUNT = auto()
    COLUMN = auto()
    COLUMNS = auto()  # a list
    WORDS = auto()  # a list, which may be written with commas
    PAIRS = auto()  # a list of texts as the command takes them, or of (column, value)
    TABLE = auto()


class Option(NamedTuple):
    name: str
    kind: Kind
    metavar: str
    help: str
    default: Any = None

    def is_given(self, wanted: Wanted) -> bool:
        value = wanted[self.name]
        return value is not None and value is not False and not (isinstance(value, list | tuple) and not value)


@dataclass
class Job:
    hierarchy: Hierarchy
    wanted: Wanted
    notes: list[str]
    selected: Array  # the nodes that come out
    columns: list[Column] = field(default_factory=list)  # so far
    findings: set[str] = field(default_factory=set)  # in the words of --fail-on
    shows_labels: bool = False
    order: Array | None = None  # the nodes depth first, once that is needed

    def require_room(self, what: str, entries: int, size: int = 0) -> None:
        """For results that can be quadratic, before any work. `size` is in bytes."""
        most = self.wanted["max_entries"]
        way_out = f"ask for fewer rows with {option('under')}, or raise {option('max_entries')}"
        if entries > most:
            raise InputError(f"{what} would hold {number(entries)} entries, and the limit is {number(most)}; {way_out}")
        if size > (most_bytes := BYTES_PER_ENTRY * max(most, 10**8)):
            raise InputError(
                f"{what} would take {number(size)} bytes, and the limit is {number(most_bytes)}; {way_out}"
            )


Compute = Callable[[Job], Iterable[Column]]


class Operation(NamedTuple):
    """`compute` is called if any of its options is given. An extra is called if `add` names it."""

    heading: str  # in --help
    options: tuple[Option, ...] = ()
    compute: Compute = lambda _: ()
    extras: Mapping[str, Compute] = {}
