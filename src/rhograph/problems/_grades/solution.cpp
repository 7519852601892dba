// Grading, in O(N).
//
// Turn the arrows round: list who copied from each student. Then start at the
// honest students with the top grade, and hand one less to everyone who copied.
// Whoever is never reached is in a ring or copied from one, and keeps grade 1.

#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int n, top;
    std::cin >> n >> top;

    std::vector<int> source(n + 1), grade(n + 1, 1);
    std::vector<std::vector<int>> copiers(n + 1);
    std::queue<int> waiting;
    for (int student = 1; student <= n; student++) {
        std::cin >> source[student];
        if (source[student] == student) {
            grade[student] = top;
            waiting.push(student);
        } else {
            copiers[source[student]].push_back(student);
        }
    }

    while (!waiting.empty()) {
        int student = waiting.front();
        waiting.pop();
        for (int copier : copiers[student]) {
            grade[copier] = std::max(1, grade[student] - 1);
            waiting.push(copier);
        }
    }

    for (int student = 1; student <= n; student++) {
        std::cout << grade[student] << (student < n ? ' ' : '\n');
    }
}
