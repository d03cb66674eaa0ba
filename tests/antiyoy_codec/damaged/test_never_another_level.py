"""Whatever a chat, a mail or a spreadsheet does to a code, the result is the clean level or a refusal."""

import html
import json
import re
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings, strategies as st

import antiyoy_codec as ac
from antiyoy_codec.codes import read_codes
from antiyoy_codec.damaged.edits import apply_edits
from tests.levels import CODES
from tests.matches import MATCH

CLEAN = CODES | {"match": MATCH}
STAMPS = [
    "", "Sam: ", "[12/29, 10:30 AM] Sam: ", "<sam> ", "Sam — Вчера, в 19:31\n", "Sam [MAP] — 7:31 PM\n",
    "\n> Sam:\n", "小明：", "[Sam] [오전 10:30] ", "10:30\tSam\t", "sam\n  10:32 AM\n", "[12:30] <@sam> ",
    "[12:30, 25/12/2026] +44 7700 900123: ", "Sam\n — \nToday at 10:31 AM\n", "u/sam • 2h ago\n",
]  # fmt: skip


def offsets(code, pattern):
    """The offsets at which a pattern matches."""
    return st.sampled_from([each.start() for each in re.finditer(pattern, code)])


def replaced(draw, code, pattern, new):
    """The code with one character that matches the pattern replaced by one of the new texts."""
    at = draw(offsets(code, pattern))
    return code[:at] + draw(st.sampled_from(new)).format(code[at]) + code[at + 1 :]


def parts_of(draw, code):
    """Two to four parts. A cut beside a space is left to ``wrapped``, since chats trim it."""
    cuts = draw(st.sets(offsets(code, r"(?<=[^ ]{1})(?<=.{30})[^ ](?=.{8})"), min_size=1, max_size=3))
    return [code[start:end] for start, end in pairwise([0, *sorted(cuts), len(code)])]


def labelled_parts(draw, code):
    parts, stamp = parts_of(draw, code), draw(st.sampled_from(STAMPS))
    return [f"{stamp}Part {n} of {len(parts)}:\n```\n{part}\n```" for n, part in enumerate(parts, 1)]


def in_a_spreadsheet(draw, code):
    cells = st.lists(st.sampled_from(["5", "31", "Cove", "2 1"]), max_size=2)
    return draw(st.sampled_from("\t;")).join([*draw(cells), code, *draw(cells)])


def odd_space(draw, code):
    return replaced(draw, code, r"(?<=\d) (?=-?\d)", ["\xa0", "\t", "  ", "\u2009"])


def invisible_character(draw, code):
    return replaced(draw, code, r"\d(?=\d*[ ,@<])", ["\u200b{}", "{}\ufeff", "\xad{}"])


def no_break_spaces(draw, code):
    return code.replace(" ", "\xa0")


def invisible_breaks(draw, code):
    return draw(st.sampled_from("\u200b\xad")).join(re.findall(f".{{1,{draw(st.integers(9, 40))}}}", code))


def hard_wrapped(draw, code):
    width = draw(st.integers(30, 90))
    return draw(st.sampled_from(["\n", "\r\n", "\n> "])).join(re.findall(f".{{1,{width}}}", code))


def word_wrapped(draw, code):
    width, cuts_words = draw(st.integers(30, 90)), draw(st.booleans())
    wrapped = textwrap.fill(code, width, break_long_words=cuts_words, break_on_hyphens=False)
    return textwrap.indent(wrapped, draw(st.sampled_from(["", "> ", "    "])))


def lost_hash(draw, code):
    return replaced(draw, code, "#", [""])


def lost_comma(draw, code):
    return replaced(draw, code, r"(?<=\d)[,#](?=-?\d)|,(?=[a-z]{2} )", [" "])


def capital_letter(draw, code):
    return re.sub("false|true|city|#land", lambda word: word[0].title(), code, count=draw(st.integers(1, 3)))


def stamped_parts(draw, code):
    stamp = draw(st.sampled_from(STAMPS))
    return "\n".join(stamp + part for part in parts_of(draw, code))


