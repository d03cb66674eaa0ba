import pytest

import antiyoy_codec as ac
from antiyoy_codec import hd
from antiyoy_codec.board.economy import ECONOMIES
from tests.levels import corpus_levels, json_lines
from tests.paths import CORPUS, needs_corpus

# Income, upkeep and price under def, then under classic.
FIGURES = {
    "none": ((1, 0, None), (1, 0, None)),
    "grave": ((1, 0, None), (1, 0, None)),
    "pine": ((0, 0, None), (0, 0, None)),
    "palm": ((0, 0, None), (0, 0, None)),
    "farm": ((5, 0, 12), (1, 0, None)),
    "tower": ((1, 1, 15), (1, 0, 15)),
    "strong_tower": ((1, 6, 35), (1, 0, None)),
    "peasant": ((1, 2, 10), (1, 2, 10)),
    "spearman": ((1, 6, 20), (1, 6, 20)),
    "baron": ((1, 18, 30), (1, 18, 30)),
    "knight": ((1, 36, 40), (1, 54, 40)),
}


def level_with(thing, rules="def", money=10):
    land = [hd.Hex((0, 0), "aqua", "capital"), hd.Hex((1, 0), "aqua")]
    land += [hd.Hex((0, 1), "red", "capital"), hd.Hex((1, 1), "red")]
    return hd.HdLevel(land, rules=rules).place((1, 0), thing).set_money((0, 0), money)


def codes_of(level):
    return {each.code for each in ac.check(level)}


@pytest.mark.parametrize("rules", hd.Ruleset)
@pytest.mark.parametrize("thing", FIGURES)
def test_each_thing_under_each_ruleset(thing, rules):
    income, upkeep, price = FIGURES[thing][rules == "classic"]
    province = level_with(thing, rules).board.province_at((0, 0))
    assert (province.income, province.upkeep) == (1 + income, upkeep)
    assert ECONOMIES[rules].prices.get(thing) == price


def test_only_a_farm_costs_more_for_each_farm():
    assert [ECONOMIES["def"].price_of(thing, 3) for thing in (ac.Piece.FARM, ac.Piece.TOWER)] == [18, 15]


def test_a_ruleset_that_the_game_lacks_has_no_figures():
    province = level_with("farm", hd.Ruleset.from_word("modded")).board.provinces[0]
    assert (province.income, province.upkeep) == (None, None)


@pytest.mark.parametrize(("money", "dies"), [(0, True), (33, True), (34, False)])
def test_bankruptcy_in_hd(money, dies):
    assert ("bankrupt-at-once" in codes_of(level_with("knight", money=money))) is dies


@pytest.mark.parametrize(("money", "overflows"), [(2**31 - 601, False), (2**31 - 600, True)])
def test_overflow_in_hd(money, overflows):
    assert ("money-overflow" in codes_of(level_with("farm", money=money))) is overflows


@needs_corpus
def test_every_hd_province_has_the_figures_of_the_game():
    recorded = json_lines(CORPUS / "antiyoy" / "game-hd.jsonl")
    states = [each for each in recorded if each.get("verdict", "loads") == "loads"]
    assert len(states) > 800
    for state in states:
        board = (corpus_levels("hd")[state["file"]] if "file" in state else ac.loads(state["code"])).board
        assert len(board.provinces) == len(state["provinces"])
        for theirs in state["provinces"]:
            ours = board.province_at(tuple(theirs["hex"]))
            farms = sum(board[at].piece == "farm" for at in ours.hexes)
            for key in ("owner", "size", "money", "income", "upkeep"):
                assert getattr(ours, key) == theirs[key], state.get("file")
            if board.rules != "classic":
                assert ECONOMIES[board.rules].price_of(ac.Piece.FARM, farms) == theirs["farm_price"]
