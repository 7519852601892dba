from rhograph._engine.arrays import Array

def play(
    packed: Array,
    hubs: Array,
    slots: Array,
    hubs_last: Array,
    inbox_array: Array,
    across_array: Array,
    starts: Array,
    aim_array: Array,
    rounds: int,
    may_be_wide: bool,
) -> None: ...
