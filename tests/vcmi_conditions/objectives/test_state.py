import json

import jsonschema
import pytest

import vcmi_conditions as vc
from tests.paths import ROOT
from tests.vcmi_conditions.helpers import VCMI
from tests.vcmi_conditions.objectives.judging import HERE
from vcmi_conditions import MapObject, Player

SCHEMA = json.loads((ROOT / "vcmi_conditions/objectives/state.schema.json").read_text())


def test_the_stored_state_opens_and_fits_the_schema():
    data = json.loads((VCMI / "state.json").read_text())
    state = vc.GameState.from_json(data)
    jsonschema.validate(data, SCHEMA)
    assert state.to_json() == data
    assert state.objects[0] == MapObject("hero", (4, 7, 0), "red", removed_by="blue")


@pytest.mark.parametrize("spelling", ["Hero", " hero", "hero.", "", "ｈero"])
def test_a_slip_in_a_state_is_not_taken_for_another_object(spelling):
    with pytest.raises(vc.ConditionError, match="names no object"):
        vc.GameState.from_json({"day": 2.0, "players": {}, "objects": [{"type": spelling}]})
    assert vc.GameState.from_json({"day": 2.0, "players": {}, "objects": [{"type": "hota:well"}]}).day == 2


def test_the_schema_has_every_field():
    thing = MapObject(
        98,
        HERE,
        "red",
        former_owners=["tan"],
        removed=True,
        removed_by="blue",
        buildings=[7],
        artifacts=["a"],
        army={"imp": 1},
        in_town=HERE,
    )
    red = Player(human=True, resources={"ore": 1}, days_without_town=0, eliminated=True)
    state = vc.GameState(day=2, players={"red": red}, objects=[thing], teams=[["red"]])
    jsonschema.validate(data := state.to_json(), SCHEMA)
    assert data["objects"][0].keys() == SCHEMA["$defs"]["object"]["properties"].keys()
    assert data["players"]["red"].keys() == SCHEMA["$defs"]["player"]["properties"].keys()
    assert vc.GameState.from_json(data) == state


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"day": "3"}, "whole number"),
        ({"day": 0}, "first day"),
        ({"version": 2}, "version 1"),
        ({"players": {"Red": {}}}, 'did you mean "red"'),
        ({"players": {"red": {"human": "no"}}}, "true or false"),
        ({"players": {"red": {"resource": {}}}}, 'did you mean "resources"'),
        ({"players": {"red": {"resources": {"ore": 1.5}}}}, "whole number"),
        ({"players": []}, "an object"),
        ({"objects": [{"type": "town", "position": [1, 2]}]}, "x, y, level"),
        ({"objects": [{"type": "town", "buildings": "fort"}]}, "an array"),
        ({"objects": [{}]}, "type"),
        ({"teams": [["red", 4]]}, "a string"),
    ],
)
def test_a_bad_state_is_refused_as_the_schema_does(change, message):
    data = {"players": {"red": {}}} | change
    with pytest.raises(vc.ConditionError, match=message):
        vc.GameState.from_json(data)
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(data)


def test_names_that_release_1_did_not_know_are_still_accepted_in_any_case():
    data = {
        "version": 1,
        "players": {},
        "objects": [{"type": "Windmill", "artifacts": ["SpellBook"], "army": {"archAngel": 1}}],
    }
    assert vc.GameState.from_json(data).to_json() == data


def test_only_the_type_position_and_owner_of_an_object_are_positional():
    assert MapObject("town", (1, 2, 0), "red").owner == "red"
    with pytest.raises(TypeError, match="from 2 to 4 positional arguments"):
        MapObject("town", (1, 2, 0), "red", ())
