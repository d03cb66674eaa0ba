"""The exact value that is read, or guessed, for a field that is not written as the game writes it."""

import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.checks.samples import classic, hd, legacy


def ready(flag):
    return classic("29 5 1 true", f"29 5 1 {flag}")


def fog(flag):
    return hd("fog:false", f"fog:{flag}")


def money(amount):
    return classic("@25,", f"@{amount},")


@pytest.mark.parametrize(
    ("make", "written", "meant"),
    [
        *((make, each, "false") for make in (ready, fog) for each in ("False", "FALSE")),
        *((make, each, "true") for make in (ready, fog) for each in ("True", "TRUE")),
        (money, "+7", "7"),
        (money, "007", "7"),
        (money, "-0", "0"),
        (money, "\u22127", "-7"),
        (money, "\u20137", "-7"),
        (money, " 7 ", "7"),
        (money, "+2147483647", "2147483647"),
        (money, "-02147483648", "-2147483648"),
        (lambda word: hd("tower", word), "strongtower", "strong_tower"),
        (lambda word: hd("ai_balancer", word), "AI_Random", "ai_random"),
        (lambda word: classic("def 0", f"{word} 0"), "destroyeveryone", "destroy_everyone"),
    ],
)
def test_a_certain_value_is_read_and_rewritten(make, written, meant):
    assert ac.loads(make(written)) == ac.loads(make(meant))
    assert ac.fix(make(written)).text == make(meant)


@pytest.mark.parametrize(
    ("make", "written", "guess"),
    [
        *((ready, each, "true") for each in ("1", "yes", "On", "t", "ture")),
        *((ready, each, "false") for each in ("2", "off", "flase", "no", "0")),
        (lambda word: hd("1 1 gray", f"1 1 {word}"), "Grey", "gray"),
        (money, "7.9", "7"),
        (money, "7.", "7"),
        (money, "1 500", "1500"),
        (money, "lots", "10"),
        (money, "9" * 31, "10"),
        (money, "1,000", "1000"),
        (money, "999,999,999", "999999999"),
        (lambda name: hd("<Redford", f"<{name}"), "", "-"),
        (lambda name: hd("<Redford", f"<{name}"), "Red>ford", "Red-ford"),
        (lambda text: classic("30 5 7 1,", text), "30 x 7 1,", ""),
        (lambda text: legacy("0 0 10#", f"0 0 {text}#"), "2147483648", "2147483647"),
        (lambda text: legacy("0 0 10#", f"0 0 {text}#"), "9" * 30, "2147483647"),
        (lambda text: legacy("0 0 10#", f"0 0 {text}#"), "-2147483649", "-2147483648"),
    ],
)
def test_a_doubtful_value_is_guessed_only_on_request(make, written, guess):
    assert ac.fix(make(written)).text == make(written)
    assert ac.fix(make(written), unsafe=True).text == make(guess)


def test_money_with_several_thousands_commas_is_reported_at_the_first():
    text = money("1,000,000")
    columns = [each.column for each in ac.check(text) if each.code == "thousands-comma"]
    assert columns == [text.index(",000") + 1]


def test_a_legacy_header_with_no_size_is_judged_at_size_0_as_in_the_game():
    (found,) = [each for each in ac.check(legacy("1 1 1 3", "")) if each.code == "unknown-size"]
    assert found.message.startswith("size 0 is not")


def test_a_section_that_the_game_demands_is_never_recorded_as_left_out():
    level = ac.loads(classic("#units:29 5 1 true,", "", "#relations:", ""))
    assert level.layout.absent == ("relations",)
