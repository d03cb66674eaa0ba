import copy
import pickle
from functools import reduce
from operator import and_

import attrs
import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import days, objective

a, b, c = map(vc.Leaf, "abc")


def test_operators_compose_without_needless_nesting():
    assert vc.to_json(a & b & ~c) == ["allOf", ["a"], ["b"], ["noneOf", ["c"]]]
    assert vc.to_json(a | (b | c)) == ["anyOf", ["a"], ["b"], ["c"]]
    assert ~~a == a
    assert ~vc.NoneOf(a, b) == a | b
    assert len(reduce(and_, map(vc.Leaf, map(str, range(1000)))).operands) == 1000
    with pytest.raises(TypeError):
        a & "b"
    with pytest.raises(TypeError, match="leaves or trees"):
        vc.AllOf("a")


def test_walk_and_map():
    tree = (a & ~b) | a
    assert [node.name for node in tree.walk()] == ["anyOf", "allOf", "a", "noneOf", "b", "a"]
    assert list(tree.leaves()) == [a, b, a]
    assert tree.map(lambda leaf: ~c if leaf == a else leaf) == (~c & ~b) | ~c


@pytest.mark.parametrize("kind", [None, "objective", "building", "mod"])
def test_trees_are_frozen_values(kind):
    value = ["anyOf", ["x"], ["x", {}], ["noneOf", ["control", {"position": [1, 2, 0], "extra": {"k": [1]}}]]]
    tree = vc.from_json(value, kind)
    for other in (pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree), vc.loads(vc.dumps(tree), kind)):
        assert (other, hash(other), vc.to_json(other)) == (tree, hash(tree), value)
    leaf = list(tree.leaves())[-1]
    leaf.fields["position"].append(9)
    vc.to_json(leaf)[1]["extra"]["k"].clear()
    assert vc.to_json(tree) == value
    assert attrs.has(type(tree))
    assert attrs.evolve(leaf, name="destroy").name == "destroy"
    with pytest.raises(AttributeError):
        leaf.name = "other"
    with pytest.raises(AttributeError):
        tree.operands = ()


def test_raw_leaves_compare_by_content():
    assert vc.Leaf("a", {"x": 1, "y": 2}) == vc.Leaf("a", {"y": 2, "x": 1})
    assert vc.Leaf("a", {"x": 1}) != vc.Leaf("a", {"x": True})
    assert vc.AllOf(a) != vc.AnyOf(a)
    assert vc.AllOf(vc.AllOf(a), b) != vc.AllOf(vc.AllOf(a, b))


def test_identifiers_compare_by_meaning_and_keep_their_spelling():
    spellings = ["town", "object.town", "core:town", "CORE:object.town", 98]
    leaves = [objective(["control", {"type": each}]) for each in spellings]
    assert len(set(leaves)) == 1
    assert [vc.to_json(leaf)[1]["type"] for leaf in leaves] == spellings
    assert objective(["control", {"type": "Town"}]) != leaves[0]
    assert objective(["standardWin", {"type": "", "value": -1}]) == objective(["standardWin"])
    assert vc.Building("core:fort") == vc.Building("fort")
    assert vc.Mod("HotA") == vc.Mod("hota")


@pytest.mark.parametrize(
    ("leaf", "value"), [(["daysPassed"], -1), (["daysPassed", {}], 0), (days(7.9), 7), (days(2**32 + 5), 5)]
)
def test_value_is_read_as_the_engine_does(leaf, value):
    assert objective(leaf).value == value


def test_predicate_takes_names_or_leaves():
    holds = vc.predicate(a & vc.Leaf("n", {"value": 1}))
    assert holds({"a", vc.Leaf("n", {"value": 1})}) is True
    assert holds({a, vc.Leaf("n", {"value": 1})}) is True
    assert holds({"a", "n"}) is False
    assert all(vc.predicate(vc.Mod("HotA"))({name}) for name in ("HotA", "hota", vc.Mod("HOTA")))


def test_a_subclass_teaches_the_logic():
    class OlderThan(vc.Leaf):
        def ranges(self):
            return (vc.Range("age", self.fields["years"] + 1),)

    adult, senior = (OlderThan("olderThan", {"years": years}) for years in (17, 64))
    assert vc.simplify(adult & senior) == senior
    assert vc.witness(senior & ~adult) is None


@pytest.mark.parametrize(
    "value",
    [
        [],
        None,
        "a",
        {"allOf": []},
        ["allOf", "a"],
        ["a", "b"],
        [["a"]],
        ["a", {}, 1],
    ],
)
def test_a_doubtful_value_is_refused(value):
    with pytest.raises(vc.ConditionError) as caught:
        vc.from_json(value)
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics == caught.value.diagnostics != []


def test_explain():
    tree = objective(["allOf", ["noneOf", days(60)], ["noneOf", ["standardWin"], ["isHuman", {"value": 0}]]])
    assert vc.explain(tree).splitlines() == [
        "all of these hold:",
        "  - it is day 60 or earlier",
        "  - none of these holds:",
        "    - all enemies are defeated",
        "    - the player is an AI",
    ]
    assert vc.explain(~(a & b)).startswith("at least one of these does not hold:")
    assert vc.explain(vc.NoneOf(a | b)).startswith("none of these holds:")
    assert vc.explain(vc.NoneOf(vc.AllOf())) == "never"
