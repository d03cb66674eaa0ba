import json

import pytest

import antiyoy_codec as ac
from tests.paths import FIXTURES

ISLES, LEGACY, HD = (ac.load(FIXTURES / "levels" / f"{name}.txt") for name in ("isles", "legacy", "hd"))
DOCUMENT = json.dumps(ac.to_json(HD), indent=1)


@pytest.mark.parametrize("text", ["{}", "```json\n{}\n```", 'he said "look {{"at this:\n{} bye }}', "[{}]"])
def test_level_json_is_found_wherever_it_stands(text):
    message = text.format(DOCUMENT)
    (found,) = ac.find(message)
    assert (found.level, found.format, found.is_json) == (HD, "hd", True)
    assert message[slice(*found.span)] == DOCUMENT


def test_codes_and_documents_come_in_order():
    found = ac.find(f"{ac.dumps(ISLES)}\n\nor {DOCUMENT}\n\nor\n{ac.dumps(LEGACY)}")
    assert [(each.level, each.is_json) for each in found] == [(ISLES, False), (HD, True), (LEGACY, False)]


def test_a_documents_mistake_is_placed_in_the_whole_text():
    line = 'see {"format": "classic", "version": 1, "land": [{"position": [1, 2], "owner": "gren"}]}'
    (found,) = ac.find(f"hello\n{line}")
    (mistake,) = found.diagnostics
    assert (mistake.code, mistake.line, mistake.column) == ("bad-document", 2, line.index('"gren"') + 1)
    assert (found.level, found.error.diagnostics) == (None, [mistake])


def test_truncated_json_is_found_with_its_error():
    (found,) = ac.find(f"```\n{DOCUMENT[: DOCUMENT.index('position')]}\n```")
    assert (found.level, found.is_json, found.diagnostics[0].code) == (None, True, "bad-document")


def test_other_json_is_no_level():
    assert ac.find('{"format": "hd", "version": 2, "fps": 60}') == []


@pytest.mark.parametrize(
    ("sent", "missing"), [([0], (2, 3)), ([0, 1], (3,)), ([0, 2], (2,)), ([0, 1, 2], ())]
)
def test_missing_parts_are_told_from_damage(sent, missing):
    parts = ac.split(ISLES, len(ac.dumps(ISLES)) // 3 + 60)
    (found,) = ac.find("\n".join(parts[index] for index in sent))
    assert (len(parts), found.missing_parts, found.level) == (3, missing, None if missing else ISLES)


def test_a_truncated_code_waits_for_nothing():
    (found,) = ac.find(ac.dumps(ISLES)[:700])
    assert (found.level, found.missing_parts) == (None, ())
    assert "truncated" in [each.code for each in found.diagnostics]
