"""The exact code of a level, and of each record, that is given only what it requires."""

import antiyoy_codec as ac
from antiyoy_codec import classic, hd, legacy

WEST, EAST, SOUTH = (30, 5), (30, 6), (29, 5)


def test_classic():
    level = ac.ClassicLevel(
        [classic.Hex(WEST, "red"), classic.Hex(EAST, "red"), classic.Hex(SOUTH)],
        [classic.Unit(EAST)],
        [classic.ProvinceEntry(WEST)],
    )
    assert ac.dumps(level) == (
        "antiyoy_level_code#level_size:1#general:1 1 11#map_name:#editor_info:1 false false false #"
        "land:30 5 1 0,30 6 1 0,29 5 7 0,#units:30 6 1 false,#provinces:30@5@1,#relations:#"
        "coalitions:temporary#messages:#goal:def 0#real_money:#"
    )


def test_legacy():
    level = ac.LegacyLevel([legacy.Hex(WEST, "red"), legacy.Hex(SOUTH)])
    assert ac.dumps(level) == "1 1 1 11/30 5 1 0 0 0 10#29 5 7 0 0 0 10"


def test_hd():
    land = [hd.Hex((0, 0), "red"), hd.Hex((0, 1), "red", unit="baron"), hd.Hex((1, 0))]
    code = ac.dumps(ac.HdLevel(land, provinces=[hd.ProvinceEntry((0, 0), "Home")]))
    assert code.partition("starting_hexes")[0] == (
        "onliyoy_level_code#client_init:tiny,-1#core_init:420.0 672.0 29.4#"
        "hexes:0 0 red,0 1 red baron 0,1 0 gray,#core_current_ids:1#player_entities:human>red>-,#"
        "provinces:1>0<0<0<10<Home,#ready:-#rules:def 1#turn:0 0#diplomacy:off#mail_basket:0,#fog:false#"
    )


def test_new_classic_entries_are_numbered_from_1():
    land = [classic.Hex((row, 5), colour) for row, colour in enumerate(["red", "red", "blue", "blue"], 30)]
    level = ac.ClassicLevel(land).set_money([(30, 5), (32, 5)], 7)
    assert [(each.id, each.money) for each in level.provinces] == [(1, 7), (2, 7)]


def test_an_hd_relation_is_not_locked():
    assert hd.Relation("red", "blue", "enemy").lock == 0
