"""One HTML file that steps through states which the library has worked out."""

import json
import re
from html import escape
from importlib.resources import files

from rhograph._explain.explanation import Explanation
from rhograph._views import selection, svg
from rhograph._views.geometry import text_width
from rhograph._views.sketch import sketch
from rhograph._words import counted

MOST_STATES, MOST_FRAMES = 30_000, 2001  # a state is one student in one frame


def page(explanation: Explanation, student: int | None) -> str:
    graph = explanation.graph
    drawn = sketch(graph, explanation.names, student if len(graph) > selection.WHOLE_UP_TO else None)
    shown = {i: mark.node for i, mark in enumerate(drawn.marks) if mark.node is not None}
    students, mark_of = list(shown.values()), drawn.mark_of
    frames = list(explanation.frames(students, min(MOST_STATES // len(students), MOST_FRAMES)))
    badges = zip(*(frame.badges for frame in frames), strict=True)
    widths = [max(text_width(badge, svg.BADGE_SIZE) for badge in set(own)) for own in badges]
    data = {
        "next": drawn.graph.next.tolist(),
        "chosen": None if student is None else students.index(student),
        "students": [
            {"mark": mark, "name": drawn.marks[mark].tooltip, "story": list(explanation.story(node))}
            for mark, node in shown.items()
        ],
        "frames": [
            {
                "title": frame.title,
                "caption": frame.caption + _gap(frame.time - before.time - 1),
                "badges": frame.badges,
                "cells": frame.cells,
                "moves": [(int(mark_of[a]), int(mark_of[b]), text) for a, b, text in frame.moves],
            }
            for before, frame in zip([frames[0], *frames], frames, strict=False)
        ],
    }
    parts = {
        "title": escape(explanation.title),
        "legend": escape(f"{explanation.legend} {drawn.caption}".strip()),
        "headings": "".join(f'<th scope="col">{escape(name)}</th>' for name in ("Student", *explanation.columns)),
        "picture": svg.picture(drawn, dict(zip(shown, widths, strict=True))),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # so no name ends the script
        "style": _asset("page.css"),
        "script": _asset("page.js"),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _asset("page.html"))


def _gap(steps: int) -> str:
    return f" Left out before this: {counted(steps, 'step')}." if steps > 0 else ""


def _asset(name: str) -> str:
    return files("rhograph._explain").joinpath(name).read_text("utf-8")
