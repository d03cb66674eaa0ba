import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI


def header(creature, **fields):
    condition = ["haveCreatures", {"type": creature, "value": 1}]
    return {"triggeredEvents": {"win": {"condition": condition, "effect": {"type": "victory"}}}, **fields}


@pytest.mark.parametrize(
    ("value", "names"),
    [
        (["allOf", ["fort"], ["lighthouseOfDoom"]], ["lighthouseOfDoom"]),
        ({"core:castle": {"town": {"buildings": {"tavern": {"requires": ["pier"]}}}}}, ["pier"]),
        (header("angel"), []),
        (header("sirens:siren"), ["sirens:siren"]),
        (header("nobody"), []),  # No mod is needed, so check reports it.
    ],
)
def test_a_name_is_unchecked_if_only_another_file_could_define_it(value, names):
    assert vc.unchecked_names(vc.Document(json.dumps(value))) == names


def test_a_whole_town_has_no_unchecked_name():
    assert vc.unchecked_names(vc.load_document(VCMI / "base/config/factions/harbour.json")) == []
