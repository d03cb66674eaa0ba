import pickle
import weakref

import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec import hd
from antiyoy_codec.matches.replayer import at_turn
from tests.levels import CLASSIC, HD, corpus_levels
from tests.matches import MATCH, picture_of, recorded, strip
from tests.paths import needs_corpus


def end_of(*arguments, **options):
    return list(ac.replay(strip(*arguments, **options)))[-1]


def money_of(level):
    return {each.id: each.money for each in level.provinces}


# The opening, the events, and then the land, the money by province id and the rows of the ready units.
CASES = {
    "move": ("aC a1 a", "um 1 0 2 0 t,", "aC a a1", {0: 10}, []),
    "capture": ("aC a1 .", "um 1 0 2 0 t,", "aC a a1", {0: 10}, []),
    "move without capture": ("aC a1 .", "um 1 0 2 0 f,", "aC a .1", {0: 10}, []),
    "own tree pays": ("aC a1 a^", "um 1 0 2 0 t,", "aC a a1", {0: 13}, []),
    "captured tree does not": ("aC a1 .^", "um 1 0 2 0 t,", "aC a a1", {0: 10}, []),
    "buy on own hex": ("aC a", "pb 1 0 peasant 5 0,", "aC a1", {0: 0}, [1]),
    "buy on own tree": ("aC a^", "pb 1 0 peasant 5 0,", "aC a1", {0: 3}, []),
    "buy on gray tree": ("aC a .^", "pb 2 0 peasant 5 0,", "aC a a1", {0: 0}, []),
    "farms get dearer": ("aC a a", "sm 0 26,pb 1 0 farm 5 0,pb 2 0 farm 6 0,", "aC aF aF", {0: 0}, []),
    "merge": ("aC a1 a3", "m 1 0 2 0 7,", "aC a a4", {0: 10}, [2]),
    "merge a spent unit": ("aC a1 a1", "sr 1 0 false,m 1 0 2 0 7,", "aC a a2", {0: 10}, []),
    "merge into a spent unit": ("aC a1 a1", "sr 2 0 false,m 1 0 2 0 7,", "aC a a2", {0: 10}, []),
    "buy onto a unit": ("aC a2", "mob 1 0 peasant 7 0,", "aC a3", {0: 0}, [1]),
    "ready again": ("aC a1", "sr 1 0 false,sr 1 0 true,", "aC a1", {0: 10}, [1]),
    "trees": ("aC a+", "pd 1 0,pa 1 0 pine -1,sbm 1 0 1,", "aC a^", {0: 9}, []),
    "no pay in lap 0": ("aC a rC r1", "te - aqua,", "aC a rC r1", {0: 10, 1: 10}, [3]),
    "pay in lap 1": ("aC aF rC r", "te -,te -,", "aC aF rC r", {0: 16, 1: 10}, []),
    "zero is safe": ("aC a2 rC r", "sm 0 4,te -,te -,", "aC a2 rC r", {0: 0, 1: 10}, [1]),
    "bankrupt": ("aC a2 rC r1", "sm 0 3,te -,te -,", "aC a+ rC r1", {0: 0, 1: 10}, []),
    "debt in lap 0": ("aC a rC r1", "sm 1 -1,te -,", "aC a rC r+", {0: 10, 1: 0}, []),
    "overflow": ("aC a1 a rC r", "sm 0 2147483647,te -,te -,", "aC a+ a rC r", {0: 0, 1: 10}, []),
    "lone units die": ("aC a r1 .1", "te -,", "aC a r+ .1", {0: 10}, []),
    "a capture kills lone units": ("aC a2 rC r1", "um 1 0 2 0 t,", "aC a a2 r+", {0: 10}, []),
    "so does a purchase": ("aC a rC r1", "pb 2 0 peasant 5 0,", "aC a a1 r+", {0: 0}, []),
    "but not one on gray": ("aC a . r1", "pb 2 0 peasant 5 0,", "aC a a1 r1", {0: 0}, []),
    "the capital inherits": ("rC r r rF rF r", "hcc 2 0 gray,", "rC r . rF rF rC", {0: 10, 1: 0}, []),
    "a lone capital loses all": ("rC r rT r", "hcc 1 0 gray,", "rC . rT rC", {1: 0}, []),
    "else most farms": ("r rT rT rC rF r", "hcc 3 0 gray,", "rC rT rT .C rF rC", {0: 10, 1: 0}, []),
    "the larger absorbs": ("aC aF . aC a a", "hcc 2 0 aqua,", "aC aF a a a a", {1: 20}, []),
    "lone hexes join": ("aT . aT", "hcc 1 0 aqua,", "aT a aT", {0: 0}, []),
    "a capital at the opening": ("aT a1 aT", "sm 0 1,", "aT aC aT", {0: 1}, []),
}


