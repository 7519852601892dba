"""Explanations in words, pictures, and the page that steps through a problem."""
