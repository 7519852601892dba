"""From FILE and its options to a class, a graph or a hierarchy.

Only tables import the table libraries.
"""

import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rhograph import _system
from rhograph._cli import numbers, options
from rhograph._cli.console import Progress, tell
from rhograph._engine.arrays import Array
from rhograph._files.content import Content
from rhograph._files.text import as_utf8
from rhograph._messages.names import Names, Numbered
from rhograph._messages.notes import Notes, option
from rhograph._tables import formats
from rhograph._tables.guessing.kind_of_file import POINTER_FORMATS, format_of
from rhograph._tables.options import Linking, Reading
from rhograph.errors import InputError
from rhograph.graph import Graph
from rhograph.problems._problem import Case, Problem
from rhograph.problems._strict import read_strictly
from rhograph.problems._text import read_case, read_pointers

if TYPE_CHECKING:
    from rhograph._tables.linking.hierarchy import Hierarchy
    from rhograph._tables.table import Table

_ABOUT_LAYOUT = ("no_header", "separator", "sheet", "children")
_ABOUT_COLUMNS = ("id", "parent", "label", "strip", "by", "none", "only", "blank")


def open_content(file: str, awaited: str) -> Content:
    if file != "-":
        if os.path.isfile(file) or os.path.isdir(file):
            return Content(file)
        with open(file, "rb") as stream:  # a pipe, which can be read only once
            return Content(file, stream.read())
    if sys.stdin is None:
        raise InputError("standard input is closed; name a FILE")
    if sys.stdin.isatty():
        tell(
            f"Waiting for {awaited}. Type or paste it and press {_system.END_KEYS}, or press "
            "Ctrl-C and name a FILE."
        )
        return Content(file, _system.read_typed())
    return Content(file, sys.stdin.buffer.read())


class Input:
    def __init__(self, file: str, given: dict[str, Any], problem: Problem | None = None) -> None:
        self.reading = options.taken(Reading, given)
        self.linking = options.taken(Linking, given)
        awaited = "N and then N pointers"
        if problem:
            awaited = f"N and {problem.parameter_meaning}, then N students' numbers"
        self.content = open_content(file, f"{awaited}, or a table")
        names_columns = self.linking.is_given("id") or self.linking.is_given("parent")
        is_told = bool(self.reading.format) or names_columns or self.reading.no_header
        has_telling_name = self.content.is_folder or formats.by_suffix(self.content.suffix)
        self.is_guessed = not (is_told or has_telling_name)  # only its first line says what it is
        self.pointer_format = self._pointer_format(is_a_class=problem is not None)
        if not problem and not is_told and numbers.are_pairs(self.content):
            self.pointer_format = None

    def _pointer_format(self, is_a_class: bool) -> str | None:
        """None for a table."""
        if self.reading.format in POINTER_FORMATS:
            return self.reading.format
        if not self.is_guessed:
            return None
        if self.content.suffix == ".npy":
            return "npy"
        if numbers.starts_with_numbers(self.content.head, commas_make_a_table=not is_a_class):
            return "contest"
        return None

    def _refuse_table_options(self, has_columns: bool = False) -> None:
        is_array = self.pointer_format == "npy"
        given = list(filter(self.reading.is_given, _ABOUT_LAYOUT))
        if not has_columns:
            given += filter(self.linking.is_given, _ABOUT_COLUMNS)
        if is_array and "none" in given:
            given.remove("none")
        if given:
            found = "a NumPy array" if is_array else "contest text"
            cause = f" is for tables, but this is read as {found}; see --format"
            raise InputError(option(given[0]), cause)

    def _text(self) -> bytes:
        data = self.content.read()
        return as_utf8(data, self.reading.encoding, []) if self.reading.encoding else data

    def classroom(
        self, problem: Problem, parameter: int | None, strict: bool, notes: Notes
    ) -> tuple[Case, Names, "Hierarchy | None"]:
        if self.pointer_format == "npy":
            raise InputError(
                f"a .npy array is for resolve, summary and draw; {problem.name} takes contest "
                "text or a table"
            )
        if self.pointer_format or (strict and self.is_guessed):
            self._refuse_table_options()
            read = read_strictly if strict else read_case
            case = read(self._text(), problem, parameter)
            return case, Numbered(1, len(case.pointers)), None
        if strict:
            raise InputError(
                "--strict checks contest text, but this is read as a table; see --format"
            )
        if parameter is None:
            raise InputError(self._needs_parameter(problem))
        from rhograph._tables.linking.finding import HierarchyNames
        from rhograph.problems import _roster

        self.linking.ignore_case = True
        with Progress("Reading") as progress:
            roster = self.hierarchy(notes, progress)
        case = Case(_roster.pointers(roster, problem, notes), parameter)
        return case, HierarchyNames(roster), roster

    def _needs_parameter(self, problem: Problem) -> str:
        format_of(self.content, self.reading.format)  # which refuses what is no table either
        way = f"--{problem.parameter} {problem.parameter_letter}"
        need = f"a table needs {problem.parameter_meaning} as an option: {way}"
        if self.is_guessed and self.content.head.lstrip()[:1].isdigit():
            try:
                read_case(self.content.read(), problem)
            except InputError as error:
                return f"{error}. Or is this a table? Then note that {need}"
        return need

    def named(self, notes: Notes) -> tuple[Graph, Names, "Hierarchy | None"]:
        with Progress("Reading") as progress:
            if not self.pointer_format:
                from rhograph._tables.linking.finding import HierarchyNames

                hierarchy = self.hierarchy(notes, progress)
                return hierarchy.graph, HierarchyNames(hierarchy), hierarchy
            self._refuse_table_options()
            pointers, first = self._pointers(notes)
            return Graph(pointers), Numbered(first, len(pointers)), None

    def hierarchy(self, notes: Notes, progress: Progress) -> "Hierarchy":
        from rhograph._tables.guessing import tables
        from rhograph._tables.guessing.request import WhereIsIt
        from rhograph._tables.guessing.settling import settle
        from rhograph._tables.linking.building import link

        linking = self.linking
        if self.pointer_format:
            self._refuse_table_options(has_columns=True)
            table = self._pointer_table(notes)
            linking = replace(linking, id=linking.id or "id", parent=linking.parent or "parent")
        else:
            table = tables.to_link(self.content, self.reading, linking, notes)
        self.content.release()
        progress.reach(0.3, "Linking")
        try:
            settled = settle(table, linking, notes)
        except WhereIsIt as question:
            from rhograph._cli import asking

            if not asking.can_ask():
                raise
            progress.close()
            table, linking = asking.answered(question, table, linking, notes)
            settled = settle(table, linking, notes)
        return link(settled, linking, notes)

    def _pointer_table(self, notes: Notes) -> "Table":
        import polars as pl

        from rhograph._tables.table import Table

        pointers, first = self._pointers(notes)
        ids = pl.Series(np.arange(len(pointers)) + first)
        parents = pl.Series(pointers.astype(np.int64) + first)
        return Table.of(["id", "parent"], [ids, parents], lambda row: f"pointer {row + first}")

    def _pointers(self, notes: Notes) -> tuple[Array, int]:
        """Counted from 0, and the number that users call the first node."""
        if self.content.is_folder:
            raise InputError(f"{self.content.path} is a folder; name a file")
        if self.pointer_format == "npy":
            return numbers.read_array(self.content, self.linking.none), 0
        return read_pointers(self._text(), notes) - 1, 1
