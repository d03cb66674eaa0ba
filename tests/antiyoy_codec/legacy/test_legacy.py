import pytest

import antiyoy_codec as ac
from antiyoy_codec import legacy
from tests.levels import HANDMADE, LEGACY, edited


def test_a_record_is_read_by_name():
    level = legacy.loads(LEGACY)
    assert (level.difficulty, level.size, level.humans, level.fractions) == ("normal", "small", 1, 3)
    assert level.land[1] == legacy.Hex((29, 5), "green", unit="peasant", ready=True, money=25)


def test_the_last_listed_hex_decides_the_money():
    level = legacy.loads(HANDMADE["legacy_money_disagrees"]["code"])
    assert level.board.province_at((28, 5)).money == 99


def test_missing_fields_are_a_guess_and_extra_ones_are_kept():
    with pytest.raises(ac.LevelCodeError, match="this hex has 2 fields"):
        legacy.loads("1 1 1 3/28 5#29 5 1#")
    guessed = legacy.loads(ac.fix("1 1 1 3/28 5#29 5 1#", unsafe=True).text)
    assert (guessed.land[1].position, guessed.land[1].owner) == ((29, 5), "red")
    longer = edited(LEGACY, "0 0 10", "0 0 10 4 5")
    assert ac.dumps(legacy.loads(longer)) == longer


def test_a_single_hex_is_written_so_that_the_game_accepts_it():
    assert ac.dumps(ac.LegacyLevel([legacy.Hex((28, 5))])) == "1 1 1 11/28 5 7 0 0 0 10#"


def test_nothing_follows_the_code():
    assert ac.dumps(ac.loads(f"Map: {LEGACY}#\n")) == LEGACY


@pytest.mark.parametrize(
    "edit",
    [
        lambda level: level.rename_province((28, 5), "Home"),
        lambda level: level.set_relation("green", "red", "enemy"),
        lambda level: level.set_goal("destroy_everyone"),
    ],
)
def test_edits_that_the_format_cannot_hold_say_so(edit):
    with pytest.raises(ac.LevelCodeError, match="convert the level first"):
        edit(legacy.loads(LEGACY))
