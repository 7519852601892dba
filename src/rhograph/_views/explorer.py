"""An outline as one HTML file, to fold, search and follow. The script draws only the rows that are in view."""

from html import escape

import numpy as np

from rhograph._messages.notes import Message, option
from rhograph._messages.words import number, printable
from rhograph._tables.cells import as_text
from rhograph._views import pages
from rhograph._views.outline import Outline
from rhograph.errors import InputError

MOST_ROWS, MOST_BYTES = 500_000, 10**8  # Firefox scrolls no further than about that many rows


def page(outline: Outline, title: str) -> str:
    hierarchy, nodes = outline.hierarchy, outline.nodes
    way_out = Message("choose a part with ", option("under"), ", or stop at some ", option("depth"))
    if len(nodes) > MOST_ROWS:
        raise InputError(
            f"the page would hold {number(len(nodes))} rows, and the limit is {number(MOST_ROWS)}; ", way_out
        )
    names = hierarchy.labels.gather(nodes)
    ids = None if hierarchy.label_column is None else as_text(hierarchy.spelt.gather(nodes))
    columns = outline.columns()
    size = sum(int(each.str.len_bytes().cast(int).sum()) for each in [names, *(column.cells for column in columns)])
    if size > MOST_BYTES:
        raise InputError(f"the page would hold {number(size)} bytes of text, and the limit is 10^8; ", way_out)
    data = {
        "heading": hierarchy.table.names[hierarchy.id_column if ids is None else hierarchy.label_column or 0],
        "names": names.to_list(),
        "ids": None if ids is None else ids.to_list(),
        "parents": outline.parents.tolist(),
        "below": (outline.sizes - 1).tolist(),
        "columns": [
            {"name": each.name, "isNumeric": each.is_numeric, "cells": each.cells.to_list()} for each in columns
        ],
        "loops": outline.loops(),
        "outside": np.flatnonzero(nodes >= hierarchy.known).tolist(),
        "groups": outline.group_titles(),
    }
    return pages.assembled("rhograph._views", "explorer", ["explorer.js"], data, {"title": escape(printable(title))})
