import pytest

from tests.vcmi_conditions.helpers import HERO, HUMAN, check, codes, days, event, header, town

WIN = event(["standardWin"])
AI = ["isHuman", {"value": 0}]


def goal(condition):
    return header(goal=event(["allOf", ["haveResources", {"type": "ore", "value": 9}], condition]), win=WIN)


def needing(requires, **more):
    return town(fort={}, tavern={}, shipyard={"requires": requires}, **more)


def hall(names, **buildings):
    return {"keep": {"town": town(**buildings)["keep"]["town"] | {"hallSlots": [[names], None]}}}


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
    (town(well={"id": 23}, special4={}), "warning", "duplicate-id", "well and special4"),
    (town(special3={"id": 23}, special4={}), "note", "foreign-id", "special3 always has the id 22"),
    (town(fort={"upgrades": "citadel"}, citadel={}), "error", "upgrade-cycle", "fort and citadel"),
    (hall(["fort", "frot"], fort={}), "warning", "unknown-building", 'mean "fort"'),
    (hall(["citadel"], fort={}, citadel={}), "warning", "not-in-hall", "nor citadel"),
    (hall(["fort"], fort={}, well={"id": 200}), "note", "not-in-hall", "well"),
    (town("core:casle", whole=False), "warning", "unknown-faction", 'mean "core:castle"'),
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


def goal(condition):
    return header(goal=event(["allOf", ["haveResources", {"type": "ore", "value": 9}], condition]), win=WIN)


def needing(requires, **more):
    return town(fort={}, tavern={}, shipyard={"requires": requires}, **more)


def hall(names, **buildings):
    return {"keep": {"town": town(**buildings)["keep"]["town"] | {"hallSlots": [[names], None]}}}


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
        needing(["building.fort"]),
        needing(["spring"], well={"id": 200, "compatibilityIdentifiers": ["spring"]}),
        hall(["citadel"], fort={"mode": "auto"}, citadel={}, mageGuild1={}),
        {"modType": "", "conflicts": [""]},
        town(horde1={"upgrades": "dwellingLvl1"}),
        town(capitol={}, townHall={}, resourceSilo={}),
        {"type": "object", "properties": {"triggeredEvents": {"type": "object"}}},
        {"data/a:0": {"triggeredEvents": {"win": WIN}}},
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


def test_a_mods_addition_to_a_scenario_need_not_be_whole():
    patch = {"data/a:1": {"triggeredEvents": {"late": event(days(9), "defeat"), "old": {"message": "x"}}}}
    assert codes(patch, name="m/Content/config/mapOverrides.json") == []
