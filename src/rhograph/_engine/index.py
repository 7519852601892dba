"""Everything that is worked out once about a graph. Each part is built on first need and then shared."""

import threading
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from rhograph._engine.arrays import Array, copy_as, frozen, gather, scatter
from rhograph._engine.threads import in_chunks, thread_count, together
from rhograph._kernels import levels, paths, rings, segments, tails

T = TypeVar("T")

BLOCK = 4096  # start nodes, and segment numbers, that a thread takes at a time
MOST_OFFSET_BITS = 12
LEAST_OFFSET_BITS = 3  # with fewer, the graph of segments is hardly smaller than the graph


class lazy(Generic[T]):
    """Like `functools.cached_property`, but locked per graph: it is built once, and graphs do not queue."""

    def __init__(self, build: Callable[["Index"], T]) -> None:
        self.build = build

    def __get__(self, index: "Index", owner: Any = None) -> T:
        with index.lock:
            if self.build.__name__ not in vars(index):
                vars(index)[self.build.__name__] = self.build(index)
            return vars(index)[self.build.__name__]


class Tails(NamedTuple):
    depth: Array
    entry: Array
    cycle_length: Array  # in a sorted forest, one broadcast 1


class Rings(NamedTuple):
    """The cycles laid end to end. A *place* is an index into `members`."""

    members: Array
    starts: Array  # each cycle's first place, then the number of places
    landing: Array  # by node: the place of its entry

    @property
    def lengths(self) -> Array:
        return np.diff(self.starts)

    @property
    def smallest(self) -> Array:
        """Each cycle's smallest node, which is its first."""
        return self.members[self.starts[:-1]]


class Levels(NamedTuple):
    """The nodes by depth. A node on a cycle has its place as its *rank*."""

    rank: Array  # by node
    parent: Array  # by rank: the rank that it points to


class Paths(NamedTuple):
    """The trees in heavy-first preorder. A node on a cycle has its place as its *position*."""

    position: Array  # by node
    span: Array  # by node: the size of its subtree, or 0 on a cycle
    node_at: Array  # by position
    hops: Array  # by position: the top of its heavy path, and that top's parent


