import json
from pathlib import Path

import pytest

import antiyoy_codec as ac
from tests.paths import CORPUS, FIXTURES, needs_corpus

FARMS, ISLES, LEGACY, HD = (
    (FIXTURES / "levels" / f"{name}.txt").read_text() for name in ("three-farms", "isles", "legacy", "hd")
)
CODES = [ISLES, LEGACY, HD]


@pytest.fixture
def extract(antiyoy, write):
    def run(content, *options):
        outcome = antiyoy("extract", write("input", content), "-o", "out", *options)
        return outcome, {each.name: each.read_bytes().decode() for each in Path().glob("out/*")}

    return run


def parts_of(code):
    return ac.split(code, max(len(code) // 3, 100))


def named(name):
    return FARMS.replace("Three Farms", name)


CONTAINERS = {
    "thread": "".join(f"Sam wrote, 12:30\nmy level no. 2!\n```\n{code}\n```\nthanks\n\n" for code in CODES),
    "lines": "\r\n".join(CODES),
    "utf-16": "\n".join(CODES).encode("utf-16"),
    "parts": "\n\n".join(part for code in CODES for part in parts_of(code)),
    "java": "".join(f'String get() {{\n    return "{code}";\n}}\n' for code in CODES),
    "joined strings": "".join(f'a = "{code[:91]}" +\n    "{code[91:]}";\n' for code in CODES),
    "html": "".join(f"<p>{code.replace('>', '&gt;')}</p>\n" for code in CODES),
    "csv": "".join(f'7,"{code}",5\n' for code in CODES),
    "json list": json.dumps(CODES).replace("/", "\\/").replace(">", "\\u003e"),
    "json lines": "".join(json.dumps({"code": code}) + "\n" for code in CODES),
    "chat export": json.dumps(
        {
            "messages": [
                {"from": "Sam", "text": text}
                for code in CODES
                for part in parts_of(code)
                for text in (part, "ok")
            ]
        }
    ),
}


@pytest.mark.parametrize("container", CONTAINERS)
def test_each_code_comes_out_byte_for_byte(extract, container):
    outcome, files = extract(CONTAINERS[container])
    assert (outcome.status, outcome.err) == (0, "Extracted 3 levels to out, 0 damaged.\n")
    assert sorted(files.values()) == sorted(CODES)


def test_a_pack_names_levels_that_have_no_name_and_keeps_documents(extract):
    document = json.dumps(ac.to_json(ac.loads(FARMS)) | {"about": {"author": "Sam"}}, indent=3)
    last = json.dumps({"name": "x", "code": named("Ледник")})
    pack = f'[{{"title": "Old one", "code": "{LEGACY}"}}, {document}, {last}]'
    assert extract(pack)[1] == {
        "Old one.txt": LEGACY,
        "Three Farms.json": document,
        "Ледник.txt": named("Ледник"),
    }


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("../../up", "up"),
        ("a/b\\c?", "a b c"),
        ("CON", "level CON"),
        ("readme", "level readme"),
        ("...", "level"),
        ("नक्शा", "नक्शा"),
        ("Cafe\u0301", "Caf\u00e9"),
    ],
)
def test_a_name_is_made_safe(extract, name, file):
    assert extract(named(name))[1] == {f"{file}.txt": named(name)}


def test_a_pack_may_be_fenced_and_its_name_beats_that_of_a_save_slot(extract):
    code = ac.dumps(ac.loads(HD).set_name("Slot  19.03.2022  19:32"))
    assert extract(f"```json\n{json.dumps([{'name': 'Duel', 'code': code}])}\n```")[1] == {"Duel.txt": code}


def test_the_keys_of_a_pack_name_its_levels(extract):
    assert extract(json.dumps({"Old": LEGACY, "Older": LEGACY}))[1] == {
        "Old.txt": LEGACY,
        "Older.txt": LEGACY,
    }


@pytest.mark.parametrize(("template", "quote"), [("{}", '"'), ('a = "{}";', '\\"'), ('7,"{}",8', '""')])
def test_quotes_in_a_message_come_out_as_they_were(extract, template, quote):
    code = ac.dumps(ac.loads(FARMS).set_messages(['Press "+" to build']))
    assert extract(template.format(code.replace('"', quote)))[1] == {"Three Farms.txt": code}


def test_no_file_is_replaced_and_a_second_run_adds_nothing(extract, write):
    write("out/a.txt", "mine")
    thread = "\n".join([named("A"), named("a"), named("A")])
    expected = {"a.txt": "mine", "A-2.txt": named("A"), "a-3.txt": named("a"), "A-4.txt": named("A")}
    assert extract(thread)[1] == expected
    assert extract(thread)[1] == expected


def test_a_damaged_code_is_written_as_it_is_and_named(extract):
    spaced = FARMS.replace(",", ", ", 1)
    outcome, files = extract(f"{spaced}\n\n{LEGACY}")
    assert files == {"Three Farms.txt": spaced, "level.txt": LEGACY}
    assert outcome.status == 1
    assert "Three Farms.txt: damaged (space-before-number)" in outcome.err
    assert outcome.err.endswith("2 levels to out, 1 damaged.\n")


def test_the_first_part_of_a_legacy_code_does_not_pass_for_a_level(extract):
    outcome, files = extract(parts_of(LEGACY)[0])
    assert "part-missing" in outcome.err
    with pytest.raises(ac.LevelCodeError, match="missing"):
        ac.loads(files["level.txt"])


def test_lists_without_a_header_are_named_and_can_be_fixed(extract, antiyoy):
    hexes = LEGACY.partition("/")[2]
    outcome, files = extract(f'a = "{hexes}";\nb = "{hexes}";\n')
    assert (list(files.values()), outcome.err.count("missing-header")) == ([hexes, hexes], 2)
    assert antiyoy("fix", "out", "--write", "--unsafe").status == 0
    assert ac.load("out/level.txt").land == ac.loads(LEGACY).land


@pytest.mark.parametrize(("unique", "count"), [("level", 2), ("outline", 1)])
def test_repeats_can_be_left_out(extract, unique, count):
    mirrored = ac.dumps(ac.loads(FARMS).mirror())
    files = extract("\n".join([FARMS, FARMS, mirrored]), "--unique", unique)[1]
    assert sorted(files.values()) == sorted([FARMS, mirrored][:count])


def test_a_text_without_levels_is_an_error(extract):
    outcome, _ = extract("hello")
    assert (outcome.status, Path("out").exists()) == (1, False)
    assert "there is no level in it" in outcome.err


@needs_corpus
def test_all_real_codes_in_one_thread(extract):
    codes = [path.read_bytes().decode().strip() for path in sorted((CORPUS / "antiyoy").glob("*/*.txt"))]
    _, files = extract("".join(f"post {number}:\n{code}\n\n" for number, code in enumerate(codes)))
    assert len(files) == len(codes)
    assert set(codes) - set(files.values()) == set()
