from rhograph._engine.arrays import Array

def prepare(
    above: Array,
    node_at: Array,
    landing: Array,
    shift: int,
    rows: Array,
    least_of_block: Array,
    first_block: int,
    last_block: int,
) -> None: ...
def lowest(
    rows: Array,
    above: Array,
    table: Array,
    node_at: Array,
    cyclic: int,
    shift: int,
    firsts: Array,
    seconds: Array,
    result: Array,
) -> None: ...
