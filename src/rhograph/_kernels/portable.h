/* All that the kernels need from a compiler beyond C99. GCC and Clang have it on every system; MSVC does not. */
#pragma once

#if !defined(__GNUC__) && !defined(__clang__)
#error "rhograph needs GCC or Clang; pip fetches the ziglang package where there is neither"
#endif

#define prefetch(address) __builtin_prefetch(address)
#define lowest_bit(word) __builtin_ctzll(word)

/* Relaxed: each of these orders only the one word that it touches. */
#define load(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define store(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define fetch_add(address, value) __atomic_fetch_add(address, value, __ATOMIC_RELAXED)
#define swap_if(address, expected, value) __sync_bool_compare_and_swap(address, expected, value)

/* A function marked WIDE_VECTORS may use AVX2, and is called only where has_wide_vectors() says so. */
#if defined(__x86_64__)
#include <cpuid.h>
#define WIDE_VECTORS __attribute__((target("avx2")))
static inline int has_wide_vectors(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & 6) != 6) return 0; /* the system does not save these registers */
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}
#else
#define WIDE_VECTORS
static inline int has_wide_vectors(void) { return 0; }
#endif
