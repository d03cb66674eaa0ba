import copy
import pickle
from collections import defaultdict
from random import Random

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import antiyoy_codec as ac
from antiyoy_codec import hd
from tests.levels import CLASSIC
from tests.matches import MATCH, picture_of, recorded, strip
from tests.paths import FIXTURES, needs_corpus


def move(source, target, thing=None):
    return ac.Move((source, 0), (target, 0), thing)


def targets(game, thing=None):
    return sorted(each.target[0] for each in game.legal_moves() if each.thing == thing)


def assert_replays(game):
    saved = ac.loads(ac.dumps(game.level))
    assert list(ac.replay(saved))[-1] == saved == game.level
    assert [each for each in ac.check(ac.dumps(saved)) if each.code.startswith("history")] == []


@pytest.mark.parametrize(
    ("land", "rules", "rows"),
    [
        ("aC a1 a a a a a rC r", "def", [2, 3, 4, 5]),
        ("aC a1 aF a^ a+ . rC r", "def", [3, 4, 5]),
        ("aC a1 . . rC r", "def", [2]),
        ("aC a1 r rC", "def", []),
        ("aC a2 r rC", "def", [2]),
        ("aC a2 . .T . rC r", "def", []),
        ("aC a1 a3 a4 . rC r", "def", [2, 4, 1, 4, 4]),
        ("aC a4 r r4 rC", "def", [2]),
        ("aC a4 r r4 rC", "classic", []),
    ],
)
def test_where_a_unit_may_go(land, rules, rows):
    assert targets(ac.Game(strip(land, rules=rules))) == sorted(rows)


@pytest.mark.parametrize(
    ("rules", "thing", "rows"),
    [
        ("def", "peasant", [1, 2, 4, 5, 6]),
        ("duel", "peasant", [1, 2, 4, 5]),
        ("def", "knight", [1, 2, 4, 6]),
        ("def", "farm", [1]),
        ("classic", "farm", []),
        ("def", "tower", [1, 2]),
        ("def", "strong_tower", [1, 2, 3]),
        ("classic", "strong_tower", []),
    ],
)
def test_where_a_purchase_may_go(rules, thing, rows):
    assert targets(ac.Game(strip("aC a a aT a^ a1 . rC r", money=[40], rules=rules)), thing) == rows


@pytest.mark.parametrize(("stance", "rows"), [("enemy", [2]), ("neutral", []), ("alliance", [])])
def test_diplomacy_forbids_attacks_except_in_a_war(stance, rows):
    level = strip("aC a3 r rC", diplomacy=True, relations=[hd.Relation("aqua", "red", stance)])
    game = ac.Game(level)
    assert targets(game) == rows
    assert game.level.board.stance("aqua", "red") == stance
    assert_replays(game)


def test_diplomacy_does_not_protect_a_lone_hex():
    assert targets(ac.Game(strip("aC a1 r . rC r", diplomacy=True))) == [2]


