"""Painting, moving and settings. Scaling, symmetry and joining are in test_reshaping.py."""

import math

import attrs
import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.board import sample
from tests.antiyoy_codec.board.sample import (
    GREEN,
    RED,
    TILES,
    every_format,
    names,
    only,
    provinces,
    tiles,
    with_names,
    without,
)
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
        (lambda level: level.set_money((30, 6), 5), "in no province"),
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


@every_format
@pytest.mark.parametrize(
    ("edit", "expected_tiles", "expected_provinces"),
    [
        (lambda level: level, TILES, [GREEN, RED]),
        (lambda level: level.add_land((3, 1)), TILES | {(3, 1): "neutral"}, [GREEN, RED]),
        (
            lambda level: level.add_land([(3, 1), (2, 2)], "green"),
            TILES | {(3, 1): "green"},
            [("green", 4, 25), RED],
        ),
        (lambda level: level.remove_land([(2, 1), (2, 4)]), without((2, 1), (2, 4)), [("green", 2, 25), RED]),
        (lambda level: level.remove_land((1, 1)), without((1, 1)), [("green", 2, 25), RED]),
        (lambda level: level.remove_land("red"), without((2, 3), (3, 3)), [GREEN]),
        (lambda level: level.remove_land(ac.area((1, 5), 1), skip_sea=True), without((2, 4)), [GREEN, RED]),
        (lambda level: level.recolour((2, 2), "red"), TILES | {(2, 2): "red pine"}, [GREEN, ("red", 3, 50)]),
        (
            lambda level: level.recolour((2, 1), "neutral"),
            TILES | {(2, 1): "neutral peasant ready"},
            [("green", 2, 25), RED],
        ),
        (
            lambda level: level.recolour(ac.area((1, 4), 1), "red", skip_sea=True),
            TILES | {(1, 3): "red", (2, 4): "red"},
            [GREEN, ("red", 4, 50)],
        ),
        (
            lambda level: level.recolour(["red", (2, 2)], "green"),
            TILES | {(2, 2): "green pine", (2, 3): "green tower", (3, 3): "green capital"},
            [("green", 6, 25)],
        ),
        (lambda level: level.place((2, 1), "farm", ready=True), TILES | {(2, 1): "green farm"}, [GREEN, RED]),
        (lambda level: level.place((2, 1), "baron"), TILES | {(2, 1): "green baron"}, [GREEN, RED]),
        (
            lambda level: level.place([(2, 3), (9, 9)], "knight", ready=True, skip_sea=True),
            TILES | {(2, 3): "red knight ready"},
            [GREEN, RED],
        ),
        (
            lambda level: level.remove([(2, 1), (9, 9), "neutral"], skip_sea=True),
            TILES | {(2, 1): "green", (2, 2): "neutral"},
            [GREEN, RED],
        ),
        (lambda level: level.set_money((2, 3), 0), TILES, [GREEN, ("red", 2, 0)]),
        (lambda level: level.set_money("green", 7), TILES, [("green", 3, 7), RED]),
        (lambda level: level.set_money(level.board.provinces[1], 7), TILES, [GREEN, ("red", 2, 7)]),
        (lambda level: level.set_money(level.board.provinces, 7), TILES, [("green", 3, 7), ("red", 2, 7)]),
        (
            lambda level: level.swap_colours("green", "red"),
            TILES
            | {(1, 1): "red capital", (2, 1): "red peasant ready", (1, 2): "red"}
            | {(2, 3): "green tower", (3, 3): "green capital"},
            [("green", 2, 50), ("red", 3, 25)],
        ),
        (lambda level: level.crop(ac.area((1, 1), 1)), only((1, 1), (2, 1), (1, 2)), [GREEN]),
        (
            lambda level: level.crop([*ac.rectangle((2, 1), (1, 3)), "red"]),
            only((2, 1), (1, 3), (2, 3), (3, 3)),
            [RED],
        ),
        (
            lambda level: level.crop([(2, 1), (1, 2), (2, 2), "red"]),
            only((2, 1), (1, 2), (2, 2), (2, 3), (3, 3)),
            [("green", 2, 25), RED],
        ),
    ],
)
def test_an_edit_gives_exactly_this(level, edit, expected_tiles, expected_provinces):
    assert (tiles(edit(level)), provinces(edit(level))) == (expected_tiles, expected_provinces)