@pytest.mark.parametrize(("opening", "events", "land", "money", "ready"), CASES.values(), ids=list(CASES))
def test_what_events_do(opening, events, land, money, ready):
    end = end_of(opening, events)
    assert (picture_of(end), money_of(end), [row for row, _ in end.ready]) == (land, money, ready)


def test_the_part_with_most_farms_keeps_the_name():
    end = end_of("r rT rT rC rF r", "hcc 3 0 gray,")
    assert [(each.size, each.name == "P0") for each in end.board.provinces] == [(3, False), (2, True)]
    assert end.next_province_id == 2


@pytest.mark.parametrize(
    ("rules", "reward", "ready"), [("def", 3, 2), ("classic", 0, 2), ("duel", 3, 0), ("experimental", 3, 0)]
)
def test_rulesets(rules, reward, ready):
    events = "pb 1 0 peasant 5 0,pb 2 0 peasant 6 0,mob 3 0 peasant 7 0,"
    end = end_of("aC a^ a a1", events, money=[30], rules=rules)
    assert (money_of(end), len(end.ready)) == ({0: reward}, ready)


def test_units_keep_or_get_their_ids():
    positions = list(ac.replay(strip("aC a1 a a", "um 1 0 2 0 t,pb 3 0 peasant 8 0,m 2 0 3 0 9,")))
    ids = [{each.position[0]: each.id for each in level.land if each.unit} for level in positions]
    assert ids == [{1: 1}, {2: 1}, {2: 1, 3: 8}, {3: 9}]
    assert [level.next_unit_id for level in positions] == [2, 2, 9, 10]


def test_dead_players_keep_their_turns():
    positions = ac.replay(strip("aC a", "te -," * 4, players="ary"))
    assert [(each.turn, each.lap) for each in positions] == [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("um 0 0 3 0 t", "there is no unit on (0, 0)"),
        ("um 1 0 1 1 t", "(1, 1) is sea"),
        ("m 1 0 1 0 9", "a unit cannot join itself"),
        ("m 1 0 2 0 9", "a peasant cannot join a knight"),
        ("pb 3 0 spearman 9 0", "a spearman costs 20, and province 0 has 19"),
        ("pb 3 0 pine 9 0", "a pine cannot be bought under these rules"),
        ("pb 3 0 peasant 9 4", "there is no province with id 4"),
        ("mob 1 0 tower 9 0", "a tower cannot join a peasant"),
        ("pa 1 0 pine -1", "there is a peasant on (1, 0) already"),
        ("pa 0 0 pine -1", "there is a capital on (0, 0) already"),
        ("sbm 4 0 1", "(4, 0) is in no province"),
        ("al 0", "no letter with id 0 is waiting"),
        ("srs war aqua ice 0", "aqua and ice are not two players"),
        ("sl aqua>ice>0>", "aqua and ice are not two players"),
        ("srs feud aqua red 0", "the game writes no such event"),
        ("mu 1 0 3 0 t", "the game writes no such event"),
    ],
)
def test_an_event_that_cannot_apply_is_named(event, cause):
    positions = ac.replay(strip("aC a1 a4 a .", f"sm 0 19,{event},"))
    assert money_of([next(positions), next(positions)][-1]) == {0: 19}
    with pytest.raises(ac.LevelCodeError) as caught:
        next(positions)
    assert (
        caught.value.diagnostics[0].message
        == f'history.event_list: event 2 ("{event}") cannot apply: {cause}'
    )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"size": "tiny"}, r"\(7, 0\) is outside the size tiny"),
        ({"size": hd.HdSize.from_word("world")}, 'the game has no "world"'),
        ({"rules": hd.Ruleset.from_word("modded")}, 'the game has no "modded"'),
        ({"players": "."}, "there are no players"),
    ],
)
def test_a_level_that_the_game_cannot_play_has_no_replay(settings, cause):
    with pytest.raises(ac.LevelCodeError, match=cause):
        end_of("aC a a a a a a a", "te -,", **settings)


