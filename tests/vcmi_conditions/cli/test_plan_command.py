import pytest

from tests.vcmi_conditions.helpers import VCMI, town, write


def test_plan(command):
    status, out, err = command("plan", VCMI / "mods/sirens", "sirenRock", "--with", VCMI / "base")
    assert (status, out, err) == (
        0,
        "1. mageGuild1\n2. sirenRock: shuts out dwellingLvl2 and dwellingUpLvl2\n",
        "",
    )
    assert "Only part of core:harbour" in command("plan", VCMI / "mods/sirens", "sirenRock").err
    assert command("plan", VCMI / "base", "moat").status == 1


def test_a_town_must_be_chosen_among_several(command, tmp_path):
    path = write(tmp_path / "a.json", town("one", fort={}) | town("two", fort={}, tavern={}))
    assert "--town: one or two" in command("graph", path).err
    assert 'label="one"' in command("graph", path, "--town", "one").out
    assert command("plan", path, "tavern").out == "1. tavern\n"


@pytest.mark.parametrize(
    "targets", [["citadel", "tavern"], ["--town", "keep", "citadel", "tavern"], ["citadel, fort", "tavern"]]
)
def test_several_targets(command, tmp_path, targets):
    path = write(tmp_path / "a.json", town(fort={}, citadel={}, tavern={}, shipyard={}))
    assert command("plan", path, *targets)[:2] == (0, "1. fort\n2. citadel\n3. tavern\n")
    assert (
        command("plan", path, "fort,tavern", "--built", "citadel,tavern").out
        == "fort and tavern are built already.\n"
    )


def test_a_building_that_appears_by_itself_waits_for_another(command, tmp_path):
    path = write(
        tmp_path / "a.json", town(fort={}, special1={"mode": "auto"}, horde1Upgr={"requires": ["fort"]})
    )
    assert (
        command("plan", path, "special1").out
        == "1. special1 (appears by itself, but only when something else is built)\n"
    )
    assert command("plan", path, "horde1Upgr").out == "1. fort\n2. horde1Upgr (appears by itself)\n"
