"""Every ``lost-*`` code, with the exact warnings and the converted value."""

import json
import re

import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec import hd
from tests.levels import CLASSIC, HD, LEGACY, edited
from tests.paths import FIXTURES, ROOT

# Each of these converts to the targets that it is used with below without any loss.
PLAIN_CLASSIC = edited(CLASSIC, "general:1", "general:4")
BARE_CLASSIC = edited(re.sub("provinces:[^#]*", "provinces:", PLAIN_CLASSIC), "Three Farms", "")
PLAIN_HD = (
    "onliyoy_level_code#client_init:tiny,-1#core_init:420.0 672.0 29.4#hexes:0 0 aqua city -1,1 0 aqua,"
    "0 1 gray,0 2 red city -1,1 2 red,1 1 gray,2 1 lavender,3 0 lavender city -1,#core_current_ids:0"
    "#player_entities:human>aqua>-,ai_balancer>red>-,ai_balancer>lavender>-,"
    "#provinces:3>0<0<0<10<Ay,0<2<1<10<Bee,3<0<2<10<Sea,#ready:-#rules:def 1#turn:0 0"
    "#diplomacy:war red aqua 0,#mail_basket:0,#fog:false#pause_name:-#"
)
NO_PLACE = "the original game has no place for "

# The source, the target, the change to the source, and the loss that it causes.
CASES = [
    (BARE_CLASSIC, "legacy", ("1 false false", "1 false true"), "fog: legacy codes hold no fog"),
    (BARE_CLASSIC, "legacy", ("1 false", "1 true"),
     "diplomacy: legacy codes hold neither diplomacy nor relations"),
    (BARE_CLASSIC, "legacy", ("map_name:", "map_name:Isle"), 'map-name: the map name "Isle" is dropped'),
    (BARE_CLASSIC, "legacy", ("provinces:", "provinces:28@5@1@Ashford@10,"),
     "names: legacy codes hold no names: those of 1 province are dropped"),
    (BARE_CLASSIC, "legacy", ("provinces:", "provinces:28@5@1@@11,"),
     "money: the money of 1 province is in the code, but a paste ignores it"),
    (BARE_CLASSIC, "legacy", ("editor_info:1", "editor_info:2"),
     "colours: red (human) becomes green and green becomes cyan"),
    (PLAIN_CLASSIC, "hd", ("general:4", "general:2"),
     "difficulty: HD has no difficulty: the computer plays as the balancer, not on hard"),
    (PLAIN_CLASSIC, "hd", ("editor_info:1", "editor_info:0"),
     "random-player: the first player is no longer picked at random: it is green"),
    (PLAIN_CLASSIC, "hd", ("def 0", "destroy_everyone 0"),
     "goal: only classic codes hold a goal: destroy_everyone is dropped"),
    (PLAIN_CLASSIC, "hd", ("messages:", "messages:Hello@Bye@"),
     "messages: only classic codes hold messages: 2 messages dropped"),
    (PLAIN_CLASSIC, "hd", ("Greenton", "A<B"), 'names: a separator becomes "-" in "A<B"'),
    (PLAIN_CLASSIC, "hd", ("30 5 7 1", "30 5 7 9"),
     "pieces: the target has no word for what stands on 1 hex"),
    (PLAIN_CLASSIC, "hd", ("29 5 1 true", "29 5 7 true"),
     "pieces: the target has no word for what stands on 1 hex"),
    (PLAIN_CLASSIC, "hd", ("29 5 0 0", "29 5 0 4"), "pieces: 1 piece under a unit dropped, as in the game"),
    (PLAIN_CLASSIC, "hd", ("30 6 7 0", "30 6 12 0"), "colours: 12 becomes yellow"),
    (PLAIN_CLASSIC, "hd", ("30 6 7 0", "30 6 7 0,30 6 7 0"),
     "ignored-records: 1 repeated hex merged, as in the game"),
    (PLAIN_CLASSIC, "hd", ("units:", "units:40 9 1 true,"),
     "ignored-records: 1 unit that the game ignores dropped"),
    (PLAIN_CLASSIC, "hd", ("real_money:", "real_money:28 5 3,"),
     "ignored-records: 1 real_money record that the game ignores dropped"),
    (PLAIN_CLASSIC, "hd", ("provinces:", "provinces:30@6@4@Nowhere@5,"),
     "ignored-records: 1 province entry that the game ignores dropped"),
    (PLAIN_CLASSIC, "hd", ("relations:", "relations:0 1 1,"),
     "ignored-records: 1 relation without effect dropped"),
    (PLAIN_CLASSIC, "hd", ("false #", "true #"),
     "ignored-records: the lock on relations is dropped; without diplomacy it has no effect"),
    (PLAIN_CLASSIC, "hd", ("#land", "#by:Sam#land"), 'unknown-sections: 1 unknown section dropped: "by"'),
    (PLAIN_CLASSIC, "hd", ("antiyoy", "Enjoy antiyoy"),
     "surrounding-text: the text around the code is dropped"),
    (LEGACY, "classic", ("0 0 10", "0 0 10 4"), "ignored-records: the extra fields of 1 hex are dropped"),
    (PLAIN_HD, "classic", ("war", "alliance"),
     "alliances: the original game has no alliances: 1 alliance made a friendship"),
    (PLAIN_HD, "classic", ("aqua 0,", "aqua 3,"),
     "locks: the original game locks all relations or none, so the locks are dropped"),
    (PLAIN_HD, "classic", ("def 1", "classic 1"),
     "rules: the rules change from classic to generic: the original game goes by the land"),
    (PLAIN_HD, "classic", ("red>-,ai_balancer>lavender", "lavender>-,ai_balancer>red"),
     "turn-order: the turn order is green, red, blue instead of green, blue, red"),
    (PLAIN_HD, "classic", ("red>-", "red>Sam"),
     'player-names: the original game has no player names: "Sam" dropped'),
    (PLAIN_HD, "classic", ("ai_balancer", "ai_random"), "player-types: ai_random will play as the balancer"),
    (PLAIN_HD, "classic", ("Bee", "B@e"), 'names: a separator becomes "-" in "B@e"'),
    (PLAIN_HD, "classic", ("Bee", "Би"),
     'names: the game replaces "Би", unless it is set to a language with those letters'),
    (PLAIN_HD, "classic", ("turn:0 0", "turn:1 0"), f"saved-state: {NO_PLACE}the turn"),
    (PLAIN_HD, "classic", ("turn:0 0", "turn:0 1"), f"saved-state: {NO_PLACE}the turn"),
    (PLAIN_HD, "classic", ("#pause", "#campaign:7#pause"), f"saved-state: {NO_PLACE}the campaign level"),
    (PLAIN_HD, "classic", ("red>-", "red>->1"), f"saved-state: {NO_PLACE}the players' extra fields"),
]  # fmt: skip


