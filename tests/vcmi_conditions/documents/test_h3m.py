import struct

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HUMAN, days, objective
from tests.vcmi_conditions.map_files import (
    AB,
    CHRONICLES,
    HOTA,
    NONE,
    ROE,
    SOD,
    WOG,
    bare_h3m,
    h3m,
    packed,
    victory,
)

TILE = [3, 4, 0]
EVERY_FORMAT = [{"format": each} for each in (ROE, AB, SOD, CHRONICLES, WOG)]
EVERY_FORMAT += [{"format": HOTA, "revision": each} for each in range(10)]


def read(*conditions, **options):
    return vc.Document(h3m(*conditions, **options)).header()


def at(name, kind, position=TILE):
    return [name, {"type": kind, "position": position}]


def problem(data):
    with pytest.raises(vc.ConditionError) as caught:
        vc.Document(data, "a.h3m")
    (found,) = caught.value.diagnostics
    assert found.file == "a.h3m"
    return found.code, found.message


@pytest.mark.parametrize("pack", [packed, bytes])
@pytest.mark.parametrize("options", EVERY_FORMAT, ids=str)
def test_every_format(options, pack):
    data = bare_h3m(
        victory(2, struct.pack("<bi", 6, 5000), ai=1),
        b"\2\x2c\1",
        size=72,
        underground=3,
        description="Café",
        players=(0, 1, 3, 7),
        teams=[5, 2, 9, 5, 9, 9, 9, 2],
        **options,
    )
    header = vc.Document(pack(data)).header()
    assert [event.condition for event in header.events[:2]] == [
        objective(["haveResources", {"type": "gold", "value": 5000}]),
        objective(["allOf", HUMAN, days(300)]),
    ]
    assert (header.name, header.description, header.levels) == ("Isles", "Café", ((72, 72), (72, 72)))
    assert (header.players, header.teams) == (
        ("red", "blue", "green", "pink"),
        (("red", "green"), ("blue", "pink")),
    )


@pytest.mark.parametrize(
    ("number", "data", "tree", "messages", "icon", "summary"),
    [
        (0, [9, 0], ["haveArtifact", {"type": 9}], (280, 281), 0, 1),
        (1, [9, 0, 1, 1, 0, 0], ["haveCreatures", {"type": 9, "value": 257}], (276, 277), 1, 2),
        (2, [3, 255, 255, 255, 255], ["haveResources", {"type": 3, "value": -1}], (278, 279), 2, 3),
        (3, [*TILE, 1, 1], ["allOf", at("haveBuilding", 12), at("haveBuilding", 8)], (282, 283), 3, 4),
        (3, [*TILE, 4, 3], ["allOf", at("haveBuilding", 14), at("haveBuilding", 9)], (282, 283), 3, 4),
        (3, [*TILE, 255, 255], ["allOf", at("haveBuilding", 11), at("haveBuilding", 7)], (282, 283), 3, 4),
        (4, [3, 4, 2], at("haveBuilding", 26, [3, 4, 2]), (284, 285), 4, 5),
        (4, [3, 4, 3], ["haveBuilding", {"type": 26}], (284, 285), 4, 5),
        (5, TILE, at("destroy", 34), (252, 253), 5, 6),
        (6, [255] * 3, at("controlCurrent", 98, [255] * 3), (249, 250), 6, 7),
        (7, TILE, at("destroy", 54), (286, 287), 7, 8),
        (
            8,
            [],
            ["allOf", ["controlCurrent", {"type": 17}], ["controlCurrent", {"type": 20}]],
            (288, 289),
            8,
            9,
        ),
        (9, [], ["controlCurrent", {"type": 53}], (290, 291), 9, 10),
        (10, [9, *TILE], at("transport", 9), (292, 293), 10, 11),
        (11, [], ["destroy", {"type": 54}], "eliminateMonsters", 12, 12),
        (12, [30, 0, 0, 0], days(30), "daysPassed", 13, 13),
        (127, [30, 0, 0, 0], days(30), "daysPassed", 13, 13),
    ],
)
def test_each_victory(number, data, tree, messages, icon, summary):
    header = read(victory(number, data), players=[0])
    if isinstance(messages, str):
        keys = [f"vcmi.map.victoryCondition.{messages}.{whom}" for whom in ("toSelf", "toOthers")]
    else:
        keys = [f"core.genrltxt.{row}" for row in messages]
    assert header.events[0] == vc.Event("specialVictory", objective(["allOf", HUMAN, tree]), "victory", *keys)
    assert (header.victory_icon, header.victory_text.to_json()) == (icon, f"core.vcdesc.{summary}")
    assert header.teams == (("red",),)


