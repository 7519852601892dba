from rhograph._engine.arrays import Array

def along(
    values: Array,
    parent: Array,
    sequence: Array | None,
    step: int,
    count: int,
    upward: bool,
    op: int,
    factor: Array | None,
) -> None: ...
def round_cycles(values: Array, factor: Array, starts: Array, result: Array) -> None: ...
