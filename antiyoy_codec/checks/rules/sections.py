"""Rules on sections and fields that the game does not read."""

from collections.abc import Iterator
from operator import attrgetter

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, quote
from antiyoy_codec.board.phrases import describe_hexes
from antiyoy_codec.checks.records import Sectioned
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.codes import FORMATS
from antiyoy_codec.legacy import LegacyLevel

_MOST_HINTS = 20


@rule("unknown-section", Severity.NOTE, local=True)
def unknown_section(level: Sectioned) -> Iterator[Finding]:
    """The game ignores a section that it does not know, and plays the same if one that it never reads is
    damaged. It is a warning if it looks like a misspelt section that the code lacks."""
    if not level.layout.unknown:
        return
    format = FORMATS[level.format]
    lacking = [name for name in level.layout.absent if name in format.grammar.sections]
    for index, each in enumerate(level.layout.unknown):
        name, _, body = each.text.partition(":")
        if name in format.grammar.sections:
            message = f"the section {name} is damaged or repeated: the level plays the same without it"
            yield Finding(message, field="layout", index=index)
            continue
        meant = closest(name, lacking) if body and index < _MOST_HINTS else None
        message = f"the game ignores the section {quote(name)}" + (
            f"; did you mean {quote(meant)}?" if meant else ""
        )
        severity = Severity.WARNING if meant else None
        yield Finding(message, field="layout", index=index, severity=severity, repairable=False)


@unknown_section.repair("drop the damaged section", unsafe=True)
def _drop_damaged_sections(level: Sectioned) -> Sectioned:
    known = FORMATS[level.format].grammar.sections
    kept = [each for each in level.layout.unknown if each.text.partition(":")[0] not in known]
    return evolve(level, layout=evolve(level.layout, unknown=kept))


@rule("section-hidden", Severity.WARNING, local=True)
def section_hidden(level: Sectioned) -> Iterator[Finding]:
    """A section that does not follow directly on a "#" is part of the text before it, and is lost."""
    texts: list[tuple[str, int | None, str]]
    if level.format == "classic":
        texts = [("map_name", None, level.map_name), ("coalitions", None, level.coalitions)]
        texts += [("messages", None, each) for each in level.messages[-1:]]
    else:
        texts = [("editing_time", None, level.editing_time or "")]
    texts += [("layout", index, each.text[1:]) for index, each in enumerate(level.layout.unknown)]
    for name in level.layout.absent:
        for field, index, _ in [each for each in texts if f"{name}:" in each[2]][:1]:
            message = f'the game does not find the section {name}: a "#" must stand right before it'
            yield Finding(message, field=field, index=index)


@rule("real-money-ignored", Severity.WARNING, local=True)
def real_money_ignored(level: ClassicLevel) -> Iterator[Finding]:
    """The game never reads real_money. A province's money is the last field of its entry in provinces."""
    if level.real_money:
        yield Finding("the game never reads real_money; money belongs in provinces", field="real_money")


@rule("coalitions-ignored", Severity.NOTE, local=True)
def coalitions_ignored(level: ClassicLevel) -> Iterator[Finding]:
    """The game writes "temporary" for coalitions, and ignores whatever stands there."""
    if level.coalitions != "temporary":
        yield Finding(f"the game ignores {quote(level.coalitions)}: it has no coalitions", field="coalitions")


@rule("extra-fields", Severity.WARNING, local=True)
def extra_fields(level: Sectioned) -> Iterator[Finding]:
    """A record is too long, and the game ignores the rest of it. In a hex or a unit the further fields may be
    a mod's, and are kept. Elsewhere, or if they look like a record that lost its comma, loads raises."""
    for field in ("land", "units"):
        records = getattr(level, field, ())
        if any(map(attrgetter("extra"), records)):
            indexes = [index for index, each in enumerate(records) if each.extra]
            positions = [records[index].position for index in indexes]
            example = quote(" ".join(records[indexes[0]].extra))
            where = (
                describe_hexes(positions) if field == "land" else f"the units on {describe_hexes(positions)}"
            )
            yield Finding(
                f"only a mod reads the extra fields, such as {example}, of {where}",
                positions,
                field,
                indexes[0],
            )


@rule("extra-numbers", Severity.WARNING, local=True)
def extra_numbers(level: LegacyLevel) -> Iterator[Finding]:
    """The game ignores the numbers after a hex's seventh. They may be another hex that lost its "#"."""
    if positions := [each.position for each in level.land if each.extra]:
        yield Finding(
            f"the game ignores the numbers after the seventh in {describe_hexes(positions)}", positions
        )
