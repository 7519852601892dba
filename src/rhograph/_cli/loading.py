"""From FILE and its options to a class, a graph or a hierarchy. Only tables import the table libraries."""

import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rhograph import _system
from rhograph._cli import numbers
from rhograph._cli.console import Progress, tell
from rhograph._encodings import as_utf8
from rhograph._engine.arrays import Array
from rhograph._names import Names, Numbered
from rhograph._tables import formats
from rhograph._tables.formats import Layout
from rhograph._tables.formats.content import Content
from rhograph.errors import InputError
from rhograph.graph import Graph
from rhograph.problems._problem import Case, Problem
from rhograph.problems._strict import read_strictly
from rhograph.problems._text import read_case, read_pointers

if TYPE_CHECKING:
    from rhograph._tables.linking.hierarchy import Hierarchy
    from rhograph._tables.table import Table

POINTER_FORMATS = ("contest", "npy")
_FOR_TABLES = ("id", "parent", "label", "no_header", "separator", "sheet", "strip", "by")


def open_content(file: str, awaited: str) -> Content:
    if file != "-":
        if os.path.isfile(file) or os.path.isdir(file):
            return Content(file)
        with open(file, "rb") as stream:  # a pipe, which can be read only once
            return Content(file, stream.read())
    if sys.stdin is None:
        raise InputError("standard input is closed; name a FILE")
    if sys.stdin.isatty():
        tell(f"Waiting for {awaited}. Type or paste it and press {_system.END_KEYS}, or press Ctrl-C and name a FILE.")
        return Content(file, _system.read_typed())
    return Content(file, sys.stdin.buffer.read())


class Source(NamedTuple):
    file: str
    format: str | None = None
    id: str | None = None
    parent: str | None = None
    label: str | None = None
    no_header: bool = False
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    none: tuple[str, ...] = ()
    ignore_case: bool = False
    exact: bool = False
    strip: str | None = None
    by: tuple[str, ...] = ()

    @classmethod
    def taken_from(cls, given: dict[str, Any]) -> "Source":
        return cls(**{name: given.pop(name) for name in cls._fields if name in given})

    def open(self, problem: Problem | None = None) -> "Input":
        numbered = (
            f"N and {problem.parameter_meaning}, then N students' numbers" if problem else "N and then N pointers"
        )
        content = open_content(self.file, f"{numbered}, or a table")
        if self.format in POINTER_FORMATS:
            return Input(self, content, self.format)
        if self.is_guessed(content):
            if content.suffix == ".npy":
                return Input(self, content, "npy")
            if numbers.starts_with_numbers(content.head, commas_make_a_table=not problem):
                return Input(self, content, "contest")
        return Input(self, content, None)

    def is_guessed(self, content: Content) -> bool:
        """Whether nothing but its first line says what it is."""
        names_columns = self.id is not None or self.parent is not None or self.no_header
        return not (self.format or names_columns or content.is_folder or formats.by_suffix(content.suffix))

    def read_table(self, content: Content, columns: tuple[str | None, ...], notes: list[str]) -> "Table":
        """`columns` are names that help to find the header."""
        if self.format in POINTER_FORMATS:
            raise InputError(f"--format: this needs a table, and {self.format} is none")
        named = tuple(name for name in columns if name is not None)
        layout = Layout(named, self.no_header, self.separator, self.encoding, self.sheet)
        return formats.read(content, formats.detect(content, self.format), layout, notes)


class Classroom(NamedTuple):
    case: Case
    names: Names
    roster: "Hierarchy | None"


class Named(NamedTuple):
    graph: Graph
    names: Names
    hierarchy: "Hierarchy | None"


class Input:
    def __init__(self, source: Source, content: Content, pointer_format: str | None) -> None:
        self.source = source
        self.content = content
        self.pointer_format = pointer_format  # None for a table

    def _refuse(self, *options: str) -> None:
        for name in options:
            if getattr(self.source, name) and not (name == "none" and self.pointer_format == "npy"):
                found = "a NumPy array" if self.pointer_format == "npy" else "contest text"
                raise InputError(f"--{name.replace('_', '-')} is for tables, but this is read as {found}; see --format")

    def _text(self) -> bytes:
        data = self.content.read()
        return as_utf8(data, self.source.encoding, []) if self.source.encoding else data

    def classroom(self, problem: Problem, parameter: int | None, strict: bool, notes: list[str]) -> Classroom:
        if self.pointer_format == "npy":
            raise InputError(
                f"a .npy array is for resolve, summary and draw; {problem.name} takes contest text or a table"
            )
        if self.pointer_format or (strict and self.source.is_guessed(self.content)):
            self._refuse(*_FOR_TABLES, "none")
            case = (read_strictly if strict else read_case)(self._text(), problem, parameter)
            return Classroom(case, Numbered(1, len(case.pointers)), None)
        if strict:
            raise InputError("--strict checks contest text, but this is read as a table; see --format")
        if parameter is None:
            raise InputError(self._needs_parameter(problem))
        from rhograph._tables.operations import rosters

        self.source = self.source._replace(ignore_case=True)
        with Progress("Reading") as progress:
            roster = self.hierarchy(notes, progress)
        return Classroom(Case(rosters.pointers(roster, problem, notes), parameter), roster, roster)

    def _needs_parameter(self, problem: Problem) -> str:
        formats.detect(self.content, self.source.format)  # which refuses what is no table either
        need = (
            f"a table needs {problem.parameter_meaning} as an option: --{problem.parameter} {problem.parameter_letter}"
        )
        if self.source.is_guessed(self.content) and self.content.head.lstrip()[:1].isdigit():
            try:
                read_case(self.content.read(), problem)
            except InputError as error:
                return f"{error}. Or is this a table? Then note that {need}"
        return need

    def named(self, notes: list[str]) -> Named:
        with Progress("Reading") as progress:
            if not self.pointer_format:
                hierarchy = self.hierarchy(notes, progress)
                return Named(hierarchy.graph, hierarchy, hierarchy)
            self._refuse(*_FOR_TABLES, "none")
            pointers, first = self._pointers(notes)
            return Named(Graph(pointers), Numbered(first, len(pointers)), None)

    def hierarchy(self, notes: list[str], progress: Progress) -> "Hierarchy":
        from rhograph._tables.linking.building import link
        from rhograph._tables.linking.spelling import Rules

        given = self.source
        rules = Rules(
            given.id,
            given.parent,
            given.label,
            given.by,
            given.none or None,
            given.ignore_case,
            given.exact,
            given.strip,
        )
        if self.pointer_format:
            self._refuse("no_header", "separator", "sheet")
            table, rules = (
                self._pointer_table(notes),
                replace(rules, id=given.id or "id", parent=given.parent or "parent"),
            )
        else:
            table = given.read_table(self.content, (given.id, given.parent), notes)
        self.content.release()
        progress.reach(0.3, "Linking")
        return link(table, rules, notes)

    def _pointer_table(self, notes: list[str]) -> "Table":
        import polars as pl

        from rhograph._tables.table import Columns

        pointers, first = self._pointers(notes)
        columns = [pl.Series(np.arange(len(pointers)) + first), pl.Series(pointers.astype(np.int64) + first)]
        return Columns(["id", "parent"], columns, lambda row: f"pointer {row + first}")

    def _pointers(self, notes: list[str]) -> tuple[Array, int]:
        """Counted from 0, and the number that users call the first node."""
        if self.content.is_folder:
            raise InputError(f"{self.content.path} is a folder; name a file")
        if self.pointer_format == "npy":
            return numbers.read_array(self.content.read(), self.source.none), 0
        return read_pointers(self._text(), notes) - 1, 1
