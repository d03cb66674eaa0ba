"""The forms under Kingdoms and Level."""

import re

import pytest

import antiyoy_codec as ac
from tests.web.user import HD, ISLES, THREE_FARMS, expect, fixture_text, sentences

LEVEL = ac.loads(THREE_FARMS)


def test_the_forms_set_names_money_relations_players_and_the_goal(user):
    user.open(THREE_FARMS)
    user.go_to("Kingdoms")
    user.drag((31, 5))
    user.enter("Province name", "Rosetown")
    user.enter("Money", 77)
    user.enter("With blue", "enemy")
    user.enter("Lock all relations for the whole game", True)
    user.go_to("Level")
    user.enter("First to move", "random")
    user.enter("Human players", 2)
    user.enter("Difficulty", "hard")
    user.enter("To win", "survive_long_enough")
    user.enter("Turns", 40)
    user.enter("Level name", "Four Farms")
    user.enter("Opening messages, one on each line", "Hold the pass\nGood luck")
    user.enter("Fog of war", True)
    expected = (
        LEVEL.rename_province((31, 5), "Rosetown")
        .set_money((31, 5), 77)
        .set_relation("green", "blue", "enemy")
        .set_locked(True)
        .set_first_player("random")
        .set_humans(2)
        .set_difficulty("hard")
        .set_goal("survive_long_enough", 40)
        .set_name("Four Farms")
        .set_messages(["Hold the pass", "Good luck"])
        .set_fog(True)
    )
    assert user.copy_code() == ac.dumps(expected)


def test_a_form_offers_only_what_the_format_holds(user):
    def offered():
        user.go_to("Level")
        settings = ["First to move", "Difficulty", "To win", "Level name", "Rules", "Fog of war", "Diplomacy"]
        return [label for label in settings if user.field(label).count()]

    user.open(fixture_text("levels/legacy.txt"))
    assert offered() == ["Difficulty"]
    user.open(HD)
    assert offered() == ["First to move", "Level name", "Rules", "Fog of war", "Diplomacy"]
    user.enter("Rules", "duel")
    assert ac.loads(user.copy_code()).rules == "duel"


def test_two_humans_are_chosen_by_colour(user):
    user.open(HD)
    user.go_to("Level")
    user.enter("Ice", True)
    assert set(ac.loads(user.copy_code()).board.humans) == {"aqua", "ice"}

    user.open(ISLES)  # The original game seats its humans side by side.
    user.go_to("Level")
    user.field("Blue").click()
    expect(user.toast).to_contain_text("swap colours")
    expect(user.field("Blue")).not_to_be_checked()
    user.enter("Swap the colour", "blue")
    user.enter("With", "red")
    user.press("Swap")
    user.enter("Red", True)
    board = ac.loads(user.copy_code()).board
    assert board.humans == ("green", "red")
    assert set(board.owned_by("red")) == set(ac.loads(ISLES).board.owned_by("blue"))


def test_locks_are_shown_and_set(user):
    user.open(HD)
    user.go_to("Kingdoms")
    expect(user.field("Laps locked with aqua")).to_have_value("999")
    user.enter("Laps locked with aqua", 5)
    assert user.copy_code() == ac.dumps(ac.loads(HD).set_lock("red", "aqua", 5))
    user.go_to("Kingdoms")
    user.enter("Lock all relations for the whole game", True)
    expect(user.field("Laps locked with ice")).to_have_value("999")
    expect(user.field("Lock all relations for the whole game")).to_be_checked()


def test_what_an_edit_loses_is_listed_and_can_be_taken_back(user):
    user.open(HD)
    user.go_to("Level")
    user.enter("Diplomacy", False)
    losses = sentences(ac.edit(ac.loads(HD), "set_diplomacy", False).losses)
    assert user.toast.locator(".warning p").inner_text().split("\n") == losses != []
    user.press("Take it back")
    assert ac.loads(user.copy_code()) == ac.loads(HD)


@pytest.mark.parametrize(
    ("label", "typed", "reason", "expected"),
    [
        ("Province name", "Camp@1", 'holds "@"', LEVEL.rename_province((28, 5), "Camp")),
        ("Money", "1.5", "not a whole number", LEVEL.set_money((28, 5), 1)),
    ],
)
def test_what_is_refused_stays_in_its_field_with_the_reason(user, label, typed, reason, expected):
    user.open(THREE_FARMS)
    user.go_to("Kingdoms")
    field = user.field(label)
    field.select_text()
    field.press_sequentially(typed)
    field.blur()
    user.wait()
    expect(field).to_have_accessible_description(re.compile(reason))
    expect(field).to_have_value(typed)
    assert user.copy_code() == ac.dumps(expected)


def test_reshaping(user):
    user.open(THREE_FARMS)
    user.go_to("Level")
    for button in "Flip across", "Flip down", "Turn 60°", "Fit":
        user.press(button)
    assert user.copy_code() == ac.dumps(LEVEL.mirror("horizontal").mirror("vertical").rotate().fit())


def test_a_mirrored_copy_goes_on_the_right_unless_another_side_is_chosen(user):
    user.open(THREE_FARMS)
    user.go_to("Level")
    user.press("Add a copy")
    assert user.copy_code() == ac.dumps(LEVEL.symmetrise("mirror", side="east"))
    user.press("Undo")
    user.go_to("Level")
    user.enter("Where", "south")
    user.press("Add a copy")
    assert user.copy_code() == ac.dumps(LEVEL.symmetrise("mirror", side="south"))
