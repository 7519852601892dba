// Exchange of Books, in O(n).
//
// The input lists whom each pupil receives from, so turn it round first.
// Following best friends from any pupil leads back to them: the class falls
// into cycles. A book that goes right round its cycle is home again, so only
// the days modulo the cycle's length matter.

#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    long long days;  // up to 10^16, which an int cannot hold
    std::cin >> n >> days;

    std::vector<int> best_friend(n + 1), holder(n + 1, 0);
    for (int pupil = 1; pupil <= n; pupil++) {
        int giver;
        std::cin >> giver;
        best_friend[giver] = pupil;
    }

    for (int start = 1; start <= n; start++) {
        if (holder[start] != 0) continue;
        std::vector<int> cycle = {start};
        while (best_friend[cycle.back()] != start) {
            cycle.push_back(best_friend[cycle.back()]);
        }
        int length = cycle.size();
        for (int place = 0; place < length; place++) {
            holder[cycle[place]] = cycle[(place + days) % length];
        }
    }

    for (int pupil = 1; pupil <= n; pupil++) {
        std::cout << holder[pupil] << (pupil < n ? ' ' : '\n');
    }
}
