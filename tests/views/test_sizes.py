"""Both pages with real names and sizes, in windows from a phone's to a laptop's."""

from pathlib import Path

import people
import pytest
from shapes import shape, text_of

pytestmark = pytest.mark.unsanitized
PHONE, LAPTOP = (390, 844), (1280, 800)
SIZES = [PHONE, (844, 390), (1024, 768), LAPTOP]
IN_VIEW = """([selector, frame]) => {
  const outer = frame ? document.querySelector(frame).getBoundingClientRect()
    : new DOMRect(0, 0, innerWidth, innerHeight);
  return [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect()).filter((box) =>
    box.left > outer.left - 1 && box.right < outer.right + 1 &&
    box.top > outer.top - 1 && box.bottom < outer.bottom + 1).length;
}"""
LEAST_TEXT = """() => Math.min(...[...document.querySelectorAll('#picture text')].map(
  (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def in_view(page, selector, frame=None):
    return page.evaluate(IN_VIEW, [selector, frame])


@pytest.mark.parametrize("words", ["grades --top 9", "snowball --rounds 25", "books --days 99", "books"])
def test_a_class_is_readable_in_every_window(run, visit, words):
    pointers = shape("ring" if "books" in words else "map", 60 if words == "books" else 30)
    text = text_of(pointers + 1, 7) if words == "books" else people.roster(pointers)
    run("explain", *words.split(), "-o", "page.html", text=text)
    for size in SIZES:
        page = visit(Path("page.html"), size)
        assert page.evaluate(LEAST_TEXT) >= 11
        assert in_view(page, ".mark", "#picture") >= (30 if size == LAPTOP and len(pointers) == 30 else 3)
        assert page.locator("#picture").bounding_box()["height"] > 240
        page.locator("#states th").nth(25).tap()
        assert in_view(page, ".mark.chosen", "#picture") == in_view(page, "tr.chosen th", "#table") == 1
        assert in_view(page, "#story p:first-child, #story p:last-child", "#story") == 2
        page.click("#fit")
        assert in_view(page, ".mark", "#picture") == len(pointers)
        page.locator(".mark").nth(3).tap()
        assert in_view(page, "#story") == 1
        assert page.locator("#states th").nth(3).inner_text() in page.inner_text("#story")


def test_moving_the_picture_and_the_last_step(run, visit):
    run("explain", "grades", "-o", "page.html", text=text_of(shape("forest", 60) + 1, 9))
    page, seen = visit(Path("page.html"), PHONE), set()
    page.mouse.move(200, 350)
    for act in [
        lambda: page.mouse.wheel(0, -300),
        lambda: page.keyboard.press("+"),
        lambda: page.keyboard.press("Shift+ArrowDown"),
        lambda: (page.mouse.down(), page.mouse.move(120, 380, steps=4), page.mouse.up()),
        lambda: page.keyboard.press("f"),
    ]:
        seen.add(page.get_attribute("#picture svg", "viewBox"))
        act()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.get_attribute("#picture svg", "viewBox") not in seen
    page.click("#step")
    page.keyboard.press("Space")
    assert page.inner_text("#play") == "Pause"
    page.keyboard.press("End")
    assert page.inner_text("#answer").endswith(run("grades", text=text_of(shape("forest", 60) + 1, 9)).stdout.strip())
    assert "top grade is 9" in page.inner_text("header")
    assert "worked honestly" in page.inner_text("#key")


@pytest.mark.parametrize("size", SIZES)
def test_exploring(run, visit, size):
    text = people.org_chart(3000) + "a,b,<img src=x>,1\nb,a,</script>,1\nc,gone,Zoë,1\n"
    run("tree", "--label", "name", "--sum-below", "pay", "-o", "tree.html", text=text)
    page, chosen = visit(Path("tree.html"), size), '[aria-selected="true"]'
    page.fill("#search", "e2999")
    assert in_view(page, chosen, "#tree") == 1
    assert page.inner_text(f"{chosen} .label").endswith(" 2999")
    page.locator("#chosen button").last.click()
    assert page.inner_text(f"{chosen} .count") == "2,999"
    page.keyboard.press("ArrowLeft")
    assert page.locator("#rows .row").count() <= 5
    page.locator(f"{chosen} .toggle").tap()
    assert page.get_attribute(chosen, "aria-expanded") == "true"
    page.locator("#problems button").first.click()
    assert (page.inner_text(f"{chosen} .label"), page.locator("img").count()) == ("<img src=x>", 0)
    page.fill("#search", "zoe")
    assert "gone is an outside id" in page.inner_text("#chosen")


@pytest.mark.parametrize("parent_of", [lambda i: i - 1, lambda i: min(i - 1, i % 2 + 1)], ids=["chain", "wide"])
def test_only_the_rows_in_view_are_drawn(run, visit, parent_of, monkeypatch):
    text = "id,parent\n" + "".join(f"{i},{parent_of(i)}\n" for i in range(1, 100_001))
    run("tree", "-o", "tree.html", text=text)
    page = visit(Path("tree.html"))
    page.fill("#search", "99999")
    assert in_view(page, '[aria-selected="true"] .label', "#tree") == 1
    assert page.locator("body *").count() < 400
    monkeypatch.setattr("rhograph._views.explorer.MOST_ROWS", 99)
    assert "--under" in run("tree", "-o", "tree.html", text=text, status=2).stderr