class Index:
    def __init__(self, pointers: Array, is_permutation: bool = False) -> None:
        self.pointers = frozen(pointers)
        self.size = len(pointers)
        self.is_permutation = is_permutation
        self.lock = threading.RLock()

    def empty(self, *shape: int) -> Array:
        # NumPy, unlike malloc, asks for huge pages, which random access needs.
        return np.empty(shape or self.size, self.pointers.dtype)

    @lazy
    def tails(self) -> Tails:
        found = self._tails_if_sorted() or _tails_by_walking(self.pointers)
        return Tails(*(frozen(part.astype(self.pointers.dtype, copy=False)) for part in found))

    def _tails_if_sorted(self) -> Tails | None:
        sample = np.arange(0, self.size, self.size // 256 + 1)
        moves = self.pointers[sample] - sample
        backwards = bool((moves > 0).any())
        if backwards and (moves < 0).any():
            return None
        depth, entry = self.empty(), self.empty()
        if not tails.sweep_sorted(self.pointers, depth, entry, backwards):
            return None
        return Tails(depth, entry, np.broadcast_to(depth.dtype.type(1), self.size))

    @lazy
    def cycle_length(self) -> Array:
        lengths = self.tails.cycle_length
        return lengths if lengths.flags.c_contiguous else frozen(copy_as(lengths, lengths.dtype))

    @lazy
    def on_cycle(self) -> Array:
        return frozen(self.tails.depth == 0)

    @lazy
    def max_depth(self) -> int:
        return 0 if self.is_permutation else int(self.tails.depth.max(initial=0))

    @lazy
    def rings(self) -> Rings:
        if not self.max_depth:
            return _rings_of(self.pointers)
        cyclic = np.flatnonzero(self.on_cycle).astype(self.pointers.dtype)
        number = self.empty()  # only the entries of nodes on cycles are ever touched
        number[cyclic] = np.arange(len(cyclic))
        members, starts, places = _rings_of(gather(number, gather(self.pointers, cyclic)))
        number[cyclic] = places
        return Rings(frozen(gather(cyclic, members)), starts, gather(number, self.tails.entry))

    @lazy
    def cycle_at(self) -> Array:
        """By place: the number of its cycle."""
        lengths = self.rings.lengths
        return np.repeat(np.arange(len(lengths), dtype=lengths.dtype), lengths)

    @lazy
    def component(self) -> Array:
        return frozen(gather(self.cycle_at, self.rings.landing))

    @lazy
    def levels(self) -> Levels:
        rank = self.empty()
        cursor = np.zeros(self.max_depth + 1, rank.dtype)
        levels.rank_by_depth(self.tails.depth, self.rings.landing, cursor, rank)
        return Levels(rank, scatter(gather(rank, self.pointers), rank))

    @lazy
    def paths(self) -> Paths:
        position, span, hops = self.empty(), self.empty(), self.empty(self.size, 2)
        rank, parent = self.levels
        paths.number_nodes(parent, len(self.rings.members), np.zeros(hops.shape, hops.dtype), position, span, hops)
        position = gather(position, rank)
        return Paths(position, gather(span, rank), scatter(None, position), hops)

    def rotated(self, turns: Array) -> Array:
        """For a permutation: its pointers after each cycle has turned by its own count, below its length."""
        members, starts, _ = self.rings
        images = self.empty()

        def rotate(start: int, stop: int) -> None:
            cycle = int(starts.searchsorted(starts.dtype.type(start), "right")) - 1
            rings.rotate(members, starts, turns, images, cycle, start, stop)

        in_chunks(rotate, self.size)
        return images


def _cut_into_segments(pointers: Array) -> tuple[Array, Array, int]:
    """Each node's code, the rows of the segments, and the bits of a code that hold the offset."""
    threads = thread_count(len(pointers))
    block = min(BLOCK, len(pointers))
    most_segments = len(pointers) + (threads + 1) * block
    spare_bits = 31 - most_segments.bit_length()
    wide = pointers.dtype == np.int64 or spare_bits < LEAST_OFFSET_BITS
    shift = MOST_OFFSET_BITS if wide else min(spare_bits, MOST_OFFSET_BITS)
    slots = copy_as(pointers, np.int64 if wide else np.int32)
    rows = np.empty((most_segments, 3), slots.dtype)
    shared = np.zeros(3, np.int64)  # next start node, next segment number, stop flag
    together(
        lambda: segments.walk(slots, rows, shared, shift, block, threads == 1),
        lambda: shared.put(2, 1),
        threads,
    )
    return slots, rows[: shared[1]], shift


def _tails_by_walking(pointers: Array) -> Tails:
    slots, rows, shift = _cut_into_segments(pointers)
    tails.solve(rows, np.empty(len(rows), rows.dtype), shift)
    entry, cycle_length = np.empty_like(slots), np.empty_like(slots)
    in_chunks(lambda a, b: tails.fill(slots, rows, shift, entry, cycle_length, a, b), len(slots))
    return Tails(slots, entry, cycle_length)


def _rings_of(images: Array) -> Rings:
    if not len(images):
        return Rings(images, np.zeros(1, images.dtype), images)
    slots, rows, shift = _cut_into_segments(images)
    starts, members = np.empty(len(rows) + 1, slots.dtype), np.empty_like(slots)
    cycles = rings.lay_out(slots, rows, shift, starts)
    in_chunks(lambda a, b: rings.fill(slots, rows, shift, members, a, b), len(slots))
    members, slots = members.astype(images.dtype, copy=False), slots.astype(images.dtype, copy=False)
    return Rings(frozen(members), starts[: cycles + 1].astype(images.dtype), slots)
