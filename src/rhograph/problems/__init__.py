"""The three contest problems. Students count from 1, as in the statements."""

from rhograph.problems._books.rules import books
from rhograph.problems._grades.rules import grades
from rhograph.problems._snowball.rules import snowball

__all__ = ["books", "grades", "snowball"]