@every_format
@pytest.mark.parametrize(
    ("edit", "move"),
    [
        (lambda level: level.shift(2, 1), lambda row, column: (row + 2, column + 1)),
        (lambda level: level.shift(east=2), lambda row, column: (row - 1, column + 2)),
        (lambda level: level.shift(east=1), lambda row, column: (row - 1, column + 1)),
        (lambda level: level.shift(1, east=-1), lambda row, column: (row + 1, column - 1)),
        (lambda level: level.mirror(), lambda row, column: (row + column - 3, 5 - column)),
        (lambda level: level.mirror("vertical"), lambda row, column: (6 - row - column, column)),
        (lambda level: level.rotate(around=(2, 3)), lambda row, column: (5 - column, row + column - 2)),
        (lambda level: level.rotate(3, around=(3, 3)), lambda row, column: (6 - row, 6 - column)),
    ],
)
def test_a_move_puts_each_hex_exactly_here(level, edit, move):
    expected = {move(*at): what for at, what in TILES.items()}
    if level.format != "hd" and min(row for row, _ in expected) < 0:  # Moved back into the field.
        expected = {(row + 1, column): what for (row, column), what in expected.items()}
    assert (tiles(edit(level)), provinces(edit(level))) == (expected, [GREEN, RED])


@every_format
def test_steps_east_neither_drift_nor_stick(level):
    stepped = level
    for _ in range(6):
        stepped = stepped.shift(east=1)
    assert stepped == level.shift(-3, 6)
    assert level.shift(east=17).shift(east=-17) == level


def test_a_shift_moves_every_section():
    assert ac.dumps(ac.loads(sample.CLASSIC).crop("green").shift(10, 1)).endswith(
        "#land:11 2 0 3,12 2 0 0,11 3 0 0,#units:12 2 1 true,#provinces:11@2@1@Greenton@25,#relations:"
        "#coalitions:temporary#messages:#goal:destroy_target_kingdom 1#real_money:#"
    )
    assert ac.dumps(ac.loads(sample.CLASSIC).shift(10, 1)).endswith("#real_money:13 4 7,#")
    assert "#provinces:2>0<2<0<25<Greenton,2<4<1<50<Redford,#ready:1 2,#" in ac.dumps(
        ac.loads(sample.HD).shift(-1, 1)
    )


@pytest.mark.parametrize(
    ("format", "changes"),
    [
        ("classic", ["2 3 1 4,3 3 1 3", "2 3 2 4,3 3 2 3", "0 2 1,#", "0 2 2,#", "kingdom 1", "kingdom 2"]),
        ("legacy", ["2 3 1 4", "2 3 2 4", "3 3 1 3", "3 3 2 3"]),
        ("hd", ["3 red t", "3 blue t", "3 red c", "3 blue c", ">red>", ">blue>", "green red", "green blue"]),
    ],
)
def test_a_swap_changes_every_mention_of_the_colour(format, changes):
    code = sample.CODES[format]
    assert ac.dumps(ac.loads(code).swap_colours("blue", "red")) == edited(code, *changes)


