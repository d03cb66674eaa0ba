"""What legacy.lark cannot say about a legacy code: 0 is no unit, and missing fields are 0."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from antiyoy_codec.board.enums import Rank, Size
from antiyoy_codec.fields.types import INTEGER
from antiyoy_codec.legacy.model import LegacyLevel
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.values import Codec, tabled


def read_unit(text: str) -> Rank | None:
    """The rank with this strength. 0 or less is no unit."""
    return Rank.from_number(int(text)) if int(text) > 0 else None


class _Legacy(Format[LegacyLevel]):
    irregular: ClassVar[Mapping[str, Codec]] = {
        "hex.unit": tabled(INTEGER, read_unit, lambda rank: str(rank.number) if rank else "0", "01234")
    }
    when_absent: ClassVar[Mapping[str, Any]] = {"size": Size.from_number(0)}

    def implied_field(self, record: str, fields: Sequence[str]) -> str | None:
        return "0" if record == "header" or len(fields) >= 2 else None


LEGACY = _Legacy(LegacyLevel)
