"""Group equal hashes in O(items), with an open-addressed table whose slots are fetched ahead of their use."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from .common cimport AHEAD, poll, prefetch


cdef inline uint64_t home(uint64_t hash, uint64_t slots) noexcept nogil:
    return (hash & 0xFFFFFFFFULL) * slots >> 32


def first_alike(const uint64_t[::1] hashes, uint64_t[::1] table, uint32_t[::1] first):
    """For each item, the first whose hash looks the same; the caller confirms that they are equal.

    `table` is zeroed, longer than `hashes` and shorter than 2^32. A slot holds a hash's top half and its item + 1.
    """
    cdef int64_t n = hashes.shape[0], i
    cdef uint64_t slots = table.shape[0], slot, tag, held
    with nogil:
        for i in range(n):
            poll(i)
            if i + AHEAD < n:
                prefetch(&table[home(hashes[i + AHEAD], slots)])
            slot, tag = home(hashes[i], slots), hashes[i] >> 32
            held = table[slot]
            while held and held >> 32 != tag:
                slot = slot + 1 if slot + 1 < slots else 0
                held = table[slot]
            if not held:
                held = table[slot] = tag << 32 | <uint64_t>(i + 1)
            first[i] = <uint32_t>held - 1
