"""Codes as people bring them."""

import re
import textwrap

import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, CODES, HANDMADE, HD, LEGACY, corpus, corpus_levels, edited
from tests.paths import needs_corpus


def chopped(code, width, line_break="\n"):
    return line_break.join(code[start : start + width] for start in range(0, len(code), width))


def between_numbers(blank):
    return lambda code: re.sub(r"(?<=\d) (?=\d)", blank, code)


DAMAGE = {
    "fence": lambda code: f"```text\n{code}\n```\n",
    "inline code": lambda code: f"try `{code}`",
    "quotes": lambda code: f'"{code}"',
    "forum tags": lambda code: f"[code]{code}[/code]",
    "prose": lambda code: (
        f"Here is map 2\r\n\r\n{code}\r\n\r\nGoal: have fun! #antiyoy #1 https://example.org/a/1"
    ),
    "numbered": lambda code: f"Level 12 {code} 3 players",
    "escaped underscores": lambda code: code.replace("_", "\\_"),
    "escaped punctuation": lambda code: re.sub(r"[_.>-]", r"\\\g<0>", code),
    "everything escaped": lambda code: re.sub(r"[_#>-]", r"\\\g<0>", code),
    "eaten underscores": lambda code: code.replace("_", ""),
    "quoted in a mail": lambda code: "> " + code.replace("#", "#\n> ").replace(",", ",\n> "),
    "indented lines": lambda code: re.sub(r"(?<=[#,]\d)(?=\d )", "\n    ", code),
    "spaces at line ends": lambda code: re.sub(r"(?<=[#,]\d)(?=\d )", " \n", code),
    "no last hash, signed": lambda code: code.removesuffix("#") + "\nThanks, Bob",
    "no last hash, in tags": lambda code: f"[code]{code.removesuffix('#')}[/code]",
    "tabs": between_numbers("\t"),
    "doubled spaces": between_numbers("  "),
    "no-break spaces": between_numbers("\xa0"),
    "spaces after commas": lambda code: (
        code.replace(",", ", ") if "mail" not in code else code.replace("1,", "1, ")
    ),
    "a record to a line": lambda code: code.replace(",", ",\r\n").replace("#", "\r\n#"),
    "a section to a line": lambda code: code.replace("#", "#\n"),
    "capitals": lambda code: re.sub(r"^\w|#\w|true|false", lambda word: word[0].title(), code),
    "no last commas": lambda code: code.replace(",#", "#").replace("basket:0", "basket:0,"),
    "no last hash": lambda code: code.removesuffix("#"),
    "no last hash, fenced": lambda code: f"```\n{code.removesuffix('#')}\n```",
    "bom": lambda code: "\ufeff" + code,
    "utf-8 with a mark": lambda code: code.encode("utf-8-sig"),
    "utf-16": lambda code: (code + "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda code: code.encode("utf-16-be"),
}


@pytest.mark.parametrize("name", CODES)
@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_reads_as_the_clean_level_and_is_fixed(name, damage):
    text = DAMAGE[damage](CODES[name])
    assert ac.loads(text) == ac.loads(CODES[name])
    fixed = ac.fix(text)
    assert ac.loads(fixed.text) == ac.loads(CODES[name])
    assert all(each.severity == "note" for each in fixed.remaining)
    assert CODES[name] in ac.dumps(ac.loads(text))


@pytest.mark.parametrize("name", CODES)
def test_a_line_break_anywhere(name):
    code, level = CODES[name], ac.loads(CODES[name])
    for at in range(len(code) + 1):
        assert ac.loads(code[:at] + "\r\n" + code[at:]) == level, code[at - 10 : at]


@pytest.mark.parametrize("name", CODES)
def test_a_line_break_in_place_of_any_space_outside_names(name):
    code = CODES[name].replace("Three ", "Three")
    for space in re.finditer(" ", code):
        assert ac.loads(code[: space.start()] + "\n" + code[space.end() :]) == ac.loads(code)


@pytest.mark.parametrize("name", CODES)
@pytest.mark.parametrize("width", [1, 2, 7, 72])
def test_a_code_chopped_into_lines(name, width):
    assert ac.loads(chopped(CODES[name], width)) == ac.loads(CODES[name])


@needs_corpus
@pytest.mark.parametrize("name", CODES)
def test_real_codes_chopped_or_wrapped_by_mail(name):
    for file in list(corpus(name))[::15]:
        code, level = corpus(name)[file], corpus_levels(name)[file]
        assert ac.loads(chopped(code, 76, "\r\n")) == level, file
        wrapped = "\n".join(textwrap.wrap(code, 72, break_long_words=False, break_on_hyphens=False))
        assert ac.loads(wrapped).land == level.land, file


def test_a_record_with_two_readings_raises():
    with pytest.raises(ac.LevelCodeError, match=r'"3 0 57 1" or "30 5 7 1"|"30 5 7 1" or "3 0 57 1"'):
        ac.loads(edited(CLASSIC, "30 5 7 1", "3\n0 5\n7 1"))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("classic", "7 1,30", "7 1 30"),
        ("classic", "7 1,30", "7 1\n30"),
        ("legacy", "#31", " 31"),
        ("hd", "gray,2", "gray 2"),
    ],
)
def test_a_forgotten_separator_is_put_back(name, old, new):
    assert ac.loads(edited(CODES[name], old, new)) == ac.loads(CODES[name])


