"""Documents of every version open whole. The files under fixtures/levels/version-N are never changed."""

import json

import jsonschema
import pytest

import antiyoy_codec as ac
from antiyoy_codec.hd import events
from tests.paths import FIXTURES

SCHEMA = jsonschema.Draft202012Validator(ac.json_schema())


def stored(name):
    return (FIXTURES / "levels" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["version-1/hd", "version-2/hd", "version-2/hd-parsed", "version-3/hd"])
def test_a_stored_document_opens_whole_and_is_written_in_the_current_version(name):
    document = json.loads(stored(f"{name}.json"))
    SCHEMA.validate(document)
    level = ac.from_json(document)
    assert ac.dumps(level) == stored(f"{name.removesuffix('-parsed')}.txt")
    assert ac.to_json(level)["version"] == 3
    assert ac.from_json(ac.to_json(level)).history == level.history


def test_the_text_of_version_1_becomes_values():
    history = ac.from_json(json.loads(stored("version-1/hd.json"))).history
    assert history.event_list == (events.Buy((1, 0), "peasant", id=0, province_id=0), events.EndTurn("red"))


def edited_in_version_2(*, text=False, values=False):
    """Version 2 holds the events twice. Return it with the text, the values or both cut short."""
    document = json.loads(stored("version-2/hd-parsed.json"))
    if text:
        document["history"]["events"] = "te -,"
    if values:
        document["history"]["events_parsed"] = [{"type": "accept_letter", "id": 7}]
    return document


def test_of_the_two_forms_in_version_2_the_edited_one_counts():
    assert ac.from_json(edited_in_version_2(text=True)).history.event_list == (events.EndTurn(),)
    assert ac.from_json(edited_in_version_2(values=True)).history.event_list == (events.AcceptLetter(7),)
    with pytest.raises(ac.LevelCodeError, match='events_parsed: this and "events" were both edited'):
        ac.from_json(edited_in_version_2(text=True, values=True))


@pytest.mark.parametrize("version", [0, 4])
def test_other_versions_are_refused(version):
    document = json.loads(stored("version-3/hd.json")) | {"version": version}
    with pytest.raises(ac.LevelCodeError, match="the current version is 3"):
        ac.from_json(document)
    assert not SCHEMA.is_valid(document)
