import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.checks.map_cases import assert_one_finding, goal, loss
from tests.vcmi_conditions.helpers import check, codes, days, write
from tests.vcmi_conditions.map_files import placed, vcmp, vmap, zipped

OBJECTS = [
    placed("t", "town", 12, 10, "blue", subtype="castle"),
    placed("h", "hero", 5, 5, "red"),
    placed("jail", "prison", 8, 8),
    placed("p", "heroPlaceholder", 21, 5, mask=["VVV", "VAV"]),
]


def at(name, kind, *position):
    return [name, {"type": kind, "position": list(position)}]


def having(kind, name="haveCreatures"):
    return [name, {"type": kind, "value": 1}]


def in_map(condition):
    return vmap(goal(condition), OBJECTS)


CASES = [
    (goal(["DAYS_PASSED", {"value": 3}]), "warning", "unknown-objective", 'did you mean "daysPassed"'),
    (goal(["xyzzy"]), "warning", "unknown-objective", "it is always false; fix"),
    (goal(["playerColor", {"type": "red"}]), "warning", "unknown-objective", "never added"),
    (
        goal(["control", {"type": "town", "postion": [1, 1, 0]}]),
        "warning",
        "unknown-field",
        'mean "position"',
    ),
    (goal(["daysPassed", {"value": 3, "position": [1, 1, 0]}]), "warning", "unused-field", "position"),
    (goal(["standardWin", {"value": 2}]), "warning", "unused-field", "value"),
    (goal(["control", {"type": "town", "object": "t"}]), "warning", "unused-field", "owns every town"),
    (
        in_map(["control", {"type": "town", "object": "t"}]),
        "warning",
        "unused-field",
        'add "position" : [10, 10, 0]',
    ),
    (goal(["control"]), "warning", "missing-field", "no type, so it names no object and is always true"),
    (goal(at("transport", -1, 1, 1, 0)), "warning", "missing-field", "is never true"),
    (goal(["daysWithoutTown", {}]), "warning", "missing-field", "no value, so the engine takes 0"),
    (goal(["haveArtifact", {}]), "error", "missing-type", "names no artifact"),
    (goal(having("", "haveResources")), "error", "missing-type", "names no resource"),
    (goal(having(150)), "error", "missing-type", "no creature number 150"),
    (
        goal(["destroy", {"type": 1}]),
        "warning",
        "unknown-name",
        "no object number 1, so destroy is always true",
    ),
    (goal(["destroy", {"type": "54"}]), "error", "quoted-number", 'write 54 without quotes, or "monster"'),
    (goal(days(7.5)), "warning", "changed-value", "as 7"),
    (goal(days(2**32 + 1)), "warning", "changed-value", "as 1:"),
    (goal(["isHuman", {"value": True}]), "warning", "wrong-type", "reads as 0"),
    (goal(["control", {"type": ["town"]}]), "warning", "wrong-type", "an array"),
    (goal(["haveBuilding", {"type": "fort"}]), "error", "building-by-name", 'write "type" : 7'),
    (goal(["haveBuilding", {}]), "error", "building-by-name", "does not load"),
    (goal(having("glod", "haveResources")), "warning", "misspelt-name", 'mean "gold"'),
    (goal(having("crystals", "haveResources")), "warning", "misspelt-name", 'mean "crystal"'),
    (goal(having("sulphur", "haveResources")), "warning", "misspelt-name", 'mean "sulfur"'),
    (goal(["haveArtifact", {"type": "vampireCowl"}]), "warning", "misspelt-name", 'mean "vampiresCowl"'),
    (
        goal(["control", {"type": "castle"}]),
        "warning",
        "misspelt-name",
        'that is a faction; did you mean "town"',
    ),
    (
        goal(["destroy", {"type": "angel"}]),
        "warning",
        "misspelt-name",
        'that is a creature; did you mean "monster"',
    ),
    (
        goal(having("archangle")) | {"mods": [{"modId": "hota"}]},
        "warning",
        "misspelt-name",
        'mean "archangel"',
    ),
    (goal(having("grail")), "warning", "unknown-name", "that is an artifact"),
    (
        goal(having("mithril", "haveResources")),
        "warning",
        "unknown-name",
        'unless another mod adds the resource "mithril"',
    ),
    (goal(["control", {"type": "artifact.town"}]), "note", "wrong-kind", "object"),
    (goal(at("control", "town", 1, 1)), "error", "bad-position", "three"),
    (
        goal(at("control", "town", 1, 20, 0)),
        "warning",
        "position-off-map",
        "36 by 20 tiles, so this holds only while",
    ),
    (goal(at("haveBuilding", 7, 36, 1, 0)), "warning", "position-off-map", "any town of the player will do"),
    (goal(at("destroy", "hero", 1, 1, 1)), "warning", "position-off-map", "1 level"),
    (goal(at("destroy", "hero", -1, 1, 0)), "warning", "position-off-map", "once no hero is left"),
    (loss(["transport", {"type": 2}]), "error", "transport-without-town", "crashes"),
    (loss(at("transport", 2, 36, 0, 0)), "error", "transport-without-town", "off the map"),
    (
        in_map(at("transport", 2, 12, 10, 0)),
        "error",
        "transport-without-town",
        "write [10, 10, 0], the visitable tile of blue's town castle (t)",
    ),
    (
        in_map(at("control", "town", 7, 5, 0)),
        "warning",
        "position-finds-nothing",
        "(the map has 1); fix: write [10, 10, 0]",
    ),
    (in_map(at("control", "town", 6, 5, 0)), "warning", "position-finds-nothing", "list --objects"),
    (in_map(at("control", "town", 10, 10, 1)), "warning", "position-off-map", "write [10, 10, 0]"),
    (in_map(at("destroy", "hero", 8, 8, 0)), "warning", "position-finds-nothing", "only the prison (jail)"),
    (
        in_map(at("destroy", "monster", 8, 9, 0)),
        "warning",
        "position-finds-nothing",
        "has none, so that is true at once",
    ),
    (in_map(at("destroy", "hero", 19, 4, 0)), "note", "hero-placeholder", "destroy is never true"),
    (goal(["control", {"type": 214}]), "note", "hero-placeholder", "control is always true"),
]


