import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec import hd
from antiyoy_codec.hd.enums import FIELDS
from tests.levels import HD, edited
from tests.paths import FIXTURES

SAVED = (FIXTURES / "levels" / "version-1" / "hd.txt").read_text(encoding="utf-8")


def sections(level):
    return dict(piece.split(":", 1) for piece in ac.dumps(level).split("#")[1:-1])


def test_the_content_is_typed():
    level = hd.loads(HD)
    assert (level.size, level.rules, level.diplomacy, level.fog) == (
        hd.HdSize.TINY,
        hd.Ruleset.DEF,
        True,
        False,
    )
    assert level.land[:2] == (hd.Hex((0, 0), "aqua", "capital"), hd.Hex((1, 0), "aqua", unit="peasant", id=0))
    assert level.players[1] == hd.Player("aqua", "human", "Mistvale")
    assert level.provinces[2] == hd.ProvinceEntry((3, 0), "Ледник", 50, 2)
    assert level.relations == (hd.Relation("red", "aqua", "enemy", 999),)
    assert level.board.turn_order == (("red", False), ("aqua", True), ("ice", False))


def test_each_size_has_as_many_hexes_as_in_the_game():
    grid = ac.area((0, 0), 60)
    assert [sum(at in field for at in grid) for field in FIELDS.values()] == [
        113,
        181,
        323,
        433,
        1013,
        1767,
        1859,
    ]


def through_json(level):
    data = ac.to_json(level)
    data["land"][2]["owner"] = "red"
    return ac.from_json(data)


@pytest.mark.parametrize("change", [lambda level: attrs.evolve(level, land=level.land[:-1]), through_json])
def test_no_constructor_drops_the_history(change):
    saved = hd.loads(SAVED)
    before, after = sections(saved), sections(change(saved))
    assert [name for name in before if before[name] != after[name]] == ["hexes"]


def test_the_history_survives_a_change_that_is_not_to_the_map():
    assert ac.dumps(attrs.evolve(hd.loads(SAVED), fog=True)) == edited(SAVED, "fog:false", "fog:true")


def test_placed_units_get_ids_of_their_own():
    level = hd.loads(HD).place([(0, 2), (1, 2)], "knight", ready=True)
    assert [each.id for each in level.land if each.unit] == [0, 1, 2]
    assert (level.next_unit_id, sections(level)["ready"]) == (3, "0 2,1 2,")


def test_a_dialect_without_client_init_or_last_commas_is_read():
    text = edited(HD, "#client_init:tiny,-1", "", "-1,#core_current", "-1#core_current")
    assert ac.fix(text).text == HD


def test_of_a_hex_listed_twice_the_last_colour_and_first_piece_win():
    tile = hd.loads(edited(HD, "1 1 gray,", "1 1 gray,0 1 red pine -1,")).board[0, 1]
    assert (tile.owner, tile.piece) == ("red", "palm")


def test_a_level_from_nothing_has_a_player_for_each_colour():
    level = ac.HdLevel(
        [hd.Hex((0, 0), "red"), hd.Hex((1, 0), "red"), hd.Hex((0, 1), "ice"), hd.Hex((0, 2), "ice")]
    )
    assert level.board.turn_order == (("red", True), ("ice", False))
    assert {each.severity for each in ac.check(ac.dumps(level))} == {"note"}


def test_a_new_kingdom_gets_a_player():
    blank = ac.HdLevel([hd.Hex(position) for position in ac.area((0, 0), 3)])
    level = (
        blank.recolour([(0, 0), (1, 0)], "red")
        .recolour([(0, 2), (1, 2)], "ice")
        .set_relation("red", "ice", "enemy")
    )
    assert level.board.turn_order == (("red", True), ("ice", False))
    assert level.board.stance("red", "ice") == "enemy"


@pytest.mark.parametrize(("turn", "first"), [(-1, "red"), (0, "red"), (1, "aqua"), (2, "ice"), (3, "red")])
def test_restart_starts_with_the_first_player_if_the_turn_is_nobodys(turn, first):
    assert attrs.evolve(ac.loads(HD), turn=turn).restart().players[0].colour == first


def test_a_unit_with_the_id_minus_one_leaves_the_other_ids_alone():
    level = ac.loads(edited(HD, "peasant 0", "peasant -1", "1 2 red,", "1 2 red baron 5,"))
    assert [each.id for each in level.land if each.unit] == [-1, 5]
