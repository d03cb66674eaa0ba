"""Telling JSON, maps and campaigns apart by their content, and opening each."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.limits import MAX_DOCUMENT_BYTES
from _lintkit.wording import quote
from vcmi_conditions.documents.archive import BAD_ARCHIVE, HEADER, Archive, is_archive, too_large
from vcmi_conditions.documents.binary_fields import BAD_BINARY, GZIP, OTHER_FORMAT, FieldReader, GzipMember
from vcmi_conditions.documents.binary_sources import Campaign, ConvertedMap
from vcmi_conditions.documents.campaigns import (
    CAMPAIGN_SUFFIXES,
    MAP_SUFFIXES,
    listed_maps,
    read_h3c_numbers,
    scenarios_in_chain,
    scenarios_in_zip,
    starts_h3c,
)
from vcmi_conditions.documents.h3m import read_h3m, starts_h3m
from vcmi_conditions.documents.source import OBJECTS, Source, require_size, with_place
from vcmi_conditions.documents.tree_locations import require_kind
from vcmi_conditions.errors import ConditionError, declare, require_type
from vcmi_conditions.mods.manifest import DEFAULT_LANGUAGE, LANGUAGES
from vcmi_conditions.syntax.json_values import member

SUFFIXES = (*MAP_SUFFIXES, *CAMPAIGN_SUFFIXES)
DEFAULT_ENCODING = LANGUAGES[DEFAULT_LANGUAGE]
MAX_CAMPAIGN_BYTES = 4 * MAX_DOCUMENT_BYTES
ZIP_OF_FILES = declare(
    "zip-of-files", Severity.WARNING, "A zip such as `content.zip` is given as one file, and is not read."
)

_JSON_STARTS = (b"{", b"//", b"\xef\xbb\xbf")


def open_source(
    content: str | bytes,
    name: str | None = None,
    *,
    kind: str | None = None,
    any_json: bool = False,
    encoding: Callable[[], str] = lambda: DEFAULT_ENCODING,
) -> Source:
    """Return the input as whatever its content shows it to be. ``encoding`` gives that of a .h3m's texts.

    Raises ConditionError for a map or campaign that cannot be opened, and for an input beyond the limits.
    """
    require_kind(kind)
    suffix = next((each for each in SUFFIXES if (name or "").lower().endswith(each)), None)
    if isinstance(content, str) or not (suffix or is_binary(content)):
        return Source(content, name, kind=kind, any_json=any_json)
    try:
        require_size(content)
        if not is_binary(content):
            raise _not_a_map(content, suffix)
        return (_open_zip if is_archive(content) else _open_binary)(content, name, encoding)
    except ConditionError as error:
        raise with_place(error, name) from None


def text_encoding(name: str | None) -> str | None:
    """Return the name of an encoding as it is. Raises ValueError if there is no such encoding of text."""
    require_type(name, str | None, "encoding")
    try:
        b"a".decode("ascii" if name is None else name, "ignore")
    except (LookupError, ValueError):
        raise ValueError(f"there is no encoding {quote(name or '')}; try cp1250, cp1251 or gbk") from None
    return name


def is_binary(content: bytes) -> bool:
    """True if the bytes start as a zip, gzip or a bare Heroes III map does."""
    return is_archive(content) or content.startswith(GZIP) or starts_h3m(content)


def looks_like_map(start: bytes) -> bool:
    """True if a file of any name, which is not a zip, starts as a map or a campaign does."""
    fields = _fields(start)
    with suppress(ConditionError):
        head = fields.peek(64)
        if start.startswith(GZIP):
            is_json = head.startswith(_JSON_STARTS) and b'"scenarios"' in fields.peek(1 << 16)
            return starts_h3m(head) or starts_h3c(head) or is_json
        # Other files of a mod start with a small number too, so a bare map must have a whole header.
        return starts_h3m(head) and bool(read_h3m(fields, lambda: DEFAULT_ENCODING)[0].players)
    return False


def _not_a_map(content: bytes, suffix: str | None) -> ConditionError:
    found = f"starts with {quote(content[:16].decode('latin-1'))}" if content else "is empty"
    if suffix in (".vmap", ".vcmp"):
        return BAD_ARCHIVE.error(f"the engine cannot open this file: it {found}, and is no zip")
    return BAD_BINARY.error(f"this is no map or campaign: the file {found}")


def _fields(content: bytes) -> FieldReader:
    return FieldReader(GzipMember(content) if content.startswith(GZIP) else content)


def _open_zip(content: bytes, name: str | None, encoding: Callable[[], str]) -> Source:
    """Return a .vmap or a .vcmp."""
    archive = Archive(content)
    is_meant_as_map = (name or "").lower().endswith(SUFFIXES) or any(
        each.rpartition("/")[2] in (HEADER, OBJECTS) for each in archive.members
    )
    if not is_meant_as_map:
        message = "this zip is no map or campaign, so nothing in it is checked; unpack it and open its files"
        raise ConditionError([Diagnostic(ZIP_OF_FILES.code, ZIP_OF_FILES.severity, message)])
    header = Source(content, name, archive=archive)
    if member(header.value, "scenarios") is None:
        return header
    header.require_complete()
    files = scenarios_in_zip(archive, header.value)
    return Campaign(content, name, header, _open_maps(files, name, encoding))


def _open_binary(content: bytes, name: str | None, encoding: Callable[[], str]) -> Source:
    """Return a .h3m, a .h3c, or a .vcmp of releases up to 1.5, whose first gzip member is JSON."""
    start = (fields := _fields(content)).peek(64)
    if starts_h3m(start) or not (starts_h3c(start) or start.lstrip().startswith(_JSON_STARTS)):
        return ConvertedMap(content, name, *read_h3m(fields, encoding))
    stream = GzipMember(content)
    if starts_h3c(first := stream.read_all()):
        header, numbers = None, read_h3c_numbers(FieldReader(first))
    else:
        header = _json_campaign_header(first, name)
        numbers = [number for number, map_name in enumerate(listed_maps(header.value)) if map_name]
    files = scenarios_in_chain(content, stream.skip_to_end(), numbers)
    return Campaign(content, name, header, _open_maps(files, name, encoding))


def _json_campaign_header(text: bytes, name: str | None) -> Source:
    if member((header := Source(text, name)).value, "scenarios") is None:
        raise OTHER_FORMAT.error("this is JSON packed with gzip, and no campaign; unpack it")
    header.require_complete()
    if text[0] < ord(" "):
        message = "the engine takes this campaign for a binary one, as it starts with a line break or tab"
        raise BAD_BINARY.error(message)
    return header


def _open_maps(
    files: Iterable[tuple[int, bytes]], name: str | None, encoding: Callable[[], str]
) -> Iterator[tuple[int, Source]]:
    unpacked = 0
    for number, data in files:
        try:
            if is_archive(data):
                archive = Archive(data)
                inner = sum(info.file_size for info in archive.members.values())
                scenario = Source(data, name, archive=archive)
            else:  # Only the header is kept, as the rest is large.
                scenario = ConvertedMap(b"", name, *read_h3m(fields := _fields(data), encoding))
                inner = fields.offset if data.startswith(GZIP) else 0
            if (unpacked := unpacked + len(data) + inner) > MAX_CAMPAIGN_BYTES:
                raise too_large("unpacked this far, the campaign", MAX_CAMPAIGN_BYTES)
        except ConditionError as error:
            raise with_place(error, name, f"scenario {number}: ") from None
        yield number, scenario
