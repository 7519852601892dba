/* The loops of inboxes.pyx that compilers turn into vector instructions, built once for each width. */
#pragma once
#include <stdint.h>

#include "portable.h"

#define INLINE static inline __attribute__((always_inline))

/* Each takes their front entry. `aim` becomes the inbox that they throw at, or last threw at, of their up to four. */
INLINE void take_fronts(uint8_t *restrict queue, uint8_t *restrict used, uint8_t *restrict last,
                        uint8_t *restrict throws, int32_t *restrict aim, const int32_t *restrict across,
                        const int32_t *starts, int64_t count) {
    const int32_t *first = across + starts[0], *second = across + starts[1];
    const int32_t *third = across + starts[2], *fourth = across + starts[3];
    for (int64_t i = 0; i < count; i++) {
        uint8_t entries = queue[i], bits = used[i];
        last[i] = (entries & 3) | (last[i] & ~bits);
        throws[i] = -(bits & 1);
        queue[i] = entries >> 2, used[i] = bits >> 2;
    }
    int64_t i = 0;
    for (; i < starts[4] - starts[3]; i++) {
        int32_t a = first[i], b = second[i], c = third[i], d = fourth[i], which = last[i];
        aim[i] = which & 2 ? (which & 1 ? d : c) : (which & 1 ? b : a);
    }
    for (; i < starts[3] - starts[2]; i++) {
        int32_t a = first[i], b = second[i], c = third[i], which = last[i];
        aim[i] = which & 2 ? c : (which & 1 ? b : a);
    }
    for (; i < starts[2] - starts[1]; i++) {
        int32_t a = first[i], b = second[i];
        aim[i] = last[i] ? b : a;
    }
}

/* Who does not throw writes a zero where only they can write. No vector instruction stores scattered bytes. */
INLINE void throw_all(uint8_t *restrict inbox, const int32_t *restrict aim, const uint8_t *restrict throws,
                      int64_t count) {
#pragma GCC unroll 8
    for (int64_t i = 0; i < count; i++) inbox[aim[i]] = throws[i];
}

INLINE void land(uint8_t *restrict queue, uint8_t *restrict used, uint8_t *restrict inbox, const int32_t *starts) {
    for (int column = 0; column < 4; column++) {
        uint8_t neighbour_in_each_field = column * 0x55, *restrict own = inbox + starts[column];
        for (int64_t i = 0, count = starts[column + 1] - starts[column]; i < count; i++) {
            uint8_t bits = used[i], field = ((uint8_t)(bits << 2 | 3) ^ bits) & own[i];
            queue[i] |= field & neighbour_in_each_field, used[i] = bits | field, own[i] = 0;
        }
    }
}

WIDE_VECTORS static void take_fronts_wide(uint8_t *queue, uint8_t *used, uint8_t *last, uint8_t *throws, int32_t *aim,
                                          const int32_t *across, const int32_t *starts, int64_t count) {
    take_fronts(queue, used, last, throws, aim, across, starts, count);
}

WIDE_VECTORS static void land_wide(uint8_t *queue, uint8_t *used, uint8_t *inbox, const int32_t *starts) {
    land(queue, used, inbox, starts);
}
