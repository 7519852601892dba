"""The `rhograph` command. Options come in and results go out; the work is done further down."""

import gc
import os
import signal
import sys
from collections.abc import Callable

INTERRUPTED, PIPE_CLOSED = 128 + signal.SIGINT, 128 + signal.SIGPIPE


def main() -> None:
    # Unwind on these as on Ctrl-C, so that no temporary file or child process is left behind.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        _load()(prog_name="rhograph")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # nothing is gained by searching for garbage on the way out


def _load() -> Callable[..., object]:
    """Importing is most of a contest command's time, so spare it garbage collection and NumPy's BLAS threads."""
    gc.disable()
    was_set = "OPENBLAS_NUM_THREADS" in os.environ
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from rhograph._cli.group import rhograph

    if not was_set:  # the programs that `check` runs get the user's own environment
        del os.environ["OPENBLAS_NUM_THREADS"]
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    return rhograph
