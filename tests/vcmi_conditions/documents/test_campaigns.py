import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import event, header
from tests.vcmi_conditions.map_files import (
    bare_h3m,
    h3c,
    h3c_header,
    h3m,
    packed,
    vcmp,
    victory,
    vmap,
    zipped,
)

A, B, C = (bare_h3m(name=name) for name in "ABC")
WIN = header(win=event(["standardWin"]))


def names(data):
    document = vc.Document(data)
    return [(key, document.header(key).name) for key in document.scenarios()]


@pytest.mark.parametrize(
    "options",
    [{"version": each} for each in (4, 5, 6, 7)] + [{"version": 10, "revision": each} for each in (1, 2, 3)],
    ids=str,
)
def test_void_scenarios_take_a_number_in_every_version(options):
    assert names(h3c(A, None, B, C, **options)) == [("0", "A"), ("2", "B"), ("3", "C")]


@pytest.mark.parametrize(("count", "version"), [(3, 6), (8, 6), (12, 6), (8, 7), (9, 10)])
def test_the_number_of_scenarios(count, version):
    assert names(h3c(*[A] * count, version=version)) == [(str(number), "A") for number in range(count)]


def test_bytes_after_the_last_scenario_are_ignored():
    assert names(h3c(A, B, None) + b"junk") == [("0", "A"), ("1", "B")]


def test_a_scenario_is_named_by_its_number_and_a_lone_one_need_not_be():
    assert vc.Document(h3c(A, B, C)).header(1).name == vc.Document(h3c(None, B, None)).header().name == "B"


def test_a_vcmp_finds_its_maps_in_any_case_and_with_any_suffix():
    members = {"Maps/One.VMAP": vmap(WIN | {"name": "A"}), "two.h3m": packed(B), "три.tut": C}
    assert names(vcmp(members, ["two.vmap", "maps/one", "ТРИ.H3M"])) == [("0", "B"), ("1", "A"), ("2", "C")]


def test_the_gzip_form_of_a_vcmp():
    first = json.dumps({"version": 1, "scenarios": [{"map": "a"}, {}, {"map": "b"}, {"map": "c"}]}).encode()
    parts = first, vmap(WIN | {"name": "A"}), packed(B), C
    assert names(b"".join(map(packed, parts))) == [("0", "A"), ("2", "B"), ("3", "C")]


def test_findings_name_their_scenario():
    data = vcmp({"a.h3m": h3m(victory(0, [255, 255])), "b.vmap": vmap(header())})
    assert [(each.code, each.line, each.path, each.message[:12]) for each in vc.check(data)] == [
        ("missing-type", None, "/0/triggeredEvents/specialVictory/condition/2", "scenario 0: "),
        ("no-way-to-win", 8, "/1/triggeredEvents", "scenario 1: "),
    ]


WHOLE = h3c(A, B, C)


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (WHOLE[:-9], "bad-binary", "the file is cut off"),
        (WHOLE.removesuffix(packed(C)), "bad-binary", "scenario 2 is not at byte"),
        (packed(h3c_header("abc")[:-1]), "bad-binary", "cut off in the campaign's header"),
        (packed(h3c_header("abcd")[:-1] + b"\4"), "bad-binary", "4 is not a way to start"),
        (packed(h3c_header("abcd")[:-1] + b"\1\0\1\10"), "bad-binary", "8 is not a kind of starting bonus"),
        (h3c(A, B, C, region=21), "bad-binary", "no region map number 21"),
        (h3c(None, None, None), "bad-binary", "has no scenario"),
        (h3c(A, B[:30], C), "bad-binary", "scenario 1: the data is cut off in the players"),
        (packed(h3c_header([""] * 1001, version=10)), "bad-binary", "1,001 scenarios"),
        (
            vcmp({"isles.h3m": A}, ["isle"]),
            "bad-archive",
            'names the map "isle", which is not in it; did you mean "isles"?',
        ),
        (vcmp({"isles.dat": A}), "bad-archive", "which is not in it"),
        (vcmp({"a.h3m": A}, ["a"] * 1001), "too-large", "limit of 1,000 scenarios"),
        (vcmp({"a.h3m": WHOLE}), "other-format", "scenario 0: the engine refuses this file: 6 is not"),
        (zipped({"header.json": {"version": 2, "scenarios": []}}), "other-format", "version 1 only"),
        (packed(b'\n{"version": 1, "scenarios": []}'), "bad-binary", "starts with a line break or tab"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_campaign_that_cannot_be_read(data, code, words):
    (found,) = vc.check(data, name="a.h3c")
    assert (found.file, found.code, words in found.message) == ("a.h3c", code, True), found.message


@pytest.mark.parametrize(
    ("limit", "size", "data"),
    [
        ("binary_fields.MAX_DOCUMENT_BYTES", len(A) + 999, h3c(A + bytes(999), B, C)),
        ("formats.MAX_CAMPAIGN_BYTES", 3 * len(A), WHOLE),
        ("formats.MAX_CAMPAIGN_BYTES", 2 * len(A), vcmp({"a.h3m": A}, ["a", "a"])),
        ("formats.MAX_CAMPAIGN_BYTES", len(packed(A)) + len(A), vcmp({"a.h3m": packed(A)})),
        (
            "formats.MAX_CAMPAIGN_BYTES",
            len(vmap(WIN)) + len(json.dumps(WIN, indent=1)) + 4,
            vcmp({"a.vmap": vmap(WIN)}),
        ),
    ],
    ids=["one scenario", "h3c", "vcmp", "gzip in a vcmp", "vmap in a vcmp"],
)
def test_limits_on_what_is_unpacked(monkeypatch, limit, size, data):
    for allowed, expected in ((size, []), (size - 1, ["too-large"])):
        monkeypatch.setattr(f"vcmi_conditions.documents.{limit}", allowed)
        assert [each.code for each in vc.check(data)] == expected


def test_the_region_map_gives_the_number_of_scenarios():
    counts = (
        dict.fromkeys(range(1, 21), 4) | dict.fromkeys([1, 3, 6, 7, 12], 3) | {4: 7, 13: 8, 15: 5, 19: 12}
    )
    for region, count in counts.items():
        assert len(vc.Document(h3c(*[A] * count, region=region)).scenarios()) == count
