// Snowball Fight, in O(N * T).
//
// Play it out, with a queue of targets for each student. A round has two phases:
// first everyone throws, and only then do the snowballs land. Otherwise a ball
// could be thrown back in the round in which it arrived. Going through the
// throwers in order makes the lowest number join each queue first.

#include <iostream>
#include <queue>
#include <vector>

int main() {
    int n, rounds;
    std::cin >> n >> rounds;

    std::vector<std::queue<int>> queues(n + 1);
    for (int student = 1; student <= n; student++) {
        int target;
        std::cin >> target;
        queues[student].push(target);
    }

    std::vector<int> last_target(n + 1);
    for (int round = 0; round < rounds; round++) {
        std::vector<int> throwers;
        for (int student = 1; student <= n; student++) {
            if (!queues[student].empty()) {
                last_target[student] = queues[student].front();
                queues[student].pop();
                throwers.push_back(student);
            }
        }
        for (int student : throwers) {
            queues[last_target[student]].push(student);
        }
    }

    for (int student = 1; student <= n; student++) {
        std::cout << last_target[student] << (student < n ? ' ' : '\n');
    }
}
