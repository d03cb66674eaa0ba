import json

import jsonschema
import pytest
from hypothesis import given, settings, strategies as st

import antiyoy_codec as ac
from _lintkit.json_writing import pretty_json
from tests.levels import CLASSIC, CODES, any_level, edited
from tests.matches import MATCH
from tests.paths import FIXTURES

FROZEN = FIXTURES / "levels" / "version-1"
VALIDATOR = jsonschema.Draft202012Validator(ac.json_schema())
TEXT = pretty_json(ac.to_json(ac.loads(CLASSIC)))


def frozen(name):
    return json.loads((FROZEN / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CODES)
def test_a_stored_document_of_version_1_opens_whole(name):
    assert ac.dumps(ac.from_json(frozen(name))) == (FROZEN / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["classic", "legacy", "../version-3/hd"])
def test_a_stored_document_is_written_back_with_its_keys_in_the_same_order(name):
    assert json.dumps(ac.to_json(ac.from_json(frozen(name)))) == json.dumps(frozen(name))


def test_defaults_are_optional():
    level = ac.from_json({"format": "classic", "version": 1, "land": [{"position": [30, 5]}]})
    assert level == ac.ClassicLevel([ac.Hex((30, 5))])


def test_an_edit_to_the_document_shows_in_the_code():
    data = ac.to_json(ac.loads(CLASSIC))
    data["land"][3]["owner"] = "red"
    assert ac.dumps(ac.from_json(data)) == edited(CLASSIC, "29 6 0 4", "29 6 1 4")


def test_the_text_has_a_hex_to_a_line_and_real_utf_8():
    assert '\n    {"position": [29, 6], "owner": "green", "piece": "tower"},\n' in TEXT
    assert "Ледник" in pretty_json(ac.to_json(ac.loads(CODES["hd"])))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"green", "piece": "tower"',
            '"gren"',
            'land[3].owner: "gren" is not a colour; did you mean "green"?',
        ),
        ('"money": 25', '"money": 3.5', "provinces[0].money: 3.5 is not an integer"),
        ('"humans": 1', '"humans": "3"', 'humans: "3" is not an integer'),
        ('"humans": 1', '"humans": true', "humans: true is not an integer"),
        ('"humans": 1', '"humans": NaN', "humans: nan is not an integer"),
        ('"humans": 1', '"humans": ' + "9" * 5000, "humans: a huge number does not fit"),
        ('"humans": 1', '"human": 1', 'human: "human" is not a key here; did you mean "humans"?'),
        ('{"position": [30, 6], ', "{", "land[5].position: this key is missing"),
        ('"version": 1', '"version": 4', "version: 4 is newer than this release"),
        ('"format": "classic"', '"format": "hq"', 'format: "hq" is not a format'),
        ('"fog": false', '"fog": false, "fog": true', 'has the key "fog" twice'),
        ('"fog": false', '"fog": False', "this is not JSON"),
        ('"first_player": "green"', '"first_player": -1', "first_player: -1 is how a code says None"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_document_gets_its_line_path_and_cause(old, new, message):
    with pytest.raises(ac.LevelCodeError) as caught:
        ac.read(edited(TEXT, old, new))
    (found,) = caught.value.diagnostics
    assert message in found.message
    assert found.line == TEXT[: TEXT.index(old)].count("\n") + 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_document_as_windows_saves_it(encoding):
    assert ac.read(TEXT.replace("\n", "\r\n").encode(encoding)) == ac.loads(CLASSIC)


def test_a_document_in_a_markdown_fence():
    assert ac.read(f"\ufeff```json\n{TEXT}```\n") == ac.loads(CLASSIC)


def test_check_points_into_a_document():
    text = edited(TEXT, '"money": 50', '"money": -50')
    (found,) = ac.check(text)
    assert "Redford" in text.splitlines()[found.line - 1]


def test_the_schema_is_a_schema():
    assert VALIDATOR.check_schema(VALIDATOR.schema) is None


@settings(max_examples=40)
@given(any_level())
def test_the_schema_accepts_all_that_is_written(level):
    assert VALIDATOR.is_valid(ac.to_json(level))


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places(value[key], (*path, key))


ODD_VALUES = [
    None,
    True,
    0,
    -1,
    3.0,
    3.5,
    2**31,
    "",
    "3",
    "red",
    "farm",
    "knight",
    "a#b",
    "a,b",
    "a\n",
    [],
    [1, 2],
    {},
]
ODD_VALUES += [{"unknown": "fort"}, {"unknown": "city"}, {"unknown": "red"}, {"unknown": "Bad word"}, ...]


@settings(max_examples=400)
@given(st.sampled_from(list(CODES)), st.data())
def test_the_schema_and_the_reader_agree(name, data):
    """The names of sections in a layout are beyond the schema, which knows only that they are text."""
    document = ac.to_json(ac.from_json(frozen(name)))
    *parents, key = data.draw(
        st.sampled_from([path for path in places(document) if path and "layout" not in path[:-1]])
    )
    holder, value = document, data.draw(st.sampled_from(ODD_VALUES))
    for parent in parents:
        holder = holder[parent]
    if value is ...:
        del holder[key]
    else:
        holder[key] = value
    try:
        is_read = ac.from_json(document) is not None
    except ac.LevelCodeError:
        is_read = False
    assert VALIDATOR.is_valid(document) == is_read


@pytest.mark.parametrize(
    ("name", "fields", "is_valid"),
    [
        ("classic", {"$schema": "level.json"}, True),
        ("classic", {"first_player": -1}, False),
        ("classic", {"first_player": -2}, True),
        ("classic", {"colour": 1}, False),
        ("classic", {"land": [{"position": [1, 2, 3]}]}, False),
        ("classic", {"land": [{"position": [1]}]}, False),
        ("classic", {"goal": {"kind": "destroy_target_kingdom", "target": "red"}}, True),
        ("classic", {"goal": {"kind": "destroy_target_kingdom", "target": "red", "argument": 1}}, False),
        ("classic", {"goal": {"kind": "default", "target": "red"}}, False),
        ("legacy", {}, True),
        ("legacy", {"land": []}, False),
        ("legacy", {"land": [{"position": [1, 2], "unit": 1}]}, True),
        ("legacy", {"land": [{"position": [1, 2], "unit": 0}]}, False),
        ("hd", {"rules": {"unknown": "mine"}}, True),
        ("hd", {"rules": {"unknown": "mine", "more": 1}}, False),
        ("hd", {"land": [{"position": [1, 2], "unit": "knight", "piece": "farm"}]}, False),
        ("hd", {"relations": [{"first": "red", "second": "ice", "stance": "enemy"}]}, False),
    ],
)
def test_the_schema_and_the_reader_draw_the_same_line(name, fields, is_valid):
    document = {"format": name, "version": 1, "land": [{"position": [1, 2]}]} | fields
    codes = {each.code for each in ac.check(json.dumps(document))}
    assert (VALIDATOR.is_valid(document), "bad-document" not in codes) == (is_valid, is_valid)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format": "hd"}, "version: this key is missing; the current version is 3"),
        ({"format": "hd", "version": 0}, "version: 0 is not a version; the current version is 3"),
        ({"version": 1}, "format: this key is missing; the formats are classic, legacy and hd"),
    ],
)
def test_a_wrong_header(document, message):
    with pytest.raises(ac.LevelCodeError) as caught:
        ac.from_json(document)
    assert [each.message for each in caught.value.diagnostics] == [message]


def test_the_first_hundred_mistakes_are_listed():
    with pytest.raises(ac.LevelCodeError) as caught:
        ac.from_json({"format": "hd", "version": 1, "land": [0] * 101, "fog": 0})
    assert [each.path for each in caught.value.diagnostics] == [f"land[{index}]" for index in range(100)]


def test_the_schema_and_the_reader_both_refuse_an_unknown_key_in_a_record():
    data = ac.to_json(ac.loads(CLASSIC))
    data["land"][0]["height"] = 3
    assert not jsonschema.Draft202012Validator(ac.json_schema()).is_valid(data)
    with pytest.raises(ac.LevelCodeError, match="height"):
        ac.from_json(data)


def test_a_saved_match_fits_the_schema():
    jsonschema.validate(ac.to_json(ac.loads(MATCH)), ac.json_schema())
