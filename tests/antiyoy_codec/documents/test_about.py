import json
import pickle
from pathlib import Path

import attrs
import jsonschema
import pytest

import antiyoy_codec as ac
from tests.paths import FIXTURES

SAMPLE = FIXTURES / "levels" / "version-3" / "about.json"
ABOUT = ac.About("Мария", ["tiny", "three players"], "Made for the manual.\nGreen should win.")
LEVEL = ac.read(SAMPLE.read_bytes())
FORMATS = ["classic", "legacy", "hd"]


def test_the_frozen_sample():
    assert (LEVEL, LEVEL.about) == (ac.load(FIXTURES / "levels" / "three-farms.txt"), ABOUT)
    assert ac.to_json(LEVEL) == json.loads(SAMPLE.read_bytes())
    assert pickle.loads(pickle.dumps(LEVEL)).about == ABOUT


@pytest.mark.parametrize("format", FORMATS)
def test_it_survives_conversion_json_and_edits(format):
    document = ac.to_json(ac.convert(LEVEL, format).level)
    jsonschema.validate(document, ac.json_schema())
    level = ac.from_json(document)
    results = [
        level.mirror().rotate().shift(1, 1).fit(), level.scale(2), level.symmetrise(), level.crop("red"),
        level.swap_colours("green", "red"), level.set_humans(2), level.restart(), level.remove_land("red"),
        ac.join(level, ac.new_level()), ac.Game(level).level,
    ]  # fmt: skip
    assert (document["version"], [each.about for each in results]) == (3, [ABOUT] * len(results))


def test_a_saved_match_keeps_it():
    match = attrs.evolve(ac.load(FIXTURES / "levels" / "hd-match.txt"), about=ABOUT)
    assert (match.restart().about, match.set_name("x").about) == (ABOUT, ABOUT)


def test_a_joined_level_loses_its_own():
    assert "lost-about" in [each.code for each in ac.edit(ac.new_level(), "join", LEVEL).losses]


def test_a_fix_keeps_it():
    document = ac.to_json(LEVEL)
    document["units"].append({"position": [1, 1]})
    fixed = ac.fix(json.dumps(document), unsafe=True)
    assert (len(fixed.applied), ac.read(fixed.text).about) == (1, ABOUT)


def test_a_code_does_not_replace_a_document_that_has_it(antiyoy, write):
    path = write("a.txt", SAMPLE.read_bytes())
    refused = antiyoy("convert", path, "--to", "classic", "-o", path)
    assert (refused.status, "lost-about" in refused.err, path.read_bytes()) == (1, True, SAMPLE.read_bytes())
    assert "lost-about" in antiyoy("edit", path, "--mirror", "-o", "b.txt").err
    assert antiyoy("convert", path, "--to", "classic", "-o", path, "--force").status == 0


def test_the_commands_keep_it_in_json(antiyoy, write):
    path = write("a.json", SAMPLE.read_bytes())
    assert antiyoy("edit", path, "--mirror", "-o", path).status == 0
    assert "lost-about" not in antiyoy("convert", path, "--to", "hd", "--json", "-o", "b.json").err
    converted = ac.read(Path("b.json").read_bytes())
    assert (converted.format, converted.about) == ("hd", ABOUT)


def test_diff_shows_it():
    other = attrs.evolve(LEVEL, about=attrs.evolve(ABOUT, author="Sam"))
    assert list(map(str, ac.diff(LEVEL, other))) == ['author: "Мария" -> "Sam"']
