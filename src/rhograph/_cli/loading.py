"""From FILE and its options to a class, a graph or a linked table. Only tables import the table libraries."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from rhograph._cli import formats
from rhograph._cli.console import Progress
from rhograph._encodings import as_utf8
from rhograph._engine.arrays import Array
from rhograph._names import Names, Numbered
from rhograph.errors import InputError
from rhograph.graph import Graph
from rhograph.problems._problem import Case, Problem
from rhograph.problems._strict import read_strictly
from rhograph.problems._text import read_case, read_pointers

if TYPE_CHECKING:
    from rhograph._tables.linking import Linked
    from rhograph._tables.table import Table

_FOR_TABLES = ("id", "parent", "label", "no_header", "separator", "sheet", "none")
_NOT_A_TABLE = ("contest", "npy")


@dataclass(frozen=True)
class Source:
    file: str
    format: str | None
    id: str | None
    parent: str | None
    label: str | None
    no_header: bool
    separator: str | None
    encoding: str | None
    sheet: str | None
    none: tuple[str, ...]
    ignore_case: bool
    exact: bool

    def read(self, problem: Problem | None = None) -> "Content":
        numbers = f"N and {problem.parameter_meaning}, then N students' numbers" if problem else "N and then N pointers"
        data = formats.read_bytes(self.file, f"{numbers}, or a table")
        names_columns = self.id is not None or self.parent is not None or self.no_header
        kind = self.format or formats.detect(self.file, data, names_columns, commas_make_a_table=not problem)
        if kind == "csv" and self.file.lower().endswith(".dmp"):
            kind = "dmp"
        return Content(self, as_utf8(data, self.encoding, []) if self.encoding and kind == "contest" else data, kind)

    def refuse(self, kind: str, options: tuple[str, ...]) -> None:
        for name in options:
            if getattr(self, name):
                found = "a NumPy array" if kind == "npy" else "contest text"
                raise InputError(f"--{name.replace('_', '-')} is for tables, but this is read as {found}; see --format")


class Classroom(NamedTuple):
    case: Case
    names: Names
    linked: "Linked | None"


class Named(NamedTuple):
    graph: Graph
    names: Names
    linked: "Linked | None"


@dataclass
class Content:
    source: Source
    data: bytes
    kind: str

    def classroom(self, problem: Problem, parameter: int | None, strict: bool, notes: list[str]) -> Classroom:
        if self.kind == "npy":
            raise InputError(
                f"a .npy array is for resolve, summary and draw; {problem.name} takes contest text or a table"
            )
        if self.kind == "contest" or (strict and self._is_guessed()):
            self.source.refuse("contest", _FOR_TABLES)
            case = (read_strictly if strict else read_case)(self.data, problem, parameter)
            return Classroom(case, Numbered(1, len(case.pointers)), None)
        if strict:
            raise InputError("--strict checks contest text, but this is read as a table; see --format")
        if parameter is None:
            raise InputError(self._needs_parameter(problem))
        from rhograph._tables import rosters

        self.source = replace(self.source, ignore_case=True)
        with Progress("Reading") as progress:
            linked = self.linked(notes, progress)
        return Classroom(Case(rosters.pointers(linked, problem), parameter), linked, linked)

    def _is_guessed(self) -> bool:
        """Whether it is a table only because its first line is not all numbers."""
        source = self.source
        return not (
            source.format or source.id or source.parent or source.no_header or formats.is_named_as_table(source.file)
        )

    def _needs_parameter(self, problem: Problem) -> str:
        need = (
            f"a table needs {problem.parameter_meaning} as an option: --{problem.parameter} {problem.parameter_letter}"
        )
        if self.kind == "csv" and self._is_guessed() and self.data.lstrip()[:1].isdigit():
            try:
                read_case(self.data, problem)
            except InputError as error:
                return f"{error}. Or is this a table? Then note that {need}"
        return need

    def named(self, notes: list[str]) -> Named:
        with Progress("Reading") as progress:
            if self.kind not in _NOT_A_TABLE:
                linked = self.linked(notes, progress)
                return Named(linked.graph, linked, linked)
            self.source.refuse(self.kind, _FOR_TABLES)
            pointers, first = self._pointers(notes)
            return Named(Graph(pointers), Numbered(first, len(pointers)), None)

    def linked(self, notes: list[str], progress: Progress) -> "Linked":
        from rhograph._tables.linking import Rules, link

        source = self.source
        rules = Rules(source.id, source.parent, source.label, source.none or None, source.ignore_case, source.exact)
        if self.kind in _NOT_A_TABLE:
            source.refuse(self.kind, ("no_header", "separator", "sheet"))
            rules = replace(rules, id=source.id or "id", parent=source.parent or "parent")
        table = self._table(notes)
        self.data = b""
        progress.reach(0.3, "Linking")
        return link(table, rules, notes)

    def _table(self, notes: list[str]) -> "Table":
        from rhograph._tables import reading
        from rhograph._tables.header import Layout

        if self.kind in _NOT_A_TABLE:
            return reading.from_pointers(*self._pointers(notes))
        source = self.source
        columns = tuple(name for name in (source.id, source.parent) if name is not None)
        layout = Layout(columns, source.no_header, source.separator, source.encoding, source.sheet)
        return reading.read(self.data, self.kind, layout, notes)

    def _pointers(self, notes: list[str]) -> tuple[Array, int]:
        """Counted from 0, and the number that users call the first node."""
        return (formats.read_array(self.data), 0) if self.kind == "npy" else (read_pointers(self.data, notes) - 1, 1)
