"""Fitting, scaling, symmetry and joining."""

from collections import Counter
from itertools import product

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import antiyoy_codec as ac
from antiyoy_codec.board import distance
from antiyoy_codec.board.geometry import middle
from tests.antiyoy_codec.board import sample
from tests.antiyoy_codec.board.sample import (
    GREEN,
    RED,
    TILES,
    every_format,
    names,
    of_format,
    provinces,
    relative,
    tiles,
    with_names,
)
from tests.levels import CODES, corpus_levels
from tests.paths import needs_corpus


def copy_of(hexes, move, green, red):
    return {
        move(*at): what.replace("red", "RED").replace("green", green).replace("RED", red)
        for at, what in hexes.items()
    }


def free_colours(level):
    return (
        ["yellow", "aqua", "cyan", "blue", "purple", "brown"]
        if level.format == "hd"
        else ["blue", "cyan", "yellow", "rust", "dark_green", "olive"]
    )


def strip(level, columns, rows):
    """Land that spans so many columns and rows."""
    across = {(-(column // 2), column): "neutral" for column in range(columns)}
    top = (rows // 1, 0) if rows == int(rows) else (rows // 1, 1)
    return of_format(level, across | {(int(top[0]), top[1]): "neutral"})


# fit


@every_format
def test_fit_centres_the_land(level):
    up, right, size = (-2, -2, "tiny") if level.format == "hd" else (28, 5, "small")
    fitted = level.shift(40, -30).fit()
    assert tiles(fitted) == {(row + up, column + right): what for (row, column), what in TILES.items()}
    assert (fitted.size, provinces(fitted), fitted.fit()) == (size, [GREEN, RED], fitted)


@pytest.mark.parametrize(
    ("format", "columns", "rows", "size"),
    [
        *[
            (format, *case)
            for format in ("classic", "legacy")
            for case in [
                (13, 17.5, "small"), (14, 17.5, "medium"), (26, 1, "medium"), (2, 18, "big"), (26, 38, "big"),
                (27, 1, "huge"), (2, 38.5, "huge"), (40, 61.5, "huge"), (41, 1, None), (2, 62, None),
            ]
        ],
        ("hd", 9, 12, "tiny"), ("hd", 10, 1, "small"), ("hd", 2, 12.5, "small"), ("hd", 27, 1, "large"),
        ("hd", 2, 50, "giant"), ("hd", 36, 1, "giant_landscape"), ("hd", 59, 30, "giant_landscape"),
        ("hd", 60, 1, None), ("hd", 2, 50.5, None), ("hd", 36, 31.5, None),
    ],
)  # fmt: skip
def test_fit_takes_the_smallest_size(format, columns, rows, size):
    level = strip(ac.loads(sample.CODES[format]), columns, rows)
    if size:
        assert (level.fit().size, level.fit().board.bounds.outside(level.fit().board)) == (size, [])
    else:
        with pytest.raises(ac.LevelCodeError, match=f"too little room for {columns} columns by {rows} rows"):
            level.fit()


@every_format
def test_fit_takes_a_given_size(level):
    assert (level.fit("big").size, level.fit("big").fit().size) == ("big", level.size)
    with pytest.raises(
        ac.LevelCodeError, match=r"does not fit small; the smallest size that holds it is (medium|normal)"
    ):
        strip(level, 14, 1).fit("small")
    with pytest.raises(ac.LevelCodeError, match=r"the game has no size|is not a size"):
        level.fit(type(level.size).from_word("3" if level.format != "hd" else "world"))


def test_the_camera_keeps_its_place_over_the_land_when_the_size_changes():
    level = ac.loads(sample.HD)
    assert level.camera == "0.5 0.8 1.0"  # The centre of a tiny field. A big one is twice as wide and high.
    assert (level.fit().camera, level.fit("big").camera) == ("0.5 0.8 1.0", "1.0 1.6 1.0")


@every_format
def test_halving_undoes_doubling(level):
    assert relative(tiles(level.scale(2).scale(0.5))) == relative(TILES)
    assert level.scale(1) == level


@every_format
def test_a_province_that_shrinks_to_two_hexes_keeps_its_capital_and_a_unit(level):
    crowded = level.place((1, 2), "tower").scale(0.1)
    assert sorted(each for each in tiles(crowded).values() if each != "neutral") == [
        "green capital",
        "green peasant ready",
        "red capital",
        "red tower",
    ]


@every_format
def test_a_thin_line_of_land_stays_in_one_piece(level):
    zigzag = of_format(level, {(5 + step // 2, 1 + (step + 1) // 2): "neutral" for step in range(12)})
    assert [len(zigzag.scale(factor).board.islands) for factor in (0.3, 0.5, 0.7, 1.1, 1.3)] == [1] * 5


@every_format
def test_a_lone_hex_does_not_grow_into_a_kingdom(level):
    scaled = level.recolour((2, 4), "blue").scale(2)
    assert [seat.colour for seat in scaled.board.turn_order] == ["green", "red"]
    assert "blue" in {tile.owner for tile in scaled.board.values()}


def test_shrinking_may_not_lose_a_kingdom():
    colours = [colour for colour in ac.HdColour if not colour.is_neutral]
    level = ac.HdLevel(
        [ac.hd.Hex((row, column), colour) for column, colour in enumerate(colours) for row in (0, 1)]
    )
    with pytest.raises(ac.LevelCodeError, match=r"factor: 0\.01 leaves too little room for"):
        level.scale(0.01)


# symmetrise


@every_format
@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        ({}, [lambda row, column: (10 - row - column, column)]),
        ({"side": "south"}, [lambda row, column: (2 - row - column, column)]),
        ({"side": "east"}, [lambda row, column: (row + column - 4, 8 - column)]),
        ({"around": (0, 6)}, [lambda row, column: (row + column - 6, 12 - column)]),
        ({"around": (5, 2), "side": "north"}, [lambda row, column: (12 - row - column, column)]),
        ({"symmetry": "rotational"}, [lambda row, column: (7 - row, 5 - column)]),
        ({"symmetry": "rotational", "around": (2, 4)}, [lambda row, column: (4 - row, 8 - column)]),
        (
            {"symmetry": "double-mirror"},
            [
                lambda row, column: (row + column - 4, 8 - column),
                lambda row, column: (10 - row - column, column),
                lambda row, column: (6 - row, 8 - column),
            ],
        ),
    ],
)
def test_the_copies_lie_exactly_here(level, arguments, moves):
    expected, colours = dict(TILES), iter(free_colours(level))
    for move in moves:
        expected |= copy_of(TILES, move, next(colours), next(colours))
    result = level.symmetrise(**arguments)
    assert relative(tiles(result)) == relative(expected)
    assert sorted(each[1:] for each in provinces(result)) == sorted([GREEN[1:], RED[1:]] * (len(moves) + 1))
    assert (result.board.humans, result.board.bounds.outside(result.board)) == (("green",), [])


@every_format
def test_halves_are_bridged_where_a_kingdom_is_on_the_edge(level):
    bridge = dict.fromkeys([(1, 0), (2, 0), (3, 0)], "neutral")
    copy = copy_of(TILES, lambda row, column: (row + column, -column), *free_colours(level)[:2])
    assert relative(tiles(level.symmetrise(side="west"))) == relative(TILES | bridge | copy)


@pytest.mark.parametrize("format", ["classic", "legacy"])
@pytest.mark.parametrize("corner", ["north-east", "north-west", "south-east", "south-west"])
def test_a_slay_level_stays_one(format, corner):
    slay = ac.loads(sample.CODES[format]).recolour("neutral", "red")
    board = slay.symmetrise("double-mirror", side=corner).board
    assert (board.rules, len(board.islands), len(board.kingdoms), len(board.provinces)) == ("slay", 1, 8, 8)
    assert board.owned_by("magenta")


@with_names
def test_a_copy_has_the_names_and_relations(level):
    result, (one, other) = level.symmetrise(), free_colours(level)[:2]
    assert names(result) == sorted([*names(level), (one, "Greenton"), (other, "Redford")])
    assert result.board.relations == {frozenset(["green", "red"]): "enemy", frozenset([one, other]): "enemy"}


def test_copies_in_hd_get_players_and_ids_of_their_own():
    result = attrs.evolve(ac.loads(sample.HD), ready=None).symmetrise()
    assert [(each.kind, each.name) for each in result.players[2:]] == [
        ("ai_balancer", "G"),
        ("ai_random", "R"),
    ]
    assert ([each.id for each in result.land if each.unit], result.next_unit_id) == ([5, 0], 6)
    assert ([each.id for each in result.provinces], result.next_province_id) == ([0, 1, 2, 3], 4)
    assert ([each.lock for each in result.relations], len(result.ready)) == ([3, 3], 2)


def test_a_legacy_levels_fractions_reach_the_copies():
    assert ac.loads(sample.LEGACY).symmetrise().fractions == 4


def test_a_player_without_land_gets_the_first_copy():
    level = ac.loads(sample.HD).remove_land("red").symmetrise()
    assert (list(level.board.kingdoms), level.players) == (["green", "red"], ac.loads(sample.HD).players)


@every_format
def test_a_kingdom_is_copied_onto_neutral_land_about_its_centre(level):
    island = of_format(
        level, dict.fromkeys(ac.area((2, 3), 1), "neutral") | {(3, 3): "green", (2, 4): "green"}
    )
    result = island.place([(1, 3), (3, 2)], "pine").symmetrise("rotational", around=(2, 3))
    other = "red" if level.format != "hd" else "yellow"
    assert tiles(result) == {
        (2, 3): "neutral",
        (3, 3): "green",
        (2, 4): "green",
        (1, 3): other,
        (2, 2): other,
    } | dict.fromkeys([(3, 2), (1, 4)], "neutral pine")


@every_format
def test_a_level_too_tall_for_a_copy_above_gets_it_to_the_east(level):
    tall = of_format(level, {(row, 1): "green" if row < 2 else "neutral" for row in range(32)})
    assert len({column for _, column in tall.symmetrise().board}) == 3


@every_format
def test_colours_of_lone_hexes_are_replaced_if_enough_are_free(level):
    every = [colour for colour in type(level.land[0].owner) if not colour.is_neutral]
    half = len(every) // 2

    def striped(kingdoms, lone):
        land = {(row, 1 + n): colour for n, colour in enumerate(every[:kingdoms]) for row in (5, 6)}
        return of_format(
            level, land | {(4, 1 + n): colour for n, colour in enumerate(every[kingdoms:][:lone])}
        )

    assert len({tile.owner for tile in striped(half - 1, 1).symmetrise().board.values()}) == len(every)
    assert len(striped(half - 1, 2).symmetrise().board.kingdoms) == len(every) - 2
    with pytest.raises(
        ac.LevelCodeError, match=f"that takes {half} colours, and {half - 1} of the {len(every)} in"
    ):
        striped(half, 1).symmetrise()


# join


@every_format
@pytest.mark.parametrize(
    ("side", "gap", "shift"),
    [
        ("east", 0, (-2, 3)),
        ("east", 1, (-2, 4)),
        ("west", 0, (1, -3)),
        ("north", 0, (3, 0)),
        ("south", 2, (-5, 0)),
    ],
)
def test_the_second_level_lies_exactly_here(level, side, gap, shift):
    copy = copy_of(TILES, lambda row, column: (row + shift[0], column + shift[1]), *free_colours(level)[:2])
    assert min(distance(*pair) for pair in product(TILES, copy)) == gap + 1
    result = ac.join(level, level.shift(7, -3), side=side, gap=gap)
    assert relative(tiles(result)) == relative(TILES | copy)
    assert sorted(each[1:] for each in provinces(result)) == sorted([GREEN[1:], RED[1:]] * 2)


@every_format
@pytest.mark.parametrize("side", ["north", "east", "south", "west"])
def test_an_islet_in_the_way_does_not_keep_the_kingdoms_apart(level, side):
    islet = {"north": (8, 5), "east": (3, 9), "south": (2, 5), "west": (7, 1)}[side]
    level = of_format(level, dict.fromkeys(ac.area((5, 5), 1), "red") | {islet: "neutral"})
    for result in ac.join(level, level, side=side), level.symmetrise("rotational", side=side):
        board = result.board
        assert len(board) == 16
        assert all(each.seat in board.islands[0] for each in board.provinces)
        ours, theirs = sorted(board.provinces, key=lambda each: each.owner != "red")
        rows, columns = (b - a for a, b in zip(middle(ours.hexes), middle(theirs.hexes), strict=True))
        up = 2 * rows + columns
        assert {"north": up, "east": columns, "south": -up, "west": -columns}[side] > 0


@every_format
def test_a_level_that_would_slide_between_two_islands_stays_beside_them(level):
    islands, islet = (
        of_format(level, dict.fromkeys([(1, 1), (9, 1)], "neutral")),
        of_format(level, {(0, 0): "red"}),
    )
    assert relative(tiles(ac.join(islands, islet))) == {(0, 0): "neutral", (8, 0): "neutral", (3, 1): "red"}


@pytest.mark.parametrize("format", ["classic", "legacy"])
def test_a_slay_levels_bridge_needs_one_free_colour(format):
    colours = [colour for colour in ac.Colour if not colour.is_neutral]

    def stripes(count):
        land = {(row, 1 + n): colour for n, colour in enumerate(colours[:count]) for row in (5, 6)}
        return of_format(ac.loads(sample.CODES[format]), land)

    assert len(stripes(4).symmetrise(side="east").board.kingdoms) == 8
    with pytest.raises(ac.LevelCodeError, match="link the halves: that takes 1 colour, and 0 of the 10"):
        stripes(5).symmetrise(side="east")


@with_names
def test_the_second_level_keeps_its_relations_and_the_colours_that_are_free(level):
    first = level.set_diplomacy(False).set_name("First")
    second = level.swap_colours("red", "blue").rename_province("green", "Far")
    result, new = ac.join(first, second), "yellow" if level.format == "hd" else "cyan"
    assert names(result) == sorted([*names(level), ("blue", "Redford"), (new, "Far")])
    assert (result.name, result.board.stance(new, "blue"), result.board.humans) == (
        "First",
        "enemy",
        ("green",),
    )
    assert ac.join(level, second.set_diplomacy(False)).relations == level.relations


@pytest.mark.parametrize(("first", "second"), list(product(sample.CODES, repeat=2)))
def test_the_result_has_the_first_levels_format(first, second):
    result = ac.join(ac.loads(sample.CODES[first]), ac.loads(sample.CODES[second]))
    assert (result.format, len(tiles(result))) == (first, 18)
    assert sorted(each[1:] for each in provinces(result)) == sorted([GREEN[1:], RED[1:]] * 2)


def test_a_record_in_the_sea_does_not_come_to_life_on_the_other_level():
    level = ac.loads(sample.CLASSIC)
    stray = attrs.evolve(level, units=[*level.units, *(ac.classic.Unit(at) for at in [(1, 5), (4, 0)])])
    assert ac.join(stray, stray) == ac.join(level, level)


@every_format
@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda level: level.scale(0), "factor: 0 is not between 0.01 and 100"),
        (lambda level: level.scale(float("nan")), "factor: nan is not between"),
        (lambda level: level.scale(100.5), "factor: 100.5 is not between"),
        (lambda level: level.scale(20), "land: there is too little room"),
        (lambda level: level.scale(100), "land: there is too little room for 400 columns"),
        (lambda level: level.add_land((10**9, 0)).symmetrise("rotational"), "too little room"),
        (lambda level: ac.join(level, level.add_land((10**9, 0))), "too little room"),
        (lambda level: level.symmetrise(around=(0, 40)), "too little room for 79 columns"),
        (lambda level: level.symmetrise(around=(2, 3)), r"around: a copy would cover the red hex \(2, 3\)"),
        (lambda level: level.symmetrise("rotational", around=(2, 2)), "a copy would cover the"),
        (lambda level: level.symmetrise("mirrored"), 'symmetry: "mirrored" is not "mirror", "rotational" or'),
        (lambda level: level.symmetrise("double-mirror", side="east"), 'side: "east" is not "north-east"'),
        (
            lambda level: level.symmetrise().symmetrise("double-mirror").symmetrise(),
            "colours: too few colours are free",
        ),
        (lambda level: ac.join(level, level, side="up"), 'side: "up" is not "north"'),
        (lambda level: ac.join(level, level, gap=-1), "gap: -1 is negative"),
        (lambda level: ac.join(level, level, gap=60), "land: there is too little room"),
        (lambda level: ac.join(level, level, gap=101), "gap: there is too little room"),
        (
            lambda level: (
                ac.join(*[level.symmetrise("double-mirror")] * 2)
                and ac.join(ac.join(*[level.symmetrise("double-mirror")] * 2), level)
            ),
            "too few colours are free for the second level's kingdoms",
        ),
    ],
)
def test_what_cannot_be_done_says_why(level, edit, message):
    with pytest.raises(ac.LevelCodeError, match=message):
        edit(level)


# Any level


@st.composite
def playable(draw, format):
    """A level with some land in up to three colours, pieces, units and money, anywhere in its field."""
    level = ac.new_level(format, radius=draw(st.integers(1, 3)), size="big").shift(
        draw(st.integers(-5, 5)), draw(st.integers(-4, 4))
    )
    level = level.recolour(list(level.board)[:2], "green")
    for at in draw(st.lists(st.sampled_from(list(level.board)[2:]), max_size=3, unique=True)):
        level = level.remove_land(at)
    hexes = st.sampled_from(list(level.board)[2:])
    for colour in ("red", "blue")[: draw(st.integers(0, 2))]:
        level = level.recolour(
            set(ac.area(draw(hexes), draw(st.integers(0, 1)))) - set(list(level.board)[:2]),
            colour,
            skip_sea=True,
        )
    for at, thing in draw(st.lists(st.tuples(hexes, st.sampled_from([*ac.Piece, *ac.Rank])), max_size=6)):
        level = level.place(at, thing, ready=draw(st.booleans()))
    for province in level.board.provinces:
        level = level.set_money(province, draw(st.integers(0, 500)))
    if format != "legacy" and "red" in level.board.kingdoms:
        level = level.set_relation("green", "red", "friend")
    return level


def errors(level):
    return {each.code for each in ac.check(ac.dumps(level)) if each.severity is ac.Severity.ERROR}


def assert_sound(result, *sources):
    assert ac.loads(ac.dumps(result)) == result
    known = {code for source in sources for code in errors(source)}
    # HD cannot play a level without a province, and a crop may leave none.
    assert errors(result) <= known | ({"decided-at-once"} if not result.board.provinces else set())


def economy(level):
    return Counter((each.name, each.money, tuple(sorted(each.army))) for each in level.board.provinces)


_SIDES = st.sampled_from(["north", "east", "south", "west"])


@pytest.mark.parametrize("format", sample.CODES)
@settings(max_examples=15)
@given(data=st.data())
def test_every_edit_reads_back_equal_and_adds_no_error(format, data):
    level, other = data.draw(playable(format)), data.draw(playable(format))
    region = ac.area(data.draw(st.sampled_from(list(level.board))), data.draw(st.integers(0, 3)))
    cropped = level.crop([*region, "green"] if format == "hd" else region)  # HD must keep a province.
    scaled = level.scale(data.draw(st.floats(0.3, 3)))
    mirrored = level.symmetrise(data.draw(st.sampled_from(["mirror", "rotational"])), side=data.draw(_SIDES))
    joined = ac.join(level, other, side=data.draw(_SIDES), gap=data.draw(st.integers(0, 3)))
    for result in (cropped, scaled, mirrored, joined, level.fit(), level.shift(east=1), level.set_humans(1)):
        assert_sound(result, level, other)
    assert economy(level.fit()) == economy(level)
    assert economy(level.scale(2)) >= economy(level)
    assert economy(mirrored) == economy(level) + economy(level)
    assert economy(joined) == economy(level) + economy(other)


@pytest.mark.parametrize("format", sample.CODES)
@settings(max_examples=15)
@given(data=st.data())
def test_a_double_mirror_gives_four_equal_kingdoms(format, data):
    level = data.draw(playable(format))
    level = level.recolour([at for at in level.board if level.board[at].owner != "green"], "neutral")
    result = level.symmetrise("double-mirror", side=data.draw(st.sampled_from(["north-east", "south-west"])))
    assert_sound(result, level)
    seats = [
        (each["hexes"], each["share"], each["frontier"], each["distance"])
        for each in ac.summary(result)["kingdoms"]
    ]
    assert seats == seats[:1] * 4
    assert len(result.board.islands) == 1 or len(level.board.islands) > 1


@needs_corpus
@pytest.mark.parametrize("format", sample.CODES)
def test_published_levels_are_reshaped_without_loss(format):
    made = 0
    for level in list(corpus_levels(format).values())[:: 80 if format == "hd" else 30]:
        for edit, copies in [(level.fit, 1), (level.symmetrise, 2), (lambda level=level: level.scale(2), 1)]:
            try:
                result = edit()
            except ac.LevelCodeError as error:
                assert "too few colours are free" in str(error) or "too little room" in str(error)  # noqa: PT017
                continue
            assert_sound(result, level)
            assert economy(result) >= Counter({key: count * copies for key, count in economy(level).items()})
            made += 1
    assert made >= 10


@pytest.mark.parametrize("name", CODES)
def test_scaling_by_one_returns_the_level_itself(name):
    level = ac.loads(CODES[name])
    assert level.scale(1) is level
