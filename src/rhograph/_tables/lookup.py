"""Find texts among millions of others: by their hashes, with every match confirmed on the text itself."""

import numpy as np
import polars as pl

from rhograph._engine.arrays import Array
from rhograph._engine.threads import CHUNK, in_chunks
from rhograph._kernels import hashes
from rhograph.errors import InputError

MOST_TEXTS = 2**30


class Lookup:
    """`first` gives, for each text, the place of the first that equals it."""

    def __init__(self, texts: pl.Series) -> None:
        if len(texts) > MOST_TEXTS:
            raise InputError("the table has more than 2^30 rows, which is the limit")
        self.texts, self.first, self._seed = texts.rechunk(), np.empty(len(texts), np.int32), 0
        self._build()

    def _build(self) -> None:
        """With a new seed, and again until no two different texts collide."""
        is_sound = False
        while not is_sound:
            self._seed += 1
            self._table, is_sound = np.zeros(len(self.texts) * 3 // 2 + 1, np.uint64), True
            for start in range(0, len(self.texts), CHUNK):
                part, first = self.texts[start : start + CHUNK], self.first[start : start + CHUNK]
                hashes.insert(part.hash(self._seed).to_numpy(), start, self._table, first)
                is_sound &= np.array_equal(first, np.arange(start, start + len(first))) or self._confirms(part, first)

    def _confirms(self, wanted: pl.Series, places: Array) -> bool:
        if not len(self.texts):
            return True
        is_equal = self.texts.gather(np.maximum(places, 0).view(np.uint32)) == wanted
        return bool((is_equal.to_numpy() | (places < 0)).all())

    def find(self, wanted: pl.Series) -> Array:
        """The first place of each, or -1."""
        places, collisions = np.empty(len(wanted), np.int32), list[int]()

        def look_up(start: int, stop: int) -> None:
            part = wanted[start:stop].rechunk().fill_null("")
            hashes.look_up(part.hash(self._seed).to_numpy(), self._table, places[start:stop])
            if not self._confirms(part, places[start:stop]):
                collisions.append(start)

        in_chunks(look_up, len(wanted))
        while collisions:
            collisions.clear()
            self._build()
            in_chunks(look_up, len(wanted))
        return places

    def numbering(self) -> tuple[Array, Array]:
        """The places of the distinct texts, and for each text which of those it is."""
        places = np.arange(len(self.first), dtype=np.int32)
        is_first = self.first == places
        if is_first.all():
            return places, places
        return places[is_first], (np.cumsum(is_first, dtype=np.int32) - 1)[self.first]
