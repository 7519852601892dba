// The loops that a contest entry would use, as a baseline. Callers pass arrays that NumPy allocated.
#include <cstdint>
#include <cstring>
#include <queue>
#include <vector>

extern "C" {

// Walk from each unsolved node, keeping the way on a stack, then unwind it.
void tails_by_stack(int n, const int *next, int *depth, int *entry, int *length, int *stack) {
    const int UNSEEN = -1, ON_STACK = -2;
    std::memset(depth, UNSEEN, sizeof(int) * n);
    for (int first = 0; first < n; first++) {
        int height = 0, v = first;
        for (; depth[v] == UNSEEN; v = next[v]) depth[stack[height++] = v] = ON_STACK;
        if (depth[v] == ON_STACK) {
            int bottom = height - 1;
            while (stack[bottom] != v) bottom--;
            for (int size = height - bottom; height > bottom;) {
                int u = stack[--height];
                depth[u] = 0, entry[u] = u, length[u] = size;
            }
        }
        if (!height) continue;
        for (int d = depth[v], e = entry[v], size = length[v]; height;) {
            int u = stack[--height];
            depth[u] = ++d, entry[u] = e, length[u] = size;
        }
    }
}

// Remove leaves until only cycles are left, then put them back in reverse.
void tails_by_peeling(int n, const int *next, int *depth, int *entry, int *length, int *order) {
    int *indegree = depth, count = 0;
    std::memset(indegree, 0, sizeof(int) * n);
    for (int v = 0; v < n; v++) indegree[next[v]]++;
    for (int v = 0; v < n; v++)
        if (!indegree[v]) order[count++] = v;
    for (int i = 0; i < count; i++)
        if (!--indegree[next[order[i]]]) order[count++] = next[order[i]];
    for (int v = 0; v < n; v++) {
        int *cycle = order + count, size = 0;
        for (int u = v; indegree[u]; u = next[u]) indegree[cycle[size++] = u] = 0;
        for (int i = 0; i < size; i++) entry[cycle[i]] = cycle[i], length[cycle[i]] = size;
    }
    while (count--) {
        int v = order[count], up = next[v];
        depth[v] = depth[up] + 1, entry[v] = entry[up], length[v] = length[up];
    }
}

void power(int n, const int *next, int64_t k, int *result, int *cycle) {
    std::memset(result, -1, sizeof(int) * n);
    for (int first = 0; first < n; first++) {
        if (result[first] >= 0) continue;
        int size = 0, v = first;
        do cycle[size++] = v, v = next[v];
        while (v != first);
        for (int i = 0, j = k % size; i < size; i++, j = j + 1 == size ? 0 : j + 1) result[cycle[i]] = cycle[j];
    }
}

void snowball(int n, const int *targets, int rounds, int *last) {
    std::vector<std::queue<int>> queues(n);
    std::vector<int> throwers;
    for (int v = 0; v < n; v++) queues[v].push(targets[v]);
    while (rounds--) {
        throwers.clear();
        for (int v = 0; v < n; v++)
            if (!queues[v].empty()) last[v] = queues[v].front(), queues[v].pop(), throwers.push_back(v);
        for (int v : throwers) queues[last[v]].push(v);
    }
}
}
