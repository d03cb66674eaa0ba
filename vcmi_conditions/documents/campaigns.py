"""Finding the numbered scenarios of a campaign: a chain of gzip members (.h3c), or a zip (.vcmp)."""

from collections.abc import Iterable, Iterator
from typing import Any

from _lintkit.wording import did_you_mean, quote
from vcmi_conditions.documents.archive import BAD_ARCHIVE, Archive
from vcmi_conditions.documents.binary_fields import BAD_BINARY, GZIP, OTHER_FORMAT, FieldReader, GzipMember
from vcmi_conditions.errors import TOO_LARGE, ConditionError
from vcmi_conditions.syntax.json_values import elements, member

MAP_SUFFIXES = (".h3m", ".tut", ".vmap")
CAMPAIGN_SUFFIXES = (".h3c", ".vcmp")
MAX_SCENARIOS = 1000

_ROE, _AB, _SOD, _CHRONICLES, _HOTA = _VERSIONS = 4, 5, 6, 7, 10
_SCENARIOS_BY_REGION = dict(enumerate((3, 4, 3, 7, 4, 3, 3, 4, 4, 4, 4, 3, 8, 4, 5, 4, 4, 4, 12, 4), 1))
_BONUS_SIZES = (3, 6, 1, 4, 3, 6, 4, 5)


def starts_h3c(start: bytes) -> bool:
    """True if these unpacked bytes start with the number of a campaign format."""
    return len(start) >= 4 and int.from_bytes(start[:4], "little") in _VERSIONS


def read_h3c_numbers(fields: FieldReader) -> list[int]:
    """Read a binary campaign header, and return the numbers of the scenarios that are not void."""
    fields.part = "the campaign's header"
    version, revision, count = fields.unsigned(4), 0, 0
    if version == _HOTA:
        revision = fields.signed(4)
        fields.take(13 + 5 if revision >= 2 else 5)
        count = fields.count("scenarios", MAX_SCENARIOS)
    region = fields.byte()
    fields.string()  # The name.
    fields.string()  # The description.
    fields.take(1 if version == _ROE else 2)
    if version == _CHRONICLES:  # It does not state its count, and none has more than eight scenarios.
        return [at for at in range(8) if fields.peek(1) and _read_scenario(fields, version, revision, 8)]
    if version != _HOTA:
        if region not in _SCENARIOS_BY_REGION:
            raise _bad_header(f"there is no region map number {region}")
        count = _SCENARIOS_BY_REGION[region]
    return [number for number in range(count) if _read_scenario(fields, version, revision, count)]


def _bad_header(problem: str) -> ConditionError:
    return BAD_BINARY.error(f"the campaign's header is damaged: {problem}")


def _read_scenario(fields: FieldReader, version: int, revision: int, count: int) -> bool:
    """Skip a scenario's fields, and return whether it has a map."""
    file_name = fields.string()
    fields.take(8 if count > 8 else 7)  # The packed size, earlier scenarios, the colour and the difficulty.
    fields.string()
    for _ in range(6 if version == _HOTA else 2):  # Video clips.
        if fields.flag():
            fields.take(2)
            fields.string()
    fields.take(1)
    # The creatures and the artifacts that heroes keep, as bit sets.
    if version != _HOTA:
        fields.take(19 + (17 if version in (_ROE, _AB) else 18))
    elif revision <= 2:
        fields.take(24 + 21)
    else:
        for _ in range(2):
            fields.take((fields.count("bits", 1 << 20) + 7) // 8)
    _skip_starting_choices(fields)
    return bool(file_name)


def _skip_starting_choices(fields: FieldReader) -> None:
    if (mode := fields.byte()) > 3:
        raise _bad_header(f"{mode} is not a way to start a scenario")
    if mode == 1:
        fields.take(1)
        for _ in range(fields.byte()):
            if (kind := fields.byte()) >= len(_BONUS_SIZES):
                raise _bad_header(f"{kind} is not a kind of starting bonus")
            fields.take(_BONUS_SIZES[kind])
    elif mode:
        fields.take(fields.byte() * mode)  # A choice takes two bytes in mode 2, and three in mode 3.


def scenarios_in_chain(data: bytes, start: int, numbers: Iterable[int]) -> Iterator[tuple[int, bytes]]:
    """Yield each number with the next gzip member. It is unpacked whole, as only that shows its end."""
    for number in numbers:
        if not data.startswith(GZIP, start):
            problem = f"scenario {number} is not at byte {start:,}"
            raise BAD_BINARY.error(f"the campaign is cut off or damaged: {problem}")
        stream = GzipMember(data, start)
        yield number, stream.read_all()
        start = stream.skip_to_end()


def listed_maps(header: Any) -> list[str]:
    """Return the ``map`` of each scenario in the JSON header of a .vcmp; empty for a void scenario."""
    if (version := member(header, "version")) != 1:
        message = f"the engine reads campaigns of version 1 only, and this one states {version!r:.20}"
        raise OTHER_FORMAT.error(message)
    names = [member(scenario, "map") for scenario in elements(header, "scenarios")]
    if len(names) > MAX_SCENARIOS:
        raise TOO_LARGE.error(f"the campaign has more than the limit of {MAX_SCENARIOS:,} scenarios")
    return [name if isinstance(name, str) else "" for name in names]


def scenarios_in_zip(archive: Archive, header: Any) -> Iterator[tuple[int, bytes]]:
    """Yield the number of each scenario and the member that it names. Case and the suffix do not matter."""
    members = {_without_suffix(name): name for name in archive.members if name.endswith(MAP_SUFFIXES)}
    for number, name in enumerate(listed_maps(header)):
        if (stem := _without_suffix(name.lower().replace("\\", "/"))) not in members:
            problem = f"scenario {number} names the map {quote(name)}, which is not in it"
            raise BAD_ARCHIVE.error(f"the campaign does not load: {problem}{did_you_mean(stem, members)}")
        yield number, archive.read(members[stem])


def _without_suffix(name: str) -> str:
    return name.rpartition(".")[0] if name.endswith(MAP_SUFFIXES) else name
