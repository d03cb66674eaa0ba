import io
import struct
import zipfile

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI
from tests.vcmi_conditions.map_files import zipped

HEADER = (VCMI / "header.json").read_bytes()
ADDED = vc.standard.survive(30).event("wait")


class Pipe(io.BytesIO):
    """Makes zipfile write data descriptors, as streaming packers do."""

    def seek(self, *_):
        raise OSError


@pytest.mark.parametrize("stream", [io.BytesIO, Pipe])
def test_a_vmap_keeps_its_other_members_packed_as_they_were(stream):
    with zipfile.ZipFile(buffer := stream(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = b"by hand"
        archive.writestr("карта.json", "[1]" * 999)
        archive.writestr("header.json", (VCMI / "header.json").read_bytes())
        archive.writestr("script.lua", "x" * 999, zipfile.ZIP_STORED)
    before = buffer.getvalue()
    added = vc.standard.gather_resources("gold", 50_000).event("rich")
    after = vc.Document(before).with_event(added).to_bytes()
    with zipfile.ZipFile(io.BytesIO(before)) as old, zipfile.ZipFile(io.BytesIO(after)) as new:
        assert (new.testzip(), new.namelist(), new.comment) == (None, old.namelist(), b"by hand")
        _, header_start, script_start = (info.header_offset for info in old.infolist())
        assert after.startswith(before[:header_start])
        assert before[script_start : old.start_dir] in after
    assert added in vc.Document(after).header().events


@pytest.mark.parametrize("name", ["карта.json".encode(), "карта.json".encode("cp866"), b"a\\b.json"])
def test_a_name_without_the_utf8_flag_keeps_its_bytes(name):
    stand_in = "x" * len(name)
    before = zipped({"Header.JSON": HEADER, stand_in: b"one", "é.json": b"two"}).replace(
        stand_in.encode(), name
    )
    after = vc.Document(before).with_event(ADDED).to_bytes()
    assert after.count(name) == 2
    with zipfile.ZipFile(io.BytesIO(before)) as old, zipfile.ZipFile(io.BytesIO(after)) as new:
        assert [(each.filename, each.flag_bits) for each in new.infolist()] == [
            (each.filename, each.flag_bits) for each in old.infolist()
        ]
        assert [new.read(each) for each in new.infolist()[1:]] == [b"one", b"two"]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_zip64_archive_is_read_and_rewritten(method):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in (("header.json", HEADER), ("other", b"PK\x01\x02" * 9)):
            with archive.open(name, "w", force_zip64=True) as member:
                member.write(data)
    edited = vc.Document(buffer.getvalue()).with_event(ADDED)
    with zipfile.ZipFile(io.BytesIO(edited.to_bytes())) as new:
        assert (new.read("header.json").decode(), new.read("other")) == (edited.text, b"PK\x01\x02" * 9)


def test_the_last_of_equal_names_is_read_and_rewritten():
    document = vc.Document(zipped([("header.json", b"old"), ("HEADER.json", HEADER)]))
    with zipfile.ZipFile(io.BytesIO(document.with_event(ADDED).to_bytes())) as new:
        assert (new.read("header.json"), b'"wait"' in new.read("HEADER.json")) == (b"old", True)


def test_no_checksum_is_verified():
    data = zipped({"header.json": HEADER}, zipfile.ZIP_STORED).replace(b"Salt Road", b"Silk Road")
    assert vc.Document(data).header().name == "The Silk Road"


def with_field(data, offset, layout, value):
    """The zip with another value in the directory record of its only member."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


WHOLE = zipped({"header.json": HEADER})


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (WHOLE[:-30], "bad-archive", "its list of members is cut off or damaged"),
        (zipped({"a/header.json": HEADER}), "bad-archive", 'it has "a/header.json", so pack the files'),
        (zipped({}), "bad-archive", "holds no header.json"),
        (zipped({"header.json": HEADER}, zipfile.ZIP_BZIP2), "bad-archive", "another method than deflate"),
        (with_field(WHOLE, 8, "<H", 1), "bad-archive", "is encrypted"),
        (with_field(WHOLE, 42, "<I", 1), "bad-archive", "is not where the list of members says"),
        (with_field(WHOLE, 24, "<I", len(HEADER) - 1), "bad-archive", "does not have the size"),
        (with_field(WHOLE, 24, "<I", len(HEADER) + 1), "bad-archive", "does not have the size"),
        (with_field(WHOLE, 24, "<I", 2**26), "bad-archive", "does not have the size"),
        (with_field(WHOLE, 24, "<I", 2**26 + 1), "too-large", "limit of 64 MiB"),
        (HEADER, "bad-archive", "and is no zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_archive(data, code, words):
    (found,) = vc.check(data, name="a.vmap")
    assert (found.file, found.severity, found.code) == ("a.vmap", "error", code)
    assert words in found.message
