from array import array
from collections import Counter

import pytest
from hypothesis import given, strategies as st

import antiyoy_codec as ac
from antiyoy_codec.board import distance, geometry, neighbours
from antiyoy_codec.board.original_game import seats
from tests.antiyoy_codec.board.sample import every_format, of_format, with_names
from tests.levels import CLASSIC, HANDMADE, corpus_levels, json_lines
from tests.paths import CORPUS, needs_corpus


def test_provinces_follow_from_the_land():
    board = ac.loads(CLASSIC).board
    found = [
        (each.owner, each.size, each.name, each.money, each.income, each.upkeep) for each in board.provinces
    ]
    assert found == [
        ("green", 4, "Greenton", 25, 4, 3),
        ("blue", 2, "Bluevale", 10, 2, 0),
        ("red", 3, "Redford", 50, 3, 0),
    ]
    assert board.province_at((30, 6)) is None
    assert [tile.position for tile in board.neighbours((28, 5))] == [(29, 5), (28, 6)]
    assert len(board.islands) == 1


def test_slay_rules_price_towers_and_knights_differently():
    board = ac.loads(HANDMADE["good_slay"]["code"]).board
    assert (board.rules, board.province_at((28, 5)).upkeep) == ("slay", 54)


def test_the_seat_that_lands_on_neutral_takes_the_spare_colour():
    assert [seat.colour.number for seat in seats(ac.Colour.BLUE, 1)] == [2, 3, 4, 5, 6, 9, 8, 10, 0, 1]
    assert seats(ac.Colour.NEUTRAL, 1)[0] == (ac.Colour.CYAN, True)


def test_an_area_is_all_that_lies_within_its_radius():
    assert sorted(ac.area((3, 4), 1)) == sorted([(3, 4), *neighbours((3, 4))])
    assert Counter(distance((3, 4), at) for at in ac.area((3, 4), 3)) == {0: 1, 1: 6, 2: 12, 3: 18}


def test_a_rectangle_is_upright_on_the_screen():
    expected = [(1, 0), (2, 0), (1, 1), (0, 2), (1, 2)]
    assert ac.rectangle((1, 0), (1, 2)) == ac.rectangle((0, 2), (2, 0)) == expected


@every_format
def test_one_side_of_sea_makes_a_coast(level):
    island = of_format(level, dict.fromkeys(ac.area((5, 5), 1), "neutral"))
    assert [at for at in island.board if not island.board.is_coast(at)] == [(5, 5)]
    for shore in neighbours((5, 5)):
        assert island.remove_land(shore).board.is_coast((5, 5))


@every_format
def test_land_is_found_by_any_name_of_its_colour(level):
    for neutral in ("neutral", ac.Colour.NEUTRAL, ac.HdColour.GRAY):
        assert level.board.owned_by(neutral) == [(2, 2), (3, 2), (1, 3), (2, 4)]
    assert (level.board.owned_by("red"), level.board.owned_by("blue")) == ([(2, 3), (3, 3)], [])
    with pytest.raises(ac.LevelCodeError, match='owner: "gren" is not a colour; did you mean "green"'):
        level.board.owned_by("gren")


def test_an_area_may_be_centred_on_any_sequence_of_two_integers():
    assert ac.area(array("i", [3, 4]), 0) == [(3, 4)]


@every_format
def test_a_colour_of_the_other_game_has_no_land_and_no_relations(level):
    for colour in ("mint", "rust", ac.HdColour.MINT, ac.Colour.RUST, ac.HdColour.from_word("teal")):
        assert (level.board.owned_by(colour), level.board.stance("red", colour)) == ([], "neutral")


def test_land_is_found_by_a_mods_colour():
    board = ac.loads(CLASSIC).recolour((30, 6), 11).board
    assert board.owned_by("11") == board.owned_by(ac.Colour.from_number(11)) == [(30, 6)]


@with_names
def test_a_stance_is_found_by_the_colours_names(level):
    assert (level.board.stance("red", "green"), level.board.stance("red", "blue")) == ("enemy", "neutral")
    with pytest.raises(ac.LevelCodeError, match='second: "gren"'):
        level.board.stance("red", "gren")


def assert_as_in_the_game(level, state):
    board = level.board
    assert (board.rules, len(board)) == (state["rules"], state["hexes"])
    assert Counter(str(tile.owner.number) for tile in board.values()) == state["hexes_by_fraction"]
    if not board.random_start:
        assert [seat.colour.number for seat in board.turn_order] == state["turn_order"]
        assert [colour.number for colour in board.humans] == state["human_fractions"]
    if board.bounds:
        assert len(board.bounds.outside(board)) == state.get("unbuildable_hexes", 0)
    for ours, theirs in zip(board.provinces, state["provinces"], strict=True):
        assert (ours.owner.number, ours.size, list(ours.hexes[0])) == (
            theirs["fraction"],
            theirs["size"],
            theirs["anchor"],
        )
        assert ours.money == theirs["money"] or level.format == "legacy"
        assert theirs.get("name") in (None, ours.name or "")
        assert bool(ours.capitals) == ("capital_added" not in theirs)
        if theirs.get("capital_added") != "replaces_something":
            assert (ours.income, ours.upkeep) == (theirs["income"], theirs["upkeep"])


@needs_corpus
@pytest.mark.parametrize("name", ["classic", "legacy"])
def test_every_real_level_sets_up_as_in_the_game(name):
    states = json_lines(CORPUS / "antiyoy" / f"game-{name}.jsonl")
    assert len(states) == len(corpus_levels(name))
    for state in states:
        assert_as_in_the_game(corpus_levels(name)[state["file"]], state)


@needs_corpus
def test_handmade_levels_set_up_as_in_the_game():
    """Where the spelling is at fault we read what was meant, and the game does not."""
    cases = [case for case in json_lines(CORPUS / "antiyoy" / "handmade.jsonl") if case["game"] == "loads"]
    readable = [
        case
        for case in cases
        if not any(each.path is None and each.code != "round-trip" for each in ac.check(case["code"]))
    ]
    assert len(readable) > 70
    for case in readable:
        assert_as_in_the_game(ac.loads(case["code"]), case["state"])


@pytest.mark.parametrize("relation", ["0 2 0", "0 2 4", "4 2 0", "0 3 1", "0 0 1"])
def test_only_a_known_relation_between_two_kingdoms_is_on_the_board(relation):
    code = CLASSIC.replace("info:1 false", "info:1 true").replace(
        "relations:", f"relations:1 1 2,{relation},"
    )
    assert ac.loads(code).board.relations == {frozenset(("red", "blue")): "friend"}


@given(st.sets(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), max_size=30), st.sampled_from([0, 10**6]))
def test_the_quick_test_for_one_group_agrees_with_the_search(positions, far):
    positions |= {(far, 0)} if far else set()
    assert geometry.is_one_group(positions) == (len(list(geometry.connected(positions))) == 1)
