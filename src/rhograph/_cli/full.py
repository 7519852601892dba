"""Load and run the full command."""

import gc
import os
import signal
import sys
from collections.abc import Callable

from rhograph import _system
from rhograph._cli import INTERRUPTED


def run() -> None:
    # Unwind on these as on Ctrl-C, so that no temporary file or child process is left behind.
    for number in _system.ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    _system.prepare_streams()
    try:
        # Arguments are not expanded on Windows, or a --strip pattern could turn into file names.
        _load()(prog_name="rhograph", windows_expand_args=False)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except SystemExit:
        raise
    except BaseException as error:
        # Python would exit with 1, which means a finding; a panic in Rust is no Exception.
        from rhograph._cli.console import tell

        tell(
            f"Error: unexpected {type(error).__name__}: {error}. Unless memory ran out, this is a "
            "bug in rhograph."
        )
        sys.exit(2)
    finally:
        gc.freeze()  # nothing is gained by searching for garbage on the way out


def _load() -> Callable[..., object]:
    """Spare the imports, which take most of the time, garbage collection and BLAS threads."""
    gc.disable()
    was_set = "OPENBLAS_NUM_THREADS" in os.environ
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import numpy  # noqa: F401

    from rhograph._cli.group import rhograph

    if not was_set:  # the programs that `check` runs get the user's own environment
        del os.environ["OPENBLAS_NUM_THREADS"]
    gc.freeze()
    gc.set_threshold(1_000_000)
    gc.enable()
    return rhograph
