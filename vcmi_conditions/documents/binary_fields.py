"""Reading the numbers and strings of a binary map or campaign, and the gzip around them."""

import zlib

from _lintkit.diagnostics import Severity
from _lintkit.limits import MAX_DOCUMENT_BYTES
from vcmi_conditions.documents.archive import too_large
from vcmi_conditions.errors import declare

GZIP = b"\x1f\x8b\x08"
MAX_STRING_BYTES = 500_000
_PIECE = 1 << 16

BAD_BINARY = declare("bad-binary", Severity.ERROR, "A `.h3m` or `.h3c` that is cut off or damaged.")
OTHER_FORMAT = declare(
    "other-format", Severity.ERROR, "A map or campaign in a format or version that the engine does not read."
)


class GzipMember:
    """The gzip stream that starts at an offset, unpacked a piece at a time."""

    def __init__(self, data: bytes, start: int = 0) -> None:
        self._data = data
        self._inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        self._fed = start
        self.size = 0
        """How many bytes have been unpacked so far."""

    def read(self, most: int) -> bytes:
        """Return the next bytes, at most this many. The result is empty only at the end."""
        while not self._inflater.eof:
            if not (packed := self._inflater.unconsumed_tail):
                packed = self._data[self._fed : self._fed + most]
                self._fed += len(packed)
            try:
                piece = self._inflater.decompress(packed, most)
            except zlib.error as error:
                cause = str(error).rpartition(": ")[2]
                message = f"the file is damaged before byte {self._fed:,}: gzip says {cause}"
                raise BAD_BINARY.error(message) from None
            self.size += len(piece)
            if self.size > MAX_DOCUMENT_BYTES:
                raise too_large("unpacked, the map")
            if piece:
                return piece
            if not packed:
                raise BAD_BINARY.error(f"the file is cut off: its packed data stops after byte {self._fed:,}")
        return b""

    def read_all(self) -> bytes:
        """Return all that is left."""
        return b"".join(iter(lambda: self.read(_PIECE), b""))

    def skip_to_end(self) -> int:
        """Unpack and discard the rest, and return the offset that follows the stream."""
        while self.read(_PIECE):
            pass
        return self._fed - len(self._inflater.unused_data)


class FieldReader:
    """Reads little-endian fields in order, from bare bytes or from a gzip stream.

    ``part`` names what is being read, for error messages.
    """

    def __init__(self, source: bytes | GzipMember) -> None:
        self._stream = None if isinstance(source, bytes) else source
        self._data = source if isinstance(source, bytes) else b""
        self.offset = 0
        self.part = "the header"

    def peek(self, count: int) -> bytes:
        """Return the next bytes without moving past them; fewer if the data ends first."""
        end = self.offset + count
        while len(self._data) < end and self._stream and (more := self._stream.read(len(self._data) + 1024)):
            self._data += more
        return self._data[self.offset : end]

    def take(self, count: int) -> bytes:
        """Return the next bytes."""
        data = self._data[self.offset : self.offset + count]
        if len(data) < count and len(data := self.peek(count)) < count:
            raise BAD_BINARY.error(f"the data is cut off in {self.part}, after {len(self._data):,} bytes")
        self.offset += count
        return data

    def byte(self) -> int:
        """Return one unsigned byte."""
        return self.take(1)[0]

    def flag(self) -> bool:
        """Return a flag: the engine looks at the lowest bit only."""
        return bool(self.take(1)[0] & 1)

    def unsigned(self, size: int) -> int:
        """Return an unsigned integer of this many bytes."""
        return int.from_bytes(self.take(size), "little")

    def signed(self, size: int) -> int:
        """Return a signed integer of this many bytes."""
        return int.from_bytes(self.take(size), "little", signed=True)

    def count(self, what: str, most: int) -> int:
        """Return a four-byte count, which must be at most ``most``."""
        if (count := self.unsigned(4)) > most:
            place = f"the data is damaged in {self.part}, at byte {self.offset - 4:,}"
            raise BAD_BINARY.error(f"{place}: it claims {count:,} {what}, and the limit is {most:,}")
        return count

    def string(self) -> bytes:
        """Return a string, still encoded."""
        return self.take(self.count("bytes of text", MAX_STRING_BYTES))
