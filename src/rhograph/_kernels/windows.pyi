from rhograph._engine.arrays import Array

BLOCK_SIZE: int

def prepare(values: Array, hops: Array, cyclic: int, op: int, heads: Array, tree: Array) -> None: ...
def fold(
    values: Array,
    heads: Array,
    tree: Array,
    hops: Array,
    cycle_at: Array,
    starts: Array,
    residues: Array,
    steps: int,
    op: int,
    neutral: float,
    result: Array,
    start: int,
    stop: int,
) -> None: ...
