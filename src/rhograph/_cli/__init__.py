"""The `rhograph` command. Options come in and results go out; the work is done further down."""

import signal
import sys

INTERRUPTED, PIPE_CLOSED = 128 + signal.SIGINT, 128 + signal.SIGPIPE


def main() -> None:
    # Unwind on these as on Ctrl-C, so that no temporary file or child process is left behind.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        from rhograph._cli.group import rhograph

        rhograph(prog_name="rhograph")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
