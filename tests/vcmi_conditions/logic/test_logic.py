"""The logic against truth tables made by brute force, with an evaluator of their own."""

import itertools
import random

import pytest
from hypothesis import given, settings, strategies as st

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HUMAN, days, objective

COLOURS = ["red", "blue", "tan", "green", "orange", "purple", "teal", "pink"]


def truth(value, holds):
    if value[0] not in ("allOf", "anyOf", "noneOf"):
        return holds(value)
    results = [truth(operand, holds) for operand in value[1:]]
    return {"allOf": all(results), "anyOf": any(results), "noneOf": not any(results)}[value[0]]


def in_game(day, human, gold, colour):
    return lambda leaf: {
        "daysPassed": lambda: day > leaf[1]["value"],
        "isHuman": lambda: human == leaf[1]["value"],
        "haveResources": lambda: gold >= leaf[1]["value"],
        "playerColor": lambda: colour == leaf[1]["type"],
        "constValue": lambda: leaf[1]["value"] != 0,
    }[leaf[0]]()


def with_version(version):
    def holds(leaf):
        bounds = leaf[1] if len(leaf) > 1 else {}
        low, high = (tuple(map(int, bounds.get(key, usual).split("."))) for key, usual in BOUNDS)
        return version is not None and low <= version and version[: len(high)] <= high

    return holds


BOUNDS = [("minimum", "0"), ("maximum", "99")]
# For each kind: the leaves, and every situation that tells them apart.
WORLDS = {
    None: (
        [[name] for name in "abcde"],
        [
            lambda leaf, bits=bits: bits["abcde".index(leaf[0])]
            for bits in itertools.product([False, True], repeat=5)
        ],
    ),
    "objective": (
        [days(n) for n in (0, 1, 2, 3)]
        + [["isHuman", {"value": n}] for n in (0, 1, 2)]
        + [["haveResources", {"type": spelling, "value": n}] for spelling, n in (("gold", 1), (6, 2))]
        + [["playerColor", {"type": name}] for name in ("red", "pink")]
        + [["constValue", {"value": 0}]],
        [
            in_game(*world)
            for world in itertools.product((1, 2, 3, 4), (0, 1), (0, 1, 2), ("red", "tan", "pink"))
        ],
    ),
    "mod": (
        [
            ["m"],
            ["M", {"minimum": "1.2"}],
            ["m", {"maximum": "1.2"}],
            ["m", {"minimum": "1.2.5", "maximum": "2"}],
        ],
        [with_version(each) for each in (None, (1, 0, 0), (1, 2, 0), (1, 2, 7), (1, 3, 0), (3, 0, 0))],
    ),
}


def values(kind):
    operator = st.sampled_from(["allOf", "anyOf", "noneOf"])
    return st.recursive(
        st.sampled_from(WORLDS[kind][0]),
        lambda inner: st.builds(lambda name, rest: [name, *rest], operator, st.lists(inner, max_size=4)),
        max_leaves=14,
    )


def table(value, kind):
    return [truth(value, world) for world in WORLDS[kind][1]]


every_kind = pytest.mark.parametrize("kind", WORLDS)


@every_kind
@given(data=st.data())
def test_evaluate_and_predicate(kind, data):
    value, world = data.draw(values(kind)), data.draw(st.sampled_from(WORLDS[kind][1]))
    tree = vc.from_json(value, kind)
    true = {leaf for leaf in tree.leaves() if world(vc.to_json(leaf))}
    assert vc.evaluate(tree, true.__contains__) is vc.predicate(tree)(true) is truth(value, world)


@every_kind
@settings(max_examples=120)
@given(data=st.data())
def test_simplify_keeps_the_truth_table(kind, data):
    value = data.draw(values(kind))
    tree = vc.from_json(value, kind)
    simple = vc.simplify(tree)
    expected = table(value, kind)
    assert table(vc.to_json(simple), kind) == expected
    assert vc.simplify(simple) == simple
    assert len(list(simple.leaves())) <= len(list(tree.leaves()))
    if len(set(expected)) == 1:
        assert simple == (vc.AllOf() if expected[0] else vc.AnyOf())
    for node in simple.walk():
        assert node.name != "noneOf" or all(operand.name != "noneOf" for operand in node.operands)


@every_kind
@given(data=st.data())
def test_equivalence_and_witness(kind, data):
    first, second = data.draw(values(kind)), data.draw(values(kind))
    a, b = vc.from_json(first, kind), vc.from_json(second, kind)
    assert vc.equivalent(a, b) == (table(first, kind) == table(second, kind))
    assert vc.equivalent(a, (a & b) | (a & ~b))
    worlds = [world for world in WORLDS[kind][1] if truth(first, world)]
    models = [{leaf: world(vc.to_json(leaf)) for leaf in a.leaves()} for world in worlds]
    assert vc.witness(a) in (models or [None])


