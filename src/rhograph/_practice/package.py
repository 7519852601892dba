"""A whole problem in the Kattis/ICPC package format, in its version "legacy"."""

import uuid
from collections.abc import Iterator
from typing import NamedTuple

from rhograph._practice import solutions, suite
from rhograph._practice.judge import default_limits
from rhograph.problems._problem import Problem


class Statement(NamedTuple):
    title: str
    story: str
    second_line: str
    output: str


_STATEMENTS = {
    "grades": Statement(
        "Grading",
        r"""A class of $N$ students has handed in a test. Some worked alone, and each of the others copied from exactly
one classmate. Work that was done alone earns the top grade $K$. A copy earns one less than the work that it was
copied from, but never less than $1$.

Some students copied from each other round a ring, so that none of them had anything to copy. They all get $1$, and
so does everyone whose chain of copying leads into such a ring. Work out every grade.""",
        r"The $i$-th is the student from whom student $i$ copied, or $i$ itself if they worked alone.",
        "the grade of student $i$",
    ),
    "snowball": Statement(
        "Snowball Fight",
        r"""$N$ students have a snowball fight of $T$ rounds. Each keeps a queue of targets, which at first holds one
classmate, and which may come to hold the same classmate more than once. A round has two phases:

\begin{enumerate}
\item Every student whose queue is not empty removes the target at its front, and throws at that student.
\item Every student who was hit adds the throwers to the back of their own queue, lowest number first.
\end{enumerate}

Find out whom each student threw at most recently, once the fight is over.""",
        r"The $i$-th is the first target of student $i$, and is not $i$.",
        "the last target of student $i$",
    ),
    "books": Statement(
        "Exchange of Books",
        r"""Each of $N$ pupils has one book and one best friend, and is the best friend of exactly one other pupil.
Every day, all pupils at once hand the book that they hold to their best friend.
Find out where each book is after $K$ days.""",
        r"""The $i$-th is the pupil \emph{whose best friend is} pupil $i$: the one from whom $i$ receives. They are all
different, and the $i$-th is not $i$.""",
        "the pupil who ends up with the book that pupil $i$ had at first",
    ),
}


def _tex_number(value: int) -> str:
    return f"10^{{{len(str(value)) - 1}}}" if value >= 10**4 and str(value).rstrip("0") == "1" else str(value)


def _statement(problem: Problem) -> str:
    title, story, second_line, output = _STATEMENTS[problem.name]
    letter = problem.parameter_letter
    most = "N" if problem.judge_caps_parameter_at_size else _tex_number(problem.largest_parameter(0))
    text = rf"""\problemname{{{title}}}

{story}

\section*{{Input}}

The first line holds $N$ and ${letter}$ (${problem.fewest_students} \le N \le {_tex_number(problem.most_students)}$,
$1 \le {letter} \le {most}$). The second line holds $N$ integers from $1$ to $N$.
{second_line}

\section*{{Output}}

Print $N$ integers on one line. The $i$-th is {output}.
"""
    if len(problem.subtasks) > 1:
        text += "\n\\section*{Scoring}\n\nA subtask scores only if the samples and the earlier subtasks pass.\n"
        for number, (points, size, parameter) in enumerate(problem.subtasks, 1):
            text += f"\nSubtask {number} ({points} points): $N \\le {size}$ and ${letter} \\le {parameter}$.\n"
    return text


def _settings(problem: Problem) -> str:
    text = f"""problem_format_version: legacy
name: {_STATEMENTS[problem.name].title}
uuid: {uuid.uuid5(uuid.NAMESPACE_URL, f"rhograph:{problem.name}")}
author: rhograph
license: permission
limits:
  memory: {default_limits(problem).memory >> 20}
"""
    if len(problem.subtasks) > 1:
        text += "type: scoring\ngrading:\n  show_test_data_groups: true\n"
    return text


def _validator(problem: Problem) -> str:
    limits = {
        "long long FEWEST_STUDENTS": problem.fewest_students,
        "long long MOST_STUDENTS": problem.most_students,
        "long long MOST_PARAMETER": problem.subtasks[-1].largest_parameter,
        "bool CAPPED_AT_SIZE": problem.judge_caps_parameter_at_size,
        "bool ALLOWS_SELF": problem.judge_allows_self,
        "bool IS_PERMUTATION": problem.is_permutation,
    }
    lines = (f"const {name} = {str(value).lower()};" for name, value in limits.items())
    return solutions.program("validator.cpp").replace("// LIMITS", "\n".join(lines))


def files(problem: Problem, seed: int) -> Iterator[tuple[str, bytes]]:
    texts = {
        "problem.yaml": _settings(problem),
        "problem_statement/problem.en.tex": _statement(problem),
        "input_validators/validator.cpp": _validator(problem),
        f"submissions/accepted/{problem.name}.cpp": solutions.program(f"{problem.name}.cpp"),
    }
    for fault in solutions.FAULTS[problem.name]:
        texts[f"submissions/{fault.folder}/{fault.name}.cpp"] = fault.source(problem)
    yield from ((name, text.encode()) for name, text in texts.items())
    yield from suite.files(problem, seed, has_validator=True)
