"""The commands, and how each kind of failure ends them."""

import os
import sys
from typing import Any

import click

from rhograph._cli import INTERRUPTED, PIPE_CLOSED, practice, solve, structure, views
from rhograph._cli.console import tell
from rhograph._words import quoted
from rhograph.errors import BudgetError, InputError


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, BudgetError) as error:
            tell(f"Error: {error}")
        except UnicodeEncodeError as error:  # files are decoded as they are read, so only arguments get this far
            tell(f"Error: the argument {quoted(error.object)} is not UTF-8; check the terminal's encoding")
        except MemoryError:
            tell("Error: there is not enough memory for this input; try a smaller one, or a larger machine")
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except OSError as error:
            if sys.stdout is sys.__stdout__:  # or Python would try to flush it again, and complain
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            if isinstance(error, BrokenPipeError):
                ctx.exit(PIPE_CLOSED)
            tell(f"Error: {error.filename or 'standard output'}: {error.strerror or error}")
        ctx.exit(2)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="rhograph")
def rhograph() -> None:
    """Chains, roots, loops and jumps in data where everything points to exactly one other thing.

    FILE defaults to standard input. Exit 0: done. Exit 1: check or --fail-on found something.
    Exit 2: bad input or usage.
    """


for command in (
    *solve.COMMANDS,
    structure.resolve,
    structure.summary,
    views.explain,
    views.draw,
    practice.generate,
    practice.check,
):
    rhograph.add_command(command)