@pytest.mark.parametrize(("content", "severity", "code", "words"), CASES, ids=[case[2] for case in CASES])
def test_each_mistake_is_found(content, severity, code, words):
    assert_one_finding(content, severity, code, words)


@pytest.mark.parametrize(
    "content",
    [
        goal(["standardWin", {"type": "", "value": -1, "position": [-1, -1, -1]}]),
        goal(["control", {"type": "core:object.town", "position": [35, 19, 0], "object": "town_1"}]),
        goal(at("control", "town", 0, 0, 0)),
        goal(["haveBuilding", {"type": "7", "value": -1}]),
        goal(["haveBuilding", {"type": 200}]),
        goal(having(149)),
        goal(having("zombie")),
        goal(having("nonsense:pikeman")),
        goal(having("hota:nix")),
        goal(having("nix")) | {"mods": [{"modId": "hota"}]},
        goal(having(163)) | {"mods": [{"name": "hota"}]},
        in_map(at("transport", 2, 10, 10, 0)),
        in_map(at("destroy", "hero", 4, 5, 0)),
        vcmp({"a.vmap": in_map(at("destroy", "hero", 20, 5, 0))}),
    ],
    ids=lambda _: "",
)
def test_what_is_right_is_left_alone(content):
    assert check(content) == []


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        (["DAYS_PASSED", {"value": 3}], days(3), True),
        (["daysPased", {"value": 3}], days(3), False),
        (["daysPassed", {"Value": 3}], days(3), True),
        (["daysPassed", {"valeu": 3}], days(3), False),
        (days("3"), days(3), True),
        (["daysPassed", {"value": 3, "type": "town"}], days(3), False),
        (["haveBuilding", {"type": "core:fort"}], ["haveBuilding", {"type": 7}], True),
        (["haveBuilding", {"type": "capital"}], ["haveBuilding", {"type": 13}], False),
        (["destroy", {"type": "54"}], ["destroy", {"type": 54}], True),
        (having("core:Pikeman"), having("core:pikeman"), True),
        (having("pikemen"), having("pikeman"), False),
        (["isHuman", {"value": True}], ["isHuman", {"value": 1}], True),
        (days(True), days(1), False),
        (having("artifact.imp"), having("creature.imp"), False),
        (at("control", "town", "1", 2, "0"), at("control", "town", 1, 2, 0), True),
        (at("control", "town", 1, 2), at("control", "town", 1, 2, 0), False),
    ],
)
def test_repairs(before, after, safe):
    fixed = [json.loads(vc.fix(json.dumps(goal(before)), unsafe).text) for unsafe in (False, True)]
    assert fixed == [goal(after if safe else before), goal(after)]


