"""The VCMI tab."""

import io
import json
import re
import zipfile

import vcmi_conditions as vc
from tests.paths import FIXTURES
from tests.vcmi_conditions.map_files import h3m
from tests.web.user import expect, fixture_text, sentences

SLIPS = fixture_text("vcmi/slips.txt")


def expect_explanation(user, content):
    expect(user.page.locator(".explanation")).to_have_text(vc.Document(content).explain())


def test_a_tree_is_explained_checked_and_fixed(user):
    user.go_to("VCMI")
    user.press("Buildings")
    expect_explanation(user, fixture_text("vcmi/base/config/factions/harbour.json"))
    user.field("Conditions").fill(SLIPS)
    expect_explanation(user, SLIPS)
    assert user.problems() == sentences(vc.check(SLIPS))

    user.press("Line 5")
    assert (
        user.field("Conditions")
        .evaluate("area => area.value.slice(area.selectionStart)")
        .startswith('"type"')
    )
    user.press(re.compile("safely"))
    assert user.copy("Copy") == vc.fix(SLIPS).text != SLIPS


def test_a_map_is_explained_fixed_and_saved(user):
    damaged = io.BytesIO()
    with (
        zipfile.ZipFile(FIXTURES / "vcmi" / "salt-road.vmap") as whole,
        zipfile.ZipFile(damaged, "w") as copy,
    ):
        for name in whole.namelist():
            copy.writestr(name, whole.read(name).replace(b'"allOf",', b'"allOf"'))
    user.go_to("VCMI")
    user.pick_file("Open", "road.vmap", damaged.getvalue())
    expect_explanation(user, damaged.getvalue())
    assert user.problems() == sentences(vc.check(damaged.getvalue())) != []

    user.press(re.compile("safely"))
    name, saved = user.save("Save")
    assert (name, vc.Document(saved).text) == ("road.vmap", vc.fix(damaged.getvalue()).text)
    user.press("Clear")


def test_a_did_you_mean_has_a_button_that_fixes_only_that(user):
    user.go_to("VCMI")
    user.press("Mistakes")
    user.problem("unknown-objective").get_by_role("button", name="Fix").click()
    expect(user.field("Conditions")).to_have_value(SLIPS.replace("daysPased", "daysPassed"))
    user.field("Conditions").fill('["daysPased", {"value": 3}]')
    expect(user.button("Fix 1 problem by guessing")).to_be_visible()


def test_a_file_keeps_its_line_breaks_and_its_name_until_other_text_is_pasted(user):
    content = '\ufeff{\r\n"a": 1,\n"b": 2\r\n}\r\n'
    user.go_to("VCMI")
    user.pick_file("Open", "mine.json", content.encode())
    editor = user.field("Conditions")
    expect(editor).to_have_value(re.compile('"b"'))
    editor.focus()
    editor.evaluate(
        "area => area.setSelectionRange(area.value.indexOf('2') + 1, area.value.indexOf('2') + 1)"
    )
    user.page.keyboard.type(',\n"c": 3')
    assert user.save("Save") == ("mine.json", content.replace("2", '2,\r\n"c": 3').encode())

    editor.select_text()
    user.paste_in_place('["fort"]')
    expect(editor).to_have_value('["fort"]')
    assert user.save("Save") == ("conditions.json", b'["fort"]')


def test_what_could_not_be_checked_gets_no_green_verdict(user):
    user.go_to("VCMI")
    user.field("Conditions").fill(json.dumps({"x": {"requires": ["allOf", ["fort"], ["lighthouseOfDoom"]]}}))
    verdict = user.page.locator(".verdict")
    expect(verdict).to_contain_text("could not be checked without the rest of the mod: lighthouseOfDoom.")
    expect(verdict).to_have_class("verdict note")

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("config/town.json", "{}")
    user.pick_file("Open", "content.zip", content.getvalue())
    expect(user.problem("zip-of-files")).to_contain_text("unpack it")
    expect(user.page.get_by_text("Nothing in this file was checked")).to_be_visible()
    expect(verdict).to_have_count(0)
    user.press("Clear")


def test_the_language_of_a_heroes_map_can_be_chosen(user):
    user.go_to("VCMI")
    for title, encoding in ("Остров", "cp1251"), ("Łąka", "cp1250"), ("海岛", "gbk"):
        user.pick_file("Open", f"{encoding}.h3m", h3m(name=title.encode(encoding)))
        expect(user.page.get_by_role("heading", name=f"{encoding}.h3m")).to_be_visible()
        user.field("Language of its texts").select_option(encoding)
        expect(user.page.locator(".explanation")).to_contain_text(title)
    user.pick_file("Open", "angels.h3m", (FIXTURES / "vcmi" / "angel-isles.h3m").read_bytes())
    expect(user.page.locator(".explanation")).to_contain_text("at least 10 Angels")
    user.press("Clear")
