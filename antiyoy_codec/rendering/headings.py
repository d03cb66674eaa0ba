"""The lines above a drawing: the level's title, its goal and its relations."""

from collections import defaultdict
from textwrap import wrap
from typing import NamedTuple

from _lintkit.wording import printable
from antiyoy_codec.analysis.summaries import goal_in_words
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.comparison.locks import is_locked
from antiyoy_codec.rendering.captions import text_width
from antiyoy_codec.rendering.contents import legend_name
from antiyoy_codec.rendering.palette import FADED, LIGHT, PANEL
from antiyoy_codec.rendering.shapes import Polygon, Shape, TextShape, rectangle

_MARGIN = 24
_TITLE_SIZE, _TITLE_HEIGHT = 22, 32
_LINE_SIZE, _LINE_HEIGHT = 13, 20
_LONGEST_TITLE, _LONGEST_LINE, _LINES_PER_FACT = 50, 76, 6
_STANCES = {"friend": "Friends", "enemy": "Enemies", "alliance": "Allies"}


class Heading(NamedTuple):
    """A title, which may be "", and the lines under it."""

    title: str
    lines: list[str]

    @classmethod
    def of(cls, level: AnyLevel) -> "Heading":
        """Return the heading of a level. Long texts are wrapped, and very long ones truncated."""
        facts = [f"By {level.about.author}"] if level.about and level.about.author else []
        facts.append(f"Goal: {goal_in_words(level) or 'conquer the map'}")
        pairs = defaultdict[str, list[str]](list)
        for pair, stance in level.board.relations.items():
            pairs[_STANCES[stance]].append(" and ".join(sorted(map(legend_name, pair))))
        facts += (f"{stance}: {', '.join(sorted(names))}" for stance, names in sorted(pairs.items()))
        facts += ["Relations are locked"] if is_locked(level) else []
        lines = [line for fact in facts for line in _wrapped(fact, _LONGEST_LINE, _LINES_PER_FACT)]
        return cls("".join(_wrapped(level.name, _LONGEST_TITLE, 1)), lines)

    @property
    def min_width(self) -> float:
        """The width in pixels that the longest line needs."""
        widths = [text_width(line, _LINE_SIZE) for line in self.lines]
        return max(text_width(self.title, _TITLE_SIZE, bold=True), *widths) + 2 * _MARGIN

    def lay_out(self, width: int) -> tuple[list[Shape], int]:
        """Return the shapes of a panel at the top of a picture, and its height."""
        shapes: list[Shape] = []
        y = _MARGIN // 2
        if self.title:
            shapes.append(
                TextShape((_MARGIN, y + _TITLE_SIZE + 2), self.title, _TITLE_SIZE, LIGHT, bold=True)
            )
            y += _TITLE_HEIGHT
        for line in self.lines:
            shapes.append(TextShape((_MARGIN, y + _LINE_SIZE + 2), line, _LINE_SIZE, FADED))
            y += _LINE_HEIGHT
        height = y + _MARGIN // 2
        return [Polygon(rectangle(0, 0, width, height), PANEL), *shapes], height

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in (self.title, *self.lines) if line)


def _wrapped(text: str, width: int, most_lines: int) -> list[str]:
    return wrap(printable(text[: 2 * width * most_lines]), width, max_lines=most_lines, placeholder="...")