@pytest.mark.parametrize(
    ("format", "edit", "changes"),
    [
        ("classic", lambda level: level.rename_province("red", "X"), ["Redford", "X"]),
        ("hd", lambda level: level.rename_province("Redford", "X"), ["Redford", "X"]),
        ("classic", lambda level: level.set_relation("red", "green", "friend"), ["0 2 1,#", "1 1 0,#"]),
        ("classic", lambda level: level.set_relation("red", "green", "neutral"), ["0 2 1,#", "#"]),
        ("classic", lambda level: level.set_relation("red", "blue", "enemy"), ["0 2 1,#", "0 2 1,1 2 2,#"]),
        (
            "hd",
            lambda level: level.set_relation("red", "green", "alliance"),
            ["war green red", "alliance red green"],
        ),
        ("hd", lambda level: level.set_relation("green", "red", "neutral"), ["war", "neutral"]),
        (
            "classic",
            lambda level: level.set_goal("survive_long_enough", 9),
            ["destroy_target_kingdom 1", "survive_long_enough 9"],
        ),
        ("classic", lambda level: level.set_goal("default"), ["destroy_target_kingdom 1", "def 0"]),
        ("classic", lambda level: level.set_name("Two"), ["Sample", "Two"]),
        ("classic", lambda level: level.set_name(""), ["Sample", ""]),
        ("hd", lambda level: level.set_name("Two"), ["Sample", "Two"]),
        ("hd", lambda level: level.set_name(""), ["Sample", "-"]),
        ("classic", lambda level: level.set_messages(["Hello", "Go"]), ["messages:", "messages:Hello@Go@"]),
        ("classic", lambda level: level.set_difficulty("expert"), ["general:1", "general:3"]),
        ("legacy", lambda level: level.set_difficulty("easy"), ["1 1 1 2/", "0 1 1 2/"]),
        ("hd", lambda level: level.set_rules("duel"), ["rules:def", "rules:duel"]),
        ("classic", lambda level: level.set_fog(True), ["true false", "true true"]),
        ("hd", lambda level: level.set_fog(True), ["fog:false", "fog:true"]),
        ("hd", lambda level: level.set_fog(True).set_fog(False).set_diplomacy(True).set_messages([]), []),
        ("legacy", lambda level: level.set_fog(False).set_diplomacy(False).set_name(""), []),
        ("classic", lambda level: level.set_diplomacy(False), ["info:1 true", "info:1 false"]),
        ("hd", lambda level: level.set_diplomacy(False), ["war green red 3,", "off"]),
        ("hd", lambda level: level.set_diplomacy(False).set_diplomacy(True), ["war green red 3,", "-"]),
        ("classic", lambda level: level.set_humans(10), ["general:1 1", "general:1 10"]),
        ("classic", lambda level: level.set_humans([]), ["general:1 1", "general:1 0"]),
        ("classic", lambda level: level.set_humans("red"), ["info:1", "info:2"]),
        ("classic", lambda level: level.set_humans(["red", "green"]), ["general:1 1", "general:1 2"]),
        ("legacy", lambda level: level.set_humans(0), ["1 1 1 2/", "1 1 0 2/"]),
        ("legacy", lambda level: level.set_humans(["red", "green"]), ["1 1 1 2/", "1 1 2 2/"]),
        ("hd", lambda level: level.set_humans(2), ["ai_random", "human"]),
        ("hd", lambda level: level.set_humans(0), ["human", "ai_balancer"]),
        (
            "hd",
            lambda level: level.set_humans("red").set_humans(1),
            ["human", "ai_balancer", "ai_random", "human"],
        ),
        ("hd", lambda level: level.set_humans(["green", "ice"]), [">R,", ">R,human>ice>-,"]),
        (
            "hd",
            lambda level: level.recolour([(1, 3), (2, 4)], "ice"),
            ["1 3 gray", "1 3 ice", "2 4 gray", "2 4 ice"],
        ),
        (
            "hd",
            lambda level: level.recolour([(2, 2), (3, 2)], "ice").set_money("ice", 4),
            [
                "2 gray p",
                "2 ice p",
                "3 2 gray",
                "3 2 ice",
                ">R,",
                ">R,ai_balancer>ice>-,",
                ":2>",
                ":3>",
                "Redford,",
                "Redford,2<2<2<4<Coldmere,",
            ],
        ),
        ("hd", lambda level: level.recolour((2, 1), "gray"), ["green peasant", "gray peasant"]),
    ],
)
def test_a_setting_changes_only_this_part_of_the_code(format, edit, changes):
    code = sample.CODES[format]
    assert ac.dumps(edit(ac.loads(code))) == edited(code, *changes)


def test_a_level_has_a_name_in_any_format():
    assert [ac.loads(code).name for code in sample.CODES.values()] == ["Sample", "", "Sample"]
    assert (
        ac.loads(sample.HD).set_name("").name == attrs.evolve(ac.loads(sample.HD), pause_name=None).name == ""
    )


@with_names
def test_a_name_stands_for_every_province_that_has_it_unless_it_is_a_colour(level):
    twins = level.rename_province(["red", "green"], "Twin")
    assert provinces(twins.set_money("Twin", 1)) == [("green", 3, 1), ("red", 2, 1)]
    assert provinces(level.rename_province("green", "red").set_money("red", 1)) == [GREEN, ("red", 2, 1)]


@with_names
def test_a_crop_keeps_the_name_of_a_province_whose_entry_is_cut_off(level):
    assert names(level.crop([(2, 1), (1, 2)])) == [("green", "Greenton")]


@every_format
def test_land_without_kingdoms_may_be_cropped(level):
    assert tiles(level.recolour(["red", "green"], "neutral").crop((2, 2))) == only((2, 2))


def test_a_crop_drops_the_computer_players_and_relations_that_it_leaves_out():
    level = attrs.evolve(ac.loads(sample.HD), turn=1)

    def left(cropped):
        return [each.colour for each in cropped.players], len(cropped.relations), cropped.turn

    assert left(level.crop("green")) == (["green"], 0, 0)
    assert left(level.crop("red")) == (["green", "red"], 1, 1)
    assert left(attrs.evolve(level, players=level.players[1:]).crop("green")) == (["red"], 1, 1)


