"""Every problem, by name."""

from rhograph.problems._books import BOOKS
from rhograph.problems._grades import GRADES
from rhograph.problems._snowball import SNOWBALL

PROBLEMS = {problem.name: problem for problem in (GRADES, SNOWBALL, BOOKS)}
