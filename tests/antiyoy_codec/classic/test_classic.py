import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec import Colour, Piece, Rank, Stance, classic
from tests.levels import CLASSIC, HANDMADE, edited
from tests.paths import FIXTURES

FULL = (FIXTURES / "levels" / "version-1" / "classic.txt").read_text(encoding="utf-8")


def test_every_section_is_read_by_name():
    level = classic.loads(FULL)
    assert (level.size, level.difficulty, level.humans, level.fractions) == ("medium", "balancer", 2, 7)
    assert (level.first_player, level.diplomacy, level.fog, level.locked) == (Colour.RED, True, True, False)
    assert level.map_name == "Перевал"
    assert level.land[2] == ac.Hex((28, 6), Colour.GREEN, Piece.FARM)
    assert level.units == (classic.Unit((29, 5), Rank.PEASANT, True), classic.Unit((31, 6), Rank.KNIGHT))
    assert level.provinces[1] == classic.ProvinceEntry((32, 5), "Red ford", None, 2)
    assert level.relations == (classic.Relation(Colour.GREEN, Colour.RED, Stance.ENEMY),)
    assert level.messages == ("Hold the pass!", "Good luck, both")
    assert (level.goal.kind, level.goal.target) == ("destroy_target_kingdom", Colour.GREEN)
    assert level.real_money == (classic.MoneyEntry((28, 5), 25),)


def test_unknown_numbers_are_kept():
    stranger = classic.loads(FULL).land[5]
    assert (stranger.owner.number, stranger.piece.number) == (12, 9)
    assert not stranger.owner.is_known


def test_canonical_is_what_todays_game_writes():
    older = f"Look: {edited(HANDMADE['good_older_export']['code'], '#land', '#by:Sam#land')} bye"
    assert ac.dumps(ac.loads(older)) == older
    assert ac.dumps(ac.loads(older), canonical=True) == CLASSIC
    assert ac.dumps(ac.loads(HANDMADE["sections_reordered"]["code"]), canonical=True) == CLASSIC


def test_an_edit_shows_even_in_a_section_that_the_code_lacked():
    level = classic.loads(HANDMADE["good_older_export"]["code"]).set_goal("survive_long_enough", 9)
    code = ac.dumps(attrs.evolve(level, locked=True))
    assert "#editor_info:1 false false true #" in code
    assert code.endswith("#messages:#goal:survive_long_enough 9#")


@pytest.mark.parametrize("name", ["hashtag_before", "section_unknown_shadows_land"])
def test_what_the_game_would_take_for_a_section_is_not_written_before_it(name):
    code = ac.dumps(ac.loads(HANDMADE[name]["code"]))
    assert code.index("#land") == code.index("#land:")
    assert ("#landmarks:none#" in code) == (name == "section_unknown_shadows_land")


def test_only_the_land_needs_saying():
    level = ac.ClassicLevel([ac.Hex((30, 19), "green"), ac.Hex((30, 20))])
    assert ac.dumps(level) == (
        "antiyoy_level_code#level_size:2#general:1 1 11#map_name:#editor_info:1 false false false "
        "#land:30 19 0 0,30 20 7 0,#units:#provinces:#relations:"
        "#coalitions:temporary#messages:#goal:def 0#real_money:#"
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ac.Hex((1, 2), "gren"), 'Hex.owner: "gren" is not a colour; did you mean "green"'),
        (lambda: ac.Hex((1, 2), Piece.FARM), "Hex.owner: Piece.FARM is not a colour"),
        (lambda: classic.ProvinceEntry((1, 2), "a,b"), 'ProvinceEntry.name: "a,b" holds ","'),
        (lambda: classic.ProvinceEntry((1, 2), "a@b"), 'holds "@"'),
        (lambda: classic.ProvinceEntry((1, 2), money=2**31), "ProvinceEntry.money: 2147483648 does not fit"),
        (lambda: classic.Relation("red", "blue", Stance.ALLIANCE), 'cannot hold the stance "alliance"'),
        (
            lambda: ac.ClassicLevel([], messages=["ok", "No #1"]),
            r'ClassicLevel.messages\[1\]: "No #1" holds "#"',
        ),
        (lambda: ac.ClassicLevel([], map_name="a\nb"), "ClassicLevel.map_name: .* holds a line break"),
        (lambda: ac.ClassicLevel([], layout=classic.Layout(absent=["gaol"])), 'did you mean "goal"'),
    ],
)
def test_what_the_format_cannot_hold_is_refused_by_field(make, message):
    with pytest.raises(ac.LevelCodeError, match=message):
        make()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ac.Hex((1, 2), True), "Hex.owner: true is not a colour"),
        (lambda: ac.Hex((1.5, 2)), "Hex.position: 1.5 is not an integer"),
        (lambda: classic.Unit((1, 2), ready=1), "Unit.ready: 1 is not true or false"),
        (lambda: ac.ClassicLevel([(1, 2)]), r"ClassicLevel.land\[0\]: a list of 2 is not a classic.Hex"),
        (lambda: ac.ClassicLevel([], messages="Hello"), 'ClassicLevel.messages: "Hello" is not a list'),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_by_field(make, message):
    with pytest.raises(TypeError, match=message):
        make()
