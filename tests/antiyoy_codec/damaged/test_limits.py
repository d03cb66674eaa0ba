import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.checks.samples import classic, legacy
from tests.levels import CLASSIC, LEGACY, edited

OVER_A_LIMIT = {
    "4 MiB": lambda: edited(CLASSIC, "messages:", "messages:" + "я" * 2**21),
    "64 MiB": lambda: b'{"a":' + b" " * 2**26,
    "nests": lambda: '{"land": ' + "[" * 200,
    "values": lambda: '{"land": [' + "," * 5_000_000,
    "sections": lambda: CLASSIC + "#" * 10**6,
    "commas": lambda: edited(CLASSIC, "land:", "land:" + "," * 10**6),
    "hexes": lambda: LEGACY + "#" * 10**6,
    "codes": lambda: "antiyoy_level_code#" * 10_001,
}


@pytest.mark.parametrize("limit", OVER_A_LIMIT)
def test_input_over_a_limit_is_refused_by_name(limit):
    (found,) = ac.check(OVER_A_LIMIT[limit]())
    assert (found.code, limit in found.message) == ("too-large", True)


def test_a_number_of_thousands_of_digits_is_a_bad_field():
    for code in (CLASSIC, LEGACY):
        (found, *_) = ac.check(edited(code, " 0 3", " 0 " + "3" * 5000))
        assert (found.code, "32-bit" in found.message, len(found.message) < 200) == ("bad-field", True, True)


def test_a_level_too_long_to_read_back_is_not_written():
    with pytest.raises(ac.LevelCodeError, match="4 MiB"):
        ac.dumps(ac.ClassicLevel([], messages=["x" * 2**22]))


def test_hexes_far_apart_cost_nothing():
    level = ac.loads(CLASSIC).add_land([(2**31 - 1, -(2**31)), (-(2**31), 2**31 - 1)])
    assert [each.code for each in ac.check(ac.dumps(level))] == ["hex-outside-field"]
    assert ac.fix(ac.dumps(level), unsafe=True).text == CLASSIC


@pytest.mark.parametrize(("text", "code"), [("anti", "no-code"), ("antiy", "truncated")])
def test_five_letters_of_a_marker_are_a_truncated_code(text, code):
    assert [each.code for each in ac.check(text)] == [code]


def test_a_legacy_hex_keeps_up_to_six_extra_numbers():
    level = ac.loads(legacy("0 0 10", "0 0 10 1 2 3 4 5 6"))
    assert level.land[3].extra == (1, 2, 3, 4, 5, 6)


def test_a_short_last_hex_after_one_with_an_extra_number_is_truncated():
    assert "truncated" in [each.code for each in ac.check(legacy("50#32 5 1 3 0 0 50", "50 7#32 5 1"))]


def test_a_misspelt_section_is_named():
    assert ac.check(classic("#units:", "#x:a#unit:"))[0].message.startswith(
        'there is no units section, only "unit":'
    )


@pytest.mark.parametrize(("numbers", "extra"), [("2", ()), ("2 3", ()), ("2 3 4", (2, 3, 4))])
def test_up_to_two_numbers_before_words_belong_to_the_words_after_a_legacy_code(numbers, extra):
    assert ac.loads(f"{legacy()} {numbers} players").land[-1].extra == extra
