"""Tables with names in place of numbers: read, link, resolve, report and write."""
