"""Notes and errors as values, and their wording."""
