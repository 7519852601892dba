"""A component as one narrow column, with a row for each mark and its subtree indented beneath it."""

from rhograph._views.geometry import ARROW_LENGTH, CLEARANCE, Arrow, Box, Figure, placed_at

SPINE, INDENT, ROW_GAP, ARROW_ROOM, LANE = 15, 28, 10, 26, 20


def figure(ring: list[int], children: dict[int, list[int]], boxes: dict[int, Box]) -> Figure:
    corners, top = dict[int, complex](), 0.0
    waiting = [(mark, 0.0) for mark in reversed(ring)]
    while waiting:
        mark, left = waiting.pop()
        corners[mark] = complex(left, top)
        top += boxes[mark].height + (ARROW_ROOM if children[mark] else ROW_GAP)
        indent = INDENT if len(children[mark]) > 1 or mark in ring else 0
        waiting += [(child, left + indent) for child in reversed(children[mark])]
    placed = placed_at(corners, boxes)
    result = Figure(placed)
    for parent, own in children.items():
        tip = corners[parent] + complex(SPINE, boxes[parent].height + CLEARANCE)
        for child in own:
            start = complex(corners[child].real - CLEARANCE, placed[child].centre.imag)
            way = [start, complex(tip.real, start.imag)]
            if corners[child].real == corners[parent].real:
                way = [corners[child] + complex(SPINE, -CLEARANCE)]
            result.arrows[child] = Arrow([*way, tip + ARROW_LENGTH * 1j], tip, has_corners=True)
    if len(ring) > 1:  # down the left side from each to the next, and back up further out
        for mark, following in zip(ring, ring[1:] + ring[:1], strict=True):
            start = complex(-CLEARANCE, placed[mark].centre.imag + 7)
            tip = complex(-CLEARANCE, placed[following].centre.imag - 7)
            lane = -LANE if following != ring[0] else -1.6 * LANE
            way = [start, complex(lane, start.imag), complex(lane, tip.imag), tip - ARROW_LENGTH]
            result.arrows[mark] = Arrow(way, tip, has_corners=True)
    return result
