import pytest
from hypothesis import given, settings, strategies as st

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI
from vcmi_conditions import Manifest
from vcmi_conditions.mods.resolution import Resolution


def test_a_manifest_as_a_tree():
    manifest = Manifest.from_json("Top.Mid.Low", {"depends": ["A"], "conflicts": ["b"], "softDepends": ["c"]})
    assert vc.to_json(manifest.condition) == ["allOf", ["top"], ["top.mid"], ["a"], ["noneOf", ["b"]]]


def test_ids_come_from_folders():
    assert [each.id for each in vc.load_manifests(VCMI / "mods")] == ["sirens", "sirens.music", "veterans"]


@pytest.mark.parametrize(
    ("version", "expected"),
    [("1.0.0", False), ("1.0.1", True), ("1.2.30", True), ("1.10", False), (None, False)],
)
def test_versions_are_numbers_and_bounds_inclusive(version, expected):
    assert vc.Mod("m", {"minimum": "1.0.1", "maximum": "1.2"}).accepts(version) is expected


def mod(name, *depends, **fields):
    return Manifest(name, depends=depends, **fields)


PATCH = {"mod_type": "Compatibility"}


@pytest.mark.parametrize(
    ("mods", "expected"),
    [
        ([mod("a", conflicts=["B"]), mod("b")], {}),
        ([mod("a", conflicts=["M"]), mod("m")], {"a": "it conflicts with m, which loads first"}),
        (
            [mod("e", "x", conflicts=["m"]), mod("m", "w"), mod("w")],
            {
                "e": "it needs x, which is not on the disk",
                "m": "e fails, but is decided first, and conflicts with it",
            },
        ),
        ([mod("a"), mod("a.b", mod_type="Translation", language="german")], {}),
        (
            [mod("a", conflicts=["b"]), mod("b", soft_depends=["a"])],
            {"b": "a loads first, and conflicts with it"},
        ),
        ([mod("a", "x", conflicts=["b"]), mod("b", "vcmi")], {"a": "it needs x, which is not on the disk"}),
        ([mod("a", "x"), mod("b", soft_depends=["a", "y"])], {"a": "it needs x, which is not on the disk"}),
        ([mod("a", conflicts=["core"])], {"a": "it conflicts with core, which loads first"}),
        (
            [mod("a", "b.c"), mod("b.c"), mod("b", "z"), mod("z", skipped="no")],
            {
                "z": "no",
                "b": "it needs z, which does not load",
                "b.c": "it needs b, which does not load",
                "a": "it needs b.c, which does not load",
            },
        ),
        (
            [mod("a", "y"), mod("y", "z"), mod("z", "y")],
            dict.fromkeys("yz", "y and z depend on one another") | {"a": "it needs y, which does not load"},
        ),
        ([mod("a", "a")], {"a": "it depends on itself"}),
        (
            [mod("b", soft_depends=["b.c"]), mod("b.c"), mod("a", soft_depends=["b"])],
            dict.fromkeys(["b", "b.c"], "b and b.c wait for one another through softDepends")
            | {"a": "it waits for b, which is never decided"},
        ),
        ([mod("a", soft_depends=["a.b"]), mod("a.b", keep_disabled=True)], {}),
        (
            [
                mod("a"),
                mod("a.b", "x", **PATCH),
                mod("a.b.c"),
                mod("a.d", "x", keep_disabled=True),
                mod("a.d.e"),
            ],
            {},
        ),
        (
            [mod("a"), mod("a.b", "x", **PATCH), mod("c", "a.b")],
            {"c": "it needs a.b, which stays switched off"},
        ),
        ([mod("a"), mod("a.b", **PATCH), mod("c", "a.b")], {}),
        ([mod("a", "x", keep_disabled=True, **PATCH)], {"a": "it needs x, which is not on the disk"}),
        ([mod("core", skipped="no"), mod("a", "core")], {"core": "no"}),
    ],
)
def test_what_does_not_load_and_why_with_causes_first(mods, expected):
    assert list(vc.unmet(mods).items()) == [(name, [reason]) for name, reason in expected.items()]


