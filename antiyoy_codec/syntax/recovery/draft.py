"""What has been read so far of one damaged code, and the limits on how much there may be."""

from typing import Any

from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.layout import UnknownSection
from antiyoy_codec.syntax.reading import Slip, Span, Values
from antiyoy_codec.syntax.source import text_error

# These bound the time and memory that 4 MiB of rubbish can take.
MAX_CODES = 10_000
MAX_SECTIONS = 10_000
MAX_RECORDS = 600_000
"""More than the number of the shortest well-formed records that fit in the longest code."""
MAX_SLIPS = 100_000


class Draft:
    """The values, offsets and slips of a code. ``text`` is the code with the text around it."""

    def __init__(self, format: Format[Any], text: str) -> None:
        self.format = format
        self.text = text
        self.span: Span = 0, len(text)
        self.values: Values = {}
        self.starts: dict[str, list[int]] = {}
        self.bodies: dict[str, Span] = {}
        self.unknown: list[UnknownSection] = []
        self.slips: list[Slip] = []
        self.is_whole = True
        self.has_certain_end = True

    def report(self, slip: Slip | None) -> None:
        """Add a slip, if there is one."""
        if slip:
            self.slips.append(slip)
            check_count(len(self.slips), MAX_SLIPS, "faults")


def check_counts(text: str) -> None:
    """Refuse a text that has too many separators."""
    check_count(text.count(","), MAX_RECORDS, "commas")
    check_count(text.count("#"), MAX_RECORDS, "sections or hexes")


def check_count(count: int, limit: int, things: str) -> None:
    """Raise LevelCodeError if the count is over the limit."""
    if count > limit:
        raise text_error("too-large", f"the text has over {limit:,} {things}, which is the limit", "", 0)
