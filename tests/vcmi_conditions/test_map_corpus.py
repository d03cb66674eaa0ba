"""Real maps and campaigns, against what the engine's own code made of them."""

import contextlib
import json

import jsonschema
import pytest

import vcmi_conditions as vc
from tests.paths import CORPUS, needs_corpus
from tests.vcmi_conditions.helpers import objective, reported, write
from tests.vcmi_conditions.override_schema import ENTRY

pytestmark = needs_corpus
FOLDER = CORPUS / "vcmi"


def rows(name):
    return (
        [json.loads(line) for line in (FOLDER / name).read_text("utf-8").splitlines()]
        if FOLDER.is_dir()
        else []
    )


def assert_header(header, row):
    assert [(each.name, each.effect, each.condition) for each in header.events] == [
        (each["name"], each["effect"], objective(each["condition"])) for each in row["events"]
    ]
    assert (
        header.levels
        == ((row.get("size") or row["width"], row.get("size") or row["height"]),) * row["levels"]
    )
    if row["format"] != "vmap":
        assert [(each.message.to_json(), each.message_to_send.to_json()) for each in header.events] == [
            (each["message"], each["messageToSend"]) for each in row["events"]
        ]
        assert (header.victory_icon, header.defeat_icon) == (row["victoryIcon"], row["defeatIcon"])
        assert [item for _, item in header.victory_text.steps] == row["victorySummary"]
        assert [item for _, item in header.defeat_text.steps] == row["defeatSummary"]
        assert (header.name, list(header.players)) == (row["name"], row["players"])
        assert sorted(map(list, header.teams)) == sorted(row["teams"])


@pytest.mark.parametrize("row", rows("maps.jsonl"), ids=lambda row: row["file"].rpartition("/")[2])
def test_each_map_gives_its_events_and_no_finding(row):
    path = FOLDER / row["file"]
    if row["format"] is None:
        assert [each.code for each in vc.check(path.read_bytes())] == ["other-format"]
        return
    document = vc.load_document(path)
    assert document.scenarios() == [str(each["number"]) for each in row.get("scenarios", ())]
    for scenario in row.get("scenarios", [row]):
        assert_header(document.header(scenario.get("number")), scenario)
    if "objects" in row:
        assert len(document.objects()) == row["objects"]
    assert vc.check(document) == []


@pytest.mark.parametrize(
    "row", [row for row in rows("cases.jsonl") if "header.json" in row["files"]], ids=lambda row: row["name"]
)
def test_each_case_of_a_map(command, tmp_path, row):
    for name, text in row["files"].items():
        write(tmp_path / name, text)
    severities = {severity for _, severity in reported(command("check", tmp_path, "--output-format", "json"))}
    assert severities - {"note"} == {"clean": set(), "no_error": {"warning"}}.get(
        row["expect"], {row["expect"]}
    )


def test_every_real_map_gives_an_override_that_the_schema_accepts():
    count = 0
    for path in sorted((CORPUS / "vcmi/maps").rglob("*.*")):
        with contextlib.suppress(vc.ConditionError):  # The engine refuses some too.
            document = vc.load_document(path)
            for scenario in document.scenarios() or [None]:
                jsonschema.validate(document.override(scenario), ENTRY)
                count += 1
    assert count > 100
