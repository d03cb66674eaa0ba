"""Telling JSON, maps and campaigns apart by their content, and opening each."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from _lintkit.limits import MAX_DOCUMENT_BYTES
from _lintkit.wording import quote
from vcmi_conditions.documents.archive import BAD_ARCHIVE, HEADER, Archive, is_archive, too_large
from vcmi_conditions.documents.binary_fields import GZIP, OTHER_FORMAT, FieldReader, GzipMember, damaged
from vcmi_conditions.documents.binary_sources import Campaign, ConvertedMap
from vcmi_conditions.documents.campaigns import (
    CAMPAIGN_SUFFIXES,
    MAP_SUFFIXES,
    ScenarioFile,
    listed_maps,
    read_h3c_numbers,
    scenarios_in_chain,
    scenarios_in_zip,
    starts_h3c,
)
from vcmi_conditions.documents.h3m import read_h3m, starts_h3m
from vcmi_conditions.documents.source import Source, require_kind, require_size, with_place
from vcmi_conditions.errors import ConditionError, condition_error, require_type
from vcmi_conditions.syntax.json_values import member

SUFFIXES = (*MAP_SUFFIXES, *CAMPAIGN_SUFFIXES)
DEFAULT_ENCODING = "cp1252"
MAX_CAMPAIGN_BYTES = 4 * MAX_DOCUMENT_BYTES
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
        return _open_binary(content, name, encoding)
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
        return starts_h3m(head) and bool(read_h3m(fields, lambda: DEFAULT_ENCODING).header.players)
    return False


def _not_a_map(content: bytes, suffix: str | None) -> ConditionError:
    found = f"starts with {quote(content[:16].decode('latin-1'))}" if content else "is empty"
    if suffix in (".vmap", ".vcmp"):
        return condition_error(
            BAD_ARCHIVE.code, f"the engine cannot open this file: it {found}, and is no zip"
        )
    return damaged(f"this is no map or campaign: the file {found}")


def _fields(content: bytes) -> FieldReader:
    return FieldReader(GzipMember(content) if content.startswith(GZIP) else content)


def _open_binary(content: bytes, name: str | None, encoding: Callable[[], str]) -> Source:
    header = None
    if is_archive(content):
        archive = Archive(content)
        if HEADER not in archive.members and any(each.endswith(SUFFIXES) for each in archive.members):
            message = (
                f"this zip has no {HEADER}, so it is no map or campaign; unpack it to read the maps in it"
            )
            raise condition_error(BAD_ARCHIVE.code, message)
        header = Source(content, name, archive=archive)
        if member(header.value, "scenarios") is None:
            return header
        header.require_complete()
        files = scenarios_in_zip(archive, header.value)
    else:
        start = (fields := _fields(content)).peek(64)
        if starts_h3m(start) or not (starts_h3c(start) or start.lstrip().startswith(_JSON_STARTS)):
            return _open_h3m(content, fields, name, encoding)
        first = (stream := GzipMember(content)).read_all()
        if starts_h3c(first):
            numbers = read_h3c_numbers(FieldReader(first))
        else:
            header = _json_campaign_header(first, name)
            numbers = [number for number, map_name in enumerate(listed_maps(header.value)) if map_name]
        files = scenarios_in_chain(content, stream.skip_to_end(), numbers)
    campaign = Campaign(content, name, header, _open_scenarios(files, name, encoding))
    if not campaign.scenarios:
        raise damaged("the campaign has no scenario")
    return campaign


def _open_h3m(content: bytes, fields: FieldReader, name: str | None, encoding: Callable[[], str]) -> Source:
    h3m = read_h3m(fields, encoding)
    return ConvertedMap(content, name, h3m.header, h3m.mod)


def _json_campaign_header(text: bytes, name: str | None) -> Source:
    """Up to release 1.5 a .vcmp was a chain of gzip members, the first of which is JSON."""
    if member((header := Source(text, name)).value, "scenarios") is None:
        raise condition_error(OTHER_FORMAT.code, "this is JSON packed with gzip, and no campaign; unpack it")
    header.require_complete()
    if text[0] < ord(" "):
        raise damaged(
            "the engine takes this campaign for a binary one, as it starts with a line break or tab"
        )
    return header


def _open_scenarios(
    files: Iterable[ScenarioFile], name: str | None, encoding: Callable[[], str]
) -> Iterator[tuple[int, Source]]:
    unpacked = 0
    for number, data in files:
        try:
            if is_archive(data):
                archive = Archive(data)
                inner = sum(info.file_size for info in archive.members.values())
                scenario = Source(data, name, archive=archive)
            else:  # Only the header is kept, as the rest is large.
                scenario = _open_h3m(b"", fields := _fields(data), name, encoding)
                inner = fields.offset * data.startswith(GZIP)
            if (unpacked := unpacked + len(data) + inner) > MAX_CAMPAIGN_BYTES:
                raise too_large("unpacked this far, the campaign", MAX_CAMPAIGN_BYTES)
        except ConditionError as error:
            raise with_place(error, name, f"scenario {number}: ") from None
        yield number, scenario
