import json
import re

import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec.cli import main
from tests.paths import FIXTURES
from tests.web.browser import new_profile

FARMS, ISLES = (ac.load(FIXTURES / "levels" / f"{name}.txt") for name in ("three-farms", "isles"))
MARKUP = "</script><img src=x>"
LEGACY = ac.convert(FARMS, "legacy").level


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    tagged = attrs.evolve(ISLES.set_name("Isles"), about=ac.About("Sam", ["sea"], "Long notes"))
    (folder / "a.txt").write_text(ac.dumps(FARMS.set_name(MARKUP)))
    (folder / "b.json").write_text(json.dumps(ac.to_json(tagged)))
    (folder / "c.txt").write_text(ac.dumps(LEGACY) + "\n")
    (folder / "d.txt").write_text("no level")
    assert main(["render", str(folder), "-o", str(folder / "index.html")]) == 1
    return folder / "index.html"


@pytest.fixture(scope="module")
def profile(shared_chromium):
    with new_profile(shared_chromium, "phone") as profile:
        yield profile


@pytest.fixture
def page(profile, gallery):
    page, errors = profile.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(gallery.as_uri())
    yield page
    page.close()
    assert errors == []


def titles(page):
    return page.locator("main .card:not([hidden]) h2").all_text_contents()


def test_the_page_is_self_contained_and_names_stay_text(gallery):
    html = gallery.read_text(encoding="utf-8")
    assert re.findall(r"https?:|<img", html) == []
    assert str(gallery.parent) not in html


def test_search_order_and_filters(page):
    assert titles(page) == [MARKUP, "Isles", "c"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.select_option("[name=order]", "largest")
    assert titles(page) == ["Isles", MARKUP, "c"]
    page.check("[name=unique]")
    assert titles(page) == ["Isles", MARKUP]
    page.select_option("[name=format]", "legacy")
    assert titles(page) == ["c"]
    page.click(".copies:visible")
    assert titles(page) == [MARKUP, "c"]
    page.fill("[name=search]", "SAM notes")
    assert (titles(page), page.text_content("#count")) == (["Isles"], "1 of 3 levels")


@pytest.mark.parametrize(("index", "level"), [(0, FARMS.set_name(MARKUP)), (2, LEGACY)])
def test_the_button_copies_the_exact_code(page, index, level):
    page.locator(".copy").nth(index).click()
    page.wait_for_selector(".done")
    assert page.evaluate("navigator.clipboard.readText()") == ac.dumps(level)


def test_without_a_clipboard_the_code_is_selected(page):
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.locator(".copy").nth(2).click()
    assert page.evaluate("getSelection().toString()") == ac.dumps(LEGACY)


def test_each_hex_of_a_picture_has_its_owners_colour(page):
    """Hexes are 3 units apart across, and 1 unit up for each step of ``2 * row + column``."""
    top = max(2 * row + column for row, column in ISLES.board)
    left = min(column for _, column in ISLES.board)
    centres = [
        [3 * (column - left), top - 2 * row - column + (top - left) % 2] for row, column in ISLES.board
    ]
    fills = (
        page.locator(".land")
        .nth(1)
        .evaluate(
            """(land, centres) => centres.map(([x, y]) => [...land.children]
            .filter((path) => path.isPointInFill(new DOMPoint(x, y)))
            .map((path) => path.getAttribute("fill")))""",
            centres,
        )
    )
    assert fills == [["#" + bytes(tile.owner.rgb).hex()] for tile in ISLES.board.values()]