@pytest.mark.parametrize(
    ("data", "tree", "message", "icon"),
    [
        ([0, *TILE], ["noneOf", at("control", 98)], 251, 0),
        ([1, *TILE], ["noneOf", at("control", 34)], 253, 1),
        ([2, 255, 255], days(65535), 254, 2),
        ([127, 7, 0], days(7), 254, 2),
    ],
)
def test_each_loss(data, tree, message, icon):
    header = read(NONE, bytes(data))
    texts = f"core.genrltxt.{message}", "core.genrltxt.5"
    assert header.events[1] == vc.Event("specialDefeat", objective(["allOf", HUMAN, tree]), "defeat", *texts)
    assert (header.defeat_icon, header.defeat_text.to_json()) == (icon, f"core.lcdesc.{icon + 1}")


@pytest.mark.parametrize("none", [NONE, b"\x80"])
def test_a_map_without_special_conditions(none):
    assert read(none, none).events == (
        vc.Event(
            "standardVictory", objective(["standardWin"]), "victory", "core.genrltxt.659", "core.genrltxt.5"
        ),
        vc.Event(
            "standardDefeat",
            objective(["daysWithoutTown", {"value": 7}]),
            "defeat",
            "core.genrltxt.7",
            "core.genrltxt.8",
        ),
    )


def test_only_the_lowest_bit_of_a_flag_counts():
    even, odd = (read(victory(11, normal=flag, ai=flag), underground=flag) for flag in (2, 3))
    assert [event.condition.name for event in even.events] == ["allOf", "daysWithoutTown"]
    assert [event.condition.name for event in odd.events] == ["standardWin", "destroy", "daysWithoutTown"]
    assert (len(even.levels), len(odd.levels)) == (1, 2)


def type_of(number, identifier, **options):
    data = identifier.to_bytes(1 if options["format"] == ROE else 2, "little") + bytes(4 * number)
    return read(victory(number, data, ai=1), **options).events[0].condition.fields["type"]


@pytest.mark.parametrize(
    ("format", "revision", "artifacts", "creatures"),
    [
        (ROE, 0, 127, 118),
        (AB, 0, 129, 145),
        (SOD, 0, 144, 145),
        (CHRONICLES, 0, 144, 145),
        (WOG, 0, 171, 197),
        (HOTA, 2, 163, 171),
        (HOTA, 3, 165, 171),
        (HOTA, 4, 165, 171),
        (HOTA, 5, 166, 186),
        (HOTA, 6, 166, 186),
        (HOTA, 7, 166, 200),
    ],
)
def test_a_number_beyond_the_formats_count_names_nothing(format, revision, artifacts, creatures):
    for number, count in enumerate((artifacts, creatures)):
        assert [type_of(number, each, format=format, revision=revision) for each in (count - 1, count)] == [
            count - 1,
            -1,
        ]


def test_the_highest_creature_numbers_are_negative():
    assert [type_of(1, 65536 - each, format=SOD) for each in (1, 2, 15, 16)] == [-1, -2, -15, -1]
    assert [type_of(1, 256 - each, format=ROE) for each in (1, 15, 16)] == [-1, -15, -1]


@pytest.mark.parametrize(
    ("format", "name", "shown"),
    [
        (HOTA, "diplomatsCloak", "the Diplomat's Cloak"),
        (WOG, "magicWand", "the Magic Wand"),
        (SOD, "unusedArtifact1", "the Unused Artifact 1"),
    ],
)
def test_a_number_has_the_name_that_the_format_gives_it(format, name, shown):
    document = vc.Document(h3m(victory(0, [141, 0], ai=1), format=format))
    (condition, _) = (event.condition for event in document.header().events)
    assert condition == objective(["haveArtifact", {"type": 141}])
    assert vc.equivalent(condition, objective(["haveArtifact", {"type": 141}]))
    assert vc.explain(condition) == f"one of the player's heroes has {shown}"
    assert f"has {shown}\n" in document.explain()
    state = vc.GameState(
        players={"red": vc.Player()}, objects=[vc.MapObject("hero", owner="red", artifacts=[name])]
    )
    assert vc.judge(document.header(), state)[0].result == "victory"


