import json

import pytest

from tests.paths import ROOT
from tests.vcmi_conditions.helpers import (
    HERO,
    HUMAN,
    VCMI,
    check,
    codes,
    days,
    event,
    header,
    reported,
    town,
    write,
    write_mod,
)
from vcmi_conditions.errors import RULES

WIN = event(["standardWin"])
AI = ["isHuman", {"value": 0}]


def goal(condition):
    return header(goal=event(["allOf", ["haveResources", {"type": "ore", "value": 9}], condition]), win=WIN)


def needing(requires, **more):
    return town(fort={}, tavern={}, shipyard={"requires": requires}, **more)


# What is checked, and the one finding: its severity, its code, and a part of its message.
CASES = [
    (goal([]), "error", "malformed-node", "empty array"),
    (goal(None), "error", "malformed-node", "null"),
    (goal(["standardWin", 3]), "warning", "ignored-item", "a number"),
    (goal(["or", HUMAN]), "warning", "unknown-operator", 'did you mean "anyOf"'),
    (goal(["allOf", HUMAN, AI]), "warning", "contradiction", "never"),
    (goal(["allOf", days(60), ["noneOf", days(30)]]), "warning", "contradiction", "never"),
    (goal(["isHuman", {"value": 2}]), "warning", "contradiction", "nobody"),
    (goal(["anyOf", HUMAN, AI]), "warning", "tautology", "always"),
    (
        goal(["anyOf", HERO, ["control", {"position": [1, 2, 0], "type": 34}]]),
        "warning",
        "repeated-operand",
        "operand 1",
    ),
    (goal(["noneOf", ["noneOf", HUMAN]]), "note", "nested-none-of", "double"),
    ({"victory": ["standardWin"]}, "warning", "ignored-key", "victory"),
    (needing(["allOf", "fort"]), "error", "malformed-node", "a string"),
    (needing("fort"), "error", "malformed-node", "a string"),
    (needing({"allOf": [["fort"]]}), "error", "malformed-node", "an object"),
    (needing({"append": ["fort"]}), "error", "malformed-node", "an object"),
    (needing(["fort", "tavern"]), "warning", "missing-operator", 'only "fort"'),
    (needing([["fort"], ["tavern"]]), "warning", "missing-operator", "one unknown leaf"),
    (needing(["tavren"]), "warning", "unknown-building", 'did you mean "tavern"'),
    (needing(["noneOf", ["noneOf", ["fort"]]]), "warning", "nested-none-of", "reverses"),
    (town(fort={"requirements": ["villageHall"]}), "warning", "ignored-key", "requirements"),
    (town(fort={"require": ["villageHall"]}), "warning", "ignored-key", '"requires"'),
    (town(citadel={}), "warning", "unknown-building", '"fort"'),
    (town(fort={"upgrades": "core:fort"}), "error", "upgrades-itself", "aborts"),
    (town(fort={"upgrades": ["villageHall"]}), "warning", "wrong-type", "an array"),
    (town(fort={"mode": "Auto"}), "warning", "unknown-mode", '"auto"'),
    (town(well={}), "warning", "missing-field", "needs an id"),
    (
        town(mageGuild1={"requires": ["mageGuild1"]}, mageGuild2={}),
        "warning",
        "requires-itself",
        "nor can mageGuild2",
    ),
    (
        town(fort={"requires": ["citadel"]}, citadel={}, castle={}),
        "warning",
        "building-cycle",
        "nor can castle",
    ),
    (town(fort={}, citadel={"requires": ["noneOf", ["fort"]]}), "warning", "never-buildable", "citadel"),
    (town(fort={"mode": "special"}, citadel={}), "note", "needs-special", "by hand"),
    (town(special3={"id": 23}, special4={}), "warning", "duplicate-id", "special3 and special4"),
    (town(horde2={"id": 23}), "warning", "foreign-id", "special4"),
    (town(special1={"id": 23}), "note", "foreign-id", "special4"),
    (
        town("core:castle", whole=False, fort={"requires": ["mageGuld1"]}),
        "warning",
        "misspelt-name",
        "mageGuild1",
    ),
    ('{"depends": ["a"]\n"version": "1"}', "warning", "missing-comma", "comma"),
    ('{"depends": ["a"], "depends": ["b"]}', "warning", "duplicate-key", "joins"),
    ({"depends": "a"}, "warning", "wrong-type", "array"),
    ({"depends": ["a"], "conflicts": ["A"]}, "error", "mod-never-loads", "both"),
    ({"modType": "", "compatibility": {"min": "1.7", "max": "1.6"}}, "error", "mod-never-loads", "between"),
    ({"modType": "", "compatibility": {"min": 1.6}}, "warning", "bad-version", "min"),
    ({"modType": "", "dependencies": []}, "warning", "ignored-key", '"depends"'),
    ("{}".encode("utf-16"), "error", "wrong-encoding", "UTF-16"),
    (b'{"a": "\xe9"}', "warning", "invalid-utf8", "garbled"),
    (b"PK\x03\x04 and no more", "error", "bad-archive", "cannot open"),
]


