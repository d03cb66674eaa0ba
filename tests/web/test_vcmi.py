"""The VCMI tab."""

import io
import re
import zipfile

import vcmi_conditions as vc
from tests.paths import FIXTURES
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
