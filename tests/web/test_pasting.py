"""What comes from a chat: parts, links and whole threads. And the list of levels that they end up in."""

import re

import antiyoy_codec as ac
from tests.web.user import DAMAGED, HD, ISLES, THREE_FARMS, expect, link_to

PARTS = ac.split(ISLES, 800)


def expect_in_code(user, part):
    expect(user.field("Level code")).to_have_value(re.compile(re.escape(part[-40:])))


def test_parts_are_pasted_in_any_order_by_button_or_key_and_count_once(user):
    first, second, third = PARTS
    user.open(third)
    user.page.evaluate("text => navigator.clipboard.writeText(text)", second)
    user.press("Paste another part")
    expect_in_code(user, second)
    user.paste_in_place(second)
    expect(user.toast).to_contain_text("already")
    user.paste_in_place(first)
    expect_in_code(user, first)
    assert user.copy_code() == ISLES
    assert [each["text"].count(second) for each in user.drafts()] == [1]


def test_a_part_pasted_under_levels_joins_the_open_one_and_a_whole_level_does_not(user):
    user.open(PARTS[0])
    user.paste(PARTS[1])
    expect_in_code(user, PARTS[1])
    user.wait()
    user.paste_in_place(THREE_FARMS)
    expect(user.field("Level code")).to_have_value(THREE_FARMS)
    assert len(user.drafts()) == 2


def test_a_link_is_opened_alone_or_from_a_message(user):
    for code, message in (ISLES, "{}\n"), (THREE_FARMS, "[10:30] Sam: try this ({}). Good luck!"):
        user.open(message.format(f"https://example.org/page/{link_to(code)}"))
        expect(user.field("Level code")).to_have_value(code)


def test_a_thread_opens_as_a_list_that_back_returns_to(user):
    user.paste(f"Ann: mine\n{ISLES}\n\nBo: https://example.org/{link_to(HD)}\n\nCy:\n{DAMAGED}")
    rows = user.page.get_by_role("list", name="Levels in the text").get_by_role("button")
    names = ["1. Isles", "2. Three shores", "3. Three Farms"]
    expect(rows.locator("b")).to_have_text(names)
    expect(rows.last).to_contain_text("1 error")
    rows.first.click()
    assert user.copy_code() == ISLES
    user.page.go_back()
    expect(rows.locator("b")).to_have_text(names)


def test_each_kept_level_has_its_own_picture(user):
    for code in THREE_FARMS, HD:
        user.open(code)
    user.go_to_start()
    pictures = user.page.locator("section", has_text="Your levels").locator("img")
    expect(pictures).to_have_count(2)
    drawn = pictures.evaluate_all(
        "all => Promise.all(all.map(one => one.decode().then(() => decodeURIComponent(one.src))))"
    )
    expected = [ac.render(ac.loads(code), "svg", legend=False) for code in (HD, THREE_FARMS)]
    assert [each.partition(",")[2] for each in drawn] == expected


def test_a_double_tap_on_a_bin_deletes_one_level_and_that_can_be_undone(user):
    for code in THREE_FARMS, HD, ISLES:
        user.open(code)
    user.go_to_start()
    user.dismiss_toast()
    before, bin = user.drafts(), user.button("Delete Isles")
    bin.scroll_into_view_if_needed()
    box = bin.bounding_box()
    for _ in range(2):
        user.drag_between({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})
        expect(bin).to_have_count(0)
    assert user.drafts() == before[1:]
    user.press("Undo deleting Isles")
    assert user.drafts() == before