@pytest.mark.parametrize(("content", "severity", "code", "words"), CASES, ids=[case[2] for case in CASES])
def test_each_mistake_is_found(content, severity, code, words):
    found = [each for each in check(content) if each.code != "ignored-key" or code == "ignored-key"]
    assert [(each.severity, each.code) for each in found] == [(severity, code)]
    assert words in found[0].message


@pytest.mark.parametrize(
    "content",
    [
        goal(["constValue", {"value": 1}]),
        needing(["allOf"]),
        town(horde1={"upgrades": "dwellingLvl1"}),
        town(capitol={}, townHall={}, resourceSilo={}),
        {"type": "object", "properties": {"triggeredEvents": {"type": "object"}}},
        {"data/a:0": {"triggeredEvents": {"gone": None, "win": WIN}}},
        needing(["core:fort"], lighthouse={"id": 17}),
        town(fort={"requires": ["anyOf", ["citadel"], ["villageHall"]]}, citadel={}),
        town(
            "core:castle", whole=False, fort={"requires": ["allOf", ["tavern"], ["dwellingLvl7B"], ["well"]]}
        ),
        town("core:castle", whole=False, fort={"requires": {"append": ["noneOf", ["well"]]}}),
        town(whole=False, dwellingLvl1={"requires": ["allOf", ["fort"], ["noneOf", ["well"]]]}),
    ],
)
def test_what_is_right_is_left_alone(content):
    assert check(content) == []


def check_paths(command, *arguments):
    return reported(command("check", "--output-format", "json", *arguments))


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
    assert check_paths(command, mod) == []
    assert "Only part of keep" in command("check", mod).out


def test_with_makes_a_patch_checkable_and_is_not_itself_reported(command, tmp_path):
    game = write(
        tmp_path / "game/config/keep.json", town(fort={"requires": ["fort"]}, tavern={"requires": ["a", "b"]})
    )
    mod = write_mod(tmp_path / "m", town("core:keep", whole=False, shipyard={"requires": ["well"]}))
    assert check_paths(command, mod) == []
    assert check_paths(command, mod, "--with", game) == [("unknown-building", "warning")]
    write(mod / "mod.json", {"factions": ["config/part0"], "depends": ["wells"]})
    assert check_paths(command, mod, "--with", game) == []


def test_conflicting_mods_are_merged_only_on_request(command, tmp_path):
    first = write_mod(tmp_path / "a", town("core:harbour", whole=False, well={"id": 200}), conflicts=["b"])
    second = write_mod(tmp_path / "b", town("core:harbour", whole=False, pond={"id": 200}))
    assert check_paths(command, first, second) == check_paths(command, first, "--with", tmp_path) == []
    assert check_paths(command, first, "--with", second) == [("duplicate-id", "warning")]


def test_a_missing_file_of_another_town_leaves_a_patch_whole(command, tmp_path):
    write(tmp_path / "mod.json", {"factions": ["harbour/town", "keep/town"]})
    write(
        tmp_path / "content/harbour/town.json", town("core:harbour", whole=False, fort={"requires": ["well"]})
    )
    assert check_paths(command, tmp_path, "--with", VCMI / "base") == [("unknown-building", "warning")]


def test_a_patch_is_blamed_for_the_cycle_that_it_closes(command, tmp_path):
    mod = write_mod(tmp_path / "m", town("core:harbour", whole=False, fort={"requires": ["dwellingLvl2"]}))
    assert check_paths(command, mod, "--with", VCMI / "base") == [("building-cycle", "warning")]


def test_two_versions_of_a_town_are_not_merged(command, tmp_path):
    write(tmp_path / "a.json", town(fort={"upgrades": "fort"}))
    write(tmp_path / "b.json", town(fort={"upgrades": None}))
    assert check_paths(command, tmp_path) == [("upgrades-itself", "error")]


def test_mods_in_a_circle(command, tmp_path):
    write_mod(tmp_path / "a", depends=["b"])
    write_mod(tmp_path / "b", depends=["a"])
    assert check_paths(command, tmp_path) == [("mod-never-loads", "error")] * 2


def test_a_mods_addition_to_a_scenario_need_not_be_whole():
    patch = {"data/a:1": {"triggeredEvents": {"late": event(days(9), "defeat"), "old": {"message": "x"}}}}
    assert codes(patch, name="m/Content/config/mapOverrides.json") == []


def test_the_manual_lists_every_rule():
    rows = [f"| `{code}` | {severity} | {summary} |" for code, severity, summary in sorted(RULES.values())]
    page = (ROOT / "docs/conditions.md").read_text("utf-8")
    assert (
        page.partition("| Code | Severity | Meaning |\n|---|---|---|\n")[2].partition("\n\n")[0].splitlines()
        == rows
    )
