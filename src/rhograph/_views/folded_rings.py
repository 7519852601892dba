"""A long ring as a track that runs to and fro on a grid, since a circle is nearly all empty."""

import math

from rhograph._views.geometry import GRID_GAP, Box, Figure, on_grid, pitch_of


def figure(ring: list[int], boxes: dict[int, Box], pointers: list[int], width: float) -> Figure:
    most_columns = max(2, int((width + GRID_GAP) // pitch_of(boxes.values()).real))
    rows = 2 * math.ceil(len(ring) / most_columns / 2)
    cells = _track(math.ceil(len(ring) / rows), rows, len(ring))
    return on_grid(dict(zip(ring, cells, strict=True)), boxes, pointers)


def _track(columns: int, rows: int, count: int) -> list[tuple[int, int]]:
    """To and fro on the way down, and back up the first column, from which any cells to spare are left out."""
    cells = [(0, 0)]
    for y in range(rows):
        across = range(1, columns) if y % 2 == 0 else range(columns - 1, 0, -1)
        cells += [(x, y) for x in across]
    way_back = [(0, y) for y in range(rows - 1, 0, -1)]
    return (cells + way_back)[:count]
