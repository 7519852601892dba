"""The programs that ship in programs/, and faulty ones made from them for a problem package."""

from importlib.resources import files
from typing import NamedTuple

from rhograph.problems._problem import Problem

SUFFIXES = {"python": ".py", "cpp": ".cpp"}


def program(name: str) -> str:
    return files("rhograph._practice").joinpath("programs", name).read_text("utf-8")


class Fault(NamedTuple):
    folder: str  # under submissions/
    name: str
    right: str
    wrong: str

    def source(self, problem: Problem) -> str:
        code = program(f"{problem.name}.cpp").partition("\n\n")[2]
        assert code.count(self.right) == 1
        return f"// Faulty on purpose: {self.name.replace('_', ' ')}.\n\n{code.replace(self.right, self.wrong)}"


_WRONG, _SLOW = "wrong_answer", "time_limit_exceeded"
FAULTS = {
    "grades": [
        Fault(_WRONG, "no_floor_at_grade_1", "std::max(1, grade[student] - 1)", "grade[student] - 1"),
        Fault(
            _SLOW,
            "walks_from_each_student",
            "        std::cout << grade[student] <<",
            """        int earned = top;
        for (int at = student; source[at] != at && earned > 1; at = source[at]) earned--;
        std::cout << earned <<""",
        ),
    ],
    "snowball": [
        Fault(
            _WRONG,
            "balls_land_at_once",
            "throwers.push_back(student);",
            "queues[last_target[student]].push(student);",
        ),
        Fault(
            _SLOW,
            "searches_the_throws_for_every_pair",
            """        for (int student : throwers) {
            queues[last_target[student]].push(student);
        }""",
            """        for (int target = 1; target <= n; target++) {
            for (int student = 1; student <= n; student++) {
                for (int thrower : throwers) {
                    if (thrower == student && last_target[thrower] == target) queues[target].push(student);
                }
            }
        }""",
        ),
    ],
    "books": [
        Fault(_WRONG, "direction_reversed", "best_friend[giver] = pupil;", "best_friend[pupil] = giver;"),
        Fault(_WRONG, "days_in_32_bits", "(place + days) % length", "(place + unsigned(days)) % length"),
        Fault(
            _SLOW,
            "day_by_day",
            "            holder[cycle[place]] = cycle[(place + days) % length];",
            """            int at = cycle[place];
            for (long long day = 0; day < days; day++) at = best_friend[at];
            holder[cycle[place]] = at;""",
        ),
    ],
}
