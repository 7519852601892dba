"""The three contest problems. Students count from 1, as in the statements."""

from rhograph.problems._books import books
from rhograph.problems._grades import grades
from rhograph.problems._snowball import snowball

__all__ = ["books", "grades", "snowball"]
