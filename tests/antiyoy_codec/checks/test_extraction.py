"""Each level comes out of its container as it was written, and once."""

import json

import pytest

import antiyoy_codec as ac
from antiyoy_codec.checks.extraction import extract
from tests.levels import CLASSIC, CODES, HD, LEGACY, edited

RUSSIAN = edited(CLASSIC, "Greenton", "Окройма")


def texts(container):
    return [each.text for each in extract(container if isinstance(container, str) else json.dumps(container))]


def test_every_code_of_a_source_file_is_unescaped():
    source = f"String a = {json.dumps(HD)};\nString b = {json.dumps(RUSSIAN)};\n"
    assert texts(source) == [HD, RUSSIAN]
    assert ac.find(source)[1].level == ac.loads(RUSSIAN)


@pytest.mark.parametrize("joint", ['" + "', '"\n    + "', '"\n    "'])
def test_the_pieces_of_a_long_string_are_joined(joint):
    assert texts(f'level = ("{CLASSIC[:150]}{joint}{CLASSIC[150:]}")') == [CLASSIC]


def test_every_row_of_a_table_ends_at_its_cell():
    assert texts(f"a,{LEGACY},5\nb,{LEGACY},7\n") == [LEGACY, LEGACY]
    assert texts(f'"{LEGACY}"\n"{LEGACY}"\n') == [LEGACY, LEGACY]


def test_a_message_in_styled_runs_is_one_text():
    before, tag, after = CLASSIC.partition("#level_size")
    hashtag = {"type": "hashtag", "text": tag}
    entities = [{"type": "plain", "text": before}, hashtag, {"type": "plain", "text": after}]
    messages = [
        {"id": 1, "type": "message", "text": [before, hashtag, after], "text_entities": entities},
        {"id": 2, "type": "message", "text": HD, "text_entities": [{"type": "plain", "text": HD}]},
    ]
    assert texts({"messages": messages}) == [CLASSIC, HD]


@pytest.mark.parametrize("step", [1, -1])
def test_labelled_parts_join_in_either_direction(step):
    assert texts([{"content": part} for part in [*ac.split(HD, 300), "Nice"][::step]]) == [HD]


@pytest.mark.parametrize("code", CODES.values())
def test_unlabelled_parts_in_the_next_messages_join(code):
    cut = code.index("#", 40) + 1
    assert texts([{"content": part} for part in (code[:cut], code[cut:], "Nice", LEGACY)]) == [code, LEGACY]


def test_a_level_is_named_by_the_key_of_its_object():
    pack = json.dumps({"North": {"code": LEGACY}, "South": {"code": LEGACY}})
    assert [each.label for each in extract(pack)] == ["North", "South"]
