"""Read and write decimal integers, in O(bytes)."""

from libc.stdint cimport int32_t, int64_t, uint64_t

from .common cimport poll

cdef int64_t HUGE = 10 ** 17


cdef inline bint is_separator(unsigned char c) noexcept nogil:
    return c == b' ' or b'\t' <= c <= b'\r' or c == b',' or c == b';'


def parse(const unsigned char[::1] text, int64_t offset, int64_t largest, int64_t[::1] numbers):
    """Read numbers from 1 to `largest` until `numbers` is full or a token is anything else.

    Returns how many were read and the offset of the next token. Long tokens saturate: they never wrap.
    """
    cdef int64_t size = text.shape[0], count = 0, end, value
    with nogil:
        while True:
            while offset < size and is_separator(text[offset]):
                offset += 1
                poll(offset)
            if offset == size or count == numbers.shape[0]:
                break
            end, value = offset + (text[offset] == b'+'), 0
            while end < size and b'0' <= text[end] <= b'9':
                value = min(value * 10 + (text[end] - 48), HUGE)
                end += 1
                poll(end)
            if not 1 <= value <= largest or (end < size and not is_separator(text[end])):
                break
            numbers[count] = value
            count += 1
            offset = end
    return count, offset


def write(const int64_t[::1] numbers, unsigned char[::1] text):
    """Write numbers that are not negative, each followed by a space. Returns the bytes used."""
    cdef unsigned char[20] backwards
    cdef int64_t i, used = 0
    cdef uint64_t value
    cdef int digits
    with nogil:
        for i in range(numbers.shape[0]):
            poll(i)
            value, digits = numbers[i], 0
            while value or not digits:
                backwards[digits] = 48 + value % 10
                value //= 10
                digits += 1
            while digits:
                digits -= 1
                text[used] = backwards[digits]
                used += 1
            text[used] = b' '
            used += 1
    return used


def from_zero(const int64_t[::1] numbers, int32_t[::1] nodes):
    cdef int64_t i
    assert numbers.shape[0] == nodes.shape[0]
    for i in range(numbers.shape[0]):
        nodes[i] = numbers[i] - 1


def from_one(const int32_t[::1] nodes, int64_t[::1] numbers):
    cdef int64_t i
    assert numbers.shape[0] == nodes.shape[0]
    for i in range(numbers.shape[0]):
        numbers[i] = nodes[i] + 1
