// Walks from each student.

#include <iostream>

int main() {
    int n, k, next[41];
    std::cin >> n >> k;
    for (int i = 1; i <= n; i++) std::cin >> next[i];
    for (int i = 1; i <= n; i++) {
        int at = i;
        for (int step = 0; step < k; step++) at = next[at];
        std::cout << at << (i < n ? ' ' : '\n');
    }
}
