// Right, with frames so large that 10^5 of them overflow the usual stack of 8 MiB.
#include <algorithm>
#include <cstdio>
#include <vector>
std::vector<int> copiers[100001];
int grade[100001];
void visit(int student, int earned) {
    volatile char frame[400];
    frame[student % 400] = 0;
    for (int copier : copiers[student]) visit(copier, earned - 1);
    grade[student] = std::max(1, earned) + frame[student % 400];
}
int main() {
    int n, top, source;
    std::vector<int> honest;
    if (std::scanf("%d %d", &n, &top) != 2) return 1;
    for (int i = 1; i <= n && std::scanf("%d", &source) == 1; i++) (source == i ? honest : copiers[source]).push_back(i);
    for (int student : honest) visit(student, top);
    for (int i = 1; i <= n; i++) std::printf("%d\n", std::max(1, grade[i]));
}
