"""The game takes the first ``#name`` in the text for a section, even inside a longer word or a hashtag."""

from collections.abc import Iterator, Mapping

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.syntax.dialect import Dialect, Section
from antiyoy_codec.syntax.reading import Fault
from antiyoy_codec.syntax.shapes import Outcome, game_outcome


def find_shadows(dialect: Dialect, text: str, heads: Mapping[str, int]) -> Iterator[Fault]:
    """The places that the game takes for a section. ``heads`` says where each true one begins."""
    for name, section in dialect.sections.items():
        at = text.find("#" + name)
        if 0 <= at < heads.get(name, len(text)):
            severity, effect = borrowed_outcome(section, text, at)
            word = text[at : at + 40].replace(":", " ").split()[0]
            message = f"the game takes {quote(word)} for the section {name}: {effect}"
            fix = "move an unknown section behind it, and leave out surrounding text"
            yield Fault("section-shadowed", severity, message, at, fix)


def borrowed_outcome(section: Section, text: str, at: int) -> Outcome:
    """What the game does with the body that it finds for a section whose name stands at ``at``."""
    colon = text.find(":", at)
    body, closed, _ = (text[colon + 1 :] if colon >= 0 else text).partition("#")
    if not (body and closed):
        return section.loss if section.loss.severity is Severity.ERROR else _MISREAD
    if section.shape:
        records = body.rstrip(",").split(",") if section.terminator else [body]
        if any(game_outcome(record, section.shape, None) == section.shape.failure for record in records):
            return section.shape.failure
    return _MISREAD


_MISREAD = Outcome(Severity.WARNING, "the game reads other text as the section's body, and says nothing")
