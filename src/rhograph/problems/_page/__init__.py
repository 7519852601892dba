"""One HTML file that steps through states which the library has worked out."""

from collections.abc import Iterator
from html import escape

from rhograph._messages.words import counted
from rhograph._views import labels, pages, selection, svg
from rhograph._views.geometry import text_width
from rhograph._views.sketch import Sketch, sketch
from rhograph.problems._explanation import Explanation

MOST_STATES, MOST_FRAMES = 30_000, 2001  # a state is one student in one frame
LONGEST_LABEL, ANSWERS_LISTED = 11, 60
# The picture is laid out for each of these shapes, and the page takes the one that suits its window. The first is
# what a window of 1280 × 800 shows with text of 11 px.
ROOM, OTHER_ASPECTS = 1000 + 670j, (1.15, 0.8)


def page(title: str, explanation: Explanation, student: int | None) -> str:
    graph = explanation.graph
    drawn = sketch(graph, explanation.names, student if len(graph) > selection.WHOLE_UP_TO else None)
    shown = {i: mark.node for i, mark in enumerate(drawn.marks) if mark.node is not None}
    students, mark_of = list(shown.values()), drawn.mark_of
    briefs = labels.brief([explanation.names[node] for node in students], LONGEST_LABEL)
    explanation.briefs = dict(zip(students, briefs, strict=True))
    for mark, brief in zip(shown, briefs, strict=True):
        drawn.marks[mark].label = brief
    frames = list(explanation.frames(students, min(MOST_STATES // len(students), MOST_FRAMES)))
    results = explanation.results(students)
    badges = zip(*(frame.badges for frame in frames), results, strict=True)
    widths = dict(
        zip(shown, (max(text_width(badge, svg.BADGE_SIZE) for badge in set(own)) for own in badges), strict=True)
    )
    answers = " ".join(cells[-1] for cells in frames[-1].cells)
    is_listed = len(students) == len(graph) <= ANSWERS_LISTED and answers.replace(" ", "").isdecimal()
    data = {
        "next": drawn.graph.next.tolist(),
        "chosen": None if student is None else students.index(student),
        "answer": f"The answer is {explanation.answer}" + (f": {answers}" if is_listed else "."),
        "students": [
            {"mark": mark, "name": explanation.name(node), "story": list(explanation.story(node)), "result": result}
            for (mark, node), result in zip(shown.items(), results, strict=True)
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
    pictures = [svg.picture(drawn, widths, ROOM.real / ROOM.imag, ROOM)]
    pictures += [svg.picture(drawn, widths, aspect) for aspect in OTHER_ASPECTS]
    slots = {
        "title": escape(title),
        "legend": escape(f"{explanation.legend} {drawn.caption}".strip()),
        "key": "".join(_key(explanation, drawn)),
        "headings": "".join(f'<th scope="col">{escape(name)}</th>' for name in ("Student", *explanation.columns)),
        "pictures": "".join(f"<template>{picture}</template>" for picture in dict.fromkeys(pictures)),
    }
    return pages.assembled(__name__, "page", ["viewport.js", "page.js"], data, slots)


def _key(explanation: Explanation, drawn: Sketch) -> Iterator[str]:
    for kind, meaning in (explanation.colours | {"folded": "students left out"}).items():
        if any(mark.kind == kind for mark in drawn.marks):
            style = svg.STYLES[kind]
            yield f'<span><i style="background:{style.fill};border-color:{style.stroke}"></i>{escape(meaning)}</span>'


def _gap(steps: int) -> str:
    return f" Left out before this: {counted(steps, 'step')}." if steps > 0 else ""