@pytest.mark.parametrize(
    ("bounds", "engine", "fits"),
    [
        ({"min": "1.6"}, "1.6.0", True),
        ({"min": "1.6.1"}, "1.6.0", False),
        ({"min": "1.6.1"}, "1.6", True),
        ({"min": "1.6"}, "2.0.0", False),
        ({"max": "1.6"}, "1.6.9", True),
        ({"max": "1.6"}, "1.7.0", False),
        ({"min": "9.x"}, "1.7.0", True),
    ],
)
def test_compatibility(bounds, engine, fits):
    assert (not vc.unmet([Manifest.from_json("m", {"compatibility": bounds})], engine)) is fits


def test_requirements_say_what_would_help():
    tree = ["anyOf", ["b", {"minimum": "2"}], ["allOf", ["c"], ["d"]]]
    assert vc.unmet([Manifest.from_json("a", {"requirements": tree}), Manifest("b", "1.9")]) == {
        "a": [
            "its requirements fail, as the version of b is 1.9 and c is not active; "
            "they hold if b 2 or later is active"
        ]
    }


def resolve_list(mods, language):
    """One pass, as the format's reference words it: every undecided mod is looked at in every round."""
    undecided, decided, order = sorted(mods), set(), []
    while True:
        at_start, earlier = set(undecided), set(decided)
        for name in list(undecided):
            each, parts = mods[name], name.split(".")
            implied = {"core", parts[0], ".".join(parts[:-1])} - {name, ""}
            missing = sorted((set(each.depends) | implied) - set(order))
            if each.mod_type == "Translation" and each.language != language:
                verdict = "fails"
            elif missing:
                verdict = "waits" if missing[0] in at_start else "fails"
            elif at_start & set(each.soft_depends):
                verdict = "waits"
            elif any(other in each.conflicts or name in mods[other].conflicts for other in earlier):
                verdict = "fails"
            else:
                verdict = "loads"
                order.append(name)
            if verdict != "waits":
                undecided.remove(name)
                decided.add(name)
        if decided == earlier:
            return order


def two_passes(manifests, language):
    mods = {each.id: each for each in [Manifest("core"), Manifest("vcmi"), *manifests]}

    def top(name):
        return name.split(".")[0]

    on = {name for name in mods if top(name) == name or (top(name) in mods and not mods[name].keep_disabled)}
    first = resolve_list({name: mods[name] for name in on}, language)
    on -= {name for name in on if name not in first and (top(name) == name or top(name) in first)}
    again = {
        name for name in mods if top(name) in on and (name in on or mods[name].mod_type == "Compatibility")
    }
    second = resolve_list({name: mods[name] for name in again}, language)
    return [name for name in second if name not in ("core", "vcmi")]


IDS = ["a", "a.x", "b", "e", "e-2", "e.x", "e.x.y", "e.z", "m", "w", "w.x"]
SOME_IDS = st.one_of(st.just([]), st.lists(st.sampled_from([*IDS, "core", "vcmi", "absent"]), max_size=2))
FIELDS = st.fixed_dictionaries(
    {
        **dict.fromkeys(["depends", "soft_depends", "conflicts"], SOME_IDS),
        "mod_type": st.sampled_from(["Other", "Other", "Compatibility", "Translation"]),
        "language": st.sampled_from(["english", "english", "german"]),
        "keep_disabled": st.sampled_from([False, False, True]),
    }
)


@settings(max_examples=500)
@given(st.dictionaries(st.sampled_from(IDS), FIELDS, min_size=5), st.sampled_from(["english", "german"]))
def test_the_load_order_is_that_of_the_engines_rounds_and_every_other_mod_has_a_reason(fields, language):
    manifests = [Manifest(name, **each) for name, each in fields.items()]
    assert vc.load_order(manifests, language=language) == two_passes(manifests, language)
    result = Resolution(manifests, language=language)
    assert sorted([*result.order, *result.failed, *result.switched_off]) == sorted(fields)
    assert all((result.failed | result.switched_off).values())
