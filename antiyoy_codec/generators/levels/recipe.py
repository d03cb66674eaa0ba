"""``generate_level``: check the settings, get land, share it out, and assemble the level."""

import os
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any

from _lintkit.files import StrPath
from _lintkit.progress import Progress, silent
from antiyoy_codec.board import Difficulty, Level, Piece, Position, Size
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.fields import POSITION, WrongValue
from antiyoy_codec.board.setup import PLAYER_COLOURS
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.generators.errors import GenerationError, SettingError
from antiyoy_codec.generators.levels import assembly, fields
from antiyoy_codec.generators.levels.grids import cells, mask_of
from antiyoy_codec.generators.levels.land import joined
from antiyoy_codec.generators.levels.land_files import read_land, read_picture
from antiyoy_codec.generators.levels.pixels import Picture, Pixels
from antiyoy_codec.generators.levels.political import kingdoms_by_colour
from antiyoy_codec.generators.levels.search import Search
from antiyoy_codec.generators.levels.tracing import trace
from antiyoy_codec.generators.seeds import choose_seed, derive
from antiyoy_codec.generators.settings import flag, number, one_of, shown, whole_number

if TYPE_CHECKING:
    from PIL.Image import Image

GENERATED = ("island", "terrain", "world")
CHOICES = {
    "size": tuple(map(str, Size)),
    "rules": ("generic", "slay"),
    "to": ("classic", "legacy", "hd"),
    "symmetry": ("mirror", "rotational", "double-mirror"),
    "difficulty": tuple(map(str, Difficulty)),
}
FEWEST_PLAYERS, MOST_PLAYERS, MOST_MONEY = 2, 10, 1_000_000


def generate_level(
    land: "StrPath | Pixels | Image | Level | Iterable[Any] | None" = None,
    *,
    size: str | None = None,
    players: int | None = None,
    rules: str = "generic",
    to: str | None = None,
    symmetry: str | None = None,
    invert: bool = False,
    political: bool = False,
    humans: int = 1,
    difficulty: str | None = None,
    money: int = STARTING_MONEY,
    trees: float = 0.1,
    seed: int | None = None,
    progress: Progress | None = None,
) -> AnyLevel:
    """A fair level for ``players`` (4 by default), of whom the first ``humans`` are human.

    ``land`` is ``"island"`` (the default), ``"terrain"`` or ``"world"``; a picture to trace, as a path,
    ``Pixels`` or a Pillow image; or a level, its file, its ``board``, its ``land`` or any positions.
    ``size`` and ``to`` default to ``"medium"`` and ``"classic"``, or for a level to the smallest size that
    holds its land and to its format. ``symmetry`` is ``"mirror"``, ``"rotational"`` or ``"double-mirror"``.

    ``invert`` exchanges a picture's land and sea. ``political`` makes its colours into at most ``players``
    kingdoms, in place of fair starts. ``money`` is each province's, and ``trees`` is a share of the land.

    Raises SettingError for a wrong setting, GenerationError for a request that cannot be met, InputError for
    a picture that cannot be traced, and OSError for a file that cannot be opened.
    """
    land = "island" if land is None else land
    is_generated = isinstance(land, str) and land in GENERATED
    if isinstance(land, str | os.PathLike) and not is_generated:
        land = read_land(land)
    elif hasattr(land, "getexif"):  # A Pillow image, told without importing Pillow.
        land = read_picture(land)
    is_picture = isinstance(land, Pixels)
    for name, value in {"invert": invert, "political": political}.items():
        if flag(name, value) and not is_picture:
            raise SettingError(f"{name} applies only to a picture")
    if players is None:
        players = MOST_PLAYERS if political else 4
    players = whole_number("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    to = (land.format if isinstance(land, Level) else "classic") if to is None else to
    options = _options(to, rules, whole_number("humans", humans, 0, players), difficulty, money, trees)
    asked_size = None if size is None else Size(one_of("size", size, CHOICES["size"]))
    if symmetry is not None and one_of("symmetry", symmetry, CHOICES["symmetry"]) and political:
        raise SettingError("a political map keeps its own shape, so it takes no symmetry")
    if progress is not None and not callable(progress):
        raise SettingError(f"progress must be a function, not {shown(progress)}")
    seed, progress = choose_seed(seed), progress or silent
    transforms, rng = fields.transforms(symmetry, players, rules), Random(derive(seed, "starts"))

    progress("land", 0, 1)
    if is_generated or is_picture:
        size = size or "medium"
        field = fields.whole_field(Size(size), to, transforms, rules)
    else:
        field, dry = fields.field_around(_positions(land), asked_size, to, transforms, rules)
    grid, search = field.grid, Search(field.grid, players, rules, size)
    if isinstance(land, Pixels):
        colours = trace(Picture.of(land), grid, invert=invert, political=political)
        dry = grid.symmetric(mask_of(colours))
    progress("land", 1, 1)
    if political:
        seats = (assembly.HD_COLOURS if to == "hd" else PLAYER_COLOURS)[:players]
        starts = kingdoms_by_colour(grid, joined(grid, dry), colours, seats, rules)
        whole_number("humans", humans, 0, len(starts.kingdoms))
    elif is_generated:
        starts = search.run(search.new_lands(str(land), seed), rng, progress)
    else:
        starts = search.run(search.given_land(dry, "picture" if is_picture else "level"), rng, progress)
    placed = assembly.pieces(grid, starts, options, rng, equal=not political)
    kingdoms = starts.kingdoms if political else rng.sample(starts.kingdoms, players)
    if rules == "generic" and sum(kingdoms) == starts.land:
        # The classic game would choose Slay rules for a level with neither neutral land nor a farm.
        for kingdom in kingdoms:
            capital = next(cell for cell in cells(kingdom) if placed.get(cell) is Piece.CAPITAL)
            placed[cells(grid.grow(1 << capital) & kingdom ^ 1 << capital)[0]] = Piece.FARM
    return assembly.assemble(field, starts.land, kingdoms, placed, options, rng)


def _options(
    to: str, rules: str, humans: int, difficulty: str | None, money: int, trees: float
) -> assembly.Options:
    to, rules = one_of("to", to, CHOICES["to"]), one_of("rules", rules, CHOICES["rules"])
    skill = Difficulty(
        "normal" if difficulty is None else one_of("difficulty", difficulty, CHOICES["difficulty"])
    )
    if to == "hd" and difficulty not in (None, Difficulty.BALANCER):
        raise SettingError(
            "difficulty applies only to classic and legacy levels; HD always plays the balancer"
        )
    money = whole_number("money", money, 0, MOST_MONEY)
    if to == "legacy" and money != STARTING_MONEY:
        raise SettingError(
            f"money applies only to classic and HD levels; a legacy code starts with {STARTING_MONEY}"
        )
    return assembly.Options(to, rules, humans, skill, money, number("trees", trees, 0, 1))


def _positions(land: Any) -> set[Position]:
    """The positions of a level, or of anything that lists positions or hexes."""
    hexes = land.board if isinstance(land, Level) else land
    try:
        positions = {POSITION.convert(getattr(each, "position", each)) for each in hexes}
    except (TypeError, WrongValue):
        kinds = '"island", "terrain", "world", a picture, a level or positions'
        raise SettingError(f"land must be {kinds}, not {shown(land)}") from None
    if not positions:
        raise GenerationError("the level has no land")
    return positions
