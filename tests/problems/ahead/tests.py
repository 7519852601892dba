from rhograph.problems._faults import WRONG, Fault


def extremes(size, most):
    return [("broom", size, most)]


FAULTS = [Fault(WRONG, "one_step_short", "step = 0", "step = 1")]
