"""What legacy.lark cannot say about a legacy code: 0 is no unit."""

from collections.abc import Mapping
from typing import Any, ClassVar

from antiyoy_codec.board.enums import Rank, Size
from antiyoy_codec.fields.types import INTEGER
from antiyoy_codec.legacy.model import LegacyLevel
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.values import Codec, read_integer, tabled


def read_unit(text: str) -> Rank | None:
    """The rank with this strength. 0 or less is no unit."""
    return Rank.from_number(read_integer(text)) if int(text) > 0 else None


class _Legacy(Format[LegacyLevel]):
    irregular: ClassVar[Mapping[str, Codec]] = {
        "hex.unit": tabled(INTEGER, read_unit, lambda rank: str(rank.number) if rank else "0", "01234")
    }
    when_absent: ClassVar[Mapping[str, Any]] = {"size": Size.from_number(0)}


LEGACY = _Legacy(LegacyLevel)
