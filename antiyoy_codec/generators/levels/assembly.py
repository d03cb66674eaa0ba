"""A furnished map as a level of each format. The first player is the human, and moves first."""

from collections.abc import Callable, Sequence

from antiyoy_codec import classic, hd, legacy
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.enums import Colour, HdColour, Size
from antiyoy_codec.board.setup import PLAYER_COLOURS
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.generators.levels.frames import HD_SIZES
from antiyoy_codec.generators.levels.furnishing import Site

# Of HD's sixteen, those that are easiest to tell apart, with the most distinct first.
_HD_COLOURS = (
    HdColour.GREEN, HdColour.ROSE, HdColour.LAVENDER, HdColour.ICE, HdColour.WHISKEY,
    HdColour.ORCHID, HdColour.BRASS, HdColour.MINT, HdColour.CYAN, HdColour.RED,
)  # fmt: skip


def _colour(site: Site) -> Colour:
    return Colour.NEUTRAL if site.player is None else PLAYER_COLOURS[site.player]


def _classic(sites: Sequence[Site], size: Size, rules: str) -> classic.ClassicLevel:
    named = [(site.position, site.name) for site in sites if site.name]
    return classic.ClassicLevel(
        land=[classic.Hex(site.position, _colour(site), site.piece) for site in sites],
        provinces=[
            classic.ProvinceEntry(position, name, STARTING_MONEY, number)
            for number, (position, name) in enumerate(named, 1)
        ],
        size=size,
    )


def _legacy(sites: Sequence[Site], size: Size, rules: str) -> legacy.LegacyLevel:
    land = [legacy.Hex(site.position, _colour(site), site.piece) for site in sites]
    return legacy.LegacyLevel(land=land, size=size)


def _hd(sites: Sequence[Site], size: Size, rules: str) -> hd.HdLevel:
    named = [(site.position, site.name) for site in sites if site.name]
    titles = {site.player: site.name for site in sites if site.name and site.player is not None}
    return hd.HdLevel(
        land=[
            hd.Hex(position, HdColour.GRAY if player is None else _HD_COLOURS[player], piece)
            for position, player, piece, _ in sites
        ],
        players=[
            hd.Player(_HD_COLOURS[player], hd.PlayerKind.AI_BALANCER if player else hd.PlayerKind.HUMAN, name)
            for player, name in sorted(titles.items())
        ],
        provinces=[
            hd.ProvinceEntry(position, name, STARTING_MONEY, number)
            for number, (position, name) in enumerate(named)
        ],
        size=HD_SIZES[size],
        rules=hd.Ruleset.CLASSIC if rules == "slay" else hd.Ruleset.DEF,
    )


FORMATS: dict[str, Callable[[Sequence[Site], Size, str], AnyLevel]] = {
    "classic": _classic,
    "legacy": _legacy,
    "hd": _hd,
}
