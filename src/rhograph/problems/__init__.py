"""The three contest problems. Students count from 1, as in the statements."""

TYPE_CHECKING = False  # as in the package's own __init__.py

__all__ = ["books", "grades", "snowball"]

if TYPE_CHECKING:
    from rhograph.problems._books.rules import books
    from rhograph.problems._grades.rules import grades
    from rhograph.problems._snowball.rules import snowball
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'rhograph.problems' has no attribute {name!r}")
        from importlib import import_module

        globals()[name] = getattr(import_module(f"rhograph.problems._{name}.rules"), name)
        return globals()[name]

    def __dir__():
        return __all__
