import json

import pytest

from tests.vcmi_conditions.helpers import VCMI, check_paths, findings, town, write, write_mod


def test_an_alternative_dwelling_from_a_second_mod_shuts_out_an_upgrade(command):
    base, sirens, veterans = VCMI / "base", VCMI / "mods/sirens", VCMI / "mods/veterans"
    assert (
        check_paths(command, sirens, "--with", base) == check_paths(command, veterans, "--with", base) == []
    )
    for checked, other in ((sirens, veterans), (veterans, sirens)):
        (found,) = json.loads(
            command("check", checked, "--with", base, "--with", other, "--output-format", "json").out
        )
        assert found["file"].startswith(str(checked))
        assert (found["severity"], found["code"]) == ("warning", "shut-out")
        assert "sirenRock is chosen over dwellingLvl2, dwellingUp2Lvl1 can no longer" in found["message"]


def test_a_town_is_whole_only_with_every_file_of_its_manifest(command, tmp_path):
    first = town(whole=False, tavern={"requires": ["allOf", ["well"], ["fort"]]})
    mod = write_mod(tmp_path / "m", first, town(well={"id": 200}))
    assert check_paths(command, mod) == [("unknown-building", "warning")]
    assert check_paths(command, mod / "Content/config/part0.json") == [("unknown-building", "warning")]
    assert check_paths(command, mod / "Content/config/part1.json", mod / "mod.json") == []
    (mod / "Content/config/part1.json").unlink()
    assert check_paths(command, mod) == [("missing-file", "warning")]
    assert command("check", mod).out.endswith(
        "Only part of keep was given; to check every name, add config/part1 of m.\n"
    )


def test_with_makes_a_patch_checkable_and_is_not_itself_reported(command, tmp_path):
    game = write(
        tmp_path / "game/config/keep.json",
        town("castle", fort={"requires": ["fort"]}, tavern={"requires": ["a", "b"]}),
    )
    mod = write_mod(tmp_path / "m", town("core:castle", whole=False, shipyard={"requires": ["well"]}))
    assert check_paths(command, mod) == []
    assert check_paths(command, mod, "--with", game) == [("unknown-building", "warning")]
    write(mod / "mod.json", {"modType": "Town", "factions": ["config/part0"], "depends": ["wells"]})
    assert command("check", mod, "--with", game).out.endswith(
        "no problems. Only part of castle was given; to check every name, add the mod wells.\n"
    )


def test_conflicting_mods_are_merged_only_on_request(command, tmp_path):
    first = write_mod(tmp_path / "a", town("core:castle", whole=False, well={"id": 200}), conflicts=["b"])
    second = write_mod(tmp_path / "b", town("core:castle", whole=False, pond={"id": 200}))
    assert check_paths(command, first, second) == check_paths(command, first, "--with", tmp_path) == []
    assert check_paths(command, first, "--with", second) == [("duplicate-id", "warning")]


def test_a_missing_file_of_another_town_leaves_a_patch_whole(command, tmp_path):
    write(tmp_path / "mod.json", {"factions": ["harbour/town", "keep/town"]})
    write(
        tmp_path / "content/harbour/town.json", town("core:harbour", whole=False, fort={"requires": ["well"]})
    )
    assert check_paths(command, tmp_path / "content", "--with", VCMI / "base") == [
        ("unknown-building", "warning")
    ]


def test_a_patch_is_blamed_for_the_cycle_that_it_closes(command, tmp_path):
    mod = write_mod(tmp_path / "m", town("core:harbour", whole=False, fort={"requires": ["dwellingLvl2"]}))
    assert check_paths(command, mod, "--with", VCMI / "base") == [("building-cycle", "warning")]


def test_two_versions_of_a_town_are_not_merged(command, tmp_path):
    write(tmp_path / "a.json", town(fort={"upgrades": "fort"}))
    write(tmp_path / "b.json", town(fort={"upgrades": None}))
    assert check_paths(command, tmp_path) == [("upgrades-itself", "error")]


def patch(key="m:keep", **buildings):
    return town(key, whole=False, **buildings)


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("m:keep", []),
        ("other:keep", []),
        ("core:castle", []),
        ("keep", [("empty-town", 'write "m:keep"')]),
        (":keep", [("empty-town", 'write "m:keep"')]),
        ("castle", [("empty-town", 'write "core:castle"')]),
        ("m:kep", [("unknown-faction", 'mean "m:keep"')]),
        ("core:keep", [("unknown-faction", 'mean "m:keep"')]),
    ],
)
def test_the_key_of_a_patch(command, tmp_path, key, expected):
    write_mod(tmp_path / "m", town())
    write_mod(tmp_path / "m/Mods/sub", patch(key, fort={}))
    found = findings(command, tmp_path)
    assert [each["code"] for each in found] == [code for code, _ in expected]
    assert all(
        words in each["message"] + each.get("fix", "")
        for each, (_, words) in zip(found, expected, strict=True)
    )