def losses(level, target):
    found = ac.convert(level, target).losses
    assert all(each.severity is ac.Severity.WARNING and each.code.startswith("lost-") for each in found)
    return [f"{each.code.removeprefix('lost-')}: {each.message}" for each in found]


@pytest.mark.parametrize(("code", "target", "change", "loss"), CASES, ids=[case[3][:30] for case in CASES])
def test_one_change_causes_exactly_one_loss(code, target, change, loss):
    assert losses(ac.loads(code), target) == []
    assert losses(ac.loads(edited(code, *change)), target) == [loss]


def test_every_code_has_a_case():
    released = json.loads((FIXTURES / "released" / "interface-1.0.json").read_text())["losses"]
    documented = re.findall("lost-[a-z-]+", (ROOT / "docs" / "conversion.md").read_text(encoding="utf-8"))
    tested = {f"lost-{case[3].partition(':')[0]}" for case in CASES} | {"lost-other-fields"}
    tested |= {
        f"lost-{kind}" for kind in ("land", "provinces", "kingdoms", "humans", "relations")
    }  # Of edits.
    assert set(released) <= set(documented) == tested


@pytest.mark.parametrize(
    ("changes", "what"),
    [
        ({"event_list": [hd.events.EndTurn()]}, "the history"),
        ({"land": ()}, "the history"),
        ({"letter_list": [hd.events.Unknown("x")]}, "the letters"),
    ],
)
def test_a_saved_games_past_is_a_loss(changes, what):
    level = ac.loads(PLAIN_HD)
    history = hd.History(level.land, level.provinces, 3)
    assert losses(attrs.evolve(level, history=history), "classic") == []
    saved = attrs.evolve(level, history=attrs.evolve(history, **changes))
    assert losses(saved, "classic") == [f"saved-state: {NO_PLACE}{what}"]


