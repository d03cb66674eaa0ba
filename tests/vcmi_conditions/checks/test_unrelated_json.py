"""Input that is near to what the package expects, but not quite it."""

import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI, codes, days, event, header, reported, write

UNRELATED = [
    [],
    [{"name": "a", "type": "b"}],
    ["alice", "bob"],
    ["castle", "rampart"],
    ["screen.png"],
    [[1, 2], [3, 4]],
    {"requires": ["numpy", "scipy"], "requirements": ["pillow"]},
    {"build": {"requires": []}, "condition": [], "victory": ["win.mp3", "cheer.mp3"], "lose": []},
    {"quest": {"condition": [{"level": 1}], "effect": "gold"}},
    {"depends": "libc6", "conflicts": ["a", "a"]},
]
CLEAN = (0, "Checked 1 file: no problems.\n")


def test_unrelated_json_among_many_files_is_neither_reported_nor_rewritten(command, tmp_path):
    paths = [write(tmp_path / f"{number}.json", value) for number, value in enumerate(UNRELATED)]
    before = [path.read_bytes() for path in paths]
    for given in (paths, [tmp_path]):
        assert command("check", *given)[:2] == (0, "Checked 10 files: no problems.\n")
        assert command("format", "--write", *given)[0] == 0
    assert [path.read_bytes() for path in paths] == before


@pytest.mark.parametrize("value", UNRELATED, ids=json.dumps)
def test_unrelated_json_alone_in_a_commit_to_a_mod(command, tmp_path, value):
    write(tmp_path / "mod.json", {})
    assert command("check", write(tmp_path / "tools/data.json", value))[:2] == CLEAN


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("a.json", ["allOf", "fort"], "malformed-node"),
        ("a.json", ["allof", ["a"], ["b"]], "unknown-operator"),
        ("a.json", {"capitol": {"requires": ["fort", "tavern"]}}, "missing-operator"),
        ("a.json", {"core:castle": {"town": {"buildings": {"fort": {"requires": []}}}}}, "malformed-node"),
        ("buildingsLibrary.json", {"mine": {"requires": []}}, "malformed-node"),
        ("a.txt", [], "malformed-node"),
    ],
)
def test_a_bad_tree_among_many_files_is_still_found(command, tmp_path, name, value, code):
    outcome = command("check", write(tmp_path / name, value), VCMI / "header.json", "--output-format", "json")
    assert [found for found, _ in reported(outcome)] == [code]


def test_a_file_named_alone_or_with_a_kind_is_a_tree(command, tmp_path):
    path = write(tmp_path / "a.json", [])
    assert command("check", path)[0] == 1
    assert command("check", path, VCMI / "header.json", "--kind", "building")[0] == 1


def test_a_mod_may_patch_a_scenario_in_part(command, tmp_path):
    patch = {
        "data/a:0": {"triggeredEvents": {"won": {"condition": {"append": days(3)}}}},
        "data/a:1": {"defeatIconIndex": 2, "triggeredEvents": {"late": event(days(9), "defeat")}},
    }
    assert command("check", write(tmp_path / "Content/config/mapOverrides.json", patch))[:2] == CLEAN
    assert codes(header(won=event({"append": days(3)}))) == ["malformed-node"]


def test_a_tree_written_as_an_object_is_reported():
    assert "malformed-node" in codes('"victory" : { "anyOf" : { "standardWin" : {} } }')


def test_an_event_takes_a_tree_of_untyped_leaves():
    late = vc.MapHeader([vc.Event("late", vc.from_json(["allOf", days(2)]))])
    assert vc.judge(late, vc.GameState(day=3, players={"red": vc.Player()}))[0].result == "victory"
