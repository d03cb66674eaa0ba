"""Converting, copying in parts, saving files, and links."""

import base64
import io
import json
import re
import zlib

from PIL import Image

import antiyoy_codec as ac
from tests.web.user import HD, ISLES, THREE_FARMS, expect, fixture_text, link_to, sentences


def follow(user, fragment):
    user.page.evaluate("fragment => { location.hash = fragment }", fragment)


def test_converting_lists_the_losses(user):
    user.open(ISLES)
    user.go_to("Share")
    for name in "Legacy", "HD":
        converted = ac.convert(ac.loads(ISLES), name.lower())
        user.choose(name)
        assert user.copy() == ac.dumps(converted.level)
        assert user.problems("Losses") == sentences(converted.losses) != []
    user.press("Edit a copy as HD")
    expect(user.field("Level code")).to_have_value(ac.dumps(converted.level))
    assert [each["text"] for each in user.drafts()] == [ac.dumps(converted.level), ISLES]


def test_locks_that_another_format_lacks_are_listed_as_lost(user):
    user.open(HD)
    user.go_to("Share")
    user.choose("Classic")
    expect(user.page.get_by_role("list", name="Losses")).to_contain_text("locks")


def test_a_long_code_is_copied_in_parts(user):
    code = ac.dumps(ac.loads(ISLES).scale(1.5))
    user.open(code)
    user.go_to("Share")
    expected = ac.split(code, 2000)
    expect(user.button(re.compile("^Part"))).to_have_count(len(expected))
    parts = [user.copy(f"Part {number + 1}") for number in range(len(expected))]
    assert parts == expected
    assert len(parts) > 1


def test_files_are_saved(user):
    user.open(THREE_FARMS)
    user.go_to("Share")
    level = ac.loads(THREE_FARMS)
    assert user.save("Code") == ("Three Farms.txt", THREE_FARMS.encode())
    assert json.loads(user.save("JSON")[1]) == ac.to_json(level)
    assert user.save("SVG") == ("Three Farms.svg", ac.render(level, "svg").encode())
    with (
        Image.open(io.BytesIO(user.save("PNG")[1])) as png,
        Image.open(io.BytesIO(ac.render(level, "png"))) as own,
    ):
        assert (png.format, png.size) == ("PNG", own.size)
        commonest = {colour for _, colour in sorted(png.convert("RGB").getcolors(2**24))[-8:]}
    assert {ac.Colour.GREEN.rgb, ac.Colour.RED.rgb} <= commonest


def test_a_link_holds_the_compressed_code(user):
    user.open(ISLES)
    user.go_to("Share")
    address, _, data = user.copy("Copy a link").partition("#level=1.")
    assert address == user.page.url
    assert zlib.decompress(base64.urlsafe_b64decode(data + "==")).decode() == ISLES


def test_the_frozen_link_opens_and_leaves_a_way_back(user):
    user.open(ISLES)
    follow(user, "#" + fixture_text("web/link-v1.txt").partition("#")[2])
    same_level = json.loads(fixture_text("web/drafts-v1.json"))["antiyoy-codec/level/sample"]
    expect(user.field("Level code")).to_have_value(same_level["text"])
    assert "#" not in user.page.url
    user.press("Go back")
    assert user.copy_code() == ISLES


def test_a_link_too_long_for_a_chat_gets_a_warning(user):
    for code, is_long in (
        (THREE_FARMS, False),
        (ac.dumps(ac.playtest(ac.loads(ISLES), 0).saved_match(0)), True),
    ):
        user.open(code)
        user.go_to("Share")
        assert (len(user.copy("Copy a link")) > 2000) == is_long
        expect(user.page.get_by_text("some chats cut it after 2,000")).to_have_count(int(is_long))


def test_a_bad_link_says_why_and_changes_nothing(user):
    user.open(THREE_FARMS)
    for fragment, reason in [
        (link_to(ISLES)[:-9], "damaged or cut short"),
        (link_to(ISLES, version=2), "newer version"),
        (link_to("1" * (4 * 2**20 + 1)), "more than 4 MiB"),
        ("#level=", "damaged or cut short"),
    ]:
        follow(user, fragment)
        expect(user.toast).to_contain_text(reason)
    assert user.copy_code() == THREE_FARMS
    user.page.evaluate("history.replaceState(null, '', location.pathname)")


def test_a_code_can_be_copied_by_hand_if_the_browser_refuses(user):
    user.open(THREE_FARMS)
    user.go_to("Share")
    user.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    user.press("Copy the code")
    user.page.evaluate("delete navigator.clipboard.writeText")
    expect(user.field("Text to copy")).to_have_value(THREE_FARMS)
