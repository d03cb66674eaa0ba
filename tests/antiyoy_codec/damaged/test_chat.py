"""Codes that went through chat programs, mail and web pages."""

import html
import re

import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, CODES, HD, LEGACY, edited

each_format = pytest.mark.parametrize("name", CODES)
WITHOUT_SPACES_IN_NAMES = {name: code.replace("Three ", "Three") for name, code in CODES.items()}

JOINS = {
    "fences": "```\n{}\n```\n```\n{}\n```",
    "inline fences": "```{}```\n```{}```",
    "fences on one line": "```{}``` ```{}```",
    "fences with a language": "```text\n{}\n```\n\n```text\n{}\n```\n",
    "backticks": "`{}`\n`{}`",
    "backticks after labels": "Part 1/2: `{}`\n\nPart 2/2: `{}`",
    "backticks before labels": "`{}` (1/2)\n`{}` (2/2)",
    "forum tags": "[code]{}[/code]\n[code]{}[/code]",
    "words between fences": "```\n{}\n```\nand here is the rest, have fun\n```\n{}\n```",
    "labels on their own lines": "Part 1:\n{}\nPart 2:\n{}",
    "labels before the parts": "Part 1/2: {}\r\nPart 2/2: {}",
    "bold labels": "**Part 1 of 2**\n{}\n\n**Part 2 of 2**\n{}",
    "labels after the parts": "{} (1/2)\n{} (2/2)",
    "bare labels": "1/2\n{}\n2/2\n{}",
    "continued": "{}\n(continued)\n{}",
    "Discord": "Sam — Today at 12:30 PM\n{}\nSam — Today at 12:31 PM\n{}",
    "Discord, dated": "{}\nSam#1234 — 25/12/2026 09:15\n{}",
    "Discord, on two lines": "{}\nSam\nToday at 10:15 AM\n{}",
    "Discord, compact": "[10:15]Sam: {}\n(edited)\n[10:16]Sam: {}",
    "a bare time": "{}\n[10:15 AM]\n{}",
    "Telegram on a Mac": "{}\nSam, [25 Dec 2026 at 10:15:03]:\n{}",
    "ruled labels": "--- part one ---\n{}\n--- part two ---\n{}",
    "Slack": "Sam  9:15 AM\n{}\nSam  9:16 AM\n{}",
    "Telegram": "Сэм, [25.12.2026 12:30]\n{}\n\nСэм, [25.12.2026 12:31]\n{}",
    "WhatsApp": "[12:30, 25/12/2026] Sam: {}\n[12:31, 25/12/2026] Sam: {}",
    "WhatsApp export": "25/12/2026, 12:30 - Sam: {}\n25/12/2026, 12:31 - Sam: {}",
    "IRC": "[12:30] <sam> {}\n[12:31] <sam> {}",
    "everything": "Sam — Today at 12:30\nPart 1: ```{}```\nSam — Today at 12:31\nPart 2: ```{}```\nEnjoy!",
    "quoted twice": ">> {}\n>> {}",
    "quoted twice, tightly": ">>{}\n>>{}",
    "quoted with spaces": "> > {}\n> > {}",
    "quoted on a web page": "&gt; {}\n&gt; {}",
}
STAMPED_ONCE = ("Discord, dated", "Discord, on two lines", "a bare time", "Telegram on a Mac")
IN_A_NAME = r"(_name|provinces|coalitions|messages|player_entities|editor):[^#]*$"