def test_without_a_computer_player_the_difficulty_is_no_loss():
    assert losses(attrs.evolve(ac.loads(CLASSIC), humans=3), "hd") == []


def test_fog_is_lost_from_hd_too():
    assert "fog: legacy codes hold no fog" in losses(attrs.evolve(ac.loads(HD), fog=True), "legacy")


@pytest.mark.parametrize(
    ("word", "stance", "back"),
    [("alliance", "friend", "friend"), ("friend", "friend", "friend"), ("war", "enemy", "enemy")],
)
def test_each_relation_keeps_its_side(word, stance, back):
    level = ac.convert(ac.loads(edited(PLAIN_HD, "war", word)), "classic").level
    assert [({each.first, each.second}, each.stance) for each in level.relations] == [
        ({"green", "red"}, stance)
    ]
    (relation,) = ac.convert(level, "hd").level.relations
    assert ({relation.first, relation.second}, relation.stance, relation.lock) == ({"aqua", "red"}, back, 0)


@pytest.mark.parametrize(("laps", "locked"), [(999, True), (998, False)])
def test_relations_are_locked_if_every_pair_is_locked_for_good(laps, locked):
    all_pairs = f"war red aqua 999,neutral red lavender 999,friend aqua lavender {laps},"
    level = ac.loads(edited(PLAIN_HD, "war red aqua 0,", all_pairs))
    assert (ac.convert(level, "classic").level.locked, losses(level, "classic") == []) == (locked, locked)


def test_a_unit_of_strength_0_has_no_place_in_a_legacy_code():
    level = ac.loads(edited(BARE_CLASSIC, "29 5 1 true", "29 5 0 true"))
    assert losses(level, "legacy") == ["pieces: the target has no word for what stands on 1 hex"]


def test_a_message_quotes_five_names_at_most():
    level = ac.loads(edited(PLAIN_CLASSIC, "#land", "#a:#b:#c:#d:#e:#f:#land"))
    assert losses(level, "hd") == ['unknown-sections: 6 unknown sections dropped: "a", "b", "c", "d" and "e"']


def test_a_mods_numbered_piece_is_kept_between_the_original_formats():
    level = ac.loads(edited(CLASSIC, "30 6 7 0", "30 6 7 8"))
    legacy = ac.convert(level, "legacy").level
    assert [each.board[30, 6].piece.number for each in (legacy, ac.convert(legacy, "classic").level)] == [
        8,
        8,
    ]


def test_five_of_the_names_that_the_font_lacks_are_listed():
    land = [ac.hd.Hex((row, column), "red") for row in range(0, 12, 2) for column in (0, 1)]
    entries = [ac.hd.ProvinceEntry((2 * number, 0), name, id=number) for number, name in enumerate("АБВГДЕ")]
    losses = ac.convert(ac.HdLevel(land, provinces=entries), "classic").losses
    assert 'the game replaces "А", "Б", "В", "Г" and "Д", unless' in " ".join(map(str, losses))
