"""Telling JSON from codes, and rewriting a JSON file as it was saved."""

import json

import pytest

import antiyoy_codec as ac
from _lintkit.diagnostics import DiagnosticError
from _lintkit.encoding import decode
from _lintkit.json_writing import pretty_json
from antiyoy_codec.documents.sources import as_document, format_of
from tests.levels import CLASSIC, CODES, LEGACY, edited

CLEAN = pretty_json(ac.to_json(ac.loads(CLASSIC)))
UNIT_AT_SEA = ('"units": [\n', '"units": [\n    {"position": [40, 9]},\n')


@pytest.mark.parametrize(
    "template",
    [
        '[{"name":"one","code":"L"}]',
        '[\n  {\n    "code": "L"\n  }\n]\n',
        '["L"]',
        '[[1, null, "L"]]',
        '[{"code": "L"},',
        '{"code": "L"}',
        '// my levels\n[{"code": "L"}]',
        '\ufeff```json\n["L"]\n```',
    ],
)
@pytest.mark.parametrize("code", [LEGACY, CLASSIC], ids=["legacy", "classic"])
def test_json_that_only_mentions_a_code_is_left_alone(antiyoy, write, template, code):
    path = write("in/list.json", content := template.replace("L", code).encode())
    status, _, err = antiyoy("fix", "in", "--write", "--unsafe")
    assert (status, "bad-document" in err, path.read_bytes()) == (1, True, content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_decoding_repairs_nothing(encoding):
    text = f"My Карта:\r\n{CLASSIC.replace(',', ', ')}\r\n"
    assert ac.decode(text.encode(encoding), encoding=encoding if encoding == "cp1251" else None) == text


def test_decoding_does_not_guess_an_8_bit_encoding():
    with pytest.raises(ac.LevelCodeError, match=r"2:3: error\[wrong-encoding\]: byte 0xEF is not UTF-8"):
        ac.decode("a\nbcп".encode("cp1251"))


@pytest.mark.parametrize("template", ["[12:30] Sam: L", "[code]\nL\n[/code]", "// mine\nL", "# {maps}\nL"])
def test_a_code_after_a_bracket_or_a_comment_is_a_code(template):
    assert ac.read(template.replace("L", CLASSIC)) == ac.loads(CLASSIC)


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("{", "// my level\n{", (1, 1), "a comment"),
        ("{", "/* my\nlevel */ {", (1, 1), "a comment"),
        ("{", "# my level\n{", (1, 1), "a comment"),
        ("{", "```json\n{ // my level", (2, 3), "a comment"),
        ('"format"', "“format”", (2, 3), "curly quotes"),
        ('"messages": []', '"messages": [],', (CLEAN.count("\n") - 1, 17), "a trailing comma"),
        ('"version": 1', '"version": 1, "version": 1', (3, 17), "a key is repeated"),
    ],
)
def test_json_by_hand_gets_its_cause_and_place(old, new, place, cause):
    (found,) = ac.check(edited(CLEAN, old, new).encode())
    assert (found.code, (found.line, found.column), cause in found.message) == ("bad-document", place, True)


@pytest.mark.parametrize(
    ("saved_as", "flag"),
    [
        ("utf-8", None),
        ("utf-8-sig", None),
        ("utf-16-le", "utf-16"),
        ("utf-16-be", "utf-16"),
        ("utf-32-le", "utf-32"),
        ("utf-16", "cp1251"),
        ("cp1251", "cp1251"),
    ],
)
def test_fix_keeps_line_ends_escapes_and_the_byte_order_mark(antiyoy, write, saved_as, flag):
    clean = edited(CLEAN, "Three Farms", "Три \\u4e2d")
    path = write("a.json", edited(clean, *UNIT_AT_SEA).replace("\n", "\r\n").encode(saved_as))
    assert antiyoy("fix", path, "--write", "--unsafe", *(["--encoding", flag] if flag else [])).status == 0
    assert path.read_bytes() == clean.replace("\n", "\r\n").encode(saved_as)


def test_what_the_encoding_cannot_hold_is_a_clear_error():
    with pytest.raises(DiagnosticError, match='cp1251 cannot hold "中"'):
        decode(b"a", "cp1251").encode("я中")


def test_a_key_that_was_left_to_its_default_is_written_if_the_default_changes():
    text = '{"$schema": "s", "format": "classic", "version": 1, "land": [{"position": [30, 30]}]}'
    level = as_document(text).level().shift(0, -25)
    assert level.size != ac.ClassicLevel(level.land).size
    updated = json.loads(as_document(text).holding(level))
    assert (updated["$schema"], ac.from_json(updated)) == ("s", level)


def test_the_format_of_a_files_content():
    texts = [*CODES.values(), json.dumps(ac.to_json(ac.loads(CODES["hd"]))), "Hello"]
    assert [format_of(text.encode()) for text in texts] == ["classic", "legacy", "hd", "json", None]
