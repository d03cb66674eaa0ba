"""Moving about the map, drawing on it, and the forms."""

import pytest

import antiyoy_codec as ac
from tests.web.user import ISLES, MATCH, THREE_FARMS, expect, sentences

LEVEL = ac.loads(THREE_FARMS)


@pytest.fixture
def artist(user):
    user.open(THREE_FARMS)
    user.go_to("Draw")
    user.choose("1 hex")
    return user


def test_a_tap_picks_the_hex_that_is_drawn_there(user):
    user.open(THREE_FARMS)
    box = user.page.locator(".picture use[href='#antiyoy-tower']").bounding_box()
    user.drag_between({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})
    expect(user.page.locator(".card")).to_have_text("Green, tower, in Greenton 29,6")


def test_dragging_pans_and_pinching_or_the_wheel_zooms_without_drawing(artist):
    def places():
        return [artist.point_of(at) for at in ((29, 6), (31, 6))]

    artist.choose("Move")
    start, _ = places()
    artist.drag_between(start, {"x": start["x"] + 30, "y": start["y"] + 20})
    low, high = places()
    assert low == pytest.approx({"x": start["x"] + 30, "y": start["y"] + 20}, abs=1)

    artist.choose("Red")
    gap = low["y"] - high["y"]
    if artist.has_touch:
        artist.touch("touchStart", low)
        artist.touch("touchStart", low, high)
        artist.touch("touchMove", low, high | {"y": high["y"] - gap})
        artist.touch("touchEnd")
    else:
        artist.page.mouse.move(**low)
        artist.page.mouse.wheel(0, -350)
    zoomed_low, zoomed_high = places()
    assert zoomed_low == pytest.approx(low, abs=1)
    assert zoomed_low["y"] - zoomed_high["y"] == pytest.approx(2 * gap, abs=2)
    assert artist.copy_code() == THREE_FARMS


def test_strokes_make_the_edits_of_the_library_and_each_is_one_step_to_undo(artist):
    column = [(28, 7), (29, 7), (30, 7)]
    artist.choose("Blue")
    artist.drag(column[0], column[-1])
    painted = LEVEL.add_land(column).recolour(column, "blue")
    artist.choose("Knight")
    artist.drag((28, 6), (27, 6))  # The brush runs off the coast.
    artist.choose("Farm")
    artist.drag((31, 5))
    artist.choose("Clear")
    artist.drag((29, 6))
    cleared = painted.place((28, 6), "knight").place((31, 5), "farm").remove((29, 6))
    artist.choose("Sea")
    artist.choose("7 hexes")
    artist.drag((29, 9))
    sunk = cleared.remove_land(ac.area((29, 9), 1), skip_sea=True)
    assert artist.copy_code() == ac.dumps(sunk)

    for _ in range(4):
        artist.press("Undo")
    assert artist.copy_code() == ac.dumps(painted)
    for _ in range(3):
        artist.press("Redo")
    assert artist.copy_code() == ac.dumps(cleared)


def test_the_problems_follow_before_the_finger_lifts(artist):
    artist.choose("Sea")
    expect(artist.page.locator(".badge")).to_have_count(0)
    artist.drag((28, 5), (29, 5), (28, 6), lift=False)  # The human is left without a province.
    found = ac.check(ac.dumps(LEVEL.remove_land([(28, 5), (29, 5), (28, 6)])))
    expect(artist.page.locator(".badge")).to_have_text("1")
    artist.lift()
    artist.wait()
    artist.go_to("Check")
    assert artist.problems() == sentences(found)


def test_a_stroke_that_is_refused_at_its_end_leaves_the_level_as_it_was(user):
    level = ac.new_level("legacy", radius=1)
    centre = next(at for at in level.board if not level.board.is_coast(at))
    user.open(ac.dumps(level))
    user.go_to("Draw")
    user.choose("Sea")
    user.choose("7 hexes")
    user.drag((centre[0] + 2, centre[1]), (centre[0] + 1, centre[1]), lift=False)
    expect(user.map).to_have_accessible_name("Map of 3 hexes")
    user.move_to(user.point_of(centre))
    user.lift()
    expect(user.toast).to_contain_text("at least one hex")
    expect(user.map).to_have_accessible_name("Map of 7 hexes")


