"""``generate_level``: check the settings, get land, share it out, and keep the fairest result."""

import os
from collections.abc import Iterable
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, Any, Literal, get_args

from _lintkit.files import StrPath
from _lintkit.progress import Progress
from antiyoy_codec.board import Difficulty, Level, Size
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.names import DifficultyName, SizeName, Symmetry
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.fields.types import POSITION, WrongValue
from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.levels import assembly, fields, grids, input_files, tracing
from antiyoy_codec.generators.levels.candidates import LevelMaker
from antiyoy_codec.generators.levels.pixels import Pixels
from antiyoy_codec.generators.levels.political import kingdoms_by_colour
from antiyoy_codec.generators.levels.search import Search
from antiyoy_codec.generators.levels.selection import fairest
from antiyoy_codec.generators.seeds import choose_seed, derive
from antiyoy_codec.generators.settings import check_progress, flag, number, one_of, shown, whole_number

if TYPE_CHECKING:
    from PIL.Image import Image

    from antiyoy_codec.generators.tilemap import TileMap

GENERATED = ("island", "terrain", "world")
CHOICES = {
    "rules": ("generic", "slay"),
    "to": tuple(assembly.COLOURS),
    "symmetry": get_args(Symmetry),
    "size": get_args(SizeName),
    "difficulty": get_args(DifficultyName),
}
FEWEST_PLAYERS, MOST_PLAYERS, MOST_MONEY = 2, 10, 1_000_000


def generate_level(
    land: "StrPath | Pixels | Image | TileMap | Level | Iterable[Any] | None" = None,
    *,
    size: Size | SizeName | None = None,
    players: int | None = None,
    rules: Literal["generic", "slay"] = "generic",
    to: Literal["classic", "legacy", "hd"] | None = None,
    symmetry: Symmetry | None = None,
    invert: bool = False,
    political: bool = False,
    humans: int = 1,
    difficulty: Difficulty | DifficultyName | None = None,
    money: int = STARTING_MONEY,
    trees: float = 0.1,
    playtest: bool = True,
    seed: int | None = None,
    progress: Progress | None = None,
) -> AnyLevel:
    """A fair level for ``players`` (4 by default), of whom the first ``humans`` are human.

    ``land`` is ``"island"`` (the default), ``"terrain"`` or ``"world"``; a picture to trace, as a path,
    ``Pixels`` or a Pillow image; or a level, its file, its ``board``, its ``land`` or any positions.
    A ``Terrain`` or a ``World``, or its file, is traced like a picture.
    ``size`` and ``to`` default to ``"medium"`` and ``"classic"``, or to those of the level given.

    ``invert`` exchanges a picture's land and sea. ``political`` makes its colours into at most ``players``
    kingdoms, in place of fair starts. ``money`` is each province's, and ``trees`` is a share of the land.
    With ``playtest``, candidates are playtested for a few seconds and the fairest is kept.

    Raises SettingError for a wrong setting, GenerationError for a request that cannot be met, InputError for
    a picture that cannot be traced, and OSError for a file that cannot be opened.
    """
    source, given, old = _source(land)
    players = (MOST_PLAYERS if political else 4) if players is None else players
    players = whole_number("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    humans, money = whole_number("humans", humans, 0, players), whole_number("money", money, 0, MOST_MONEY)
    trees, rng = number("trees", trees, 0, 1), Random(derive(choose_seed(seed), "level"))
    one_of("rules", rules, CHOICES["rules"])
    for key, value in {"to": to, "symmetry": symmetry, "size": size, "difficulty": difficulty}.items():
        if value is not None:
            one_of(key, value, CHOICES[key])
    to = to or (old.format if old else "classic")
    size = size or (None if source == "level" else "medium")
    for is_wrong, message in (
        (flag("invert", invert) and source != "picture", "invert applies only to a picture"),
        (flag("political", political) and source != "picture", "political applies only to a picture"),
        (political and symmetry, "a political map keeps its own shape, so it takes no symmetry"),
        (to == "hd" and difficulty not in (None, "balancer"), "difficulty in HD is always balancer"),
        (to == "legacy" and money != STARTING_MONEY, f"money in legacy codes is always {STARTING_MONEY}"),
    ):
        if is_wrong:
            raise SettingError(message)
    playtest, progress = flag("playtest", playtest), check_progress(progress)

    progress("land", 0, 1)
    transforms = fields.transforms(symmetry, players, rules)
    if source == "level":
        fields.placement(given, size, to, None)  # Land that cannot fit is refused before any work.
        grid, dry, origin = fields.field_around(given, transforms, rules)
    else:
        grid, origin = fields.whole_field(size or "medium", to, transforms, rules), (0, 0)
        colours = tracing.trace(given, grid, invert=invert, political=political) if given else {}
        dry = grid.symmetric(grids.mask_of(colours))
    progress("land", 1, 1)
    search = Search(grid, source, players, rules, size, rng)
    maker = LevelMaker(search, dry, origin, to, old and old.size, money, trees)
    if political:
        seats = maker.seats()
        level = maker.level(kingdoms_by_colour(grid, colours, seats, rules), seats, equal=False)
    elif playtest:
        candidates = chain([maker.candidate(progress)], maker.more_candidates())
        level = fairest(candidates, rng.getrandbits(32), progress)
    else:
        level = maker.candidate(progress).level
    level = level.set_humans(min(humans, len(level.board.kingdoms)))
    return level.set_difficulty(difficulty) if difficulty and to != "hd" else level


def _source(land: Any) -> tuple[str, Any, Any]:
    """The kind of land; its pixels or positions, if it has any; and the level that it is from, if any."""
    if land is None or (isinstance(land, str) and land in GENERATED):
        return land or "island", None, None
    land = input_files.read_land(land) if isinstance(land, str | os.PathLike) else land
    if hasattr(land, "legend"):  # Terrain or a world, told without importing numpy.
        from antiyoy_codec.generators.levels.saved_maps import land_picture

        land = land_picture(land)
    if isinstance(land, Pixels) or hasattr(land, "getexif"):  # A Pillow image, told without importing Pillow.
        return "picture", land if isinstance(land, Pixels) else input_files.read_picture(land), None
    old, hexes = (land, land.board) if isinstance(land, Level) else (None, land)
    try:
        return "level", {POSITION.convert(getattr(each, "position", each)) for each in hexes}, old
    except (TypeError, WrongValue):
        kinds = '"island", "terrain", "world", a picture, a level or positions'
        raise TypeError(f"land must be {kinds}, not {shown(land)}") from None
