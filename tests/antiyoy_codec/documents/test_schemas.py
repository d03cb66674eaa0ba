import json

import antiyoy_codec as ac
from tests.paths import FIXTURES


def properties_in(schema):
    """Each property that is defined, and not just tested by a condition."""
    if isinstance(schema, list):
        for each in schema:
            yield from properties_in(each)
    elif isinstance(schema, dict):
        if schema.get("type") == "object":
            yield from schema.get("properties", {}).items()
        yield from properties_in(list(schema.values()))


def test_every_property_has_a_description():
    properties = list(properties_in(ac.json_schema()))
    assert len(properties) > 200
    assert [name for name, each in properties if not each.get("description")] == []


def test_descriptions_are_those_of_the_classes():
    unit = ac.json_schema()["$defs"]["classic.Unit"]
    assert unit["description"] == "A unit. It belongs to whoever owns its hex."
    assert f"ready: {unit['properties']['ready']['description']}\n" in ac.classic.Unit.__doc__


def test_the_report_shows_every_mistake_of_a_document(antiyoy):
    document = ac.to_json(ac.load(FIXTURES / "levels" / "isles.txt"))
    for each in document["land"][:15]:
        each["owner"] = "gren"
    assert antiyoy("check", "-", stdin=json.dumps(document)).out.count("error[bad-document]") == 15
    for each in document["land"]:
        each["owner"] = "gren"
    assert "(any more are not listed)" in antiyoy("check", "-", stdin=json.dumps(document)).out
