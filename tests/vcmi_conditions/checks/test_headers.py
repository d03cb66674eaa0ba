import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.checks.map_cases import WIN, assert_one_finding, assert_repair
from tests.vcmi_conditions.helpers import check, days, event, header
from tests.vcmi_conditions.map_files import placed, vmap, zipped

PLAIN = header(win=WIN)
MINE = placed("m", "mine", 1, 1)


def with_level(name, **keys):
    return PLAIN | {"mapLevels": {"surface": {"width": 9, "height": 9, **keys}, name: keys}}


CASES = [
    (
        header(a={"conditon": ["standardWin"], "effect": {"type": "victory"}}),
        "error",
        "malformed-node",
        'rename "conditon"',
    ),
    (header(a=event(days(3), "Victory"), win=WIN), "warning", "unknown-effect", 'mean "victory"'),
    (PLAIN | {"versionMajor": 4}, "error", "newer-format", "refuses"),
    (PLAIN | {"victoryIconIndex": "1"}, "warning", "wrong-type", "a string"),
    (PLAIN | {"victoryString": "Win"}, "note", "ignored-key", "victoryString"),
    (with_level("undergound", layer="x"), "error", "unknown-level", 'did you mean "underground"'),
    (with_level("level-2"), "warning", "ignored-key", 'ignores the level "level-2"'),
    (zipped({"header.json": PLAIN}), "error", "bad-archive", "no objects.json or surface_terrain.json"),
    (vmap(with_level("level-3")), "error", "bad-archive", "no level-3_terrain.json"),
    (vmap(PLAIN, b"[\n{"), "error", "syntax-error", "objects.json, line 2: "),
    (
        vmap(PLAIN, [MINE | {"type": "Mine"}]),
        "warning",
        "misspelt-name",
        'the type "Mine"; did you mean "mine"?',
    ),
    (vmap(PLAIN, [MINE | {"y": "1"}]), "warning", "wrong-type", 'y of "m" in objects.json is a string'),
    (vmap(PLAIN, [MINE, MINE]), "error", "bad-instance-name", '2 objects called "m"'),
    (
        vmap(PLAIN, [MINE | {"instanceName": ""}]),
        "error",
        "bad-instance-name",
        "1 object without an instanceName",
    ),
]


@pytest.mark.parametrize(("content", "severity", "code", "words"), CASES, ids=[case[2] for case in CASES])
def test_each_mistake_is_found(content, severity, code, words):
    assert_one_finding(content, severity, code, words)


def test_what_is_right_is_left_alone():
    assert check(with_level("underground", layer="core:underground") | {"versionMajor": 3}) == []
    assert check(vmap(PLAIN, [MINE, None, {}, placed("mod", "hotaMine", 1, 1)])) == []


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        (header(win=event(days(3), "Victory")), header(win=event(days(3))), True),
        (header(win=event(days(3), "victroy")), header(win=event(days(3))), False),
        (header(win=WIN | {"mesage": "x"}), header(win=WIN | {"message": "x"}), False),
        (PLAIN | {"defeatString": "x"}, PLAIN | {"defeatMessage": "x"}, True),
        (with_level("Underground", layer="x"), with_level("underground", layer="x"), True),
    ],
)
def test_repairs(before, after, safe):
    assert_repair(before, after, safe=safe)


def test_a_listed_mod_must_be_in_lower_case():
    text = json.dumps(header(win=event(["standardWin"])) | {"mods": [{"modId": "HotA", "name": "HotA"}]})
    assert [(each.code, each.path) for each in vc.check(text)] == [("mod-id-case", "/mods/0/modId")]
    assert vc.fix(text).text == text.replace('"modId": "HotA"', '"modId": "hota"')
