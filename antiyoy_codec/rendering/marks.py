"""What a drawing highlights: the hexes that diagnostics point at, and those that a diff names."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from _lintkit.diagnostics import Diagnostic, Severity
from antiyoy_codec.board import Position
from antiyoy_codec.comparison.changes import Change
from antiyoy_codec.errors import require_type

MarkKind: TypeAlias = Severity | Literal["change", "province"]
"""A diagnostic's severity; a change to a hex or a setting; or a change to the province that holds a hex."""

_ORDER: list[MarkKind] = [*Severity, "change", "province"]
_LONGEST_DETAIL = 70


class MarkGroup(NamedTuple):
    """The hexes of one rule or one change, with its name and, for a change, its message."""

    kind: MarkKind
    name: str
    message: str
    positions: set[Position]


def group_marks(marks: Iterable[Diagnostic | Change]) -> list[MarkGroup]:
    """Return a group for each rule that points at a hex, worst first, and then one for each change."""
    require_type(marks, Iterable, "marks", "diagnostics or changes")
    groups: dict[tuple[MarkKind, str, str], set[Position]] = {}
    for mark in marks:
        require_type(mark, Diagnostic | Change, "marks", "diagnostics or changes")
        if isinstance(mark, Change):
            is_long = len(mark.message) > _LONGEST_DETAIL
            message = mark.message[: _LONGEST_DETAIL - 3] + "..." if is_long else mark.message
            kind: MarkKind = "province" if mark.subject == "province" else "change"
            groups.setdefault((kind, mark.subject, message), set()).update(mark.positions)
        else:
            for row, column in mark.positions:
                groups.setdefault((mark.severity, mark.code, ""), set()).add((row, column))
    ordered = sorted(groups, key=lambda key: _ORDER.index(key[0]))
    return [MarkGroup(*key, groups[key]) for key in ordered]
