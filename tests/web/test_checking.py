"""Opening a level, and what the page says about it."""

import json
import re

import pytest

import antiyoy_codec as ac
from tests.web.user import DAMAGED, ISLES, THREE_FARMS, expect, fixture_text, sentences

LEVEL = ac.loads(THREE_FARMS)


def test_a_pasted_code_of_each_format_is_drawn_and_copied_exactly(user):
    for code in ISLES, fixture_text("levels/legacy.txt"), fixture_text("levels/hd.txt"):
        user.open(code)
        expect(user.page.locator(".picture .land polygon")).to_have_count(len(ac.loads(code).board))
        assert user.problems() == sentences(ac.check(code))
        assert user.copy_code() == ac.dumps(ac.loads(code))
        expect(user.page.get_by_text("It reads the code from the clipboard")).to_contain_text(
            "Antiyoy HD" if code.startswith("onliyoy") else "press Import"
        )


def test_files_open_in_the_states_that_the_library_reads(user):
    named = LEVEL.rename_province((28, 5), "Ледник")
    document = json.dumps(ac.to_json(named), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    contents = ac.dumps(named).encode("utf-16"), f"```json\n{document}\n```".encode("utf-8-sig")
    for content in contents:
        user.go_to_start()
        user.pick_file("Open a file", "level.txt", content)
        assert user.copy_code() == ac.dumps(named)


def test_only_the_code_is_copied_from_a_message(user):
    user.open(f"Try this one: {THREE_FARMS}\nGood luck!")
    assert user.copy_code() == THREE_FARMS


def test_every_example_opens(user):
    user.go_to_start()
    examples = user.page.locator("section", has_text="Try an example").locator(".entry b").all_text_contents()
    assert len(examples) == 4
    for name in examples:
        user.go_to_start()
        user.page.locator("section", has_text="Try an example").get_by_text(name).click()
        user.wait()
        expect(user.map).to_have_accessible_name(re.compile(r"Map of \d+ hexes"))


def test_text_without_a_code_is_explained_and_can_be_typed_over(user):
    user.open("no level here")
    assert user.problems() == sentences(ac.check("no level here"))
    expect(user.page.get_by_text("There is no map to show")).to_be_visible()
    user.field("Level code").fill(THREE_FARMS)
    assert user.copy_code() == THREE_FARMS


def test_the_figures_are_the_summary(user):
    user.open(ISLES)
    user.go_to("Kingdoms")
    summary = ac.summary(ac.loads(ISLES))
    expect(user.page.get_by_text(summary["fairness"].partition(". ")[0])).to_be_visible()
    for table, keys in ("Fairness", "share frontier distance"), ("Economy", "size money income upkeep"):
        cells = user.page.get_by_role("table", name=table).get_by_role("cell").all_text_contents()
        assert cells == [str(kingdom[key]) for kingdom in summary["kingdoms"] for key in keys.split()]


def test_each_kingdom_has_a_pattern_of_its_own(user):
    user.open(ISLES)
    patterns = user.page.locator(".picture .pattern")
    expect(patterns.first).to_be_attached()
    fills = patterns.evaluate_all("all => all.map(one => one.getAttribute('fill'))")
    assert len(set(fills) - {"none"}) == len(ac.loads(ISLES).board.kingdoms) == 4


def test_a_problem_leads_to_its_place_in_the_text_and_back(user):
    text = f"🙂🙂 {DAMAGED.replace(chr(10), ' ')}"
    user.open(text)
    problem = next(each for each in ac.check(text) if each.code == "unit-on-sea")
    user.problem("unit-on-sea").get_by_text("In the code").click()
    editor = user.field("Level code")
    assert editor.evaluate("area => area.value.slice(area.selectionStart)").startswith(
        text[problem.column - 1 :][:20]
    )
    editor.press("ControlOrMeta+End")
    expect(user.page.locator(".callout")).to_have_count(0)
    editor.evaluate("(area, at) => area.setSelectionRange(at, at)", problem.column + 1)
    editor.press("ArrowRight")
    expect(user.page.locator(".callout")).to_have_text(sentences([problem])[0])


def test_a_problem_leads_to_its_hexes_and_back(user):
    user.open(DAMAGED)
    item = user.problem("unit-on-sea")
    item.get_by_text("On the map").click()
    mark, centre = user.page.locator(".mark.picked").bounding_box(), user.point_of((33, 9))
    assert mark["x"] + mark["width"] / 2 == pytest.approx(centre["x"], abs=1)
    assert mark["y"] + mark["height"] / 2 == pytest.approx(centre["y"], abs=1)

    user.go_to("Share")
    user.drag((33, 9))
    user.press(re.compile("stands in the sea"))
    expect(item).to_have_attribute("aria-current", "true")


def test_a_fix_is_safe_first_shows_what_changed_and_can_be_undone(user):
    user.open(DAMAGED)
    safe = ac.fix(DAMAGED)
    user.press(re.compile("safely"))
    expect(user.field("Level code")).to_have_value(safe.text)
    for repair in safe.applied:
        expect(user.field("What changed")).to_contain_text(
            repair.fix.partition(" (antiyoy")[0], ignore_case=True
        )

    user.press(re.compile("by guessing"))
    expect(user.field("Level code")).to_have_value(ac.fix(safe.text, unsafe=True).text)
    user.press("Undo fix")
    expect(user.field("Level code")).to_have_value(safe.text)


def test_a_message_shows_a_line_break_and_a_colour_as_a_person_writes_them(user):
    user.open(ac.dumps(LEVEL.swap_colours("green", "dark_green")))
    user.go_to("Draw")
    user.choose("1 hex")
    user.choose("Sea")
    user.drag((28, 5), (29, 5), (28, 6))
    expect(user.toast).to_contain_text("left to dark green")
    user.open(THREE_FARMS.replace("#provinces", "#provi\nnces"))
    expect(user.page.get_by_role("list", name="Problems")).not_to_contain_text("\\n")
    assert user.problems() != []


def test_names_stay_text(user):
    name = '<img src=x onerror="alert(1)">'
    user.open(ac.dumps(LEVEL.rename_province((28, 5), "<b>x</b>").set_name(name)))
    expect(user.page.locator(".picture .names")).to_contain_text("<b>x</b>")
    user.go_to_start()
    expect(user.page.locator(".entry b").first).to_have_text(name)
    assert user.page.locator("img[src=x]").count() == 0


def test_input_past_the_limits_is_refused_and_the_open_level_stays(user):
    user.open(THREE_FARMS)
    user.go_to_start()
    user.pick_file("Open a file", "huge.txt", b"1" * (4 * 2**20 + 1))
    expect(user.toast).to_contain_text("larger than 4 MiB")
    user.pick_file("Open a file", "picture.png", b"\x89PNG\r\n\x1a\n\xff\xfe")
    expect(user.toast).to_contain_text("is not UTF-8 text")
    user.press("Back")
    assert user.copy_code() == THREE_FARMS
