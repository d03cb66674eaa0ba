"""The edits take up a new section, and keep a record's other fields, with no code of their own."""

from collections.abc import Sequence

import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec.fields.types import ByNumber, checked
from tests.antiyoy_codec.board import sample


@attrs.frozen(field_transformer=checked)
class Road:
    start: ac.Position
    end: ac.Position | None
    owner: ByNumber[ac.Colour]


@attrs.frozen(field_transformer=checked)
class LevelWithRoads(ac.ClassicLevel):
    roads: Sequence[Road] = ()


ROADS = LevelWithRoads(ac.loads(sample.CLASSIC).land, roads=[Road((1, 1), (3, 3), "red")])


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (ROADS.shift(1, 2), [((2, 3), (4, 5), "red")]),
        (ROADS.swap_colours("red", "blue"), [((1, 1), (3, 3), "blue")]),
        (ROADS.remove_land((2, 2)), [((1, 1), (3, 3), "red")]),
        (ROADS.remove_land((3, 3)), []),
        (ROADS.crop("red"), []),
        (ROADS.scale(2), [((1, 2), (5, 6), "red")]),
        (ROADS.symmetrise(), [((1, 1), (3, 3), "red"), ((8, 1), (4, 3), "cyan")]),
    ],
)
def test_a_new_section_follows_the_edits(edited, expected):
    roads = [attrs.astuple(road, recurse=False) for road in edited.roads]
    assert roads == expected


def test_a_position_that_is_none_is_passed_over():
    level = attrs.evolve(ROADS, roads=[Road((1, 1), None, "red")])
    assert level.crop("green").shift(1).roads == (Road((2, 1), None, "red"),)


def _with_extras(level):
    """The level with an extra field on every hex and unit."""
    extra = [7 if level.format == "legacy" else "7"]
    lists = [name for name in ("land", "units") if hasattr(level, name)]
    return attrs.evolve(
        level, **{name: [attrs.evolve(each, extra=extra) for each in getattr(level, name)] for name in lists}
    )


@pytest.mark.parametrize("format", sample.CODES)
@pytest.mark.parametrize(
    "edit",
    [
        lambda level: level.recolour([(2, 1), (2, 2)], "red"),
        lambda level: level.place((2, 1), "knight").place((2, 2), "tower").remove((2, 3)),
        lambda level: level.swap_colours("red", "green").set_money("red", 3),
        lambda level: level.shift(1, 1).mirror().rotate().fit(),
        lambda level: level.crop(ac.area((2, 1), 1)),
        lambda level: level.scale(2),
        lambda level: level.scale(0.75),
        lambda level: level.symmetrise("double-mirror"),
        lambda level: ac.join(level, level),
    ],
)
def test_a_mods_extra_fields_survive_and_are_copied(format, edit):
    edited = ac.loads(ac.dumps(edit(_with_extras(ac.loads(sample.CODES[format])))))
    # In HD the extra fields follow a piece's id, so an empty hex has none.
    records = [each for each in edited.land if format != "hd" or each.piece or each.unit]
    assert {tuple(map(str, each.extra)) for each in [*records, *getattr(edited, "units", ())]} == {("7",)}
