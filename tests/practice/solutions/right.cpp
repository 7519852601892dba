// Right solutions: the first argument names the problem.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

int main(int, char **argv) {
    std::string problem = argv[1];
    int n;
    long long k;
    std::cin >> n >> k;
    std::vector<int> a(n + 1), answer(n + 1);
    for (int i = 1; i <= n; i++) std::cin >> a[i];
    if (problem == "snowball") {
        std::vector<std::queue<int>> queues(n + 1);
        for (int i = 1; i <= n; i++) queues[i].push(a[i]);
        while (k--) {
            std::vector<int> throwers;
            for (int i = 1; i <= n; i++)
                if (!queues[i].empty()) answer[i] = queues[i].front(), queues[i].pop(), throwers.push_back(i);
            for (int i : throwers) queues[answer[i]].push(i);
        }
    }
    for (int start = 1; start <= n; start++) {
        std::vector<int> walk;
        for (int i = start; !answer[i]; i = a[i]) answer[i] = 1, walk.push_back(i);
        int length = walk.size();
        for (int i = length - 1; i >= 0; i--) {
            int v = walk[i];
            if (problem == "books") answer[walk[(i + k) % length]] = v;
            else answer[v] = a[v] == v ? k : std::max(1, answer[a[v]] - 1);
        }
    }
    for (int i = 1; i <= n; i++) std::cout << answer[i] << '\n';
}
