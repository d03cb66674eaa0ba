import attrs
import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, HD, LEGACY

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
    assert [each.subject for each in ac.diff(level, ac.convert(level, "classic").level)] == ["turn order"]
