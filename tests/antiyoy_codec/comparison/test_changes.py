import attrs
import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, HD, LEGACY, edited

LEVEL = ac.loads(CLASSIC)


def test_the_games_re_export_is_no_difference():
    entries = [
        attrs.evolve(each, position=LEVEL.board.province_at(each.position).hexes[-1], id=9)
        for each in LEVEL.provinces
    ]
    exported = attrs.evolve(LEVEL, land=LEVEL.land[::-1], provinces=entries[::-1], map_name="Slot 3")
    assert ac.diff(attrs.evolve(LEVEL, fractions=3), exported) == []


@pytest.mark.parametrize(
    ("changed", "lines"),
    [
        (
            LEVEL.recolour([(30, 6), (30, 7)], "red"),
            ["land: neutral -> red on the 2 hexes (30, 6) and (30, 7)"],
        ),
        (LEVEL.add_land((27, 6)), ["land: sea -> neutral on the hex (27, 6)"]),
        (LEVEL.place((29, 5), "farm"), ["piece: ready peasant -> farm on the hex (29, 5)"]),
        (LEVEL.shift(2, 1), ["land: shifted by (2, 1), in rows and columns"]),
        (LEVEL.set_money((31, 5), 5), ['province: red "Redford" money 50 -> 5']),
        (LEVEL.rename_province((31, 5), "Rome"), ['province: red "Redford" is renamed "Rome"']),
        (LEVEL.set_goal("destroy_target_kingdom", "red"), ["goal: default -> destroy_target_kingdom red"]),
        (
            LEVEL.set_relation("red", "blue", "enemy"),
            ["diplomacy: off -> on", "relation: blue and red: neutral -> enemy"],
        ),
        (attrs.evolve(LEVEL, humans=0), ["turn order: green (human), red, blue -> green, red, blue"]),
        (
            LEVEL.recolour((30, 8), "neutral"),
            [
                "turn order: green (human), red, blue -> green (human), red",
                "land: blue -> neutral on the hex (30, 8)",
                'province: blue "Bluevale" is gone',
            ],
        ),
    ],
)
def test_a_change_is_told_in_the_levels_own_terms(changed, lines):
    assert list(map(str, ac.diff(LEVEL, changed))) == lines


@pytest.mark.parametrize(("code", "target"), [(CLASSIC, "hd"), (LEGACY, "hd"), (LEGACY, "classic")])
def test_a_faithful_conversion_is_no_difference(code, target):
    level = ac.loads(code)
    assert ac.diff(level, ac.convert(level, target).level) == []


def test_across_the_games_only_real_losses_show():
    level = ac.loads(HD)
    assert ac.diff(level, ac.convert(level, "classic").level) == [
        ac.Change("turn order", "red, green (human), blue -> green (human), red, blue")
    ]


@pytest.mark.parametrize(
    ("code", "old", "new", "lines"),
    [
        (CLASSIC, "level_size:1", "level_size:2", ["size: small -> medium"]),
        (CLASSIC, "general:1", "general:2", ["difficulty: normal -> hard"]),
        (CLASSIC, "Three Farms", "Slot 3b", ['map name: "Three Farms" -> "Slot 3b"']),
        (CLASSIC, "1 false false", "1 false true", ["fog: off -> on"]),
        (CLASSIC, "false #", "true #", ["locked: off -> on"]),
        (CLASSIC, "info:1", "info:0", ["turn order: green (human), red, blue -> random, 1 human"]),
        (CLASSIC, "messages:", "messages:Hi@Bye@", ['messages: none -> "Hi" and "Bye"']),
        (CLASSIC, "def 0", "survive_long_enough 9", ["goal: default -> survive_long_enough 9"]),
        (CLASSIC, "1 true", "1 false", ["piece: ready peasant -> peasant on the hex (29, 5)"]),
        (CLASSIC, "1 true", "7 true", ["piece: ready peasant -> ready unit 7 on the hex (29, 5)"]),
        (CLASSIC, "30 5 7 1,", "",
         ["land: neutral -> sea on the hex (30, 5)", "piece: pine -> nothing on the hex (30, 5)"]),
        (CLASSIC, "Redford", "", ['province: red "Redford" loses its name']),
        (LEGACY, "3 0 0 50", "3 0 0 7", ["province: red at (32, 5) money 50 -> 7"]),
        (LEGACY, "#30 5", "#35 5 1 3 0 0 4#36 5 1 0 0 0 4#30 5",
         ["land: sea -> red on the 2 hexes (35, 5) and (36, 5)",
          "piece: nothing -> capital on the hex (35, 5)",
          "province: red at (35, 5) is new, with 4 coins"]),
        (HD, "def 1", "classic 1", ["rules: def -> classic"]),
        (HD, "999", "3", ["locks: aqua-red 999 -> aqua-red 3"]),
        (HD, "war", "alliance", ["relation: aqua and red: enemy -> alliance"]),
        (HD, "ai_balancer>red", "ai_random>red",
         ['players: red ai_balancer "Redford", aqua human "Mistvale", ice ai_balancer "Ледник" -> '
          'red ai_random "Redford", aqua human "Mistvale", ice ai_balancer "Ледник"']),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_one_change_to_the_code(code, old, new, lines):
    assert list(map(str, ac.diff(ac.loads(code), ac.loads(edited(code, old, new))))) == lines


def test_a_change_lists_its_hexes():
    changed = LEVEL.recolour([(30, 7), (30, 6)], "red").set_money((30, 8), 1)
    assert [each.positions for each in ac.diff(LEVEL, changed)] == [((30, 6), (30, 7)), ((29, 8), (30, 8))]


def test_a_shift_is_recognised_only_if_the_whole_shape_moved():
    changes = ac.diff(LEVEL, LEVEL.remove_land((30, 6)).shift(9, 0))
    assert not any("shifted" in each.message for each in changes)


def test_between_the_games_an_edit_shows_at_the_second_levels_position():
    changed = ac.convert(LEVEL, "hd").level.remove_land((0, 0))
    assert list(map(str, ac.diff(LEVEL, changed))) == ["land: neutral -> sea on the hex (0, 0)"]


def test_land_that_moved_sideways_or_is_all_new():
    assert list(map(str, ac.diff(LEVEL, LEVEL.shift(0, -2)))) == [
        "land: shifted by (0, -2), in rows and columns"
    ]
    empty, one_hex = ac.ClassicLevel([], size="small"), ac.ClassicLevel([ac.Hex((30, 5), "red")])
    assert list(map(str, ac.diff(empty, one_hex))) == ["land: sea -> red on the hex (30, 5)"]


def test_between_the_games_land_that_stays_in_place_is_not_called_shifted():
    row = [(0, column) for column in range(4)]
    old = ac.ClassicLevel([ac.classic.Hex(at) for at in [(-5, 0), *row, (5, 0)]])
    new = ac.HdLevel([ac.hd.Hex(at) for at in row])
    lines = [str(each) for each in ac.diff(old, new) if str(each).startswith("land")]
    assert lines == ["land: neutral -> sea on the 2 hexes (-5, 0) and (5, 0)"]
