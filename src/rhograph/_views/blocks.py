"""A compact tree, as in an org chart: each subtree is a block, and siblings' blocks are stacked in columns."""

from itertools import pairwise
from typing import NamedTuple

from rhograph._views.geometry import ARROW_LENGTH, CLEARANCE, Arrow, Box, Figure, placed_at

SPINE, INDENT, BUS, ROW_GAP, COLUMN_GAP, RING_GAP = 15, 30, 30, 10, 6, 34


class Block(NamedTuple):
    size: complex
    corners: dict[int, complex]  # of its marks' boxes, from its own top left corner


def figure(ring: list[int], children: dict[int, list[int]], boxes: dict[int, Box], height: float) -> Figure:
    """A column is filled up to `height`. A ring's marks stand in a row, with a last arrow back over their heads."""
    corners, left = dict[int, complex](), 0.0
    for mark in ring:
        block = _block(mark, children, boxes, height)
        corners |= {each: corner + left for each, corner in block.corners.items()}
        left += block.size.real + RING_GAP
    placed = placed_at(corners, boxes)
    result = Figure(placed)
    for parent, own in children.items():
        tip = corners[parent] + complex(SPINE, boxes[parent].height + CLEARANCE)
        bus, neck = tip.imag + BUS - ROW_GAP - CLEARANCE, tip + ARROW_LENGTH * 1j
        for child in own:
            if len(own) == 1:
                way = [corners[child] + complex(SPINE, -CLEARANCE)]
            else:
                start = complex(corners[child].real - CLEARANCE, placed[child].centre.imag)
                spine = corners[child].real - INDENT + SPINE
                way = [start, complex(spine, start.imag), complex(spine, bus), complex(tip.real, bus)]
            result.arrows[child] = Arrow([*way, neck], tip, has_corners=True)
    for mark, following in pairwise(ring):
        start, tip = (
            corners[mark] + boxes[mark].width + CLEARANCE + SPINE * 1j,
            corners[following] - CLEARANCE + SPINE * 1j,
        )
        result.arrows[mark] = Arrow([start, tip - ARROW_LENGTH], tip)
    if len(ring) > 1:
        start, tip = (placed[mark].centre.real - CLEARANCE * 1j for mark in (ring[-1], ring[0]))
        way = [start, start - 20j, tip - 20j, tip - ARROW_LENGTH * 1j]
        result.arrows[ring[-1]] = Arrow(way, tip, has_corners=True)
    return result


def _block(mark: int, children: dict[int, list[int]], boxes: dict[int, Box], height: float) -> Block:
    top, indent = boxes[mark].height + BUS, INDENT if len(children[mark]) > 1 else 0
    corners, size = {mark: 0j}, complex(boxes[mark].width, boxes[mark].height)
    left, right, at = 0.0, 0.0, top
    for child in children[mark]:
        block = _block(child, children, boxes, height - top)
        if at > top and at + block.size.imag > height:
            left, at = right + COLUMN_GAP, top
        corner = complex(left + indent, at)
        corners |= {each: corner + own for each, own in block.corners.items()}
        right, at = max(right, corner.real + block.size.real), at + block.size.imag + ROW_GAP
        size = complex(max(size.real, right), max(size.imag, at - ROW_GAP))
    return Block(size, corners)
