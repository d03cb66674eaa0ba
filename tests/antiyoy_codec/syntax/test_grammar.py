"""The .lark files define the formats: the reader and the writer agree with lark, and follow any change."""

import re
import shutil
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import assume, given, reject, settings, strategies as st
from hypothesis.extra.lark import from_lark
from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput

import antiyoy_codec as ac
from antiyoy_codec.checks.severity import import_text
from antiyoy_codec.codes import FORMATS
from antiyoy_codec.fields.enums import code_word
from antiyoy_codec.syntax.grammar import Repeat
from tests.levels import CLASSIC, CODES, HD, any_level, corpus, damaged, edited
from tests.paths import FIXTURES, ROOT, needs_corpus

each_format = pytest.mark.parametrize("name", CODES)


@cache
def lark_parser(name):
    source = (ROOT / "antiyoy_codec" / name / f"{name}.lark").read_text(encoding="utf-8")
    return Lark(source, parser="earley", lexer="dynamic", keep_all_tokens=True, maybe_placeholders=False)


@cache
def texts_of(name, rule):
    texts = from_lark(lark_parser(name), start=rule, alphabet=st.characters(codec="utf-8"))
    return texts.map(lambda text: re.sub("[0-9]{10}", lambda digits: digits[0][:9], text))


@st.composite
def codes_of(draw, name):
    """Any code that the grammar generates with each known section once, and numbers of up to nine digits."""
    grammar = FORMATS[name].grammar
    code = "".join(draw(texts_of(name, section.name)) for section in grammar.sections.values())
    return f"{grammar.marker}#{code}" if grammar.marker else code + "#" * ("#" not in code)


def text_of(tree):
    return "".join(tree.scan_values(lambda each: isinstance(each, Token)))


def fields_by_lark(tree):
    """The text of each named rule directly in a record or section of lark's tree."""
    trees = [child for child in tree.children if isinstance(child, Tree)]
    return {child.data.removesuffix(f"_of_{tree.data}"): text_of(child) for child in trees}


def sections_by_lark(name, code):
    trees = [child for child in lark_parser(name).parse(code).children if isinstance(child, Tree)]
    return [each.children[0] if each.data == "section" else each for each in trees]


def breaks_a_rule_in_words(name, code):
    """Whether a code that lark accepts breaks one of the rules that a grammar states only in its comments."""
    sections = [each.data for each in sections_by_lark(name, code) if each.data != "unknown_section"]
    required = {FORMATS[name].grammar.sections[word].name for word in FORMATS[name].required}
    is_too_large = any(not -(2**31) <= int(each) < 2**31 for each in re.findall(r"-?[0-9]{10}", code))
    is_repeated = len(set(sections)) < len(sections)
    return is_too_large or is_repeated or not required <= {*sections} or "#" not in code


def assert_read_as_lark_parses(name, code):
    format = FORMATS[name]
    values, words = format.read(code).values, {each.name: each for each in format.grammar.sections.values()}
    for section in sections_by_lark(name, code):
        for part in words[section.data].parts.values() if section.data in words else ():
            codec, fields = format.codecs[part.name], fields_by_lark(section)
            if codec.items:
                records = [fields_by_lark(each) for each in section.find_data(part.item.name)]
                columns = {field: [each.get(field, "") for each in records] for field in part.item.parts}
                assert values[part.name] == codec.items.from_columns(columns)
            elif part.name in fields:
                assert values[part.name] == codec.read(fields[part.name])
            elif isinstance(part, Repeat) and part.name == "messages":
                assert values[part.name] == tuple(map(text_of, section.find_data(part.item.name)))


@each_format
@settings(max_examples=40)
@given(data=st.data())
def test_what_the_grammar_generates_is_read_as_lark_parses_it_and_written_back(name, data):
    code = data.draw(codes_of(name))
    assert_read_as_lark_parses(name, code)
    level = FORMATS[name].read(code).level
    assume(not FORMATS[name].may_be_damaged(FORMATS[name].read(code), code))
    assert ac.loads(ac.dumps(level)) == level


@each_format
def test_the_game_gets_from_a_well_formed_code_what_the_reader_does(name):
    game, meant = import_text(name, CODES[name]), FORMATS[name].read(CODES[name]).values
    shared = game.values.keys() & meant.keys()
    assert game.failures == []
    assert {"land", "size"} <= shared
    assert {key: game.values[key] for key in shared} == {key: meant[key] for key in shared}


@settings(max_examples=60)
@given(any_level())
def test_lark_accepts_all_that_the_writer_writes(level):
    try:
        code = ac.dumps(level, bare=True)
    except ac.LevelCodeError:  # The writer refuses extra fields that could be another record.
        reject()
    assert_read_as_lark_parses(level.format, code)