def test_texts_are_decoded_or_else_empty():
    data = h3m(name="Остров".encode("cp1251"))
    assert [vc.Document(data, encoding=each).header().name for each in ("cp1251", None, "utf-8")] == [
        "Остров",
        "Îñòðîâ",
        "",
    ]


def test_a_header_cut_at_any_byte_is_refused_with_the_place():
    data = bare_h3m(victory(6, TILE), bytes([0, *TILE]), teams=[0] * 8)
    places = []
    for length in range(4, len(data)):
        code, message = problem(packed(data[:length]))
        assert (code, message.rpartition(", ")[2]) == ("bad-binary", f"after {length} bytes")
        places.append(message.removeprefix("the data is cut off in the ").partition(",")[0])
    assert list(dict.fromkeys(places)) == [
        "header",
        "name and description",
        "players",
        "victory condition",
        "loss condition",
        "teams",
    ]


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"", "bad-binary", "the file is empty"),
        (b"version https://git-lfs", "bad-binary", 'the file starts with "version https://"'),
        (h3m()[:40], "bad-binary", "the file is cut off: its packed data stops after byte 40"),
        (h3m()[:10] + b"\xff" * 50, "bad-binary", "gzip says invalid block type"),
        (packed(h3m()), "other-format", "packed with gzip twice"),
        (h3m(format=30), "other-format", "30 is not the number of a map format"),
        (h3m(format=HOTA, revision=10), "other-format", "up to revision 9, not 10"),
        (packed(b'{"a": 1}'), "other-format", "JSON packed with gzip"),
        (h3m(name=bytes(500_001)), "bad-binary", "at byte 10: it claims 500,001 bytes of text"),
        (bare_h3m().replace(b"\2\0\0\0\7", b"\xff\xff\xff\xff\7"), "bad-binary", "4,294,967,295 heroes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read(data, code, words):
    found, message = problem(data)
    assert (found, words in message) == (code, True), message


def test_the_longest_text_is_read():
    assert read(description="a" * 500_000).description == "a" * 500_000


def test_only_check_unpacks_more_than_the_header():
    whole = h3m(body=bytes(range(256)) * 400)
    assert vc.check(whole) == vc.check(whole + b"trailing") == []
    for damaged, words in ((whole[:-20], "cut off"), (whole[:-8] + bytes(8), "incorrect data check")):
        assert vc.Document(damaged).header() == vc.Document(whole).header()
        (found,) = vc.check(damaged)
        assert (found.code, words in found.message) == ("bad-binary", True)


def test_a_map_beyond_the_limit_is_read_as_far_as_its_header(monkeypatch):
    monkeypatch.setattr("vcmi_conditions.documents.binary_fields.MAX_DOCUMENT_BYTES", 10_000)
    document = vc.Document(h3m(body=bytes(1_000_000)))
    assert (document.header().name, [each.code for each in vc.check(document)]) == ("Isles", ["too-large"])


@pytest.mark.parametrize(
    ("win", "options", "expected"),
    [
        (victory(6, [36, 0, 0]), {}, ["position-off-map"]),
        (victory(6, [35, 35, 0]), {}, []),
        (victory(3, [255, 255, 255, 0, 0]), {}, []),
        (victory(10, [2, 1, 1, 1]), {}, ["transport-without-town"]),
        (victory(0, [255, 255]), {}, ["missing-type"]),
        (victory(0, [2, 0], normal=1), {}, []),
        (victory(1, [254, 255, 1, 0, 0, 0]), {"format": HOTA}, ["missing-type"]),
        (victory(2, [7, 1, 0, 0, 0]), {}, ["missing-type"]),
        (victory(2, [7, 1, 0, 0, 0]), {"format": WOG}, []),
        (victory(2, [6, 0, 0, 0, 0]), {}, ["tautology", "victory-on-day-one"]),
    ],
)
def test_check_names_the_event_and_no_line(win, options, expected):
    found = vc.check(h3m(win, **options))
    assert [each.code for each in found] == expected
    assert all(
        each.message.startswith("specialVictory: ") and each.line is each.fix is None for each in found
    )


def test_check_knows_the_order_of_events():
    (found,) = vc.check(h3m(victory(12, [9, 0, 0, 0]), b"\2\x09\0"))
    assert (found.code, found.path) == ("shadowed-event", "/triggeredEvents/specialDefeat/condition")
