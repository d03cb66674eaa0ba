"""A section or field that is added to a format shows in ``diff`` and in the losses with no more work."""

from collections.abc import Sequence

import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec.codes import LEVELS
from antiyoy_codec.comparison.other_fields import HANDLED_RECORDS, HANDLED_SETTINGS
from antiyoy_codec.fields.types import checked
from tests.levels import CLASSIC, LEGACY, edited


@attrs.frozen(field_transformer=checked)
class Bridge:
    position: ac.Position
    toll: int


@attrs.frozen(field_transformer=checked)
class LevelWithBridges(ac.ClassicLevel):
    bridges: Sequence[Bridge] = ()
    season: int = 0


def with_new_fields(**fields):
    level = ac.loads(edited(CLASSIC, "general:1", "general:4"))
    return LevelWithBridges(**attrs.asdict(level, recurse=False), **fields)


def test_a_new_section_is_a_loss_once_it_is_used():
    assert ac.convert(with_new_fields(), "hd").losses == []
    found = ac.convert(
        with_new_fields(bridges=[Bridge((30, 6), 2), Bridge((30, 7), 2)], season=1), "hd"
    ).losses
    assert [(each.code, each.message) for each in found] == [
        ("lost-other-fields", "the target has no place for 2 records of bridges"),
        ("lost-other-fields", "the target has no place for 1 record of season"),
    ]


def test_diff_compares_a_new_section_whatever_its_order():
    first, second = Bridge((30, 6), 2), Bridge((30, 7), 3)
    old = with_new_fields(bridges=[first, second])
    assert ac.diff(old, with_new_fields(bridges=[second, first])) == []
    assert ac.diff(old, with_new_fields(bridges=[first], season=2)) == [
        ac.Change("bridges", '{"position": [30, 7], "toll": 3} -> nothing on the hex (30, 7)', ((30, 7),)),
        ac.Change("season", "nothing -> 2"),
    ]


def test_diff_shows_extra_fields():
    modded = ac.loads(edited(LEGACY, "0 0 10", "0 0 10 4", "0 0 25", "0 0 25 4"))
    assert list(map(str, ac.diff(ac.loads(LEGACY), modded))) == [
        "land extra: nothing -> [4] on the 2 hexes (28, 5) and (30, 5)"
    ]
    assert [each.subject for each in ac.diff(modded, modded.shift(1, 0))] == ["land"]


@pytest.mark.parametrize("name", LEVELS)
def test_the_tables_name_only_fields_that_exist(name):
    fields = attrs.fields_dict(LEVELS[name])
    assert set(HANDLED_SETTINGS[name].split()) <= fields.keys()
    for section, handled in HANDLED_RECORDS[name].items():
        assert set(handled.split()) <= attrs.fields_dict(fields[section].metadata["type"].inner.cls).keys()
