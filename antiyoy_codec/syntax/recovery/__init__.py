"""Works out what the author of a damaged code meant. A well-formed code never comes here.

``chat`` takes away what chat programs and web pages add, and ``finding`` finds the codes in what is left.
``sections`` reads a classic or HD code and ``legacy`` a legacy one, with ``record_lists``, ``records`` and
``fields``. Each flaw becomes a Slip. What the game does about it is the business of the format's importer.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import TypeVar

from antiyoy_codec.board.level import Level
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.reading import Reading, Slip, Span
from antiyoy_codec.syntax.recovery import chat
from antiyoy_codec.syntax.recovery.draft import MAX_CODES, Draft, check_counts
from antiyoy_codec.syntax.recovery.finding import Opening, find_openings, why_no_code
from antiyoy_codec.syntax.recovery.legacy import read_legacy, surrounding_slips
from antiyoy_codec.syntax.recovery.sections import read_sections
from antiyoy_codec.syntax.source import text_error

_L = TypeVar("_L", bound=Level)


def recover_codes(text: str, formats: Sequence[Format[_L]]) -> list[Reading[_L]]:
    """Every code in the text. Raises LevelCodeError if there is none, or one is of another format."""
    check_counts(text)
    joined = chat.join_parts(text)
    openings = find_openings(joined.text)
    if not openings:
        raise text_error(*why_no_code(text), text, len(text) - len(text.lstrip()))
    if len(openings) > MAX_CODES:
        at = joined.original(openings[MAX_CODES].start)
        raise text_error("too-large", f"the text holds over {MAX_CODES:,} codes", text, at)
    by_name = {format.name: format for format in formats}
    for opening in openings:
        if opening.format not in by_name:
            message = f"this is a code in the {opening.format} format, not {formats[0].name}"
            raise text_error("no-code", message, text, joined.original(opening.start))
    # The text between two codes goes with the first.
    shares = pairwise([0, *(each.start for each in openings[1:]), len(joined.text)])
    return [
        _recover(by_name[opening.format], joined, share, opening)
        for opening, share in zip(openings, shares, strict=True)
    ]


def _recover(format: Format[_L], joined: chat.Rewritten, share: Span, opening: Opening) -> Reading[_L]:
    """Read one code, and turn its offsets into those of the text as it was given."""
    first, last = share
    plain = chat.unescape(joined.text[first:last], opening.shifted(-first))
    draft = Draft(format, plain.text)
    opening = Opening(opening.format, opening.start - first, plain.rewritten(opening.end - first))
    (read_sections if format.grammar.marker else read_legacy)(draft, opening)

    def original(offset: int) -> int:
        return joined.original(first + plain.original(offset))

    def original_span(span: Span) -> Span:
        return original(span[0]), original(span[1])

    def placed(slip: Slip) -> Slip:
        slip = chat.blame_chat(slip, plain.text)
        span = original_span(slip.span)
        has_words = slip.removes_words or chat.removes_words(joined, span)
        return slip._replace(at=original(slip.at), span=span, removes_words=has_words)

    start, end = span = original_span(draft.span)
    whole = original_span((0, len(plain.text)))
    slips = [*chat.escape_slips(joined.source, span, format.name), *map(placed, draft.slips)]
    if not format.grammar.marker:
        slips += surrounding_slips(joined.source, span, whole, is_certain=draft.has_certain_end)
    if missing := chat.missing_part(joined, span, whole, format.name):
        slips.insert(0, missing)
    before, after = joined.source[whole[0] : start], joined.source[end : whole[1]]
    layout = format.layout(tuple(draft.bodies), draft.values, draft.unknown, before, after)
    return Reading(
        format.level(draft.values, layout),
        draft.values,
        span,
        draft.bodies.keys(),
        cache(lambda name: [*map(original, draft.starts.get(name, ()))]),
        is_well_formed=False,
        slips=slips,
        is_whole=draft.is_whole and not missing,
        bodies={name: original_span(body) for name, body in draft.bodies.items()},
    )
