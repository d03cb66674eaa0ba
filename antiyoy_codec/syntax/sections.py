"""Reading a classic or HD code into the clean bodies of its sections."""

from collections.abc import Sequence

from _lintkit.diagnostics import Severity
from _lintkit.edits import Edit
from _lintkit.wording import closest, quote, series
from antiyoy_codec.board.fast_init import make
from antiyoy_codec.syntax import ending, heads
from antiyoy_codec.syntax.bodies import Body, mend_body
from antiyoy_codec.syntax.cleaning import BREAKS
from antiyoy_codec.syntax.dialect import Dialect, Section
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.grammar import Rough, parse
from antiyoy_codec.syntax.layout import Layout, UnknownSection
from antiyoy_codec.syntax.limits import MAX_FAULTS, MAX_RECORDS, MAX_SECTIONS, hold_to
from antiyoy_codec.syntax.reading import RECOPY, Fault
from antiyoy_codec.syntax.shadows import borrowed_outcome, find_shadows


class Sections:
    """The sections of one code, with every fault in their spelling."""

    def __init__(self, dialect: Dialect, text: str, marker: Found) -> None:
        self.dialect = dialect
        self.bodies: dict[str, Body] = {}
        self.faults: list[Fault] = []
        self.whole = True
        self._text = text
        self._starts: dict[str, int] = {}
        self._unknown: list[UnknownSection] = []
        self._before, self._after = text[: marker.start], ""
        self._escaped = "\\" in text[marker.start : marker.end]
        self._truncated = False

        if len(text) > MAX_SECTIONS:
            hold_to(MAX_SECTIONS, text.count("#"), "sections")
            hold_to(MAX_RECORDS, text.count(","), "commas")
        if text[marker.start : marker.end] != dialect.marker:
            self.faults.append(heads.marker_fault(dialect, text, marker))
        self._read(parse(dialect.name, text[marker.end :]), marker.end)
        if not self._truncated and len(self.bodies) < len(dialect.sections):
            self._check_presence()
        if self._unknown or "#" in self._before or self._after.strip():
            self._check_shadows(marker.start)

    def __getitem__(self, name: str) -> str:
        """A section's clean body. To the game an empty section is an absent one."""
        body = self.bodies.get(name)
        return (body and body.text) or self.dialect.sections[name].absent or ""

    def layout(self, absent_parts: Sequence[str] = ()) -> Layout:
        """How the code was laid out. ``absent_parts`` are fields that older games did not write."""
        known = self.dialect.sections
        in_order = [name for name in known if name in self.bodies] == list(self.bodies)
        absent = [name for name, each in known.items() if name not in self.bodies and each.absent is not None]
        layout = make(
            Layout,
            order=() if in_order else tuple(self.bodies),
            absent=(*absent_parts, *[name for name in absent if not known[name].required]),
            unknown=tuple(self._unknown),
            before=self._before,
            after=self._after,
        )
        if self._unknown:
            self.dialect.check(layout, "layout")
        return layout

    def demand(self, *names: str) -> None:
        """Report those of the sections that are there but empty, which is as bad as absent."""
        if not any(fault.doubt for fault in self.faults):
            for name in names:
                if name in self.bodies and not self.bodies[name].text:
                    self._report_missing(self.dialect.sections[name])

    def offset_of(self, field: str, index: int | None) -> int:
        """Where a field of the level, or one of its items, stands in the code."""
        if field == "layout" and index is not None:
            return max(self._text.find("#" + self._unknown[index].text[:20]), 0)
        name = self.dialect.homes.get(field, "")
        body = self.bodies.get(name)
        return body.offset(index, self.dialect.sections[name].terminator) if body else len(self._before)

    def _read(self, parsed: list[str | Rough], at: int) -> None:
        parts: list[str | Rough] = []
        for part in parsed:
            parts += part.split("#")[1:] if isinstance(part, str) else [part]
        rest = parts[-1]
        assert isinstance(rest, Rough), "nothing closes the last part"
        if len(parsed) == 2 and isinstance(parsed[0], str) and not rest.text.strip():
            parts, self._after = parts[:-1], rest.text
        else:
            pieces = [part if isinstance(part, str) else part.text for part in parts]
            count = ending.count_sections(self.dialect, pieces)
            self._after = "#".join(pieces[count:])
            del parts[count:]
        unclosed = parts.pop() if parts and parts[-1] is rest else None
        previous = None
        for part in parts:
            if isinstance(part, str):
                name, _, body = part.partition(":")
                previous, end = self.dialect.sections[name], at + 1 + len(part)
                self._add(previous, Body(body, end - len(body)), at, end)
                at = end
            else:
                previous, at = self._read_rough(part, at, previous)
        if isinstance(unclosed, Rough):
            self._read_unclosed(unclosed.text, at)
        elif self._after.strip() and ending.is_cut_in_a_name(self.dialect, self._after, self.bodies):
            self._after = ""
            self._truncate(f"in the name of a section, {quote(self._text[at:].rstrip())}")

    def _read_rough(self, part: Rough, at: int, previous: Section | None) -> tuple[Section | None, int]:
        """Read one closed section; return it, if it is known, and where it ends."""
        piece = part.text
        end = at + 1 + len(piece)
        section, body_at = self.dialect.identify(piece) or (None, 0)
        if previous and heads.is_hash_in_text(self.dialect, self._text, at, piece, previous):
            self.faults.append(heads.hash_fault(self.dialect, self._text, at, previous, self.bodies))
            return previous, end
        if section is None:
            self._read_unknown(piece, at)
            return None, end
        pieces: Sequence[str] = part.rest
        if body_at != len(part.head) - 1:
            pieces = _pieces(self.dialect, piece[body_at:])
        faults: list[Fault] = []
        body = mend_body(section, pieces, at + 1 + body_at, faults, self._escaped)
        if piece[:body_at] != section.name + ":":
            fault = heads.head_fault(self.dialect, self._text, at, piece[:body_at], section, body.text)
            self.faults.append(fault._replace(quiet=self._escaped and fault.code == "escaped-text"))
        self.faults += faults
        hold_to(MAX_FAULTS, len(self.faults), "faults")
        is_settings = section.shape and not section.terminator
        if (is_settings or section.name in self.dialect.essential) and any(fault.doubt for fault in faults):
            self.whole = False
        self._add(section, body, at, end)
        return section, end

    def _add(self, section: Section, body: Body, start: int, end: int) -> None:
        first = self.bodies.setdefault(section.name, body)
        if first is body:
            self._starts[section.name] = start
            return
        differs = body.text not in ("", first.text)
        severity = Severity.WARNING if differs else Severity.NOTE
        message = f"there is an earlier {section.name} section: the game ignores this one"
        fix = "drop this one" if differs else "remove it"
        self.faults = _without_edits_from(self.faults, start)
        edit = None if differs else Edit(start, end, "")
        self.faults.append(Fault("section-repeated", severity, message, start, fix, edit, doubt=differs))

    def _read_unknown(self, piece: str, at: int) -> None:
        text = BREAKS.sub("", piece)
        if text != piece:
            message = "there is a line break in a section that the game ignores"
            edit = Edit(at + 1, at + 1 + len(piece), text)
            self.faults.append(Fault("line-break", Severity.NOTE, message, at, "remove it", edit))
        self._unknown.append(UnknownSection(text, next(reversed(self.bodies), "")))

    def _read_unclosed(self, piece: str, at: int) -> None:
        """The last section has no ``#`` after it: either that alone is missing, or the code was cut."""
        section, body_at = self.dialect.identify(piece) or (None, 0)
        assert section, "an unclosed piece belongs to the code only if it is a known section"
        body = ending.without_prose(
            section, piece[body_at:], self._before, self._text[len(self._before) : at]
        )
        complete = ending.complete_part(section, body)
        kept = body if complete is None else complete
        (part, *_) = parse(self.dialect.name, "#" + piece[:body_at] + kept)
        self._read_rough(part, at, None)
        if complete is not None or self._lacking() or self._stops_early():
            self._truncate(f"in {section.name}", lost=section)
            return
        end = at + 1 + body_at + len(body)
        self._after = self._text[end:]
        severity, effect = section.loss
        # An empty list may be one that was cut at its start.
        may_be_lost = severity is Severity.ERROR or (
            section.terminator == "," and severity is Severity.WARNING
        )
        if section.is_idle(self.bodies[section.name].text) and not may_be_lost:
            severity, effect = heads.NO_LOSS
        message = f'no "#" closes {section.name}, so the code may also be truncated: {effect}'
        self.faults.append(Fault("unclosed-section", severity, message, end, 'add "#"', Edit(end, end, "#")))

    def _truncate(self, place: str, lost: Section | None = None) -> None:
        missing = [*self._lacking(), *([lost] if lost else [])]
        outcomes = [self.dialect.outcome_without(section, self._text) for section in missing]
        fatal = next((outcome for outcome in outcomes if outcome.severity is Severity.ERROR), None)
        severity, effect = fatal or (
            Severity.WARNING,
            "the game loads the sections that are complete, and says nothing",
        )
        message = f"the code is truncated {place}: {effect}"
        end = len(self._text.rstrip())
        self.faults.append(Fault("truncated", severity, message, end, RECOPY, doubt=True))
        self._truncated, self.whole = True, False

    def _check_shadows(self, start: int) -> None:
        end = len(self._text) - len(self._after) - 1
        for fault in find_shadows(
            self.dialect, self._text[: end + 1] if self._truncated else self._text, self._starts
        ):
            if any(each.offset == fault.offset and each.doubt for each in self.faults):
                continue
            self.faults.append(fault)
            if fault.offset < start:
                self._before = ""
            elif fault.offset >= end:
                self._after = ""

    def _check_presence(self) -> None:
        lacking = self._lacking()
        if self._stops_early() and not any(map(self._misspelt, lacking)):
            if lacking:
                self._truncate(f"before {series([section.name for section in lacking])}")
                return
            message = "the game writes more sections after this one, so the code may be truncated"
            self.faults.append(
                Fault("may-be-truncated", Severity.NOTE, message, len(self._text) - len(self._after))
            )
        for section in lacking:
            self._report_missing(section)

    def _report_missing(self, section: Section) -> None:
        severity, effect = self.dialect.outcome_without(section, self._text)
        message = f"there is no {section.name} section: {effect}"
        fix = "add it" if section.inferable or section.absent else None
        fault = Fault(
            "missing-section", severity, message, len(self._before), fix, doubt=not section.inferable
        )
        if name := self._misspelt(section):
            at = self._text.find(f"#{name}:")
            if name.startswith(section.name):
                severity, effect = borrowed_outcome(section, self._text, at)
            message = f"there is no {section.name} section, only {quote(name)}: {effect}"
            edit = Edit(at + 1, at + 1 + len(name), section.name)
            fault = Fault(fault.code, severity, message, at, f"write {quote(section.name)}", edit, doubt=True)
        self.faults.append(fault)
        self.whole &= section.name not in self.dialect.essential

    def _misspelt(self, section: Section) -> str | None:
        """The name of an unknown section that looks like a slip for this one."""
        names = (each.text.partition(":")[0] for each in self._unknown[:20])
        return closest(section.name, [name for name in names if f"#{name}:" in self._text])

    def _lacking(self) -> list[Section]:
        return [
            each for name, each in self.dialect.sections.items() if each.required and name not in self.bodies
        ]

    def _stops_early(self) -> bool:
        return self.dialect.stops_early({name: body.text for name, body in self.bodies.items()})


def _pieces(dialect: Dialect, body: str) -> Sequence[str]:
    """A body as its records and commas."""
    rough: Rough = parse(dialect.name, "#:" + body)[0]
    return rough.rest


def _without_edits_from(faults: list[Fault], start: int) -> list[Fault]:
    """Faults inside a section that is dropped whole need no mending of their own."""
    while faults and faults[-1].offset >= start:
        faults.pop()
    return faults
