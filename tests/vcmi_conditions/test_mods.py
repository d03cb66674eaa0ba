import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI
from vcmi_conditions import Manifest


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


def test_conflicts_bind_both_ways_and_failures_spread():
    mods = [
        Manifest("a", conflicts=["B"]),
        Manifest("b"),
        Manifest("b.sub"),
        Manifest("c", depends=["core", "d"]),
        Manifest("e"),
    ]
    assert vc.unmet(mods) == {
        "a": ["it conflicts with b, which is active"],
        "b": ["a is active, and conflicts with it"],
        "b.sub": ["it needs b, which does not load"],
        "c": ["it needs d, which is not active"],
    }


def test_a_circle_stays_unloaded_but_soft_dependencies_may_form_one():
    assert list(vc.unmet([Manifest("a", depends=["b"]), Manifest("b", depends=["a"])])) == ["a", "b"]
    assert vc.unmet([Manifest("a", soft_depends=["b", "x"]), Manifest("b", soft_depends=["a"])]) == {}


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
