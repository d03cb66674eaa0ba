import json

import pytest

from tests.vcmi_conditions.helpers import town, write, write_mod

BROKEN = b'\xef\xbb\xbf{\r\n"a": 1 // one\r\n"x": {"requires": ["fort", "tavern"]}}'
REPAIRED = BROKEN.replace(b"1 //", b"1, //")


@pytest.fixture
def broken(tmp_path):
    (path := tmp_path / "a.json").write_bytes(BROKEN)
    return path


def test_it_prints_the_repaired_file_and_says_what_is_left(command, broken):
    status, out, err = command("fix", broken)
    assert (status, out.encode(), broken.read_bytes()) == (0, REPAIRED, BROKEN)
    assert f"{broken}:3:1: fixed[missing-comma]" in err
    assert err.endswith("by a guess, which --unsafe allows\n1 file: 1 repair made, 1 problem left.\n")


def test_write_changes_no_other_byte(command, broken):
    assert (command("fix", broken.parent, "--write")[:2], broken.read_bytes()) == ((0, ""), REPAIRED)
    assert command("fix", broken, "--write", "--unsafe").status == 0
    assert broken.read_bytes() == REPAIRED.replace(b'"fort", "tavern"', b'"allOf", [ "fort" ], [ "tavern" ]')
    assert command("fix", broken, "--write") == (0, "", "1 file: nothing to repair.\n")


def test_an_error_that_remains_fails_and_writes_no_copy(command, tmp_path):
    path = write(tmp_path / "a.json", '{"a": ')
    assert (command("fix", path, "-o", tmp_path / "b.json").status, list(tmp_path.iterdir())) == (1, [path])


def test_wrong_calls(command, broken):
    assert command("fix", broken.parent).status == command("fix", "-", "--write").status == 2


def test_a_town_is_repaired_with_the_rest_of_its_mod_and_the_context_is_left(command, tmp_path):
    base = write_mod(tmp_path / "base", json.dumps(town(well={"id": 200}, tavern={})).replace("}, ", "} "))
    patch = town("base:keep", whole=False, fort={"requires": ["allOf", ["wel"], ["core:tavern"]]})
    mod = write_mod(tmp_path / "m", text := json.dumps(patch), depends=["base"])
    before = (base / "Content/config/part0.json").read_text()
    assert command("fix", mod, "--with", base, "--write").status == 0
    assert (mod / "Content/config/part0.json").read_text() == (text := text.replace("core:", ""))
    assert command("fix", mod, "--with", base, "--write", "--unsafe").status == 0
    assert (mod / "Content/config/part0.json").read_text() == text.replace("wel", "well")
    assert (base / "Content/config/part0.json").read_text() == before


def test_a_manifest_and_the_file_that_it_then_finds_are_both_repaired(command, tmp_path):
    write(tmp_path / "content/town.json", text := json.dumps(town("castle", whole=False, fort={})))
    write(
        tmp_path / "mod.json",
        '{"modType": "Town", "factions": ["twon.json"], "compatibility": {"min": 1.10}}',
    )
    assert command("fix", tmp_path, "--write", "--unsafe").status == 0
    assert (
        tmp_path / "mod.json"
    ).read_text() == '{"modType": "Town", "factions": ["town.json"], "compatibility": {"min": "1.10"}}'
    assert (tmp_path / "content/town.json").read_text() == text.replace("castle", "core:castle")
