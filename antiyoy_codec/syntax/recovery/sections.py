"""Reads a damaged classic or HD code, section by section."""

from collections.abc import Collection
from itertools import accumulate

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, quote, series
from antiyoy_codec.fields.fast_init import make
from antiyoy_codec.syntax.layout import UnknownSection
from antiyoy_codec.syntax.reading import Slip
from antiyoy_codec.syntax.recovery import section_names as names, truncation
from antiyoy_codec.syntax.recovery.draft import MAX_SECTIONS, Draft, check_count
from antiyoy_codec.syntax.recovery.fields import BREAKS
from antiyoy_codec.syntax.recovery.finding import Opening
from antiyoy_codec.syntax.recovery.section_bodies import SectionReader
from antiyoy_codec.syntax.recovery.section_names import Piece

KEEP_COMPLETE = "keep only what is complete"

_INFERABLE = ("units", "client_init", "core_init")
"""Sections that the game demands, but whose content is certain when a code lacks them."""
_MAIN_LISTS = ("land", "players")
_MOST_GUESSES, _MOST_REPEATS = 20, 2


def read_sections(draft: Draft, opening: Opening) -> None:
    """Fill the draft from the code at an opening."""
    _CodeReader(draft, opening).read()


class _CodeReader:
    def __init__(self, draft: Draft, opening: Opening) -> None:
        self.draft, self.format, self.text, self.opening = draft, draft.format, draft.text, opening
        self.sections = names.section_readers(draft.format)
        check_count(self.text.count("#"), MAX_SECTIONS, "sections")
        first = opening.end + self.text.startswith("#", opening.end)
        texts = self.text[first:].split("#")
        starts = accumulate((len(text) + 1 for text in texts), initial=first)
        self.pieces = [names.identify(self.format, *each) for each in zip(texts, starts, strict=False)]
        self.named = {
            each.section.word: each.text.partition(":")[2] for each in self.pieces[::-1] if each.section
        }
        self.repeats = sum(bool(each.section) for each in self.pieces) - len(self.named)
        self.ignored = self.format.ignored_sections(self.named)
        self.heads: dict[str, int] = {}
        self.unknown: list[Piece] = []
        self.is_truncated = False

    def read(self) -> None:
        draft = self.draft
        draft.report(names.marker_slip(self.format.grammar.marker, self.text, self.opening))
        count = truncation.count_sections(self.pieces)
        *closed, last = self.pieces[: count + 1]
        previous = None
        for piece in closed:
            previous = self._read_piece(piece, previous)
        draft.span = self.opening.start, last.start
        stub = last.text.strip("` \r\n") if last is self.pieces[-1] else ""
        if count == len(self.pieces):
            self._read_unclosed(last)
        elif stub and any(word.startswith(stub) for word in self.sections if word not in self.heads):
            self._report_truncation(
                f"in the name of a section, {quote(stub)}", last.start, last.start + len(stub)
            )
        if not self.is_truncated:
            self._report_missing_sections()
        self._report_shadows()

    def _read_piece(self, piece: Piece, previous: SectionReader | None) -> SectionReader | None:
        """Read the text between two ``#``, and return the section that it belongs to."""
        if previous and names.follows_stray_hash(piece, previous, self.text):
            at, word = piece.start - 1, (piece.section or previous).word
            cause = f'a "#" ends the {previous.word} section here, and the rest of it is lost'
            slip = Slip(
                "hash-in-text", cause, at, (at, at + 1), 'remove the "#"', "", word, "section", doubt=True
            )
            self.draft.report(slip)
            self.draft.is_whole &= previous.rule.name not in _MAIN_LISTS
            return previous
        if piece.section is None:
            piece = (
                self._as_known_section(piece, self.sections.keys() - self.named - self.heads.keys()) or piece
            )
        if piece.section:
            self._read_section(piece, piece.section)
            return piece.section
        text = BREAKS.sub("", piece.text)
        if text != piece.text:
            cause = "there is a line break in a section that the game ignores"
            slip = Slip("line-break", cause, piece.start, (piece.start, piece.end), "remove it", text)
            self.draft.report(slip._replace(discards=":" not in text))  # Without one it may be prose.
        self.unknown.append(piece)
        self.draft.starts.setdefault("layout", [self.opening.start]).append(piece.start - 1)
        self.draft.unknown.append(make(UnknownSection, text=text, follows=next(reversed(self.heads), "")))
        return None

    def _as_known_section(self, piece: Piece, words: Collection[str]) -> Piece | None:
        """The piece as the section whose name starts it (``goals:``, ``goaldef 0``), if the rest fits."""
        name, colon, _ = piece.text.partition(":")
        for word, section in self.sections.items():
            if name.startswith(word) and word in words and not (colon and word in self.ignored):
                head = name + colon if colon else word
                piece = piece._replace(section=section, body=piece.start + len(head))
                body = self._read_body(piece, section)
                if not colon:
                    return None if body.slips else piece
                has_records = section.list and body.values.get(section.list.name)
                return piece if has_records or (body.values and not _doubts(body)) else None
        return None

    def _read_body(self, piece: Piece, section: SectionReader) -> Draft:
        body = Draft(self.format, self.text)
        section.read(body, (piece.body, piece.end))
        return body

    def _read_section(self, piece: Piece, section: SectionReader) -> None:
        draft, word, is_ignored = self.draft, section.word, section.word in self.ignored
        if word in self.heads:
            self._report_repeat(piece, word)
            return
        body = self._read_body(piece, section)
        if piece.head != word + ":":
            draft.report(names.name_slip(piece, word))
        self.heads[word], draft.bodies[word] = piece.start - 1, (piece.body, piece.end)
        if is_ignored and _doubts(body):  # Such damage must not stop the level being read.
            fix, body.values = "drop what this section says", {}
            body.slips = [each._replace(doubt=False, discards=True, fix=fix) for each in _doubts(body)]
        elif _doubts(body) and (not section.list or section.rule.name in _MAIN_LISTS):
            draft.is_whole = False
        draft.values |= body.values
        draft.starts |= body.starts
        for slip in body.slips:
            draft.report(slip._replace(section=word))

    def _report_repeat(self, piece: Piece, word: str) -> None:
        """Many repeats are likely to be another code that has lost its marker, so none of them is removed."""
        own, first = self.text[piece.body : piece.end], self.text[slice(*self.draft.bodies[word])]
        differs = own.strip() not in ("", first.strip()) or self.repeats > _MOST_REPEATS
        span = piece.start - 1, piece.end
        slip = Slip("section-repeated", f"there is an earlier {word} section", span[0], span, "drop this one")
        doubt = differs and word not in self.ignored
        self.draft.report(slip._replace(scope="section", doubt=doubt, discards=differs))

    def _read_unclosed(self, piece: Piece) -> None:
        """The last section has no ``#`` after it: either that alone is missing, or the code was cut."""
        section, start = piece.section, self.opening.start
        assert section, "an unclosed piece belongs to the code only if it is a known section"
        rest = self.text[piece.body :]
        body = truncation.without_prose(section, rest, self.text[:start], self.text[start : piece.start])
        complete, end = truncation.complete_part(section, body), piece.body + len(body)
        self._read_section(
            piece._replace(text=piece.head + (body if complete is None else complete)), section
        )
        if complete is not None or self._missing() or self.format.stops_early(self.heads, self.draft.values):
            self._report_truncation(f"in {section.word}", piece.start, end)
            return
        self.draft.span = start, end
        cause = f'no "#" closes {section.word}, so the code may also be truncated'
        slip = Slip("unclosed-section", cause, end, (end, end), 'add "#"', "#", section.word, "section")
        may_be_cut = section.terminator == "," and section.word not in self.ignored
        self.draft.report(slip._replace(least_severity=Severity.WARNING if may_be_cut else Severity.NOTE))

    def _report_truncation(self, place: str, start: int, end: int) -> None:
        """The level is in doubt, unless only sections that the game ignores can have been lost."""
        words, cut = list(self.sections), [word for word, at in self.heads.items() if at >= start - 1]
        last = max(map(words.index, self.heads), default=-1)
        lost = [*cut, *words[last + 1 :], *self._missing()]
        doubt = bool(self._missing()) or any(word not in self.ignored for word in lost)
        slip = Slip(
            "truncated", f"the code is truncated {place}", end, (start, end), KEEP_COMPLETE, scope="code"
        )
        self.draft.report(slip._replace(doubt=doubt, discards=True, least_severity=Severity.WARNING))
        self.draft.span = self.opening.start, end
        self.draft.is_whole &= not doubt
        self.is_truncated = True

    def _missing(self) -> list[str]:
        return [
            word
            for word, each in self.sections.items()
            if not each.rule.is_optional and word not in self.heads
        ]

    def _report_missing_sections(self) -> None:
        draft, missing = self.draft, self._missing()
        unknown = {
            each.text.partition(":")[0]: each for each in self.unknown[:_MOST_GUESSES] if ":" in each.text
        }
        misspelt = {word: closest(word, unknown) for word in missing}
        if missing and self.format.stops_early(self.heads, draft.values) and not any(misspelt.values()):
            self._report_truncation(f"before {series(missing)}", draft.span[1], draft.span[1])
            return
        # To the game an empty section is an absent one. An empty list or size has a meaning all the same.
        missing += [
            word
            for word, (start, end) in draft.bodies.items()
            if start == end
            and not self.sections[word].rule.is_optional
            and len(self.sections[word].rule.parts) > 1
        ]
        for word in missing:
            at, cause = self.opening.start, f"there is no {word} section"
            fix = "add it" if word in _INFERABLE or word == "rules" else None
            slip = Slip("missing-section", cause, at, (at, at), fix, section=word, scope="section")
            slip = slip._replace(doubt=word not in _INFERABLE)
            if name := misspelt.get(word):
                at, cause = unknown[name].start, f"{cause}, only {quote(name)}"
                slip = slip._replace(cause=cause, at=at, span=(at, at + len(name)), replacement=word)
                slip = slip._replace(
                    fix=f"write {quote(word)}", doubt=word not in self.ignored, discards=True
                )
            draft.report(slip)
            draft.is_whole &= self.sections[word].rule.name not in _MAIN_LISTS

    def _report_shadows(self) -> None:
        """The game takes the first ``#name`` for a section, even in a longer word or a hashtag."""
        draft, (start, end) = self.draft, self.draft.span
        unknown = {piece.start - 1: piece for piece in self.unknown}
        reported = {at for slip in draft.slips if slip.doubt for at in (slip.at, slip.at - 1)}
        for word in self.sections:
            at = self.text.find("#" + word, 0, end - 1 if self.is_truncated else None)
            if word in self.ignored or at in reported or not 0 <= at < self.heads.get(word, len(self.text)):
                continue
            if start <= at < end - 1 and at not in unknown:
                continue
            written = self.text[at : at + 40].replace(":", " ").split()[0]
            cause = f"the game takes {quote(written)} for the section {word}"
            slip = Slip("section-shadowed", cause, at, (at, at + 1), 'remove the "#"', "", word, "section")
            if at in unknown:
                is_rival = self._as_known_section(unknown[at], [word]) is not None
                fix = f"put the {word} section before it"
                slip = slip._replace(
                    fix=fix, replacement=None, doubt=is_rival, discards=word not in self.heads
                )
            elif at == end - 1:  # It is the code's last "#", with a word right after it.
                slip = slip._replace(span=(end, end), fix="put a space before the word", replacement=" ")
            draft.report(slip)


def _doubts(draft: Draft) -> list[Slip]:
    return [slip for slip in draft.slips if slip.doubt]