def test_cropping_keeps_what_is_in_the_box(artist):
    artist.choose("Crop")
    corner, opposite = artist.point_of((32, 5)), artist.point_of((28, 6))
    artist.drag_between(
        {"x": opposite["x"] + 9, "y": opposite["y"] + 9}, {"x": corner["x"] - 9, "y": corner["y"] - 5}
    )
    kept = [at for at in LEVEL.board if at[1] <= 6 and at != (28, 5)]
    assert artist.copy_code() == ac.dumps(LEVEL.crop(kept))


def test_the_keyboard_alone_can_draw(artist):
    artist.page.get_by_role("radio", name="Pine").press("ArrowRight")
    artist.map.press("ArrowUp")
    row, column = map(int, artist.page.locator(".card .position").inner_text().split(","))
    for _ in range(column - 5):
        artist.map.press("ArrowLeft")
    row = int(artist.page.locator(".card .position").inner_text().partition(",")[0])
    for _ in range(abs(row - 31)):
        artist.map.press("ArrowUp" if row < 31 else "ArrowDown")
    artist.map.press("Enter")
    expect(artist.page.locator(".card")).to_have_text("Red, palm, in Redford 31,5")
    assert artist.copy_code() == ac.dumps(LEVEL.place((31, 5), "palm"))
    artist.page.keyboard.press("ControlOrMeta+z")
    assert artist.copy_code() == THREE_FARMS


def test_opening_another_level_keeps_each_one_its_undo_steps(user):
    user.open(THREE_FARMS)
    user.go_to("Level")
    user.press("Flip across")
    user.wait()
    user.open(ISLES)
    expect(user.button("Undo")).to_be_disabled()
    user.press("Go back")
    user.press("Undo")
    assert user.copy_code() == THREE_FARMS


def test_an_edit_of_a_saved_match_is_made_on_a_fresh_copy_if_asked(user):
    user.open(MATCH)
    user.go_to("Level")
    user.press("Flip across")
    expect(user.toast).to_contain_text("would break its replay")
    user.press("Edit a fresh copy")
    expect(user.page.locator(".title")).to_contain_text("restarted")
    assert user.copy_code() == ac.dumps(ac.loads(MATCH).restart().mirror())
    assert user.drafts()[1]["text"] == MATCH


def test_a_stroke_that_extends_a_province_keeps_its_name_and_money(user):
    level = LEVEL.add_land([(27, 5), (20, 7)])
    user.open(ac.dumps(level))
    user.go_to("Draw")
    user.choose("1 hex")
    user.choose("Green")
    user.drag((22, 5), (27, 5))
    province = ac.loads(user.copy_code()).board.province_at((22, 5))
    assert (province.name, province.money, province.size) == ("Greenton", 25, 10)


def test_a_crop_that_the_keyboard_began_ends_with_its_tool(artist):
    artist.choose("Crop")
    for key in "ArrowUp", "Enter", "ArrowLeft":
        artist.map.press(key)
    expect(artist.page.locator(".crop")).to_have_count(1)
    artist.choose("Yellow")
    expect(artist.page.locator(".crop")).to_have_count(0)
    artist.map.press("Enter")
    at = tuple(map(int, artist.page.locator(".card .position").inner_text().split(",")))
    assert artist.copy_code() == ac.dumps(LEVEL.add_land(at).recolour(at, "yellow"))


def test_a_unit_can_be_placed_ready(artist):
    artist.choose("Baron")
    artist.enter("Ready", True)
    artist.drag((28, 6))
    artist.enter("Ready", False)
    artist.drag((31, 5))
    assert artist.copy_code() == ac.dumps(LEVEL.place((28, 6), "baron", ready=True).place((31, 5), "baron"))
    artist.drag((28, 6))
    expect(artist.page.locator(".card")).to_contain_text("Green, baron, ready")


def test_undo_works_on_a_russian_keyboard(user):
    user.open(THREE_FARMS)
    user.go_to("Level")
    user.press("Flip across")
    user.wait()
    key = {"key": "я", "code": "KeyZ", "modifiers": 2}  # With Ctrl.
    for kind in "keyDown", "keyUp":
        user.devtools.send("Input.dispatchKeyEvent", key | {"type": kind})
    assert user.copy_code() == THREE_FARMS
