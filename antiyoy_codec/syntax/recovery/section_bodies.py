"""Reads the body of one section of a damaged code: free text, settings, or a list."""

from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.fields.types import TextType
from antiyoy_codec.syntax.format import Format, item_starts
from antiyoy_codec.syntax.grammar import Field, Record, Repeat, parts_of
from antiyoy_codec.syntax.reading import Slip, Span, first_difference
from antiyoy_codec.syntax.recovery.draft import Draft
from antiyoy_codec.syntax.recovery.fields import BLANKS, BREAKS
from antiyoy_codec.syntax.recovery.record_lists import read_list, reader_for
from antiyoy_codec.syntax.recovery.records import RecordReader
from antiyoy_codec.syntax.recovery.text_lists import cleaned_list


class SectionReader:
    """What recovery needs to know of a section, derived from its rule.

    ``list`` is its list, if it has one, and ``reader`` reads one record of that or the section's settings.
    A section of free text has no reader.
    """

    def __init__(self, format: Format[Any], word: str) -> None:
        self.word = word
        self.rule = format.grammar.sections[word]
        parts = list(self.rule.parts.values())
        codec = format.codecs[parts[-1].name]
        self.list = (
            parts[-1] if isinstance(parts[-1], Repeat) and not isinstance(codec.type, TextType) else None
        )
        self.terminator = self.list.separator if self.list else ""
        self.reader: RecordReader | None = None
        if self.list and codec.items:
            self.reader = reader_for(format, self.list)
        elif not self.list and not (len(parts) == 1 and isinstance(codec.type, TextType)):
            self.reader = RecordReader(format, self.rule, format.codecs, format.class_defaults)
        self.holds_names = bool(self.list) and (
            self.reader is None or any(field.is_text for field in self.reader.forms[-1])
        )

    def read(self, draft: Draft, span: Span) -> None:
        """Add the values in a body to the draft. To the game an empty body is the same as no section."""
        start, raw = span[0], draft.text[slice(*span)]
        draft.starts[self.rule.name] = [start]
        if self.reader is None and (clean := cleaned_list(draft.format.name, self.word, raw)) != raw:
            at, raw = start + first_difference(raw, clean), clean
            code = "line-break" if draft.text[at] in "\r\n" else "odd-space"
            cause = f"{self.word} has blanks, line breaks or dashes that the game does not write"
            slip = Slip(code, cause, at, span, "write them as the game does", clean)
            draft.report(slip._replace(least_severity=Severity.WARNING))
        if match := self.rule.regex.fullmatch(f"{self.word}:{raw}#"):
            draft.values |= draft.format.decode(match)
            for name, part in self.rule.parts.items():
                at = start + max(match.start(name) - len(self.word) - 1, 0)
                draft.starts[name] = item_starts(part, match[name] or "", at)
        elif not raw:
            return
        elif self.reader is None:
            self._read_text(draft, raw, span)
        elif self.list:
            self._read_list(draft, self.list, raw, span)
        else:
            read_settings(draft, self.rule, self.reader, span)

    def _read_text(self, draft: Draft, raw: str, span: Span) -> None:
        """Spaces in free text are content. A line break is not, though it may have stood for a space."""
        text, (name,) = BREAKS.sub("", raw), self.rule.parts
        if found := BREAKS.search(raw):
            fix = "remove it, and see whether it stood for a space"
            slip = Slip(
                "line-break",
                f"there is a line break in {self.word}",
                span[0] + found.start(),
                span,
                fix,
                text,
            )
            draft.report(slip._replace(least_severity=Severity.WARNING))
        if text:
            closed = text.removesuffix(self.terminator) + self.terminator
            draft.values[name] = draft.format.codecs[name].read(closed)
            draft.starts[name] = item_starts(self.list, raw + self.terminator, span[0])

    def _read_list(self, draft: Draft, part: Repeat, raw: str, span: Span) -> None:
        start, end = span
        keyword = BLANKS.sub("", raw).lower()
        match = self.rule.regex.fullmatch(f"{self.word}:{keyword}#") if self.terminator not in raw else None
        if match or not keyword:
            draft.values |= draft.format.decode(match) if match else {}
            code, cause = ("line-break", "a line break") if BREAKS.search(raw) else ("stray-space", "a blank")
            code, cause = ("letter-case", "a capital letter") if raw.lower() == keyword else (code, cause)
            fix = f"write {quote(keyword)}" if keyword else "remove it"
            draft.report(Slip(code, f"there is {cause} here", start, span, fix, keyword))
            return
        form = self.rule.shortest_form([part.name])
        if isinstance(counter := parts_of(form)[0], Field):
            start = self._read_counter(draft, counter, str(form[form.index(counter) + 1]), span)
        read_list(draft, part, (start, end))

    def _read_counter(self, draft: Draft, counter: Field, closing: str, span: Span) -> int:
        """Read the number that opens a list, and return the offset of what follows it."""
        start, raw = span[0], draft.text[slice(*span)]
        number, found, _ = raw.partition(closing)
        assert self.reader
        if found and BLANKS.sub("", number) and self.reader.separator not in number:
            rule = Record("number", "", [(counter,)])
            reader = RecordReader(draft.format, rule, draft.format.codecs, {counter.name: len(raw)})
            read_settings(draft, rule, reader, (start, start + len(number)))
            return start + len(number) + 1
        end = start + len(number) + 1 if found and self.reader.separator not in number else start
        draft.values[counter.name] = raw.count(self.terminator)
        opening = f"{draft.values[counter.name]}{closing}"
        cause = f"the list does not open with the next id and {quote(closing)}"
        rest = draft.text[end : span[1]]
        slip = Slip("missing-fields", cause, start, span, f"write {quote(opening)}", opening + rest)
        # If only the ">" is lost, the next id has become the first digits of a row.
        draft.report(slip._replace(doubt=end == start and raw[:2].isdecimal()))
        return end


def read_settings(draft: Draft, rule: Record, reader: RecordReader, span: Span) -> None:
    """Add the values of a section that is one record to the draft."""
    records, slip = reader.read(draft.text[slice(*span)], span[0])
    draft.report(slip)
    for name, text in records[0].items() if records else ():
        draft.values[name] = draft.format.codecs[name].read(text)
    draft.starts |= {name: [span[0]] for name in rule.parts}
