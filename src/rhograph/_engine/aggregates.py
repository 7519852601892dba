"""Sums, minima and maxima along walks. Integer sums are exact, or raise OverflowError."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rhograph._engine import arguments
from rhograph._engine.arrays import INT64_MAX, Array, distinct_lengths, gather, remainders, scatter
from rhograph._engine.index import Index
from rhograph._engine.threads import in_chunks
from rhograph._kernels import levels, windows
from rhograph.errors import InputError

OPS = ("sum", "min", "max")
UFUNCS = (np.add, np.minimum, np.maximum)
SUM = 0

Sweep = Callable[[Index, Array, int], Array]  # (index, values, op) -> results by node; integer sums wrap


def upstream(index: Index, values: Any, op: str) -> Array:
    if values is not None:
        return _aggregate(_sweep_up, index, values, op)
    if _op_number(op) != SUM:
        raise InputError(f"upstream needs values to take the {op} of; without them it counts nodes")
    return _sweep_up(index, None, SUM)


def downstream(index: Index, values: Any, op: str) -> Array:
    return _aggregate(_sweep_down, index, values, op)


def fold(index: Index, values: Any, steps: int, op: str) -> Array:
    return _aggregate(partial(_windows, steps=steps), index, values, op, steps)


def _op_number(op: str) -> int:
    if not isinstance(op, str) or op not in OPS:
        raise InputError(f'op is {arguments.shown(op)}, but must be "sum", "min" or "max"')
    return OPS.index(op)


def _aggregate(sweep: Sweep, index: Index, given: Any, name: str, steps: int | None = None) -> Array:
    """`steps` is for a sweep that leaves the whole laps of that many steps out of its sums."""
    op, values = _op_number(name), arguments.node_values(given, index.size)
    own_type = values.dtype.newbyteorder("=")
    if not index.size:
        return np.empty(0, _work_type(values) if op == SUM else own_type)
    with np.errstate(over="ignore", invalid="ignore"):
        if op != SUM:
            if own_type == np.uint64:  # flipping the top bit keeps the order and fits int64
                top = np.uint64(2**63)
                return sweep(index, (values ^ top).view(np.int64), op).view(np.uint64) ^ top
            return sweep(index, values, op).astype(own_type, copy=False)
        if own_type.kind == "f":
            sums = sweep(index, values, SUM)
            if steps:
                laps = _laps(index, steps, np.float64)
                sums += _times(laps, _lap_totals(index, values))
            return sums
        largest = max(int(values.max()), -int(values.min()))
        if largest * (steps or index.size) > INT64_MAX:
            return _checked_sums(sweep, index, values, steps)
        sums = sweep(index, values, SUM)
        if steps:
            sums += _laps(index, steps, np.int64) * _lap_totals(index, values)
        return sums


def _checked_sums(sweep: Sweep, index: Index, values: Array, steps: int | None) -> Array:
    """Each sum twice: modulo 2^64, which is exact if it fits, and as a float, which tells whether it does."""
    values = values.astype(np.uint64 if values.dtype.kind == "u" else np.int64)
    wrapped, estimate = _in_limbs(lambda limb: sweep(index, limb, SUM), values)
    if steps:
        lap, lap_estimate = _in_limbs(lambda limb: _lap_totals(index, limb), values)
        wrapped += _laps(index, steps, np.int64) * lap
        estimate += _times(_laps(index, steps, np.float64), lap_estimate)
    overflowed = ~(np.abs(estimate - wrapped) < 2.0**62)
    if overflowed.any():
        node = int(overflowed.argmax())
        raise OverflowError(f"the sum for node {node} does not fit in int64; pass the values as floats")
    return wrapped


def _in_limbs(add_up: Callable[[Array], Array], values: Array) -> tuple[Array, Array]:
    """Sum the values' high and low bits apart, so that neither can overflow; join them as int64 and as float."""
    bits = 32 if len(values) < 2**31 else 16
    mask = (1 << bits) - 1
    wrapped, carry, digits = np.zeros(len(values), np.int64), np.zeros(1, np.int64), []
    for shift in range(0, 64, bits):
        last = shift + bits == 64
        total = add_up(values >> shift if last else (values >> shift) & mask) + carry
        digits.append(total if last else total & mask)
        carry = total >> bits
        wrapped += digits[-1] << shift
    estimate = np.zeros(len(values))
    for digit in reversed(digits):
        estimate = estimate * 2.0**bits + digit
    return wrapped, estimate


