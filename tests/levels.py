"""Levels for the tests: the fixtures, the corpus, and Hypothesis strategies for all that the models allow."""

import json
import re
from functools import cache

import attrs
from hypothesis import reject, strategies as st

import antiyoy_codec as ac
from antiyoy_codec.fields import types as fields
from antiyoy_codec.syntax.grammar import grammar_of
from tests.paths import CORPUS, FIXTURES

CLASSIC = (FIXTURES / "levels" / "three-farms.txt").read_text(encoding="utf-8")
LEGACY = (FIXTURES / "levels" / "legacy.txt").read_text(encoding="utf-8")
HD = (FIXTURES / "levels" / "hd.txt").read_text(encoding="utf-8")
CODES = {"classic": CLASSIC, "legacy": LEGACY, "hd": HD}


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


HANDMADE = {case["name"]: case for case in json_lines(FIXTURES / "handmade-codes.jsonl")}
PASTED = {case["name"]: case["text"] for case in json_lines(FIXTURES / "pasted-texts.jsonl")}
UNLOADABLE = "SceneDebugTests.txt"


def edited(code, *pairs):
    """The code with each old text, which must be there, replaced once by the new text after it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in code
        code = code.replace(old, new, 1)
    return code


@cache
def corpus(name):
    """The codes of one format that the game can load, by file name."""
    files = sorted((CORPUS / "antiyoy" / name).iterdir())
    return {path.name: path.read_bytes().decode() for path in files if path.name != UNLOADABLE}


@cache
def corpus_levels(name):
    return {file: ac.loads(code) for file, code in corpus(name).items()}


_INTEGERS = st.integers(-3, 40) | st.integers(fields.SMALLEST, fields.LARGEST)
_SNIPPETS = [
    "land",
    "#land",
    "goal:",
    "x:y",
    "1",
    "@",
    ",",
    " ",
    "\n",
    "\\_",
    "yoy_level_code",
    "anti",
    "é",
    "`",
]
_TEXT = st.text(max_size=8) | st.lists(st.sampled_from(_SNIPPETS), max_size=4).map("".join)


def values(type_):
    """Any value of a kind."""
    match type_:
        case fields.OptionalType():
            return st.none() | values(type_.inner)
        case fields.ListType() if getattr(type_.inner, "pattern", None):  # A mod's extra fields, or smileys.
            words = [each for each in ("false", "0", "x1") if re.fullmatch(type_.inner.pattern, each)]
            return st.lists(st.sampled_from(words), max_size=2)
        case fields.ListType():
            return st.lists(values(type_.inner), max_size=4)
        case fields.RecordType() if type_.cls is ac.classic.Layout:
            return st.just(type_.cls())
        case fields.RecordType():
            return instances(type_.cls)
        case fields.OneOfType():
            return st.one_of([instances(cls) for cls in type_.names])
        case fields.ChoiceType():
            strangers = _INTEGERS if type_.by_number else st.just(type_.enum.from_word("modded"))
            return st.sampled_from(list(type_.members)) | (st.nothing() if type_.closed else strangers)
        case fields.TextType() if type_.pattern:
            return st.from_regex(type_.pattern, fullmatch=True)
        case fields.TextType():
            cleaned = _TEXT.map(lambda text: text.translate(dict.fromkeys(map(ord, type_.forbidden))))
            return cleaned if type_.may_be_empty else cleaned.map(lambda text: text or "-")
        case fields.PositionType():
            return st.tuples(_INTEGERS, _INTEGERS)
    return st.booleans() if isinstance(type_, fields.BoolType) else _INTEGERS


@st.composite
def instances(draw, cls):
    """Any instance that the class accepts. A field that clashes with another goes back to its default."""
    arguments = {field.name: draw(values(field.metadata["type"])) for field in attrs.fields(cls)}
    for _ in range(3):
        try:
            return cls(**arguments)
        except ac.LevelCodeError as error:
            name = error.diagnostics[0].path.split(".")[1]
            if attrs.fields_dict(cls)[name].default is attrs.NOTHING:
                break
            del arguments[name]
    return reject()


@st.composite
def laid_out(draw, cls, grammar):
    """Any level of a sectioned format, in any layout."""
    level, names = draw(instances(cls)), st.sampled_from(list(grammar.sections))
    unknown = st.builds(ac.classic.UnknownSection, values(fields.TextType("#\r\n")), names | st.just(""))
    layouts = st.builds(
        ac.classic.Layout,
        st.lists(names, max_size=3),
        st.lists(names),
        st.lists(unknown, max_size=2),
        _TEXT,
        _TEXT,
    )
    try:
        laid_out = attrs.evolve(level, layout=draw(layouts))
        ac.dumps(laid_out)  # It refuses an unknown section that would be read as something else.
        return laid_out
    except ac.LevelCodeError:
        return level


def any_level():
    return st.one_of(
        laid_out(ac.ClassicLevel, grammar_of("classic")),
        instances(ac.LegacyLevel),
        laid_out(ac.HdLevel, grammar_of("hd")),
    )


@st.composite
def damaged(draw):
    """A good code after a few slips of the kinds that people and chat programs make."""
    text = draw(st.sampled_from(list(CODES.values())))
    slips = st.sampled_from(
        [*_SNIPPETS, "#", ":", "/", "<", ">", "\t", "\xa0", "\r\n", "True", "9999999999", ""]
    )
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(slips) + text[start + draw(st.sampled_from([0, 0, 1, 3, 999])) :]
    return text
