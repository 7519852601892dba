"""Gives Python the names in operators.pxd."""
