"""Draw a saved HD match as an animated GIF, turn by turn."""

import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from _lintkit.progress import Progress, silent
from antiyoy_codec.board import Board
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.matches.replayer import match_summary, states, turn_starts
from antiyoy_codec.matches.viewer import is_broken
from antiyoy_codec.rendering.contents import Contents, legend_name
from antiyoy_codec.rendering.palette import FADED, LIGHT, PANEL, colour_of
from antiyoy_codec.rendering.picture import build_scene
from antiyoy_codec.rendering.png import encode_gif, to_image
from antiyoy_codec.rendering.shapes import Polygon, Scene, Shape, Symbol, SymbolUse, TextShape, rectangle

MAX_FRAMES = 300
"""A longer match is drawn at every second turn, or every third, and so on."""

_DEFAULT_BOX = 900, 900
_MIN_WIDTH = 420
_PANEL_HEIGHT = 66
_MARGIN = 24


def to_gif(
    level: HdLevel,
    *,
    coordinates: bool = False,
    legend: bool = True,
    spheres: bool = False,
    defence: bool = False,
    size: tuple[int, int] | None = None,
    progress: Progress = silent,
    warn: Callable[[str], object] = warnings.warn,
) -> bytes:
    """A frame for the start of each turn, and then the saved position. The options are those of ``render``.

    A damaged history raises LevelCodeError. If it only drifts, as the game's resumed saves do, ``warn`` is
    told, and the turns after that event are left out.
    """
    starts, winner = turn_starts(level), match_summary(level)["winner"]
    turns = {starts[turn]: turn for turn in range(0, len(starts), math.ceil(len(starts) / (MAX_FRAMES - 1)))}
    # A turn gets half a second, or less where that keeps the whole to about half a minute.
    milliseconds = min(3000 // len(turns), 50) * 10

    def map_of(board: Board) -> Scene:
        contents = Contents(board, (), spheres=spheres, defence=defence)
        return build_scene(contents, coordinates=coordinates, legend=False)

    def frames() -> Iterator[tuple[Board, str, str, int]]:
        """Each frame's board, title, subtitle and duration."""
        try:
            for number, state in enumerate(states(level)):
                if (turn := turns.get(number)) is not None:
                    title, mover = f"Turn {turn:,} of {len(starts) - 1:,}", state.players[state.turn]
                    duration = milliseconds if turn else 1000
                    yield state.level().board, title, f"{legend_name(mover)} to move", duration
        except LevelCodeError as error:
            if is_broken(level):
                raise
            warn(f"{error.diagnostics[0].message}; the animation skips from there to the end")
        yield level.board, "The end", f"{winner} wins" if winner else "no winner yet", 3000

    def scenes() -> Iterator[tuple[Scene, int]]:
        width = 0
        for done, (board, title, subtitle, duration) in enumerate(frames()):
            progress("Drawing", done, len(turns) + 1)
            scene = map_of(board)
            width = width or max(scene.width, map_of(level.board).width, _MIN_WIDTH if legend else 0)
            scene = _centred(scene, width)
            yield _with_panel(scene, board, title, subtitle) if legend else scene, duration
        progress("Drawing", len(turns) + 1, len(turns) + 1)

    return encode_gif(
        (to_image(scene, size or scene.fit(_DEFAULT_BOX, 1.25)[1:]), duration) for scene, duration in scenes()
    )


def _centred(scene: Scene, width: int) -> Scene:
    """The scene in the middle of another width. Long names widen a scene, but all frames need one size."""
    whole = Symbol("map", list(chain(*scene.layers.values())))
    return scene._replace(width=width, layers={"map": [SymbolUse(whole, ((width - scene.width) // 2, 0))]})


def _with_panel(scene: Scene, board: Board, title: str, subtitle: str) -> Scene:
    """The scene above a panel with two captions, and a bar that shows each colour's share of the land."""
    top, bottom = scene.height, scene.height + _PANEL_HEIGHT
    shapes: list[Shape] = [
        Polygon(rectangle(0, top, scene.width, bottom), PANEL),
        TextShape((_MARGIN, top + 26), title, 15, LIGHT, bold=True),
        TextShape((_MARGIN + 200, top + 26), subtitle, 13, FADED),
    ]
    counts, left = Counter(tile.owner for tile in board.values()), float(_MARGIN)
    for owner in dict.fromkeys([*(seat.colour for seat in board.seats), *counts]):
        if counts[owner]:
            right = left + (scene.width - 2 * _MARGIN) * counts[owner] / len(board)
            shapes.append(Polygon(rectangle(left, top + 38, right, top + 50), colour_of(owner)))
            left = right
    return scene._replace(height=bottom, layers={**scene.layers, "legend": shapes})
