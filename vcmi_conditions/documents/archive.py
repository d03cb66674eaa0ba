"""Zip archives as the engine reads them: a .vmap, a .vcmp or a mod's content.zip."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import BinaryIO

from _lintkit.diagnostics import Severity
from _lintkit.limits import MAX_DOCUMENT_BYTES, MIB
from _lintkit.wording import quote
from vcmi_conditions.errors import TOO_LARGE, ConditionError, declare

HEADER = "header.json"

BAD_ARCHIVE = declare(
    "bad-archive", Severity.ERROR, "A `.vmap`, `.vcmp` or `content.zip` that is damaged or lacks a member."
)

# The records of the zip format: before each member's data, in the directory, and at the end.
_LOCAL, _CENTRAL, _END = b"PK\x03\x04", b"PK\x01\x02", b"PK\x05\x06"
_LOCAL_SIZE, _CENTRAL_SIZE = 30, 46
_SIZES_FOLLOW_DATA, _UTF8_NAME, _ENCRYPTED = 0x8, 0x800, 0x1

_CANNOT_OPEN = "the engine cannot open this archive"
# zipfile has no one exception for damaged input.
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, ValueError, OverflowError)


def too_large(what: str, limit: int = MAX_DOCUMENT_BYTES) -> ConditionError:
    """Return the error for input beyond the limit."""
    return TOO_LARGE.error(f"{what} is larger than the limit of {limit // MIB} MiB")


def is_archive(data: bytes) -> bool:
    """True if the bytes start as a zip does."""
    return data.startswith((_LOCAL, _CENTRAL, _END))


@contextmanager
def _reporting_damage(problem: str = _CANNOT_OPEN) -> Iterator[None]:
    try:
        yield
    except ConditionError:
        raise
    except _DAMAGE as error:
        raise BAD_ARCHIVE.error(f"{problem}: {error}") from None


def list_members(file: BinaryIO) -> dict[str, zipfile.ZipInfo]:
    """Return the files of a zip by lower-case name. Of several with one name, the engine takes the last."""
    with _reporting_damage():
        try:
            with zipfile.ZipFile(file) as archive:
                members = {member_name(info).lower(): info for info in archive.infolist()}
        except zipfile.BadZipFile as error:
            raise ValueError(f"its list of members is cut off or damaged ({error})") from None
    return {name: info for name, info in members.items() if not name.endswith("/")}


def member_name(info: zipfile.ZipInfo) -> str:
    """Return a member's name. Many packers write UTF-8 without the flag that says so."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")


def read_member(file: BinaryIO, info: zipfile.ZipInfo, first: int | None = None) -> bytes:
    """Return a member unpacked, or only its ``first`` bytes. Like the engine, this verifies no checksum."""
    name = quote(member_name(info), 100)
    if first is None and info.file_size > MAX_DOCUMENT_BYTES:
        raise too_large(f"unpacked, {name}")
    size = info.file_size if first is None else min(first, info.file_size)
    with _reporting_damage():
        if info.flag_bits & _ENCRYPTED:
            raise ValueError(f"{name} is encrypted")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} is packed with another method than deflate")
        file.seek(_data_offset(file, info))
        # Deflate never makes data much longer than it was.
        data = file.read(min(info.compress_size, 2 * size + 1024))
        if info.compress_type == zipfile.ZIP_DEFLATED:
            data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, size + 1)
        if len(data) < size or (first is None and len(data) > size):
            raise ValueError(f"{name} does not have the size that the list of members states")
        return data[:size]


def _data_offset(file: BinaryIO, info: zipfile.ZipInfo) -> int:
    file.seek(max(info.header_offset, 0))
    record = file.read(_LOCAL_SIZE)
    if info.header_offset < 0 or len(record) < _LOCAL_SIZE or not record.startswith(_LOCAL):
        raise ValueError(f"{quote(member_name(info), 100)} is not where the list of members says")
    return info.header_offset + _LOCAL_SIZE + sum(struct.unpack_from("<HH", record, 26))


class Archive:
    """A zip in memory. A member is unpacked only when it is read."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.members = list_members(io.BytesIO(data))

    def read(self, name: str) -> bytes:
        """Return the member with this lower-case name."""
        if name not in self.members:
            nested = next((each for each in self.members if each.endswith(f"/{name}")), None)
            hint = f"; it has {quote(nested, 100)}, so pack the files and not their folder" if nested else ""
            raise BAD_ARCHIVE.error(f"{_CANNOT_OPEN}: it holds no {name} at its top level{hint}")
        return read_member(io.BytesIO(self.data), self.members[name])

    def with_member(self, name: str, content: bytes) -> bytes:
        """Return the zip with other content in one member. The others, and all names, keep their bytes."""
        data, replaced = self.data, self.members[name].header_offset
        with _reporting_damage("this map cannot be rewritten"), zipfile.ZipFile(io.BytesIO(data)) as archive:
            infos = archive.infolist()
            last = max(infos, key=lambda info: info.header_offset)
            directory = data.index(_CENTRAL, _data_offset(io.BytesIO(data), last) + last.compress_size)
            starts = sorted(info.header_offset for info in infos)
            ends = dict(pairwise([*starts, directory]))
            if len(ends) != len(starts) or starts[0] < 0:
                raise ValueError("its members overlap")
            body, records = bytearray(), bytearray()
            for info, record in zip(infos, _directory_records(data, directory), strict=False):
                struct.pack_into("<I", record, 42, len(body))
                start = info.header_offset
                body += _repack(record, content) if start == replaced else data[start : ends[start]]
                records += record
            totals = (len(infos), len(infos), len(records), len(body), len(archive.comment))
            return b"".join((body, records, _END, struct.pack("<4xHHIIH", *totals), archive.comment))


def _directory_records(data: bytes, start: int) -> Iterator[bytearray]:
    while True:
        if not data.startswith(_CENTRAL, start):
            raise ValueError("its list of members is damaged")
        end = start + _CENTRAL_SIZE + sum(struct.unpack_from("<HHH", data, start + 28))
        yield bytearray(data[start:end])
        start = end


def _repack(record: bytearray, content: bytes) -> bytes:
    """Update a directory record for new content, and return the member's local record and data."""
    flags, method = struct.unpack_from("<HH", record, 8)
    packed = zlib.compress(content, wbits=-zlib.MAX_WBITS) if method == zipfile.ZIP_DEFLATED else content
    struct.pack_into("<H", record, 8, flags & ~_SIZES_FOLLOW_DATA)
    struct.pack_into("<III", record, 16, zlib.crc32(content), len(packed), len(content))
    name = record[_CENTRAL_SIZE : _CENTRAL_SIZE + int.from_bytes(record[28:30], "little")]
    # The two records share the fields from the version to the length of the name.
    return b"".join((_LOCAL, record[6:30], bytes(2), name, packed))
