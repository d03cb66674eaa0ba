"""A format made of a marker and ``#name:body`` sections, as a table."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.errors import field_error
from antiyoy_codec.syntax.cleaning import INVISIBLE
from antiyoy_codec.syntax.finding import MARKERS, find_markers
from antiyoy_codec.syntax.layout import Layout
from antiyoy_codec.syntax.shapes import Outcome, Shape

_NOT_OF_A_NAME = re.compile(rf"[\s\\_>{INVISIBLE}]+")
_IDENTIFIER = re.compile(r"\w+:")

REFUSED = Outcome(Severity.ERROR, "Import does nothing")


class Section(NamedTuple):
    """One section. Without a ``shape`` its body is free text; with a ``terminator`` it is a list."""

    name: str
    shape: Shape | None = None
    terminator: str = ""
    absent: str | None = ""
    """The body that means the same as no section; None if the model tells the two apart."""
    loss: Outcome = Outcome(Severity.WARNING, "the game ignores the section, and says nothing")
    """What follows when the game does not find it."""
    required: bool = False
    inferable: bool = True
    """Whether a required section's content is certain when the code lacks it."""
    fields: Sequence[str] = ()
    """The level's fields that it holds, if they are not named after it."""
    keywords: Collection[str] = ()
    """Bodies that stand in place of a list."""
    counter: str = ""
    """What follows a number that opens the body."""
    holds_names: bool = False

    def is_idle(self, body: str) -> bool:
        """Whether the game would play the same without the section, if it had this body."""
        return body in ("", self.absent) or self.loss.severity is Severity.NOTE


class Dialect:
    """The sections of a format in the order in which the game writes them, and what its import demands.

    ``essential`` are the sections without which the level is not whole. ``stops_early`` says whether a
    code with these clean bodies is the first part of one that the game wrote.
    """

    def __init__(
        self,
        name: str,
        sections: Sequence[Section],
        *,
        demanded: Sequence[str],
        essential: Collection[str],
        stops_early: Callable[[Mapping[str, str]], bool],
        parts: Collection[str] = (),
    ) -> None:
        self.name = name
        self.marker = MARKERS[name]
        self.sections = {section.name: section for section in sections}
        self.demanded = demanded
        self.essential = essential
        self.stops_early = stops_early
        self._parts = parts
        self._by_letters = {section.name.replace("_", ""): section for section in sections}
        self._glued = re.compile(rf"({'|'.join(self.sections)})(?!.?:)(?:[ ;=]|(?=[-\d])|\Z)")
        self.homes = {field: each.name for each in sections for field in each.fields or [each.name]}

    def outcome_without(self, section: Section, text: str) -> Outcome:
        """What the game does with a text in which it does not find the section."""
        refused = any(word not in text for word in self.demanded if section.name in word)
        return REFUSED if refused else section.loss

    def identify(self, piece: str) -> tuple[Section, int] | None:
        """The section that the text after a ``#`` is meant to be, and where its body begins."""
        name, colon, _ = piece.partition(":")
        if colon and (section := self._by_letters.get(_NOT_OF_A_NAME.sub("", name).lower())):
            return section, len(name) + 1
        glued = None if _IDENTIFIER.match(piece) else self._glued.match(piece)
        return (self.sections[glued[1]], glued.end()) if glued else None

    def is_cut_off_text(self, piece: str, previous: Section | None) -> bool:
        """Whether an unknown piece is the rest of the list before it, cut off by a ``#`` in a name."""
        is_named = (_IDENTIFIER.match(piece) and not piece[0].isdigit()) or piece.startswith(
            tuple(self.sections)
        )
        if is_named or previous is None or not previous.holds_names:
            return False
        return previous.terminator in piece or bool(previous.shape and previous.shape.separator in piece)

    def check(self, layout: Layout, path: str) -> None:
        """Refuse a layout that does not describe a code of this format."""
        named = [
            *(("order", name) for name in layout.order),
            *(("absent", name) for name in layout.absent if name not in self._parts),
            *(("unknown", each.follows) for each in layout.unknown if each.follows),
        ]
        for field, name in named:
            if name not in self.sections:
                cause = f"{quote(name)} is not a section{did_you_mean(name, self.sections)}"
                raise field_error("wrong-value", f"{path}.{field}", cause)
        for index, each in enumerate(layout.unknown):
            if self.identify(each.text) or self.is_cut_off_text(each.text, self.sections.get(each.follows)):
                cause = f"{quote(each.text)} would not be read back as an unknown section"
                raise field_error("cannot-hold", f"{path}.unknown[{index}]", cause)
            check_ending(each.text, f"{path}.unknown[{index}]")


def check_ending(body: str | None, path: str) -> None:
    """Refuse free text that, with the ``#`` after it, would open another code."""
    if body and len(body) > 15 and any(find_markers(body + "#")):
        raise field_error("cannot-hold", path, f"{quote(body)} ends in the marker that opens a level code")