@pytest.mark.parametrize(
    ("illegal", "reason"),
    [
        (move(0, 1), "there is no unit to move"),
        (move(8, 7), "it is aqua's turn"),
        (move(1, 6), "a unit goes 1 to 4 steps"),
        (move(1, 1), "a unit goes 1 to 4 steps"),
        (move(1, 0), "a building stands there"),
        (move(1, 2), "together they would be stronger than a knight"),
        (move(5, 6), "it has a defence of 1, and the attacker must be stronger"),
        (move(1, 12), r"\(12, 0\) is sea"),
        (move(0, 3, "baron"), "a baron costs 30, and province 0 has 20"),
        (move(0, 3, "pine"), "a pine cannot be bought under these rules"),
        (move(0, 3, "farm"), "a farm must touch a capital or another farm"),
        (move(0, 1, "tower"), "the hex is not empty"),
        (move(0, 6, "tower"), "a building must be on the province's own land"),
        (move(0, 7, "spearman"), "the hex is neither in the province nor beside it"),
        (move(7, 6, "peasant"), "it is aqua's turn"),
        (move(9, 9, "peasant"), r"\(9, 0\) is in no province"),
        (move(0, 3, "pesant"), 'did you mean "peasant"'),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(illegal, reason):
    game = ac.Game(strip("aC a1 a4 a a a1 r rC r1 .", money=[20]))
    before = ac.dumps(game.level)
    with pytest.raises(ac.LevelCodeError, match=reason):
        game.play(illegal)
    assert ac.dumps(game.level) == before


def test_a_unit_moves_once_in_a_turn():
    game = ac.Game(strip("aC a1 a a rC r"))
    game.play(move(1, 2))
    with pytest.raises(
        ac.LevelCodeError, match=r"move the unit on \(2, 0\) to \(3, 0\): the unit is not ready"
    ):
        game.play(move(2, 3))


def test_the_winner_finishes_the_turn():
    game = ac.Game(strip("aC a2 rC r"))
    game.play(move(1, 2))
    assert (game.is_over, game.winner) == (False, None)
    game.end_turn()
    assert (game.is_over, game.winner, game.legal_moves()) == (True, "aqua", [])
    for act in game.end_turn, game.play_computer_turn, lambda: game.play(move(2, 3)):
        with pytest.raises(ac.LevelCodeError, match="the match is over, and aqua has won"):
            act()


def test_graves_and_lone_capitals_become_trees_and_the_first_player_pays():
    game = ac.Game(strip("aC a+ aT . yC .+ rC r+"))
    game.end_turn()
    assert [each.piece for each in game.level.land if each.piece in ("palm", "grave")] == [
        "grave", "palm", "grave", "palm",
    ]  # fmt: skip
    game.end_turn()
    assert game.level.board[1, 0].piece == "palm"
    assert [each.money for each in game.level.provinces] == [10 + 3 - 1 - 1, 10]


def test_the_graves_of_a_bankrupt_province_stay_for_a_lap():
    game = ac.Game(strip("aC a4 aT . rC r"))
    pieces = []
    for _ in range(4):
        game.end_turn()
        pieces.append(game.level.board[1, 0].piece)
    assert pieces == ["none", "grave", "grave", "palm"]


def test_trees_spread_to_a_third_of_the_seeded_hexes_when_a_lap_begins():
    level = ac.HdLevel([hd.Hex(at) for at in ac.area((0, 0), 4)])
    level = level.recolour([(4, -4), (3, -4)], "aqua").recolour([(-4, 4), (-3, 4)], "red")
    level = level.place([(0, 0), (1, 0)], "pine").place((-4, 0), "palm")
    grown = defaultdict(int)
    for seed in range(300):
        game = ac.Game(level, seed)
        game.end_turn()
        assert sum(each.piece in ("pine", "palm") for each in game.level.land) == 3
        game.end_turn()
        for each in game.level.land:
            if each.piece in ("pine", "palm") and not level.board[each.position].piece:
                grown[each.position, str(each.piece)] += 1
    assert set(grown) == {((0, 1), "pine"), ((1, -1), "pine"), ((-4, 1), "palm"), ((-3, -1), "palm")}
    assert sum(grown.values()) / 1200 == pytest.approx(0.33, abs=0.04)


@pytest.mark.parametrize(
    "duplicate", [ac.Game.copy, copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_has_the_same_dice_and_its_own_state(duplicate):
    game = ac.Game(ac.load(FIXTURES / "levels" / "isles.txt"), seed=3)
    game.play_computer_turn()
    twin, before = duplicate(game), ac.dumps(game.level)
    for _ in range(30):
        twin.play_computer_turn()
    assert ac.dumps(game.level) == before
    for _ in range(30):
        game.play_computer_turn()
    assert ac.dumps(game.level) == ac.dumps(twin.level) != before


def test_a_level_is_launched_as_the_editor_does():
    level = attrs.evolve(strip("aC a1 . rC r", players="ya"), ready=(), turn=1, editing_time="5")
    game = ac.Game(level)
    assert ([each.colour for each in game.level.players], targets(game)) == (["aqua", "red"], [2])


def test_other_formats_are_converted_and_legacy_money_is_reset():
    classic = ac.loads(CLASSIC)
    assert ac.Game(classic).to_move == "aqua"
    rich = ac.convert(classic.set_money("green", 500), "legacy").level
    assert {each.money for each in ac.Game(rich).level.provinces} == {10}


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (strip("a . r"), "there is no province"),
        (strip("aC a rC r").recolour("red", ac.HdColour.from_word("teal")), 'the game has no "teal"'),
        (strip("aC a rC r", turn=2), "2 is not the index of a player"),
    ],
)
def test_a_level_that_hd_cannot_play_is_refused(level, cause):
    with pytest.raises(ac.LevelCodeError, match=cause):
        ac.Game(level)


def test_a_saved_match_goes_on_with_its_history():
    game = ac.Game(strip("aC a1 . . rC r", "um 1 0 2 0 t,te - aqua,", ready=[(1, 0)]))
    assert picture_of(game.level) == "aC a1 . . rC r"  # Its events do not lead to its saved position.
    game.play(move(1, 2))
    resumed = ac.Game(ac.loads(ac.dumps(game.level)))
    assert (ac.dumps(resumed.level), targets(resumed)) == (ac.dumps(game.level), [])
    assert ac.Game(ac.loads(MATCH)).winner == "aqua"


def test_play_goes_on_from_any_position_of_a_replay():
    for position in list(ac.replay(ac.loads(MATCH)))[5:75:3]:
        game = ac.Game(position)
        assert (game.level.board, game.level.turn) == (position.board, position.turn)
        game.play_computer_turn()
        assert_replays(game)


@st.composite
def levels(draw):
    dice = Random(draw(st.integers(0, 10**6)))
    things = [*["none"] * 12, *ac.Piece, *ac.Rank]
    land = []
    for at in ac.area((0, 0), 3):
        owner = dice.choice(["gray", "yellow", *["aqua" if at[1] < 0 else "red"] * 4])
        thing = dice.choice(things)
        is_unit = isinstance(thing, ac.Rank)
        if dice.random() < 0.9:
            land.append(hd.Hex(at, owner, "none" if is_unit else thing, thing if is_unit else None))
    level = ac.HdLevel(land)
    level = level.set_money(level.board.provinces, dice.choice([10, 200]))
    stance = draw(st.sampled_from([None, None, "enemy", "friend"]))
    return level.set_relation("aqua", "red", stance) if stance else level


@pytest.mark.parametrize("rules", hd.Ruleset)
@settings(max_examples=20)
@given(level=levels(), seed=st.integers(0, 10**6))
def test_random_legal_moves_replay_to_the_same_position(rules, level, seed):
    game, dice = ac.Game(level.set_rules(rules), seed), Random(seed)
    for _ in range(80):
        if game.is_over:
            break
        moves = game.legal_moves()
        guess = ac.Move(*dice.choices(list(level.board), k=2), dice.choice([None, "peasant", "farm"]))
        if not any(guess[1:] == each[1:] for each in moves):
            with pytest.raises(ac.LevelCodeError):
                game.play(guess)
        if moves and dice.random() < 0.75:
            game.play(dice.choice(moves))
        else:
            dice.choice([game.end_turn, game.end_turn, game.play_computer_turn])()
    assert_replays(game)


@needs_corpus
def test_moves_purchases_and_defences_are_the_games():
    def written(position):
        return "{} {}".format(*position)

    for record in recorded("moves-hd"):
        level = ac.loads(record["code"])
        game = ac.Game(level)
        expected = [(source, at, None) for source, hexes in record["moves"].items() for at in hexes]
        for source, offers in record["buys"].items():
            expected += [(source, at, thing) for thing, hexes in offers.items() for at in hexes]
        found = [(written(each.source), written(each.target), each.thing) for each in game.legal_moves()]
        assert (game.to_move, set(found), len(found)) == (record["to_move"], set(expected), len(expected))
        defences = {written(at): level.board.defence(at) for at in level.board if level.board.defence(at)}
        assert defences == record["defence"]
        assert_replays(game)
