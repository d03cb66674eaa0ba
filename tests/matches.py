"""Saved HD matches for the tests: the fixture, the corpus, and small ones made to measure."""

from functools import cache

from tests.levels import json_lines
from tests.paths import CORPUS, FIXTURES

MATCH_FILE = FIXTURES / "levels" / "hd-match.txt"
MATCH = MATCH_FILE.read_text(encoding="utf-8")


@cache
def recorded(name):
    """The matches in a file of the corpus, each with the game's own states."""
    return json_lines(CORPUS / "antiyoy" / f"{name}.jsonl")