def numbered_parts(draw, code):
    label, parts = draw(st.sampled_from(["{0}) ", "#{0}\n", "{0}/{1} "])), parts_of(draw, code)
    return "\n".join(label.format(n, len(parts)) + part for n, part in enumerate(parts, 1))


def interrupted(draw, code):
    first, *others = (f"[10:3{n}] Sam: {part}" for n, part in enumerate(parts_of(draw, code)))
    return "\n".join([first, f"[10:30] Bob: {draw(st.sampled_from(['1', '+1', 'ok', 'wait']))}", *others])


def unknown_line(draw, code):
    """A word inside a name or a message cannot be told from more of it."""
    at = draw(offsets(code, r"(?<=.{30})(?<=[,#])[^ ]|(?<=[ #][a-z]{3})(?=[a-z,]).(?![^#]*#$)"))
    return f"{code[:at]}\nSam:\n{code[at:]}"


def reversed_parts(draw, code):
    return "\n".join(f"Sam: {part}" for part in parts_of(draw, code)[::-1]) if "_code" in code else code


def shuffled_parts(draw, code):
    first, *others = draw(st.permutations(labelled_parts(draw, code)))
    return "\n".join([first] * draw(st.integers(1, 2)) + others)


def missing_part(draw, code):
    parts = labelled_parts(draw, code)
    del parts[draw(st.integers(0, len(parts) - 1))]
    return "\n".join(parts)


def escaped(draw, code):
    escapes = [
        html.escape,
        lambda text: text.replace(" ", "&nbsp;") if "_code" in text else text,
        lambda text: json.dumps(text).replace(">", "\\u003e").replace("<", "\\u003c"),
        lambda text: re.sub(r"[_#]", r"\\\g<0>", text),
        lambda text: re.sub("[<>@]", lambda each: f"&#x{ord(each[0]):x};", text),
    ]
    return draw(st.sampled_from(escapes))(code)


DAMAGE = [
    in_a_spreadsheet, odd_space, invisible_character, hard_wrapped, word_wrapped, lost_hash, lost_comma,
    capital_letter, stamped_parts, shuffled_parts, missing_part, escaped, no_break_spaces, invisible_breaks,
    numbered_parts, interrupted, unknown_line, reversed_parts,
]  # fmt: skip
ALWAYS_READ = [
    odd_space,
    invisible_character,
    capital_letter,
    shuffled_parts,
    escaped,
    no_break_spaces,
    invisible_breaks,
]


def read(text):
    """The level in a text with its history, which equality leaves out; or None if it is refused."""
    try:
        level = ac.loads(text)
    except ac.LevelCodeError:
        return None
    return level, getattr(level, "history", None)


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", CLEAN)
@settings(max_examples=20)
@given(data=st.data())
def test_loads_and_the_safe_fix_give_the_clean_level_or_refuse(name, damage, data):
    text, clean = damage(data.draw, CLEAN[name]), read(CLEAN[name])
    allowed = [None] if damage is missing_part else [clean] if damage in ALWAYS_READ else [clean, None]
    assert read(text) in allowed
    fixed = ac.fix(text)
    assert read(fixed.text) in allowed
    assert not fixed.ok or read(fixed.text) == clean


def numbers_and_words(text):
    return [int(each) if each.isdecimal() else each for each in re.findall(r"\d+|[^\W\d]+", text.lower())]


@pytest.mark.parametrize("name", CLEAN)
@settings(max_examples=150)
@given(data=st.data())
def test_certain_edits_keep_the_numbers_and_words_and_never_close_a_visible_gap(name, data):
    text = CLEAN[name]
    for _ in range(data.draw(st.integers(1, 3))):
        slips = ["", " {}", "{}\xa0", "\t{}", "{} 4", "{}\xa04", "{}7", "{},", "{}#"]
        text = replaced(data.draw, text, r"(?<=.{20})[\d ,](?=.{10})", slips)
    try:
        (code,) = read_codes(text)
    except ValueError:
        return
    if all(each.is_certain for each in code.edits):
        start, end = code.span
        inside = [each for each in code.edits if start <= each.start and each.end <= end]
        assert numbers_and_words(apply_edits(text, inside, code.span)) == numbers_and_words(text[start:end])
