from rhograph._engine.arrays import Array

def play(
    packed: Array,
    hubs: Array,
    slots: Array,
    hubs_last: Array,
    inbox_array: Array,
    across_array: Array,
    starts: Array,
    rounds: int,
) -> None: ...
