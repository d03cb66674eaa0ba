"""Rules on whether the land fits the field of its size."""

from collections.abc import Collection, Iterator

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import series
from antiyoy_codec.board.bounds import FIELD, ORIGINAL_SIZES, SCREENS, row_span
from antiyoy_codec.board.enums import Size
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.phrases import describe_hexes
from antiyoy_codec.checks.records import Original
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.hd.enums import FIELDS, HD_SIZES

_USER_LEVEL_ROWS = 22


@rule("hex-outside-field", Severity.ERROR, local=True)
def hex_outside_field(level: Original) -> Iterator[Finding]:
    """At every size, land outside rows 0 to 84 and columns 0 to 54 crashes the game."""
    if outside := FIELD.outside(level.board._out_of_bounds):
        yield Finding(
            f"the game crashes on {describe_hexes(outside)}, outside rows 0 to 84 and columns 0 to 54",
            outside,
        )


@rule("hex-outside-size", Severity.ERROR, local=True)
def hex_outside_size(level: HdLevel) -> Iterator[Finding]:
    """One hex beyond the size turns the whole field into land, and leaves later hexes empty and gray."""
    if level.board.bounds and (outside := level.board._out_of_bounds):
        message = (
            f"size {level.size} does not reach {describe_hexes(outside)}: "
            "the game turns the whole field into land"
        )
        yield Finding(message, outside)


@rule("unknown-size", Severity.WARNING)
def unknown_size(level: Original) -> Iterator[Finding]:
    """A size other than 1, 2, 4 or 9 sets no bounds. The level inherits those of the level before it, and
    just after launch nothing can be built anywhere."""
    if not level.size.is_known:
        sizes = series((f"{each.number} ({each})" for each in Size), "or")
        what = "the size is empty" if level.size == "-1" else f"size {level.size} is not {sizes}"
        yield Finding(f"{what}: just after launch, nothing can be built on any hex", field="size")


@rule("hex-unbuildable", Severity.WARNING)
def hex_unbuildable(level: Original) -> Iterator[Finding]:
    """Land outside the columns of the level's size loads, but nothing can be built or grow on it, and it may
    lie off the screen."""
    bounds = level.board.bounds
    if bounds and (outside := [at for at in level.board._out_of_bounds if at in FIELD]):
        columns = f"columns 1 to {bounds.columns[-1]}"
        message = f"nothing can be built on {describe_hexes(outside)}: a {level.size} level has {columns}"
        yield Finding(message, outside, repairable=_fits_some_size(level))


@rule("land-too-tall", Severity.WARNING)
def land_too_tall(level: Original) -> Iterator[Finding]:
    """Land above or below the screens of the level's size is not drawn. It is a note where the land only
    reaches into the margins of a 16:9 screen."""
    if screen := SCREENS.get(level.size):
        span = row_span(_in_field(level))
        opening = f"the land spans {span:g} rows, and on a 16:9 screen a {level.size} level"
        if span > screen.rows_at_most:
            message = f"{opening} has {screen.rows_at_most:g}: the rest is not drawn"
            yield Finding(message, field="size", repairable=_fits_some_size(level))
        elif span > screen.rows_that_fit:
            message = f"{opening} is sure to show only {screen.rows_that_fit:g}"
            yield Finding(message, field="size", severity=Severity.NOTE, repairable=_fits_some_size(level))


@rule("too-big-to-share", Severity.NOTE)
def too_big_to_share(level: Original) -> Iterator[Finding]:
    """On Export the game says that a huge level, or one that spans 22 rows, is too big for its list of user
    levels. It exports it all the same."""
    if level.size is Size.HUGE or (level.size is Size.BIG and row_span(_in_field(level)) >= _USER_LEVEL_ROWS):
        yield Finding("on Export the game will call this too big for user levels", field="size")


def _fits_some_size(level: Original) -> bool:
    land, largest = level.board.keys(), SCREENS[Size.HUGE]
    return row_span(land) <= largest.rows_that_fit and largest.buildable.shift_to_fit(land) is not None


def _in_field(level: Original) -> Collection[Position]:
    land = level.board.keys()
    return [at for at in land if at in FIELD] if level.board._out_of_bounds else land


@hex_unbuildable.repair("grow the size, and shift the land if need be", unsafe=True)
@land_too_tall.repair("grow the size", unsafe=True)
@unknown_size.repair("take the smallest size that fits", unsafe=True)
def _make_room(level: Original) -> Original:
    land = level.board.keys()
    size = ORIGINAL_SIZES.smallest(land) or ORIGINAL_SIZES.smallest(land, may_shift=True)
    if size is None:
        return level if level.size.is_known else evolve(level, size=Size.HUGE)
    if level.size.is_known and level.size.number > size.number:
        size = level.size
    return evolve(level.shift(*SCREENS[size].buildable.shift_to_fit(land) or (0, 0)), size=size)


@hex_outside_field.repair("shift the land into the field, or else drop these hexes", unsafe=True)
def _bring_inside(level: Original) -> Original:
    land = level.board.keys()
    outside = FIELD.outside(land)
    beyond = set(outside)
    # A stray hex far from the rest is a mistake, and no reason to move the map.
    strays = {at for island in level.board.islands[1:] if island <= beyond for at in island}
    rest = [at for at in land if at not in strays]
    if shift := (level.board.bounds or FIELD).shift_to_fit(rest) or FIELD.shift_to_fit(rest):
        level = level.remove_land(strays)
        return level.shift(*shift) if len(outside) > len(strays) else level
    return level.remove_land(outside) if len(outside) < len(land) else level


@hex_outside_size.repair("grow the size, and shift the land if need be", unsafe=True)
def _grow(level: HdLevel) -> HdLevel:
    land = level.board.keys()
    size = HD_SIZES.smallest(land) or HD_SIZES.smallest(land, may_shift=True)
    return evolve(level.shift(*FIELDS[size].shift_to_fit(land) or (0, 0)), size=size) if size else level
