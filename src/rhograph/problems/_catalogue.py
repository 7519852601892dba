"""Every problem, by name. docs/architecture.md says what a problem's folder holds."""

from importlib import import_module

from rhograph.problems._problem import Problem

FOLDERS = ["rhograph.problems._grades", "rhograph.problems._snowball", "rhograph.problems._books"]
PROBLEMS: dict[str, Problem] = {
    each.name: each for each in (import_module(f"{folder}.rules").PROBLEM for folder in FOLDERS)
}
