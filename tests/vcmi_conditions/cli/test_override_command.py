import json
import shutil

import jsonschema
import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI, check_paths, write, write_mod
from tests.vcmi_conditions.override_schema import ENTRY
from vcmi_conditions.objectives.overrides import write_override


@pytest.mark.parametrize("name", ["angel-isles.h3m", "salt-road.vmap", "header.json"])
def test_a_map_gives_an_entry_that_the_schema_accepts(command, name):
    entry = json.loads(command("override", VCMI / name).out)
    jsonschema.validate(entry, ENTRY)
    written = {key: vc.from_json(each["condition"]) for key, each in entry["triggeredEvents"].items()}
    assert written == {each.name: each.condition for each in vc.load_document(VCMI / name).header().events}


def test_a_campaign_in_a_mod_gets_its_keys_and_checks_clean(command, tmp_path):
    campaign = write(write_mod(tmp_path) / "Content/Maps/Wars/Salt.v2.h3c", "")
    shutil.copy(VCMI / "salt-wars.h3c", campaign)
    output = write(tmp_path / "Content/config/mapOverrides.json", "{}")
    assert command("override", campaign, "-o", output).status == 2  # It would lose the other entries.
    output.unlink()
    assert command("override", campaign, "-o", output).status == 0
    entries = json.loads(output.read_text("utf-8"))
    assert list(entries) == ["maps/wars/salt:0", "maps/wars/salt:2"]
    assert (
        entries["maps/wars/salt:0"]["triggeredEvents"]["specialVictory"]["condition"][2][1]["type"] == "angel"
    )
    assert entries["maps/wars/salt:2"]["triggeredEvents"]["specialVictory"]["condition"][2][0] == "control"
    assert check_paths(command, tmp_path) == []


def test_the_events_of_the_base_games_entry_are_replaced(command):
    out = command("override", VCMI / "salt-wars.h3c", "--scenario", "2", "--key", "Data/Good1.h3c").out
    assert "triggeredEvents#override" in json.loads(out)["data/good1:2"]


def test_wrong_calls(command):
    assert command("override", VCMI / "salt-wars.h3c", "--key", "data/a:0").status == 2
    assert command("override", VCMI / "angel-isles.h3m", "--key", "data/a").status == 2
    assert "name one of these: 0 or 2" in command("override", VCMI / "salt-wars.h3c", "--scenario", "1").err


def test_events_are_numbered_if_their_names_would_turn_a_victory_into_a_defeat():
    header = vc.standard.header(vc.standard.survive(30), vc.standard.time_expires(30))
    names = ["1-specialVictory", "2-specialDefeat", "3-standardDefeat"]
    assert list(write_override(header, {})["triggeredEvents"]) == names
