"""The chat handler of docs/recipes.md, given messages. test_docs.py runs the other recipes."""

import json

import pytest

import antiyoy_codec as ac
from tests.paths import FIXTURES, ROOT
from tests.test_docs import blocks

(HANDLER,) = (block for _, block in blocks(ROOT / "docs" / "recipes.md") if "def on_message" in block)
ISLES = ac.load(FIXTURES / "levels" / "isles.txt")


@pytest.fixture
def on_message():
    names = {}
    exec(HANDLER, names)
    return names["on_message"]


def test_it_is_under_30_lines():
    assert len(HANDLER.splitlines()) < 30


def test_it_waits_for_each_senders_parts(on_message):
    first, second, third = ac.split(ISLES, len(ac.dumps(ISLES)) // 3 + 60)
    assert on_message("sam", first) == [("Waiting for part 2.", None)]
    assert on_message("kim", "nice!") == []
    assert on_message("sam", second) == [("Waiting for part 3.", None)]
    ((text, picture),) = on_message("sam", third)
    assert ("favour yellow" in text, picture[:4]) == (True, b"\x89PNG")
    assert on_message("sam", "thanks") == []


def test_a_new_code_ends_the_wait(on_message):
    on_message("sam", ac.split(ISLES, 500)[0])
    ((_, picture),) = on_message("sam", ac.dumps(ISLES))
    assert picture.startswith(b"\x89PNG")


def test_it_names_damage(on_message):
    ((text, picture),) = on_message("sam", ac.dumps(ISLES)[:700])
    assert (text.startswith("Damaged: "), "truncated" in text, picture) == (True, True, None)


def test_it_draws_level_json_and_matches(on_message):
    match = (FIXTURES / "levels" / "hd-match.txt").read_text()
    replies = on_message("sam", f"look: {json.dumps(ac.to_json(ISLES))}\nand\n{match}")
    assert [picture[:4] for _, picture in replies] == [b"\x89PNG", b"GIF8"]
