"""A long ring as a track that runs to and fro on a grid, since a circle is nearly all empty."""

import math
from dataclasses import replace

from rhograph._views import geometry
from rhograph._views.geometry import Box, Figure

GAP = 26


def figure(ring: list[int], boxes: dict[int, Box], width: float) -> Figure:
    pitch = complex(max(box.width for box in boxes.values()) + GAP, max(box.height for box in boxes.values()) + GAP)
    most_columns = max(2, int((width + GAP) // pitch.real))
    rows = 2 * math.ceil(len(ring) / most_columns / 2)
    cells = _track(math.ceil(len(ring) / rows), rows, len(ring))
    placed = {
        mark: replace(boxes[mark], centre=complex(x * pitch.real, y * pitch.imag))
        for mark, (x, y) in zip(ring, cells, strict=True)
    }
    result = Figure(placed)
    for mark, following in zip(ring, ring[1:] + ring[:1], strict=True):
        if mark != following:
            result.arrows[mark] = geometry.straight(placed[mark], placed[following])
    return result


def _track(columns: int, rows: int, count: int) -> list[tuple[int, int]]:
    """To and fro on the way down, and back up the first column, from which any cells to spare are left out."""
    cells = [(0, 0)]
    for y in range(rows):
        across = range(1, columns) if y % 2 == 0 else range(columns - 1, 0, -1)
        cells += [(x, y) for x in across]
    way_back = [(0, y) for y in range(rows - 1, 0, -1)]
    return (cells + way_back)[:count]