def _work_type(values: Array) -> type[np.float64] | type[np.int64]:
    return np.float64 if values.dtype.kind == "f" else np.int64


def _times(laps: Array, totals: Array) -> Array:
    """No laps of an infinity, and endless laps of nothing, both add nothing."""
    return np.where((laps == 0) | (totals == 0), -0.0, laps * totals)


def _laps(index: Index, steps: int, dtype: type[np.float64] | type[np.int64]) -> Array:
    """How often each node's walk goes right round its cycle: as a float, or modulo 2^64."""
    depth, _, lengths = index.tails
    if steps <= INT64_MAX:
        laps = np.empty(index.size, dtype)

        def divide(a: int, b: int) -> None:
            laps[a:b] = np.maximum(np.int64(steps) - depth[a:b], 0) // lengths[a:b]

        in_chunks(divide, index.size)
        return laps
    distinct, which = distinct_lengths(index.rings.lengths)
    whole = [steps // length for length in distinct]
    if dtype is np.int64:
        by_length: Array = np.array([count % 2**64 for count in whole], np.uint64).view(np.int64)
    else:
        by_length = np.array([float(count) if count < 2**1023 else np.inf for count in whole])
    return gather(by_length[which], index.component) + (remainders(steps, lengths) - depth) // lengths


def _lap_totals(index: Index, values: Array) -> Array:
    """By node: the sum round the cycle that it reaches."""
    members, starts, _ = index.rings
    on_cycles = gather(np.ascontiguousarray(values), members).astype(_work_type(values), copy=False)
    return gather(np.add.reduceat(on_cycles, starts[:-1]), index.component)


def _share_round_cycles(index: Index, by_rank: Array, op: int) -> None:
    on_cycles = by_rank[: len(index.rings.members)]
    on_cycles[:] = np.repeat(UFUNCS[op].reduceat(on_cycles, index.rings.starts[:-1]), index.rings.lengths)


def _sweep_up(index: Index, values: Array | None, op: int) -> Array:
    rank, parent = index.levels
    by_rank = np.ones(index.size, np.int64) if values is None else scatter(values, rank, _work_type(values))
    levels.push_up(by_rank, parent, len(index.rings.members), op)
    _share_round_cycles(index, by_rank, op)
    return gather(by_rank, rank)


def _sweep_down(index: Index, values: Array, op: int) -> Array:
    rank, parent = index.levels
    by_rank = scatter(values, rank, _work_type(values))
    _share_round_cycles(index, by_rank, op)
    levels.pull_down(by_rank, parent, len(index.rings.members), op)
    return gather(by_rank, rank)


def _windows(index: Index, values: Array, op: int, steps: int) -> Array:
    position, _, _, hops = index.paths
    laid_out = scatter(values, position, _work_type(values))
    neutral = ((-0.0, np.inf, -np.inf) if laid_out.dtype.kind == "f" else (0, INT64_MAX, -INT64_MAX - 1))[op]
    heads, result = np.empty_like(laid_out), np.empty_like(laid_out)
    tree = np.empty(index.size // windows.BLOCK_SIZE * 2 + 1, laid_out.dtype)
    windows.prepare(laid_out, hops, len(index.cycle_at), op, heads, tree)
    cycles = index.cycle_at, index.rings.starts, remainders(steps, index.rings.lengths)
    walk = min(steps, index.size), op, neutral
    in_chunks(lambda a, b: windows.fold(laid_out, heads, tree, hops, *cycles, *walk, result, a, b), index.size)
    return gather(result, position)
