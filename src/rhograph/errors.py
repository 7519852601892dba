"""The exceptions that rhograph raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the value, its place and the cause."""

    def __str__(self) -> str:
        return "".join(map(str, self.args))


class BudgetError(RuntimeError):
    """A snowball fight was too long to play out, and not proved to repeat within the budget."""
