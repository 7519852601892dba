"""From a table to a hierarchy: choose the columns, compare keys, build the graph, and report on it."""
