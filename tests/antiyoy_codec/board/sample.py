"""One small level in all three formats, at the same positions, so that one expected result serves all."""

import pytest

import antiyoy_codec as ac

CLASSIC = (
    "antiyoy_level_code#level_size:1#general:1 1 11#map_name:Sample#editor_info:1 true false false "
    "#land:1 1 0 3,2 1 0 0,1 2 0 0,2 2 7 1,3 2 7 0,1 3 7 0,2 3 1 4,3 3 1 3,2 4 7 0,#units:2 1 1 true,"
    "#provinces:1@1@1@Greenton@25,3@3@2@Redford@50,#relations:0 2 1,#coalitions:temporary#messages:"
    "#goal:destroy_target_kingdom 1#real_money:3 3 7,#"
)
LEGACY = (
    "1 1 1 2/1 1 0 3 0 0 25#2 1 0 0 1 1 25#1 2 0 0 0 0 25#2 2 7 1 0 0 10#3 2 7 0 0 0 10#1 3 7 0 0 0 10"
    "#2 3 1 4 0 0 50#3 3 1 3 0 0 50#2 4 7 0 0 0 10"
)
HD = (
    "onliyoy_level_code#client_init:tiny,-1#camera:0.5 0.8 1.0#core_init:420.0 672.0 29.4"
    "#hexes:1 1 green city -1,2 1 green peasant 5,1 2 green,2 2 gray pine -1,3 2 gray,1 3 gray,"
    "2 3 red tower -1,3 3 red city -1,2 4 gray,#core_current_ids:6"
    "#player_entities:human>green>G,ai_random>red>R,#provinces:2>1<1<0<25<Greenton,3<3<1<50<Redford,"
    "#ready:2 1,#rules:def 1#turn:0 0#diplomacy:war green red 3,#mail_basket:0,#fog:false#pause_name:Sample#"
)
CODES = {"classic": CLASSIC, "legacy": LEGACY, "hd": HD}

TILES = {
    (1, 1): "green capital",
    (2, 1): "green peasant ready",
    (1, 2): "green",
    (2, 2): "neutral pine",
    (3, 2): "neutral",
    (1, 3): "neutral",
    (2, 3): "red tower",
    (3, 3): "red capital",
    (2, 4): "neutral",
}
GREEN, RED = ("green", 3, 25), ("red", 2, 50)

every_format = pytest.mark.parametrize("level", [ac.loads(code) for code in CODES.values()], ids=list(CODES))
with_names = pytest.mark.parametrize("level", [ac.loads(CLASSIC), ac.loads(HD)], ids=["classic", "hd"])


def tiles(level):
    """What is on each hex, once the level has been written and read again."""
    read = ac.loads(ac.dumps(level))
    assert read == level
    words = {
        at: [
            "neutral" if tile.owner.is_neutral else tile.owner,
            tile.piece,
            tile.unit,
            tile.ready and "ready",
        ]
        for at, tile in read.board.items()
    }
    return {at: " ".join(filter(None, each)) for at, each in words.items()}


def relative(hexes):
    """The same hexes, moved so that the lowest row and column are 0."""
    bottom, left = min(row for row, _ in hexes), min(column for _, column in hexes)
    return {(row - bottom, column - left): what for (row, column), what in hexes.items()}


def provinces(level):
    return sorted((each.owner, each.size, each.money) for each in level.board.provinces)


def names(level):
    return sorted((each.owner, each.name) for each in level.board.provinces)


def only(*positions):
    return {at: TILES[at] for at in positions}


def without(*positions):
    return {at: what for at, what in TILES.items() if at not in positions}


def of_format(level, land):
    """A level of the same format, from a colour for each position."""
    hex_ = type(level.land[0])
    return type(level)([hex_(at, colour) for at, colour in land.items()])
