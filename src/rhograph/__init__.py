"""Chains, roots, loops and jumps in data where everything points to exactly one other thing."""

from rhograph import problems
from rhograph.errors import BudgetError, InputError
from rhograph.graph import Graph, Summary
from rhograph.permutation import Permutation

__all__ = ["BudgetError", "Graph", "InputError", "Permutation", "Summary", "problems"]
