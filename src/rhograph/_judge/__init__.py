"""Test inputs, and an offline judge for a student's own solution."""