def test_spaces_in_text_are_content_and_line_breaks_are_not():
    text = edited(CLASSIC, "Greenton", " Green \xa0 to\nn ", "messages:", "messages: a,  b\\_ @@")
    level = ac.loads(text)
    assert (level.provinces[0].name, level.messages) == (" Green \xa0 ton ", (" a,  b\\_ ", ""))
    assert ("line-break", "warning") in {(each.code, each.severity) for each in ac.check(text)}


@pytest.mark.parametrize("name", ["classic", "hd"])
def test_a_code_cut_anywhere_is_called_truncated_unless_nothing_is_missing(name):
    code, level = CODES[name], ac.loads(CODES[name])
    last_content = code.index("#editor:" if name == "hd" else "#real_money")
    for end in range(5, last_content):
        assert any("truncated" in each.message for each in ac.check(code[:end])), code[:end]
        if not code[:end].endswith("#"):
            try:
                assert ac.loads(code[:end]).board == level.board
            except ac.LevelCodeError as error:
                assert "truncated" in str(error)  # noqa: PT017 (either outcome is right)


def test_a_legacy_code_cut_inside_a_hex_is_called_truncated():
    for end in range(LEGACY.rindex("#") + 2, len(LEGACY) - 1):
        with pytest.raises(ac.LevelCodeError, match="truncated"):
            ac.loads(LEGACY[:end])


@pytest.mark.parametrize(
    "damage", ["32 5 x 3 0 0 50", "3x 5 1 3 0 0 50", "32 5 1 3 0 0 5.5", "32 5 1 3 0 0 5O"]
)
def test_a_damaged_last_legacy_hex_is_not_taken_for_prose(damage):
    with pytest.raises(ac.LevelCodeError, match="not a whole number"):
        ac.loads(edited(LEGACY, "32 5 1 3 0 0 50", damage))


@pytest.mark.parametrize("header", ["1.5 1 1 3", "1 x 1 3", "1 1 1 3 9"])
def test_a_damaged_legacy_header_is_not_taken_for_prose(header):
    with pytest.raises(ac.LevelCodeError):
        ac.loads(edited(LEGACY, "1 1 1 3", header))


def test_an_8_bit_file_is_never_garbled():
    data = HD.encode("cp1251")
    with pytest.raises(ac.LevelCodeError, match="--encoding") as caught:
        ac.loads(data)
    assert caught.value.diagnostics[0].column == HD.index("Ледник") + 1
    assert ac.loads(data, encoding="cp1251") == ac.loads(HD)


def test_every_fault_is_found_in_one_run_at_its_place():
    text = "Map:\n" + edited(
        CLASSIC, ",30 6", ", 30 6", "31 6 1 0", "31 x 1 0", "@50", "@5.0", "def 0", "Def 0"
    )
    found = [(each.code, each.line, text.split("\n")[1][each.column - 1 :][:3]) for each in ac.check(text)]
    assert found == [
        ("space-before-number", 2, " 30"),
        ("bad-field", 2, "x 1"),
        ("bad-field", 2, "5.0"),
        ("letter-case", 2, "Def"),
    ]


@pytest.mark.parametrize("name", HANDMADE)
def test_a_handmade_code_reads_as_its_clean_twin_or_raises_with_a_place(name):
    case = HANDMADE[name]
    if "same_as" in case:
        assert ac.loads(case["code"]) == ac.loads(HANDMADE[case["same_as"]]["code"])
        return
    try:
        level = ac.loads(case["code"])
    except ac.LevelCodeError as error:
        assert all(each.line and each.column and each.excerpt for each in error.diagnostics)  # noqa: PT017
    else:
        assert ac.loads(ac.dumps(level)) == level


@pytest.mark.parametrize(
    "after", ["\n\n2", "\n42", " 2 players", " 100%", "\n3 players", "\n\nMap #1 2 players"]
)
@pytest.mark.parametrize("before", ["", "Level-", "Rated 10/10 5 stars #1\n"])
def test_numbers_in_the_prose_around_a_legacy_code_stay_out_of_it(before, after):
    assert ac.loads(before + LEGACY + after) == ac.loads(LEGACY)


@pytest.mark.parametrize("between", ["\n2\n", "\n\nMap #2\n"])
def test_a_numbered_list_of_legacy_codes(between):
    assert ac.loads_all(LEGACY + between + LEGACY) == [ac.loads(LEGACY)] * 2


def test_a_number_on_the_next_line_that_could_be_either_raises():
    with pytest.raises(ac.LevelCodeError, match="may or may not"):
        ac.loads(LEGACY[:-2] + "7\n7")


def test_a_cut_at_the_start_of_a_list_is_reported():
    older = HANDMADE["good_older_export"]["code"]
    first, *_ = ac.check(older[: older.index("#units:") + 7])
    assert (first.code, "truncated" in first.message) == ("unclosed-section", True)
