"""Converting, copying in parts, saving files, and links."""

import base64
import io
import json
import re
import zlib

from PIL import Image

import antiyoy_codec as ac
from tests.web.user import ISLES, THREE_FARMS, expect, fixture_text, sentences


def link_to(code, version=1):
    """A link's fragment, made as docs/web.md describes it."""
    return f"#level={version}.{base64.urlsafe_b64encode(zlib.compress(code.encode())).decode().rstrip('=')}"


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
    user.press("Go on editing as HD")
    user.go_to("Check")
    expect(user.field("Level code")).to_have_value(ac.dumps(converted.level))


def test_a_long_code_is_copied_in_parts_that_paste_back(user):
    code = ac.dumps(ac.loads(ISLES).scale(1.5))
    user.open(code)
    user.go_to("Share")
    expected = ac.split(code, 2000)
    expect(user.button(re.compile("^Part"))).to_have_count(len(expected))
    parts = [user.copy(f"Part {number + 1}") for number in range(len(expected))]
    assert parts == expected
    assert len(parts) > 1
    user.open(parts[0])
    for part in parts[1:]:
        user.page.evaluate("text => navigator.clipboard.writeText(text)", part)
        user.press("Paste the next part")
        expect(user.field("Level code")).to_have_value(re.compile(re.escape(part[-40:]) + "$"))
    assert user.copy_code() == code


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


def test_a_link_can_be_pasted(user):
    user.open(f"https://example.org/page/{link_to(ISLES)}\n")
    assert user.copy_code() == ISLES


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
