from rhograph._engine.arrays import Array

LINK_BYTES: int

def write_records(
    letters: bytes, separator: bytes, widths: Array, parents: Array, places: Array, records: Array
) -> None: ...
def write_paths(records: Array, places: Array, offsets: Array, result: Array) -> None: ...
