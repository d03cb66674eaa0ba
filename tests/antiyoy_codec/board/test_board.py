from collections import Counter

import pytest

import antiyoy_codec as ac
from antiyoy_codec.board import distance, neighbours
from antiyoy_codec.board.setup import seats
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
