"""Compares the two readings of a damaged code: what its author meant, and what the game gets."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import attrs

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.classic import importer as classic_importer
from antiyoy_codec.codes import FORMATS, AnyLevel
from antiyoy_codec.hd import importer as hd_importer
from antiyoy_codec.legacy import importer as legacy_importer
from antiyoy_codec.syntax.grammar import Record
from antiyoy_codec.syntax.importing import REFUSED, Import, Incident, Outcome
from antiyoy_codec.syntax.layout import STANDARD
from antiyoy_codec.syntax.reading import Reading, Slip, Span

IMPORTERS: dict[str, Callable[[Import], None]] = {
    "classic": classic_importer.import_code,
    "legacy": legacy_importer.import_code,
    "hd": hd_importer.import_code,
}

_HARMLESS = Outcome(Severity.NOTE, "the game reads it all the same")
_NO_LOSS = Outcome(Severity.NOTE, "the game loses nothing by it")
_NEVER_READ = Outcome(Severity.NOTE, "the level plays the same without this section")
_IGNORED = Outcome(Severity.WARNING, "the game ignores this, and says nothing")
_MISREAD = Outcome(Severity.WARNING, "the game reads this section differently, and says nothing")
_PARTLY_READ = Outcome(Severity.WARNING, "the game loads what it can read, and says nothing")


class Fault(NamedTuple):
    """A slip, with what the game does about it. ``is_unexplained`` if only the importer noticed it."""

    slip: Slip
    severity: Severity
    message: str
    is_unexplained: bool = False


class Comparison:
    """The faults of one code in a text, and the level to judge.

    If the code is one of several, it is taken to be pasted without the text around it.
    """

    def __init__(self, reading: Reading[AnyLevel], text: str, *, is_alone: bool = True) -> None:
        start, end = (0, len(text)) if is_alone else reading.span
        self._reading, self._text, self._format = reading, text, FORMATS[reading.level.format]
        self._game = game = Import(text[start:end], start)
        IMPORTERS[self._format.name](game)
        self._meant, self._got = self._format.attributes(reading.values), self._format.attributes(game.values)
        bodies = {word: text[slice(*span)] for word, span in reading.bodies.items()}
        self._ignored = {*self._format.ignored_sections(bodies)}
        self._unread = {*self._format.ignored_sections({})}
        self._differing = {
            name
            for word, section in self._format.grammar.sections.items()
            for name in section.parts
            if word not in self._unread and _as_played(self._meant[name]) != _as_played(self._got[name])
        }
        self._placed = sorted((*each.span, each) for each in game.incidents if each.span)
        slips = [
            each for each in reading.slips if each.doubt or (start <= each.span[0] <= each.span[1] <= end)
        ]
        self.faults = list(self._faults(slips))

    @property
    def judged(self) -> Reading[AnyLevel]:
        """The level that the game gets, or if it gets none, the level that was meant."""
        reading, game, differing = self._reading, self._game, self._differing
        if game.failure:
            return reading
        if not differing:
            return reading._replace(is_whole=True)
        values = {name: value for name, value in reading.values.items() if name not in differing}
        values |= {name: game.values[name] for name in differing if name in game.values}
        level = self._format.level(values, getattr(reading.level, "layout", STANDARD))

        def starts(name: str) -> Sequence[int]:
            return game.starts[name] if name in differing and name in game.starts else reading.starts(name)

        return reading._replace(level=level, starts=starts, is_whole=True)

    def _faults(self, slips: Sequence[Slip]) -> Iterator[Fault]:
        """Each incident goes to the slips at its place, or else to one of its section or of the code."""
        claims = [self._incidents_at(slip.span) for slip in slips]
        left = {*self._game.incidents}.difference(*claims)
        for scope in ("section", "code"):
            shares: dict[str, list[Incident]] = {}
            for incident in (each for each in self._game.incidents if each in left):
                shares.setdefault(incident.section if scope == "section" else "", []).append(incident)
            for slip, claimed in zip(slips, claims, strict=True):
                if slip.scope == scope and (share := shares.pop(slip.section, None)):
                    claimed += share
                    left.difference_update(share)
        for slip, claimed in zip(slips, claims, strict=True):
            outcomes = [*(each.outcome for each in claimed), self._difference(slip)]
            # A refusal comes before any crash.
            severity, effect = max(
                outcomes, key=lambda each: (each.severity, each.effect.startswith(REFUSED.effect))
            )
            least = Severity.WARNING if slip.doubt else slip.least_severity
            yield Fault(slip, max(severity, least), f"{slip.cause}: {effect}")
        for incident in self._game.incidents:
            if incident in left and incident.outcome.severity > Severity.NOTE:
                yield self._unexplained(incident)

    def _incidents_at(self, span: Span) -> list[Incident]:
        """The incidents whose text overlaps the span, or is empty and inside it."""
        start, end = span
        first, last = (bisect_left(self._placed, at, key=itemgetter(0)) for at in span)
        near = self._placed[max(first - 2, 0) : last] if start < end else []
        return [incident for own_start, own_end, incident in near if own_start >= start or own_end > start]

    def _difference(self, slip: Slip) -> Outcome:
        """What follows from a slip at which the game meets no trouble: it may still read something else."""
        if slip.scope == "code":
            failure = self._game.failure if slip.code == "part-missing" else None
            return failure or (_PARTLY_READ if self._differing or slip.doubt or slip.discards else _NO_LOSS)
        if slip.code == "section-repeated":
            return _IGNORED if slip.doubt else _NO_LOSS
        if slip.section in self._unread:  # A paste does not read it, but the viewer of saved matches may.
            return _NEVER_READ if slip.section in self._ignored else _MISREAD
        section = self._format.grammar.sections.get(slip.section)
        differs = section is not None and not self._differing.isdisjoint(section.parts)
        body = self._game.bodies.get(slip.section)
        if section is None or body is None:
            return _IGNORED if differs or slip.doubt else _NO_LOSS
        if slip.scope == "record":
            return self._misreading(slip, section) if differs or slip.doubt else _HARMLESS
        is_found = body == self._reading.bodies.get(slip.section) and self._format.grammar.marker
        return _MISREAD if slip.doubt or (differs and not is_found) else _HARMLESS if is_found else _NO_LOSS

    def _misreading(self, slip: Slip, section: Record) -> Outcome:
        """What the game reads in place of a record, in a section that it reads differently."""
        *_, name = section.parts
        items, starts = self._format.codecs[name].items, self._reading.starts(name)
        if items and starts and slip.span[0] >= starts[0]:
            got = _items_in(slip.span, self._got[name], self._game.starts.get(name, ()))
            if (
                _as_played(_items_in(slip.span, self._meant[name], starts)) == _as_played(got)
                and not slip.doubt
            ):
                return _HARMLESS
            texts = items.write_all(got)
        elif section.parts.keys() <= self._game.values.keys() and not items:
            fields = (self._format.codecs[each].write(self._game.values[each]) for each in section.parts)
            texts = [section.separator.join(fields)]
        else:
            return _MISREAD if items else _IGNORED
        read = " and ".join(quote(text, 60) for text in texts)
        return Outcome(Severity.WARNING, f"the game reads {read}, and says nothing") if texts else _IGNORED

    def _unexplained(self, incident: Incident) -> Fault:
        start, end = incident.span or (self._reading.span[0],) * 2
        cause = f"there is no {incident.section} section"
        if incident.span:
            cause = f"in {incident.section or 'the text'}, {quote(self._text[start:end])} cannot be read"
        slip = Slip(incident.code, cause, start, (start, end), section=incident.section)
        return Fault(
            slip, incident.outcome.severity, f"{cause}: {incident.outcome.effect}", is_unexplained=True
        )


def _items_in(span: Span, items: Sequence[Any], starts: Sequence[int]) -> Sequence[Any]:
    """The items of a list that begin in the span. The first of ``starts`` is that of the list itself."""
    first, last = (bisect_left(starts, at, lo=1) - 1 for at in span)
    return items[first:last]


def _as_played(value: Any) -> Any:
    """The value, with its records reduced to the attributes that the game reads."""
    if not (isinstance(value, tuple) and value and attrs.has(type(value[0]))):
        return value
    names = [field.name for field in attrs.fields(type(value[0])) if field.name != "extra"]
    return list(map(attrgetter(*names), value))