@every_kind
@settings(max_examples=120)
@given(data=st.data())
def test_smallest_changes(kind, data):
    value, now = data.draw(values(kind)), data.draw(st.sampled_from(WORLDS[kind][1]))
    tree = vc.from_json(value, kind)
    leaves = {leaf: vc.to_json(leaf) for leaf in tree.leaves()}
    ways = {
        frozenset((leaf, world(raw)) for leaf, raw in leaves.items() if world(raw) != now(raw))
        for world in WORLDS[kind][1]
        if truth(value, world)
    }
    fewest = min(map(len, ways), default=0)
    found = vc.smallest_changes(tree, lambda leaf: now(leaves[leaf]), limit=100)
    expected = {way for way in ways if len(way) == fewest}
    assert len(found) == len(expected)
    assert {frozenset(way.items()) for way in found} == expected


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_on_clauses_that_need_learning(seed):
    chance, count = random.Random(seed), 12
    clauses = [[(n, chance.random() < 0.5) for n in chance.sample(range(count), 3)] for _ in range(54)]
    models = [
        bits
        for bits in range(2**count)
        if all(any(bits >> n & 1 == on for n, on in each) for each in clauses)
    ]
    tree = vc.AllOf(
        *[vc.AnyOf(*[vc.Leaf(str(n)) if on else ~vc.Leaf(str(n)) for n, on in each]) for each in clauses]
    )
    found = vc.witness(tree)
    assert (found and sum(value << int(leaf.name) for leaf, value in found.items())) in (models or [None])
    fewest = min((bits.bit_count() for bits in models), default=None)
    ways = vc.smallest_changes(tree, lambda _: False, limit=100)
    assert sorted(sum(1 << int(leaf.name) for leaf in way) for way in ways) == [
        bits for bits in models if bits.bit_count() == fewest
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["noneOf", ["noneOf", ["a"]]], ["a"]),
        (["allOf", ["allOf", ["a"], ["b"]], ["a"]], ["allOf", ["a"], ["b"]]),
        (["allOf", ["anyOf", ["a"], ["b"]], ["a"]], ["a"]),
        (["noneOf", ["a"], ["noneOf", ["b"]]], ["allOf", ["b"], ["noneOf", ["a"]]]),
        (["allOf", ["anyOf", ["a"], ["b"], ["c"]], ["anyOf", ["b"], ["a"]]], ["anyOf", ["b"], ["a"]]),
        (["allOf", days(30), days(60)], days(60)),
        (["anyOf", days(60), days(30)], days(30)),
        (["allOf", HUMAN, ["isHuman", {"value": 0}]], ["anyOf"]),
        (["anyOf", *[["playerColor", {"type": colour}] for colour in COLOURS]], ["allOf"]),
    ],
)
def test_simplify(before, after):
    assert vc.to_json(vc.simplify(objective(before))) == after


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        (["transport", {"type": 2, "position": [1, 1, 0]}], ["haveArtifact", {"type": "artifact.grail"}]),
        (["haveBuilding", {"type": 7, "position": [1, 1, 0]}], ["haveBuilding", {"type": "7"}]),
        (
            ["controlCurrent", {"type": 98, "position": [1, 1, 0]}],
            ["control", {"type": 98, "position": [1, 1, 0]}],
        ),
        (["daysWithoutTown", {"value": 7}], ["daysWithoutTown", {"value": 0}]),
        (["haveCreatures", {"type": "imp", "value": 9}], ["haveCreatures", {"type": "core:imp", "value": 3}]),
    ],
)
def test_what_objectives_imply(stronger, weaker):
    assert vc.witness(objective(stronger) & ~objective(weaker)) is None
    assert vc.witness(~objective(stronger) & objective(weaker))


def test_wide_trees_are_decided():
    a, b, c = ([vc.Leaf(f"{letter}{n}") for n in range(1000)] for letter in "abc")
    factored = vc.AnyOf(*[x & (y | z) for x, y, z in zip(a, b, c, strict=True)])
    spread = vc.AnyOf(*[x & y for others in (c, b) for x, y in zip(a, others, strict=True)])
    assert vc.equivalent(factored, spread)
    assert not vc.equivalent(factored, vc.AnyOf(*spread.operands[1:]))
    assert vc.simplify(vc.AllOf(*a, *[x | y for x, y in zip(a, b, strict=True)])) == vc.AllOf(*a)
    pairs = vc.AllOf(*[x | y for x, y in zip(a, b, strict=True)])
    assert [len(way) for way in vc.smallest_changes(pairs, lambda _: False, limit=3)] == [1000] * 3
    assert vc.smallest_changes(vc.AllOf(*[x | c[0] for x in a]), lambda _: False) == [{c[0]: True}]
    ladder = objective(["anyOf", *map(days, range(1000, 0, -1))])
    assert vc.to_json(vc.simplify(ladder)) == days(1)
    assert vc.smallest_changes(ladder, lambda _: False) == [{objective(days(1)): True}]


def test_a_hopeless_search_stops_with_a_message():
    seats = [[vc.Leaf(f"{pigeon} in {hole}") for hole in range(12)] for pigeon in range(13)]
    clashes = [x & y for hole in zip(*seats, strict=True) for x, y in itertools.combinations(hole, 2)]
    tree = vc.AllOf(*[vc.AnyOf(*row) for row in seats], vc.NoneOf(*clashes))
    with pytest.raises(vc.ConditionError, match="too complex"):
        vc.equivalent(tree, vc.AnyOf())
    assert vc.simplify(tree) == tree
    assert [each.code for each in vc.check(vc.dumps(tree))] == ["too-complex"]