@pytest.mark.parametrize("x", [12, 11])
def test_a_position_on_the_anchor_or_the_picture_is_moved_only_by_a_guess(x):
    before, after = (at("transport", 2, each, 10, 0) for each in (x, 10))
    fixed = [vc.Document(vc.fix(in_map(before), unsafe).to_bytes()) for unsafe in (False, True)]
    assert [each.entries()[0].value[2] for each in fixed] == [before, after]


def mod(folder, entries, **manifest):
    write(folder / "content/config/creatures.json", entries)
    return write(
        folder / "mod.json", {"modType": "Creatures", "creatures": ["config/creatures"]} | manifest
    ).parent


def test_names_come_from_the_mods_that_are_given(command, tmp_path):
    def found(name, *mods, listed=()):
        path = write(
            tmp_path / "header.json", goal(having(name)) | {"mods": [{"modId": each} for each in listed]}
        )
        arguments = [word for each in mods for word in ("--with", each)]
        return [
            each["code"]
            for each in json.loads(command("check", path, *arguments, "--output-format", "json").out)
        ]

    cove = mod(tmp_path / "cove", {"nixie": {"compatibilityIdentifiers": ["oldNix"]}, "core:seadog": {}})
    rival = write(tmp_path / "rival/mod.json", {"creatures": {"nixie": {}}}).parent
    assert (
        found("nixie", cove)
        == found("oldNix", cove)
        == found("Cove:nixie", cove, rival)
        == found(163, cove)
        == []
    )
    assert found("cove:nixy", cove) == found("nixy", cove, listed=["cove"]) == ["misspelt-name"]
    assert found("nixy", cove, listed=["Cove"]) == ["misspelt-name", "mod-id-case"]
    assert found("seadog", cove) == ["unknown-name"]
    assert found("nixie", cove, rival) == found("other:nixie", cove, rival) == ["ambiguous-name"]
    assert found("seadog", cove, listed=["other"]) == []
    (cove / "content/config/creatures.json").unlink()
    assert found("seadog", cove) == []
    (cove / "content.zip").write_bytes(zipped({"config/creatures.json": {"seadog": {}}}))
    assert (found("seadog", cove), found("nixie", cove)) == ([], ["misspelt-name"])


def test_a_map_in_a_mod_may_use_the_names_of_its_parent_and_what_it_depends_on(tmp_path):
    def found(name):
        path = write(tmp_path / "Mods/maps/content/header.json", goal(having(name)))
        return [each.code for each in vc.check(vc.load_document(path))]

    mod(tmp_path, {"seadog": {}})
    write(tmp_path / "Mods/maps/mod.json", {})
    assert (found("seadog"), found("xyzzy")) == ([], ["unknown-name"])
    write(tmp_path / "Mods/maps/mod.json", {"depends": ["other"]})
    assert found("xyzzy") == []


@pytest.mark.parametrize(
    ("content", "code"), [(case[0], case[2]) for case in CASES], ids=[case[2] for case in CASES]
)
def test_a_finding_points_at_a_part_of_its_objective_that_exists(content, code):
    (found,) = check(content)
    _, _, event, _, *steps = found.path.split("/")
    value = vc.Document(content if isinstance(content, bytes) else json.dumps(content)).entries()[0].value
    steps = [int(step) if step.isdigit() else step for step in steps][event == "goal" :]
    leaf = value[2] if event == "goal" else value
    assert steps in ([], [0]) or (steps[0] == 1 and (steps[1] in leaf[1] or steps[1] in ("type", "position")))
    if "position" in code or code == "transport-without-town":
        assert steps == [1, "position"]


@pytest.mark.parametrize(("size", "expected"), [(0, []), (1, ["position-off-map"]), (2, [])])
def test_a_map_without_a_size_has_no_edge(size, expected):
    levels = {"mapLevels": {"surface": {"width": size, "height": size}}}
    assert codes(goal(at("control", "town", 1, 1, 0, "ignored")) | levels) == expected


def test_the_case_of_a_name_is_a_guess_while_a_mod_that_may_define_it_is_missing():
    before, after = (goal(having(name)) | {"mods": [{"modId": "hota"}]} for name in ("Pikeman", "pikeman"))
    assert [json.loads(vc.fix(json.dumps(before), unsafe).text) for unsafe in (False, True)] == [
        before,
        after,
    ]
