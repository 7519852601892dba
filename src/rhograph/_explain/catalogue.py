"""Each problem's explanation."""

from rhograph._explain.books import Books
from rhograph._explain.explanation import Explanation
from rhograph._explain.grades import Grades
from rhograph._explain.snowball import Snowball
from rhograph._names import Names
from rhograph.problems._fight import Progress
from rhograph.problems._long_fight import DEFAULT_BUDGET
from rhograph.problems._problem import Case, Problem


def explain(
    problem: Problem, case: Case, names: Names, budget: int = DEFAULT_BUDGET, progress: Progress = lambda _: None
) -> Explanation:
    if problem.name == "snowball":
        return Snowball(case, names, budget, progress)
    return Grades(case, names) if problem.name == "grades" else Books(case, names)
