"""The header of a .vmap, which is a zip archive."""

import copy
import io
import struct
import zipfile
import zlib
from itertools import pairwise

from _lintkit.diagnostics import Severity
from _lintkit.limits import MAX_DOCUMENT_BYTES, MIB
from vcmi_conditions.errors import TOO_LARGE, ConditionError, condition_error, declare

HEADER = "header.json"

BAD_ARCHIVE = declare("bad-archive", Severity.ERROR, "A `.vmap` that is damaged or has no `header.json`.")

# zipfile has no one exception for damaged input. RuntimeError covers encrypted and unsupported members.
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, ValueError, OverflowError)


def too_large(what: str, name: str | None) -> ConditionError:
    """The error for input beyond the limit."""
    message = f"{what} is larger than the limit of {MAX_DOCUMENT_BYTES // MIB} MiB"
    return condition_error(TOO_LARGE.code, message, file=name)


def is_archive(data: bytes) -> bool:
    """Whether the bytes start as a zip does."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_header(data: bytes, name: str | None) -> bytes:
    """The bytes of header.json. No other member is unpacked, and this one no further than its stated size."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            info = _header_entry(archive)
            if info.file_size <= MAX_DOCUMENT_BYTES:
                with archive.open(info) as member:
                    return member.read(info.file_size + 1)
    except _DAMAGE as error:
        raise condition_error(
            BAD_ARCHIVE.code, f"the engine cannot open this map: {error}", file=name
        ) from None
    raise too_large(f"unpacked, {HEADER}", name)


def replace_header(data: bytes, header: bytes, name: str | None) -> bytes:
    """The archive with another header. The other members are copied still packed, byte for byte."""
    output = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(output, "w") as new:
            replaced = _header_entry(old)
            starts = sorted(info.header_offset for info in old.infolist())
            ends = dict(pairwise([*starts, old.start_dir]))
            if len(ends) != len(starts) or starts[0] < 0:
                raise zipfile.BadZipFile("its members overlap")
            new.comment = old.comment
            for info in old.infolist():
                entry = copy.copy(info)
                if info is replaced:
                    new.writestr(entry, header)
                else:
                    entry.header_offset = output.tell()
                    output.write(data[info.header_offset : ends[info.header_offset]])
                    new.filelist.append(entry)
                    new.start_dir = output.tell()
    except _DAMAGE as error:
        raise condition_error(BAD_ARCHIVE.code, f"this map cannot be rewritten: {error}", file=name) from None
    return output.getvalue()


def _header_entry(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    entries = [info for info in archive.infolist() if info.filename.lower() == HEADER]
    if len(entries) != 1:
        raise zipfile.BadZipFile(f"it holds {'more than one' if entries else 'no'} {HEADER} at its top level")
    # zipfile would unpack bzip2 and LZMA without any bound on the memory.
    if entries[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(f"{HEADER} is packed with another method than deflate")
    return entries[0]
