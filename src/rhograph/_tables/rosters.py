"""A class with names: the three problems' input as a table."""

import numpy as np
import polars as pl

from rhograph._engine import arguments
from rhograph._engine.arrays import Array
from rhograph._tables import report
from rhograph._tables.linking import Linked
from rhograph._tables.resolving import Column, Result, renamed
from rhograph._words import quoted
from rhograph.errors import InputError
from rhograph.permutation import Permutation
from rhograph.problems._problem import Problem


def pointers(linked: Linked, problem: Problem) -> Array:
    """The second line of the same class as contest text."""
    texts, title = linked.texts, linked.table.title(linked.parent_column)
    if not linked.known:
        raise InputError("the table has no rows, but a class has at least one student")
    if linked.known < len(linked.node_of):
        row = int((linked.node_of != np.arange(len(linked.node_of))).argmax())
        node = int(linked.node_of[row])
        raise InputError(
            f"{linked.place(row)}: {quoted(texts[node])} is already on {linked.place(node)}; "
            "each student needs one row and a name of their own"
        )
    if len(linked.outside_rows):
        hint = report.hints(linked).get(linked.known, "add a row for them, or correct the name")
        raise InputError(
            f"{linked.place(linked.outside_rows[0])}: {quoted(texts[linked.known])} is not in the class; {hint}"
        )
    if not problem.judge_allows_self and (linked.pointed < 0).any():
        row = int(linked.pointed.argmin())
        raise InputError(f"{linked.place(row)}: {quoted(texts[row])} has nobody in {title}; everyone needs someone")
    if not problem.is_permutation:
        return linked.graph.next + 1
    friends = linked.graph.next
    if repeat := arguments.first_repeat(friends, len(friends)):
        first, second = (f"{quoted(texts[row])} on {linked.place(row)}" for row in repeat)
        raise InputError(
            f"{quoted(texts[int(friends[repeat[0]])])} is the best friend of both {first} and {second}; "
            "each pupil must be the best friend of exactly one"
        )
    linked.notes.append(
        f"Read {title} as each pupil's own best friend, to whom they hand the book: the inverse of contest text."
    )
    return Permutation._unchecked(friends).inverse().next + 1


def result(linked: Linked, problem: Problem, answer: Array) -> Result:
    values = answer - 1 if problem.answers_with_students else pl.Series(answer)
    return Result(renamed([Column(problem.column, values)], linked), linked.table_rows)