@settings(max_examples=60)
@given(damaged())
def test_a_code_is_well_formed_exactly_when_lark_accepts_it(text):
    for name, format in FORMATS.items():
        try:
            lark_parser(name).parse(text)
        except UnexpectedInput:
            assert format.read(text) is None
        else:
            if format.read(text) is None:
                assert breaks_a_rule_in_words(name, text)
            else:
                assert_read_as_lark_parses(name, text)


@each_format
def test_the_fixtures_are_read_as_lark_parses_them(name):
    assert_read_as_lark_parses(name, CODES[name])


@needs_corpus
@each_format
def test_published_codes_are_well_formed(name):
    others = [file for file, code in corpus(name).items() if FORMATS[name].read(code) is None]
    assert others == []


def test_the_keywords_of_the_hd_grammar_are_the_members_of_its_enumerations():
    terminals = {each.name: each.pattern.value for each in lark_parser("hd").terminals}
    assert set(re.findall("[a-z]{2,}", terminals["UNIT"])) == {code_word(each) for each in ac.Rank}


def test_a_well_formed_code_is_read_and_checked_without_importing_damaged():
    script = f"""
import sys, antiyoy_codec as ac
for name in ("three-farms", "legacy", "hd"):
    text = open({str(FIXTURES / "levels")!r} + f"/{{name}}.txt", encoding="utf-8").read()
    assert ac.dumps(ac.loads(text)) == text
    ac.check(text)
print([name for name in sys.modules if "damaged" in name or "import" in name and "antiyoy" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "[]\n"


def run_in_changed_copy(tmp_path, changes, script):
    """Run a script against a copy of the source in which each file has the changes given for it."""
    for package in ("antiyoy_codec", "_lintkit"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("generators"))
    for file, pairs in changes.items():
        path = tmp_path / "antiyoy_codec" / file
        path.write_text(edited(path.read_text(encoding="utf-8"), *pairs), encoding="utf-8")
    opening = f"import antiyoy_codec as ac\nCLASSIC, HD = {CLASSIC!a}, {HD!a}\n"
    return subprocess.check_output(
        [sys.executable, "-c", opening + script], cwd=tmp_path, text=True
    ).splitlines()


def test_swapping_two_fields_in_the_grammar_swaps_them_in_loads_dumps_and_check(tmp_path):
    changes = {"classic/classic.lark": ['column " " owner " " piece', 'column " " piece " " owner']}
    script = """
for text in (CLASSIC, CLASSIC.replace("28 5 0 3", "28  5 0 3")):
    first = ac.loads(text).land[0]
    print(first.owner, first.piece)
print(ac.dumps(ac.ClassicLevel([ac.Hex((28, 5), "red", "tower")])).split("#")[5])
print(ac.check(CLASSIC.replace("28 5 0 3", "28 5 0"))[0].message)
"""
    assert run_in_changed_copy(tmp_path, changes, script) == [
        "cyan none",
        "cyan none",
        "land:28 5 4 1,",
        'this hex has 3 fields, but is written "row column piece owner": the game crashes',
    ]


def test_a_new_list_section_takes_three_files_and_everything_follows(tmp_path):
    """The steps of docs/architecture.md."""
    record = "@attrs.frozen(field_transformer=checked)\nclass Port:\n"
    record += "    position: Position\n    owner: ByNumber[Colour]"
    changes = {
        "classic/classic.lark": [
            *("| real_money |", "| real_money | ports |"),
            *(
                "// Records.",
                'ports: "ports:" (port ",")* "#"\nport: row " " column " " owner\n// Records.',
            ),
        ],
        "classic/records.py": ["@attrs.frozen", f"{record}\n\n\n@attrs.frozen"],
        "classic/model.py": [
            *("records import ", "records import Port, "),
            *("    layout: Layout", "    ports: Sequence[Port] = ()\n    layout: Layout"),
        ],
    }
    script = """
level = ac.loads(CLASSIC + "ports:28 5 0,#")
print(ac.dumps(ac.from_json(ac.to_json(level)).shift(1, 2).swap_colours("green", "red")).split("#")[-2])
print(ac.loads(CLASSIC + "ports: 28 5 0#") == level, ac.dumps(ac.loads(CLASSIC)) == CLASSIC)
losses = [each.code for each in ac.convert(level, "hd").losses]
print(len(ac.diff(ac.loads(CLASSIC), level)), "lost-other-fields" in losses)
"""
    assert run_in_changed_copy(tmp_path, changes, script) == ["ports:29 7 1,", "True True", "1 True"]
