"""How one mod's patch of a town is merged onto it."""

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import check_paths, town, write_mod

BASE = town(fort={}, tavern={}, blacksmith={}, well={"id": 200, "requires": ["allOf", ["fort"], ["tavern"]]})


def patch(key="m:keep", **buildings):
    return town(key, whole=False, **buildings)


@pytest.mark.parametrize(
    ("patches", "expected"),
    [
        ([patch("M:keep", well={})], "unknown-faction"),
        ([patch("m:keep#override", villageHall={})], "overridden-faction"),
        ([patch(**{"fort#override": {}})], "building-out-of-scope"),
        ([patch(**{"blacksmith#override": {}})], None),
        ([patch(fort={"requires": {"append": ["tavern"]}})], "malformed-node"),
        ([patch(well={"requires": {"insert@4": ["blacksmith"]}})], "skipped-edit"),
        ([patch(well={"requires": {"insert@3": ["blacksmith"]}})], None),
    ],
)
def test_what_check_finds_in_a_patch(command, tmp_path, patches, expected):
    write_mod(tmp_path / "m", BASE)
    write_mod(tmp_path / "p", *patches, depends=["m"])
    found = check_paths(command, tmp_path / "p", "--with", tmp_path / "m")
    assert [code for code, _ in found] == ([expected] if expected else [])


def test_the_later_append_of_one_mod_replaces_its_earlier_one(tmp_path):
    write_mod(tmp_path / "m", BASE)
    appends = [patch(well={"requires": {"append": [name]}}) for name in ("villageHall", "blacksmith")]
    write_mod(tmp_path / "p", *appends, depends=["m"])
    (keep,) = vc.load_towns(tmp_path)
    assert vc.to_json(keep.buildings["well"].requires) == ["allOf", ["fort"], ["tavern"], ["blacksmith"]]


def test_patches_are_merged_in_the_engines_order(tmp_path):
    write_mod(tmp_path / "m", BASE)
    write_mod(tmp_path / "arena", patch(well={"requires": ["fort"]}), depends=["m"])
    write_mod(tmp_path / "zoo", patch(well={"requires": ["tavern"]}), depends=["m"])
    assert vc.load_towns(tmp_path)[0].buildings["well"].requires == "fort"