def test_a_new_town_without_buildings_is_an_error_unless_a_file_or_a_patch_may_add_them(command, tmp_path):
    mod = write_mod(tmp_path / "m", {"keep": {"town": {}}}, {})
    assert check_paths(command, mod) == [("empty-town", "error")]
    write_mod(tmp_path / "n", town("m:keep"), depends=["m"])
    assert check_paths(command, tmp_path) == []
    (mod / "Content/config/part1.json").unlink()
    assert check_paths(command, mod) == [("missing-file", "warning")]


@pytest.mark.parametrize(
    ("manifest", "name", "is_found"),
    [
        ({}, "well", False),
        ({"depends": ["m.a"]}, "well", True),
        ({"softDepends": ["m.a"]}, "well", False),
        ({"depends": ["m.a"]}, "M.A:building.well", True),
        ({"depends": ["m.a"]}, "m:well", False),
        ({}, "m:fort", True),
        ({}, "core:fort", False),
    ],
)
@pytest.mark.parametrize("field", ["requires", "upgrades"])
def test_a_name_resolves_only_in_the_mods_depended_on(command, tmp_path, manifest, name, is_found, field):
    write_mod(tmp_path / "m", town(fort={}))
    write_mod(tmp_path / "m/Mods/a", patch(well={"id": 200}))
    write_mod(
        tmp_path / "m/Mods/b", patch(tavern={field: [name] if field == "requires" else name}), **manifest
    )
    assert check_paths(command, tmp_path) == [("building-out-of-scope", "warning")] * (not is_found)


def test_a_submod_is_checked_with_the_siblings_that_it_depends_on(command, tmp_path):
    write_mod(tmp_path / "m", town())
    write_mod(tmp_path / "m/Mods/A", patch(well={"id": 200}))
    mod = write_mod(tmp_path / "m/Mods/b", patch(fort={"requires": ["wel"]}), depends=["m.a"])
    assert [each["message"][-20:] for each in findings(command, mod)] == ['did you mean "well"?']


def test_a_mod_whose_name_extends_another_is_not_taken_for_it(command, tmp_path):
    mod = write_mod(
        tmp_path / "hota-fix", patch("hota:cove", fort={"requires": ["pub"]}), depends=["hota", "hota.x"]
    )
    assert (
        command("check", mod).out == "Checked 2 files: no problems. Only part of hota:cove was given; "
        "to check every name, add the mod hota and the mod hota.x.\n"
    )


def test_a_long_chain_of_patching_mods(command, tmp_path):
    write_mod(tmp_path / "m0", town(b0={"id": 200}))
    for n in range(1, 150):
        building = {f"b{n}": {"id": 200 + n, "requires": [f"b{n - 1}"]}}
        write_mod(tmp_path / f"m{n}", patch("m0:keep", **building), depends=[f"m{n - 1}"])
    assert command("check", tmp_path).out == "Checked 300 files: no problems.\n"


@pytest.mark.parametrize(("depends", "found"), [(["m", "b"], 1), (["m", "b", "a"], 0)])
def test_a_dependency_of_a_dependency_is_out_of_scope(command, tmp_path, depends, found):
    write_mod(tmp_path / "m", town())
    write_mod(tmp_path / "a", patch(well={"id": 200}), depends=["m"])
    write_mod(tmp_path / "b", depends=["a"])
    write_mod(tmp_path / "c", patch(fort={"requires": ["well"]}), depends=depends)
    assert [each["fix"] for each in findings(command, tmp_path)] == [
        'add "a" to "depends" in the mod.json of c'
    ] * found


@pytest.mark.parametrize(("name", "fixes"), [("a:fort", ['write "fort"']), ("core:fort", [])])
def test_a_building_of_the_base_game_takes_only_its_prefix(command, tmp_path, name, fixes):
    write(tmp_path / "config/castle.json", town("castle", fort={}))
    mod = write_mod(tmp_path / "a", patch("core:castle", well={"id": 200, "requires": [name]}))
    assert [each["fix"] for each in findings(command, mod, "--with", tmp_path / "config")] == fixes


@pytest.mark.parametrize(
    ("manifest", "found"),
    [({"depends": ["m"]}, 1), ({"depends": ["m"], "softDepends": ["n"]}, 0), ({}, 0)],
)
def test_a_patch_with_another_prefix_than_the_mod_that_it_depends_on(command, tmp_path, manifest, found):
    write_mod(tmp_path / "m", town())
    write_mod(tmp_path / "a", patch("n:keep", well={"id": 200}), **manifest)
    message = 'n has no faction "keep", so the engine drops this patch; did you mean "m:keep"?'
    assert [each["message"] for each in findings(command, tmp_path)] == [message] * found
