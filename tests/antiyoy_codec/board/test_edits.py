import math

import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, CODES, HANDMADE, HD, edited


@pytest.fixture(params=CODES)
def level(request):
    return ac.loads(CODES[request.param])


def on_screen(level):
    """Each hex's centre, relative to the first's, by the game's formula."""
    points = [(1.5 * column, math.sqrt(3) * (row + column / 2)) for row, column in level.board]
    return [complex(*point) - complex(*points[0]) for point in points]


def contents(level):
    tiles = [(tile.owner, tile.piece, tile.unit, tile.ready) for tile in level.board.values()]
    return tiles, sorted((each.owner, each.size, each.name, each.money) for each in level.board.provinces)


@pytest.mark.parametrize(
    ("edit", "on_points"),
    [
        (lambda level: level.shift(1, -1), lambda point: point),
        (lambda level: level.mirror(), lambda point: -point.conjugate()),
        (lambda level: level.mirror("vertical"), lambda point: point.conjugate()),
        (lambda level: level.rotate(), lambda point: point * complex(0.5, -math.sqrt(3) / 2)),
        (lambda level: level.rotate(-3), lambda point: -point),
    ],
)
def test_everything_follows_a_move(level, edit, on_points):
    moved = ac.loads(ac.dumps(edit(level)))
    assert on_screen(moved) == pytest.approx([on_points(point) for point in on_screen(level)])
    assert contents(moved) == contents(level)
    assert {each.severity for each in ac.check(moved)} <= {"note"}


def test_moves_undo_themselves(level):
    assert level.mirror().mirror() == level.mirror("vertical").mirror("vertical") == level
    assert level.rotate(2).rotate(1).rotate(3) == level.shift(3, -2).shift(-3, 2) == level


@pytest.mark.parametrize(("code", "column", "rows"), [(CLASSIC, 1, range(20, 37)), (HD, -4, range(-4, 9))])
def test_land_that_turns_out_of_its_field_is_refitted(code, column, rows):
    turned = ac.loads(code).add_land([(row, column) for row in rows]).rotate()
    assert not turned.board.bounds.outside(turned.board)


def test_place_and_remove_take_many_hexes(level):
    hexes = level.board.provinces[0].hexes
    armed = level.place(hexes, "baron")
    assert {(armed.board[at].piece, armed.board[at].unit) for at in hexes} == {("none", "baron")}
    towers = ac.loads(ac.dumps(armed.place(iter(hexes), ac.Piece.TOWER)))
    assert {(towers.board[at].piece, towers.board[at].unit) for at in hexes} == {("tower", None)}
    assert towers.remove(hexes[0]).board[hexes[0]].is_free
    assert level == ac.loads(CODES[level.format])


def test_a_province_keeps_its_name_and_money_when_its_labelled_hex_goes(level):
    old = level.board.provinces[0]
    row, column = old.hexes[1]
    grown = level.add_land((row + 1, column - 1), old.owner)
    for edit in (grown.remove_land(old.seat), grown.recolour(old.seat, "neutral")):
        new = edit.board.province_at(old.hexes[1])
        assert (new.name, new.money) == (old.name, 25)


def test_a_province_keeps_its_name_and_money_in_another_colour(level):
    old = level.board.provinces[0]
    new = level.recolour(old.hexes, ac.Colour.YELLOW).board.provinces[0]
    assert (new.owner, new.name, new.money) == ("yellow", old.name, old.money)


def test_a_conquered_capital_does_not_rename_its_conqueror():
    level = ac.loads(CLASSIC).recolour([(30, 5), (31, 5), (32, 5), (31, 6)], "green")
    assert [each.name for each in level.provinces] == ["Greenton", "Bluevale"]
    assert level.board.province_at((32, 5)).money == 25


def test_money_and_names(level):
    seats = [each.hexes[-1] for each in level.board.provinces]
    assert {each.money for each in ac.loads(ac.dumps(level.set_money(seats, 77))).board.provinces} == {77}


def test_an_edit_changes_only_its_own_part_of_the_code():
    level = ac.loads(CLASSIC)
    assert ac.dumps(level.rename_province((29, 6), "Home")) == edited(CLASSIC, "Greenton", "Home")
    assert ac.dumps(level.recolour((30, 6), "cyan")) == edited(CLASSIC, "30 6 7 0", "30 6 3 0")
    related = level.set_relation("red", "green", "friend").set_relation("green", "red", "enemy")
    assert ac.dumps(related) == edited(
        CLASSIC, "info:1 false", "info:1 true", "relations:", "relations:0 2 1,"
    )
    assert ac.dumps(level.set_goal("destroy_target_kingdom", "blue")) == edited(
        CLASSIC, "def 0", "destroy_target_kingdom 2"
    )


def test_a_province_without_an_entry_gets_one():
    level = ac.loads(HANDMADE["only_required_sections"]["code"]).set_money((28, 5), 5)
    (entry,) = ac.loads(ac.dumps(level)).provinces
    assert (entry.money, bool(entry.name)) == (5, True)


def test_swapping_colours_takes_the_player_the_goal_and_the_relations_along():
    level = ac.loads(CLASSIC).set_relation("green", "red", "enemy").set_goal("destroy_target_kingdom", "red")
    swapped = level.swap_colours("green", "orange").swap_colours("red", "blue")
    assert (swapped.first_player, swapped.goal.target) == ("orange", "blue")
    assert swapped.board.relations == {frozenset({"orange", "blue"}): "enemy"}
    assert swapped.board.province_at((28, 5)).owner == "orange"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda level: level.place((70, 3), "tower"), r"where: \(70, 3\) is sea"),
        (
            lambda level: level.place((28, 5), "towr"),
            'thing: "towr" is not a piece or a rank; did you mean "tower"',
        ),
        (lambda level: level.recolour([(28, 5), "x"], "red"), r"where\[1\]"),
        (lambda level: level.recolour((28, 5), 2.5), "owner: 2.5 is not a colour"),
        (lambda level: level.set_money((30, 6), 5), "in no province"),
        (lambda level: level.set_money((28, 5), "5"), 'money: "5" is not an integer'),
        (lambda level: level.rename_province((28, 5), "A#B"), 'name: "A#B" holds "#"'),
        (lambda level: level.set_goal("survive_long_enough", "red"), "takes a number"),
        (lambda level: level.set_goal("survive_long_enough"), "takes a number"),
        (lambda level: level.set_goal("destroy_target_kingdom"), "takes a colour"),
        (lambda level: level.mirror("diagonal"), "direction"),
        (lambda level: level.swap_colours("red", "neutral"), "second: neutral land is no kingdom"),
    ],
)
def test_a_wrong_edit_names_its_argument(edit, message):
    with pytest.raises(ac.LevelCodeError, match=message):
        edit(ac.loads(CLASSIC))
