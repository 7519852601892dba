/* All that the kernels need from a compiler beyond C99. GCC and Clang have it on every system; MSVC does not. */
#pragma once

#if !defined(__GNUC__) && !defined(__clang__)
#error "rhograph needs GCC or Clang; pip fetches the ziglang package where there is neither"
#endif

#define prefetch(address) __builtin_prefetch(address)

/* Relaxed: each of these orders only the one word that it touches. */
#define load(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define store(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)
#define fetch_add(address, value) __atomic_fetch_add(address, value, __ATOMIC_RELAXED)
#define swap_if(address, expected, value) __sync_bool_compare_and_swap(address, expected, value)
