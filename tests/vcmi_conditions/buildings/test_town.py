import pytest
from hypothesis import given, settings, strategies as st

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI, town, write, write_mod
from vcmi_conditions.buildings.planning import Planner


def make(**requirements):
    return vc.Town(
        "t",
        {
            name: vc.TownBuilding(name, requires=vc.from_json(tree, "building"))
            for name, tree in requirements.items()
        },
    )


FREE = ["allOf"]


@pytest.mark.parametrize(
    ("requires", "a", "built", "expected"),
    [
        (["a"], ["b"], "ab", True),
        (["a"], ["b"], "a", False),
        (["noneOf", ["a"]], ["b"], "a", True),
        (["noneOf", ["a"]], ["b"], "ab", False),
        (["a"], ["noneOf", ["b"]], "ab", False),
        (["unknown"], FREE, "", True),
        (["noneOf", ["unknown"]], FREE, "", False),
        (["x"], FREE, "", False),
        (["a"], ["a"], "a", True),
        (["noneOf", ["noneOf", ["a"]]], FREE, "a", False),
        (["noneOf", ["allOf", ["noneOf", ["a"]]]], FREE, "a", True),
    ],
)
def test_the_engines_test(requires, a, built, expected):
    assert make(x=requires, a=a, b=FREE).can_build("x", list(built)) is expected


def test_library_defaults(tmp_path):
    value = town(
        townHall={}, capitol={"requires": None}, special1={"type": "artifactMerchant"}, resourceSilo=None
    )
    (keep,) = vc.load_towns(write(tmp_path / "keep.json", value))
    assert {
        name: (each.id, each.mode, vc.to_json(each.condition)) for name, each in keep.buildings.items()
    } == {
        "villageHall": (10, "auto", FREE),
        "townHall": (11, "normal", ["allOf", ["villageHall"], ["tavern"]]),
        "capitol": (13, "normal", ["allOf", ["cityHall"]]),
        "special1": (17, "normal", ["marketplace"]),
    }


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ({"fort": {"requires": ["c"]}}, ["allOf", ["up"], ["c"]]),
        ({"fort#override": {"requires": ["c"]}}, ["c"]),
        ({"fort": {"requires": None}}, ["allOf", ["up"]]),
        ({"fort": {"upgrades": None, "requires": {"append": ["c"]}}}, ["anyOf", ["a"], ["b"], ["c"]]),
        (
            {"fort": {"upgrades": None, "requires": {"appendItems": [["c"], ["d"]]}}},
            ["anyOf", ["a"], ["b"], ["c"], ["d"]],
        ),
        ({"fort": {"upgrades": None, "requires": {"insert@2": ["c"]}}}, ["anyOf", ["c"], ["a"], ["b"]]),
        ({"fort": {"upgrades": None, "requires": {"modify@1": "allOf"}}}, ["allOf", ["a"], ["b"]]),
        ({"fort": None}, None),
    ],
)
def test_patches(tmp_path, patch, expected):
    write_mod(tmp_path / "z", town(fort={"upgrades": "up", "requires": ["anyOf", ["a"], ["b"]]}))
    write_mod(tmp_path / "a", town("z:keep", whole=False, **patch), depends=["Z"])
    (keep,) = vc.load_towns(tmp_path)
    fort = keep.buildings.get("fort")
    assert (fort and vc.to_json(fort.condition)) == expected


def test_patches_apply_in_load_order_and_not_across_a_conflict(tmp_path):
    write(tmp_path / "game/config/keep.json", town(fort={}))
    for name, manifest in (("a", {"softDepends": ["b"]}), ("b", {}), ("c", {"conflicts": ["a", "b"]})):
        write_mod(tmp_path / name, town("core:keep", whole=False, fort={"requires": [name]}), **manifest)
    assert [each.buildings["fort"].requires.name for each in vc.load_towns(tmp_path)] == ["a", "c"]


def test_a_plan_and_what_it_shuts_out():
    (harbour,) = vc.load_towns(VCMI / "base", VCMI / "mods")
    assert [(step.building, set(step.shuts_out)) for step in harbour.plan("sirenRock")] == [
        ("mageGuild1", set()),
        ("sirenRock", {"dwellingLvl2", "dwellingUpLvl2", "dwellingUp2Lvl1"}),
    ]
    assert [step.building for step in harbour.plan("dwellingLvl2", ["shipyard", "fort"])] == [
        "dwellingLvl1",
        "dwellingLvl2",
    ]
    with pytest.raises(vc.ConditionError, match="it needs dwellingLvl2, which is shut out by sirenRock"):
        harbour.plan("dwellingUp2Lvl1", ["sirenRock"])
    with pytest.raises(vc.ConditionError, match='did you mean "citadel"'):
        harbour.plan("citadell")


NAMES = "abcde"
trees = st.recursive(
    st.sampled_from([[name] for name in NAMES] + [FREE]),
    lambda inner: st.builds(
        lambda name, rest: [name, *rest],
        st.sampled_from(["allOf", "anyOf"]),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=3,
)


@settings(max_examples=150)
@given(st.lists(trees, min_size=5, max_size=5), st.lists(st.permutations(NAMES), max_size=2))
def test_plans_against_every_order_of_building(requirements, rivalries):
    requires = dict(zip(NAMES, requirements, strict=True))
    for first, second, *_ in rivalries:
        requires[first] = ["allOf", requires[first], ["noneOf", [second]]]
        requires[second] = ["allOf", requires[second], ["noneOf", [first]]]
    keep = make(**requires)
    states = [frozenset()]
    for state in states:
        states += {state | {name} for name in NAMES if keep.can_build(name, state)}.difference(states)
    assert Planner(keep._requirements).buildable() == set().union(*states)
    for target in set().union(*states):
        order = [step.building for step in keep.plan(target)]
        assert order[-1] == target
        assert is_valid(keep, order)
        assert not any(is_valid(keep, order[:at] + order[at + 1 :]) for at in range(len(order) - 1))
    for targets in ({"a", "b"}, {"c", "d", "e"}):
        if any(targets <= state for state in states):
            order = [step.building for step in keep.plan(sorted(targets))]
            assert (is_valid(keep, order), targets <= set(order)) == (True, True)
            assert not any(
                is_valid(keep, [each for each in order if each != name]) for name in set(order) - targets
            )
        else:
            with pytest.raises(vc.ConditionError, match="never-buildable"):
                keep.plan(sorted(targets))


def test_targets_are_ordered_so_that_none_shuts_out_another():
    assert [step.building for step in make(a=FREE, b=["noneOf", ["a"]]).plan(["a", "b"])] == ["b", "a"]
    with pytest.raises(vc.ConditionError, match="a and b cannot all be built"):
        make(a=["noneOf", ["b"]], b=["noneOf", ["a"]]).plan(["a", "b"])


def is_valid(keep, order):
    return all(keep.can_build(name, order[:at]) for at, name in enumerate(order))


def test_a_long_chain_needs_no_deep_stack():
    keep = make(**{f"b{n}": [f"b{n + 1}"] for n in range(3000)}, b3000=FREE)
    assert len(keep.plan("b0")) == 3001
    assert keep.can_build("b0", set(keep.buildings) - {"b0"})


def test_the_village_hall_stands_from_the_start():
    hall = vc.TownBuilding("townHall", upgrades="villageHall")
    keep = vc.Town("keep", {"villageHall": vc.TownBuilding("villageHall", mode="auto"), "townHall": hall})
    assert (keep.plan("townHall"), keep.plan("villageHall")) == ([vc.Step("townHall")], [])
    assert keep.can_build("townHall", [])
