from collections.abc import Callable, Mapping

from rhograph._engine.arrays import Array

along: Mapping[str, Callable[..., None]]  # by its types, in the order of the arguments

def round_cycles(values: Array, factor: Array, starts: Array, result: Array) -> None: ...
