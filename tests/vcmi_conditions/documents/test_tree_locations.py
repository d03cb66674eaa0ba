import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import codes, event, header, town

A_OR_B = vc.Building("a") | vc.Building("b")


def kinds(value, name=None):
    return [(entry.pointer, entry.kind) for entry in vc.Document(json.dumps(value), name).entries()]


def test_trees_are_found_where_the_engine_looks():
    assert kinds({"data/a~:1": header(e=event(["standardWin"]))}) == [
        ("/data~1a~0:1/triggeredEvents/e/condition", "event")
    ]
    assert kinds({"town": {"base": {"filters": {"f": ["fort"]}}}}) == [
        ("/town/base/filters/f", "town-filter")
    ]
    assert kinds({"knight": {"mapObject": {"filters": {"old": ["orrin"], "new": {"male": True}}}}}) == [
        ("/knight/mapObject/filters/old", "hero-filter")
    ]
    assert kinds({"factions": town(fort={"requires": ["a"]})}, "mod.json") == [
        ("/factions/keep/town/buildings/fort/requires", "building")
    ]
    assert kinds({"requirements": ["a"], "depends": ["b"]}, "mod.json") == [("/requirements", "mod")]


@pytest.mark.parametrize(
    "limiters", [["noneOf", "IS_UNDEAD", {"type": "FACTION_LIMITER"}], [], "SHOOTER_ONLY", [["allOf"], []]]
)
def test_limiters_are_listed_and_never_judged(limiters):
    value = {"imp": {"abilities": [{"limiters": limiters, "limiter": {"noneOf": [{"a": 1}]}}]}}
    assert kinds(value) == [("/imp/abilities/0/limiters", "limiter")]
    assert codes(value) == []
    with pytest.raises(vc.ConditionError, match="another grammar"):
        vc.Document(json.dumps(value)).replace({"/imp/abilities/0/limiters": A_OR_B})


def test_a_pasted_limiter_and_other_arrays_are_not_judged():
    assert codes(["noneOf", "IS_UNDEAD"]) == []
    assert codes([["gr24_", "gr25_"]], name="surface_terrain.json") == []
