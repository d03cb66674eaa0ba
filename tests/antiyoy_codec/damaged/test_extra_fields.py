"""Mods add fields to hexes and units. They are kept, and told apart from a forgotten comma."""

import json
import re

import attrs
import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, HD, PASTED, edited

SHIPS = PASTED["ships-mod-extra-fields"]


def test_extra_fields_are_kept_through_json_to_the_byte():
    level = ac.loads(SHIPS)
    assert [each.extra for each in level.land] == [("false",)] * 5
    assert level.units[0].extra == ("true", "0", "21", "4")
    assert ac.dumps(ac.from_json(json.loads(json.dumps(ac.to_json(level))))) == SHIPS
    assert "<svg" in ac.render(level, "svg")


def test_extra_fields_survive_edits_and_both_kinds_of_fix():
    level = ac.loads(ac.dumps(ac.loads(SHIPS).shift(1, 1).recolour((23, 5), "red").add_land((26, 5))))
    assert [each.extra for each in level.land] == [("false",)] * 5 + [()]
    assert ac.fix(SHIPS).text == SHIPS
    assert "#land:20 4 0 3 false,21 4 0 0 false,22" in ac.fix(SHIPS, unsafe=True).text


def test_extra_fields_are_one_warning_and_hide_no_other():
    found = ac.check(PASTED["extra-field-hides-warnings"])
    assert [each.code for each in found] == ["unknown-size", "extra-fields", "unit-on-sea"]
    assert found[1].message == 'only a mod reads the extra fields, such as "0", of the hex (20, 4)'


@pytest.mark.parametrize("extra", ["0", "1 2", "1 2 3", "1 2 3 4", "x 1 2 3 4"])
def test_any_number_of_them_on_every_hex_is_a_mod(extra):
    start, end = CLASSIC.index("#land"), CLASSIC.index("#units")
    code = CLASSIC[:start] + CLASSIC[start:end].replace(",", f" {extra},") + CLASSIC[end:]
    level = ac.loads(code)
    assert ([" ".join(each.extra) for each in level.land], ac.dumps(level)) == ([extra] * 12, code)
    assert ac.loads(code.replace(",30 6", " 30 6")) == level
    assert ac.loads(re.sub("(.{23})", "\\1\n", code)) == level


@pytest.mark.parametrize("slip", ["7 130 6", "7 1 . 30 6", "7 1 x 30 6", "7 1.30 6", "7 1;30 6"])
def test_a_lost_comma_is_not_taken_for_them(slip):
    with pytest.raises(ac.LevelCodeError):
        ac.loads(edited(CLASSIC, "7 1,30 6", slip))


def test_an_hd_hex_keeps_them_for_as_long_as_its_piece():
    code = HD.replace("palm -1", "palm -1 tall")
    level = ac.loads(code)
    assert (level.land[2].extra, ac.dumps(level)) == (("tall",), code)
    assert level.remove((0, 1)).land[2].extra == ()


def test_extra_fields_that_would_read_as_another_hex_are_refused_by_the_writer():
    level = ac.loads(CLASSIC)
    land = [attrs.evolve(level.land[0], extra=["40", "5", "7", "0"]), *level.land[1:]]
    with pytest.raises(
        ac.LevelCodeError, match=r"ClassicLevel\.land: a record's extra fields would be read as another"
    ):
        ac.dumps(attrs.evolve(level, land=land))


def test_lost_commas_are_not_taken_for_a_mod_though_most_records_have_one():
    level = ac.loads(
        "antiyoy_level_code#level_size:1#land:28 5 0 3 29 5 0 0,30 5 7 1 31 5 1 0,32 5 1 3,#units:#"
    )
    assert [each.position for each in level.land] == [(row, 5) for row in range(28, 33)]
    with pytest.raises(ac.LevelCodeError, match="this hex has 9 fields"):
        ac.loads(edited(SHIPS, "false,21 4", "false21 4"))