def test_only_an_hd_level_replays():
    for wrong in ac.loads(CLASSIC), HD:
        with pytest.raises(TypeError, match="level: only an HdLevel"):
            ac.replay(wrong)


def test_a_level_without_events_is_its_own_opening():
    assert list(ac.replay(ac.loads(HD))) == [ac.loads(HD)]
    assert picture_of(end_of("aT a")) == "aT aC"


def test_each_position_is_a_whole_level():
    saved = ac.loads(MATCH)
    positions = list(ac.replay(saved))
    assert (len(positions), positions[-1]) == (89, saved)
    for each in positions[::4]:
        code = ac.dumps(each)
        assert ac.loads(code) == each == pickle.loads(pickle.dumps(each)) == attrs.evolve(each)
        assert ac.dumps(ac.from_json(ac.to_json(each))) == code
        assert not each.is_saved_match
        assert "error" not in [diagnostic.severity for diagnostic in ac.check(code)]


def test_another_size_needs_a_restart_as_it_changes_the_order_of_neighbours():
    saved = ac.loads(MATCH)
    assert saved.fit().is_saved_match
    with pytest.raises(ac.LevelCodeError, match="restart"):
        saved.fit("giant")


def test_earlier_positions_are_not_held():
    positions = ac.replay(ac.loads(MATCH))
    first = weakref.ref(next(positions))
    next(positions)
    assert first() is None


def test_restart_puts_the_player_to_move_first_and_keeps_waiting_letters():
    position = list(ac.replay(ac.loads(MATCH)))[5]
    fresh = position.restart()
    assert [each.colour for each in fresh.players] == ["red", "yellow", "aqua"]
    assert (position.turn, fresh.turn, fresh.land) == (1, 0, position.land)
    assert [each.sender for each in fresh.history.letter_list] == ["aqua"]
    assert (ac.loads(MATCH).restart().lap, ac.loads(MATCH).restart().history) == (0, None)


def test_the_summary_has_the_length_and_the_winner():
    assert ac.summary(ac.loads(MATCH))["match"] == {"events": 88, "turns": 24, "winner": "aqua"}
    assert ac.summary(strip("aC a rC r", "te -,"))["match"] == {"events": 1, "turns": 1, "winner": None}
    assert ac.summary(ac.loads(HD))["match"] is None


def state_of(level):
    """A position in the terms of the corpus."""
    sections = dict(each.split(":", 1) for each in ac.dumps(level).split("#")[1:-1])
    ids = {level.board.province_at(each.position): each.id for each in level.provinces}
    provinces = [
        {
            "hex": list(each.hexes[0]),
            "id": ids[each],
            "owner": each.owner,
            "size": each.size,
            "money": each.money,
        }
        for each in level.board.provinces
    ]
    state = {"turn": level.turn, "lap": level.lap, "provinces": provinces}
    return state | {name: sections[name] for name in ("hexes", "ready")}


@needs_corpus
def test_every_state_that_the_game_recorded_is_reproduced():
    for match in recorded("replays"):
        saved = ac.loads(match["code"])
        positions = list(ac.replay(saved))
        assert len(positions) == match["events"] + 1
        for state in match["states"]:
            assert state_of(positions[state["event"]]) | {"event": state["event"]} == state, match["name"]
        assert attrs.evolve(positions[-1], next_unit_id=saved.next_unit_id) == saved
        assert bool(ac.summary(saved)["match"]["winner"]) == match["finished"]


@needs_corpus
def test_the_published_levels_with_events_replay_to_their_end():
    matches = [level for level in corpus_levels("hd").values() if level.is_saved_match]
    assert len(matches) == 2
    for saved in matches:
        assert set(list(ac.replay(saved))[-1].land) == set(saved.land)


def test_a_turn_begins_after_its_trees_have_grown():
    saved = strip("aC a+ a rC r", "te -,te -,pd 1 0,pa 1 0 pine -1,sbm 1 0 1,pb 2 0 peasant 5 0,")
    position = at_turn(saved, 2)
    assert (picture_of(position), money_of(position)) == ("aC a^ a rC r", {0: 12, 1: 10})