@pytest.mark.parametrize(
    ("formats", "edit", "code", "message"),
    [
        (
            "all",
            lambda level: level.remove([(1, 1), (9, 9)]),
            "wrong-value",
            "where: (9, 9) is sea; add_land",
        ),
        ("all", lambda level: level.remove("blue"), "wrong-value", "where: there is no blue land"),
        (
            "all",
            lambda level: level.remove([(1, 1), "gren"]),
            "wrong-value",
            'where[1]: "gren" is not a colour, a piece, a rank or a province\'s name; did you mean "green"?',
        ),
        ("classic hd", lambda level: level.remove("Redfort"), "wrong-value", 'did you mean "Redford"?'),
        ("all", lambda level: level.set_money("neutral", 1), "wrong-value", "where: neutral has no province"),
        ("all", lambda level: level.crop((9, 9)), "wrong-value", "where: it holds no land"),
        ("hd", lambda level: level.crop("neutral"), "cannot-hold", "where: no province would be left"),
        ("all", lambda level: level.set_humans(-1), "wrong-value", "humans: -1 is negative"),
        (
            "all",
            lambda level: level.set_humans("neutral"),
            "wrong-value",
            "humans: neutral land is no kingdom",
        ),
        (
            "classic legacy",
            lambda level: level.set_humans(11),
            "cannot-hold",
            "humans: the game has 10 seats",
        ),
        ("hd", lambda level: level.set_humans(3), "cannot-hold", "humans: the level has only 2 players"),
        (
            "legacy",
            lambda level: level.set_humans("red"),
            "cannot-hold",
            "humans: humans take the first seats",
        ),
        ("legacy", lambda level: level.set_name("A"), "cannot-hold", "name: legacy codes hold none"),
        (
            "legacy",
            lambda level: level.rename_province("red", "A"),
            "cannot-hold",
            "name: legacy codes hold no names",
        ),
        ("legacy", lambda level: level.set_fog(True), "cannot-hold", "fog: legacy codes hold none"),
        (
            "legacy",
            lambda level: level.set_relation("red", "green", "enemy"),
            "cannot-hold",
            "relations: legacy codes",
        ),
        ("classic legacy", lambda level: level.set_rules("slay"), "cannot-hold", "makes them generic"),
        ("hd", lambda level: level.set_rules("dual"), "wrong-value", "duel"),
        ("legacy hd", lambda level: level.set_goal("default"), "cannot-hold", "codes hold none; convert"),
        ("legacy hd", lambda level: level.set_messages(["Hello"]), "cannot-hold", "messages: "),
        ("hd", lambda level: level.set_difficulty("easy"), "cannot-hold", "difficulty: hd codes hold none"),
        ("classic hd", lambda level: level.set_name("A#B"), "wrong-value", 'name: "A#B" holds "#"'),
        ("classic", lambda level: level.set_relation("red", "green", "alliance"), "wrong-value", "stance: "),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(formats, edit, code, message):
    for format in sample.CODES if formats == "all" else formats.split():
        with pytest.raises(ac.LevelCodeError) as caught:
            edit(ac.loads(sample.CODES[format]))
        (diagnostic,) = caught.value.diagnostics
        assert (diagnostic.code, message in diagnostic.message) == (code, True), diagnostic


def test_a_level_without_humans_gets_the_fractions_that_the_editor_needs():
    level = ac.loads(sample.LEGACY)
    assert [attrs.evolve(level, fractions=each).set_humans(0).fractions for each in (0, 1)] == [11, 1]


@every_format
@pytest.mark.parametrize("edit", [("remove_land",), ("recolour", "red"), ("place", "farm"), ("remove",)])
def test_sea_is_an_error_unless_it_is_skipped(level, edit):
    method, *arguments = edit
    with pytest.raises(ac.LevelCodeError, match="is sea"):
        getattr(level, method)((9, 9), *arguments)
    assert getattr(level, method)((9, 9), *arguments, skip_sea=True) == level


@with_names
def test_an_entry_goes_with_its_province_and_one_without_a_province_stays(level):
    stray = attrs.evolve(level.provinces[0], position=(2, 4), name="Stray")
    edited = attrs.evolve(level, provinces=[*level.provinces, stray]).recolour("red", "neutral")
    assert [each.name for each in edited.provinces] == ["Greenton", "Stray"]


def test_an_hd_kingdom_without_a_player_is_the_computers():
    level = ac.loads(sample.HD)
    assert attrs.evolve(level, players=level.players[:1]).board.seats == (("green", True), ("red", False))


def test_humans_cannot_have_a_computers_seat_between_them():
    level = ac.loads(CLASSIC).recolour([(30, 6), (30, 7)], "cyan")
    with pytest.raises(ac.LevelCodeError, match="swap colours"):
        level.set_humans(["green", "blue"])
    chosen = level.set_humans(["cyan", "blue"])
    assert (chosen.first_player, chosen.board.humans) == ("blue", ("blue", "cyan"))
