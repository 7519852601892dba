"""Pictures of any graph. Nothing here knows of the contest problems."""