@each_format
@pytest.mark.parametrize("join", JOINS)
def test_a_code_cut_in_two_reads_whole_and_is_fixed(name, join):
    code = WITHOUT_SPACES_IN_NAMES[name]
    level, offset = ac.loads(code), list(JOINS).index(join)
    for at in range(1 + offset % 7, len(code), 7):
        if join != "quoted twice, tightly" or code[at] not in "> ":
            text = JOINS[join].format(code[:at], code[at:])
            (found,) = ac.find(text)
            # A stamp that comes only once could be words of the name in which it stands.
            is_in_doubt = join in STAMPED_ONCE and "seems to be chat" in str(found.error)
            assert found.level == level or (is_in_doubt and re.search(IN_A_NAME, code[:at])), text
    text = JOINS[join].format(code[:38], code[38:])
    fixed = ac.fix(text)
    assert (code in fixed.text, fixed.ok) == (True, True)


@each_format
def test_a_code_cut_anywhere_reads_whole_though_the_chat_trims_spaces(name):
    code = WITHOUT_SPACES_IN_NAMES[name]
    for at in range(1, len(code)):
        text = f"Part 1:\n{code[:at].strip()}\nPart 2:\n{code[at:].strip()}"
        assert ac.loads(text) == ac.loads(code), text


def test_a_join_is_reported_once_at_its_place():
    text = (
        JOINS["labels on their own lines"]
        .format(*CLASSIC.partition("29 6 0 4")[::2])
        .replace("2:\n", "2:\n29 6 0 4")
    )
    (found,) = [each for each in ac.check(text) if each.severity != "note"]
    assert (found.code, found.severity, found.line, found.column) == (
        "split-code",
        "error",
        2,
        CLASSIC.index("29 6 0 4") + 1,
    )
    assert found.message == "the code is in parts, which meet here: the game crashes"


@each_format
@pytest.mark.parametrize(
    ("kept", "cause"),
    [
        ([0, 2], "part 2( of .)? is missing"),
        ([2, 0], "part 2( of .)? is missing"),
        ([1, 2], "part 1( of .)? is missing"),
        ([0, 1], "part 3( of .)? is missing"),
    ],
)
def test_a_missing_part_is_named_and_never_fixed_away(name, kept, cause):
    code, separator = CODES[name], "#" if name == "legacy" else ","
    cuts = [at + 1 for at, each in enumerate(code) if each == separator]
    pieces = code[: cuts[2]], code[cuts[2] : cuts[3]], code[cuts[3] :]
    text = "\n".join(f"Part {number + 1} of 3:\n{pieces[number]}" for number in kept)
    for each in (text, ac.fix(text).text):
        with pytest.raises(ac.LevelCodeError, match=cause):
            ac.loads(each)


@each_format
@pytest.mark.parametrize("order", [[2, 1, 0], [0, 2, 1], [0, 1, 1, 2], [1, 0, 1, 2], [0, 1, 2, 2]])
@pytest.mark.parametrize("stamp", ["", "Sam: ", "[12/29, 10:30 AM] Sam: ", "Сэм — Вчера, в 19:31\n"])
def test_labels_give_the_order_and_a_part_pasted_twice_counts_once(name, order, stamp):
    code, third = CODES[name], len(CODES[name]) // 3
    parts = [
        f"{stamp}Part {n + 1} of 3:\n```\n{code[n * third :][: third if n < 2 else None]}\n```"
        for n in range(3)
    ]
    text = "\n".join(parts[number] for number in order)
    assert ac.loads(text) == ac.loads(code)
    assert (code in ac.fix(text).text, ac.fix(text).ok) == (True, True)


def test_the_first_part_of_a_legacy_code_alone_is_not_taken_for_the_whole():
    with pytest.raises(ac.LevelCodeError, match=r"part 2( of .)? is missing"):
        ac.loads(f"Part 1 of 2:\n```\n{LEGACY}\n```")


@pytest.mark.parametrize("title", ["Part 1 of 3:\n", "Campaign, part 2: ", "Map 1/3\n"])
def test_a_title_before_a_whole_code_is_no_label(title):
    assert ac.loads(title + CLASSIC) == ac.loads(CLASSIC)


