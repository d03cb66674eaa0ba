"""The .lark files define the formats: the reader and the writer agree with lark, and follow any change."""

import re
import shutil
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings, strategies as st
from hypothesis.extra.lark import from_lark
from lark import Lark, Token, Tree
from lark.exceptions import UnexpectedInput

import antiyoy_codec as ac
from antiyoy_codec.checks.comparison import Comparison
from antiyoy_codec.codes import FORMATS
from antiyoy_codec.fields.enums import code_word
from antiyoy_codec.fields.types import ChoiceType
from antiyoy_codec.syntax.grammar import Record, Repeat
from tests.levels import CLASSIC, CODES, HD, corpus, damaged, edited
from tests.paths import FIXTURES, ROOT, needs_corpus

each_format = pytest.mark.parametrize("name", CODES)


@cache
def lark_parser(name):
    source = (ROOT / "antiyoy_codec" / name / f"{name}.lark").read_text(encoding="utf-8")
    return Lark(source, parser="earley", lexer="dynamic", keep_all_tokens=True, maybe_placeholders=False)


def codes_of(name):
    return from_lark(lark_parser(name), alphabet=st.characters(codec="utf-8"))


def text_of(tree):
    return "".join(tree.scan_values(lambda each: isinstance(each, Token)))


def fields_by_lark(tree):
    """The text of each named rule directly in a record or section of lark's tree."""
    return {child.data: text_of(child) for child in tree.children if isinstance(child, Tree)}


def assert_read_as_lark_parses(name, code):
    format = FORMATS[name]
    values, words = format.read(code).values, {each.name: each for each in format.grammar.sections.values()}
    for section in (each for each in lark_parser(name).parse(code).children if isinstance(each, Tree)):
        for part in words[section.data].parts.values() if section.children else ():
            codec, fields = format.codecs[part.name], fields_by_lark(section)
            if codec.items:
                records = [fields_by_lark(each) for each in section.find_data(part.item.name)]
                columns = {field: [each.get(field, "") for each in records] for field in part.item.parts}
                assert values[part.name] == codec.items.from_columns(columns)
            elif part.name in fields:
                assert values[part.name] == codec.read(fields[part.name])
            elif isinstance(part, Repeat) and isinstance(values.get(part.name), tuple):
                assert values[part.name] == tuple(map(text_of, section.find_data(part.item.name)))


@each_format
@settings(max_examples=40)
@given(data=st.data())
def test_what_the_grammar_generates_is_read_as_lark_parses_it_and_written_back(name, data):
    code = data.draw(codes_of(name))
    assert_read_as_lark_parses(name, code)
    assert ac.dumps(ac.loads(code)) == code


@each_format
@settings(max_examples=40)
@given(data=st.data())
def test_the_game_gets_from_a_well_formed_code_what_its_author_meant(name, data):
    code = data.draw(codes_of(name))
    reading = FORMATS[name].read(code)
    comparison = Comparison(reading, code)
    assert {each.slip.code for each in comparison.faults} <= {"empty-land", "no-players"}
    assert comparison.judged.level == reading.level


@settings(max_examples=60)
@given(damaged())
def test_a_code_is_well_formed_exactly_when_lark_accepts_it(text):
    for name, format in FORMATS.items():
        try:
            lark_parser(name).parse(text)
        except UnexpectedInput:
            assert format.read(text) is None
        else:
            assert_read_as_lark_parses(name, text)


@each_format
def test_the_fixtures_are_read_as_lark_parses_them(name):
    assert_read_as_lark_parses(name, CODES[name])


@needs_corpus
@each_format
def test_published_codes_are_well_formed(name):
    others = [file for file, code in corpus(name).items() if FORMATS[name].read(code) is None]
    assert others == (["UlevJustLevelUp.txt"] if name == "classic" else [])  # Its author typed over "name:".


@each_format
def test_the_keywords_of_a_grammar_are_the_members_of_its_enumerations(name):
    format = FORMATS[name]
    fields = [
        (part, format.codecs[part.name])
        for s in format.grammar.sections.values()
        for part in s.parts.values()
    ]
    for part, codec in list(fields):
        if codec.items and isinstance(part.item, Record):
            fields += [(each, codec.items.codecs[each.name]) for each in part.item.parts.values()]
    for part, codec in fields:
        if isinstance(codec.type, ChoiceType) and not codec.type.by_number:
            words = {code_word(each) for each in codec.type.enum} - {"none"}
            assert set(re.findall(r"\w+", part.pattern)) == words, part.name


def test_a_well_formed_code_never_enters_recovery():
    script = f"""
import sys, antiyoy_codec as ac
for name in ("three-farms", "legacy", "hd"):
    text = open({str(FIXTURES / "levels")!r} + f"/{{name}}.txt", encoding="utf-8").read()
    assert ac.dumps(ac.loads(text)) == text
    ac.check(text)
print([name for name in sys.modules if "recovery" in name or "import" in name and "antiyoy" in name])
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


def test_swapping_two_fields_in_the_grammar_swaps_them_in_loads_dumps_and_recovery(tmp_path):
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
            *(" real_money [", " real_money ports ["),
            *(
                "// Records.",
                'ports: ["ports:" (port ",")* "#"]\nport: row " " column " " owner\n// Records.',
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