def test_an_unknown_line_inside_a_code_is_named_and_dropped_only_on_request():
    text = edited(CLASSIC, ",30 6", ",\nwait for it\n30 6")
    with pytest.raises(ac.LevelCodeError, match='the line "wait for it" seems to be chat inside the code'):
        ac.loads(text)
    assert (ac.fix(text).text, ac.fix(text, unsafe=True).text) == (text, CLASSIC)


@pytest.mark.parametrize(
    "name", ["O`Neil", "```", "Part 2", "(1/2)", "Sam 12:30", "a &amp; b", "> x", "a\\_b"]
)
def test_a_name_that_looks_like_packaging_is_kept(name):
    level = ac.loads(CLASSIC).rename_province((28, 5), name)
    assert ac.loads(f"Look:\n```\n{ac.dumps(level)}\n```\n") == level


def test_the_escapes_of_a_web_page_are_undone_once():
    code = edited(HD, "Three shores", "Salt & pepper &amp;")
    assert ac.dumps(ac.loads(html.escape(code))) == code
    assert ac.fix(html.escape(code)).text == code


@pytest.mark.parametrize("word", ["v2 ", "v2\n", "Map7 ", "no.3: "])
def test_a_word_before_a_legacy_code_is_prose(word):
    assert ac.loads(word + LEGACY) == ac.loads(LEGACY)
    assert ac.loads_all(f"{CLASSIC}\n{word}{LEGACY}") == [ac.loads(CLASSIC), ac.loads(LEGACY)]


def with_message(message):
    return edited(CLASSIC, "messages:", f"messages:{message}@")


@pytest.mark.parametrize(
    "message",
    ["Read message 1\n", "Go to Part 2\n", "Use ```this``` trick", "Hold on\nyou must hold until 12:30"],
)
def test_words_of_a_message_are_not_taken_for_packaging(message):
    text = f"```\n{with_message(message)}\n```"
    assert ac.loads(text).messages == (message.replace("\n", ""),)


@pytest.mark.parametrize("line", ["here is the rest", "bob — Сегодня в 10:15", "nice level"])
def test_a_line_of_chat_inside_a_name_is_in_doubt(line):
    text = edited(CLASSIC, "Greenton", f"Green\n{line}\nton")
    with pytest.raises(ac.LevelCodeError, match=f'the line "{line}" seems to be chat'):
        ac.loads(text)
    assert (ac.fix(text).text, ac.fix(text, unsafe=True).text) == (text, CLASSIC)


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Part 1, start", "Part 3, last"),
        ("Part #1", "Part #3"),
        ("1 of 3", "3 of 3"),
        ("Part one", "Part three"),
    ],
)
def test_labels_of_any_kind_show_a_missing_part(first, last):
    head, tail = CLASSIC[: CLASSIC.index("29 5 0 0")], CLASSIC[CLASSIC.index("31 5 1 0") :]
    with pytest.raises(ac.LevelCodeError, match=r"part 2( of .)? is missing"):
        ac.loads(f"{first}\n```\n{head}\n```\n{last}\n```\n{tail}\n```")


def test_the_parts_are_counted_where_some_have_no_label():
    one, two, three = CLASSIC[:120], CLASSIC[120:160], CLASSIC[160:]
    assert ac.loads(f"{one} (1/3)\n{two} (2/3)\n{three}") == ac.loads(CLASSIC)
    with pytest.raises(ac.LevelCodeError, match="is missing"):
        ac.loads(f"Part 1/4\n```{one}```\n```{two}```\nPart 4/4\n```{three}```")
    with pytest.raises(ac.LevelCodeError, match="parts 2 and 3 of 3 are missing"):
        ac.loads(f"{LEGACY} (1/3)")


def test_prose_with_hashtags_after_a_code_is_no_section():
    after = "\n\nMy #1 map. Rules: none #fun #note: x #end"
    assert (ac.loads(CLASSIC + after).layout.unknown, ac.fix(CLASSIC + after).text) == ((), CLASSIC + after)
