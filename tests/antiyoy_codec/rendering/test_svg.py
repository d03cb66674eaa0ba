import math
from itertools import combinations

import pytest
from hypothesis import given, strategies as st

import antiyoy_codec as ac
from antiyoy_codec.board import neighbours
from tests.antiyoy_codec.rendering.levels import HOSTILE, ISLES, Drawing, classic, hd, mark, named, points
from tests.paths import CORPUS, FIXTURES, needs_corpus

# Sampled from the games.
CLASSIC = "60b55c b55c77 735cb5 5cb5b0 b5bc64 a74e40 3e8137 666666 80a32f b55dad cd782e"
HD = (
    "gray=848484 yellow=b7bc64 green=95bc66 aqua=66bc9b cyan=74acc2 blue=9393c1 purple=c189bb red=c38797 "
    "brown=bd9a7b mint=5aad71 lavender=8085e8 brass=a9a438 ice=6bc6c4 rose=b7676f algae=80d07b "
    "orchid=d882cf whiskey=d79b61"
)


def overlap(one, other):
    return all(min(one[axis + 2], other[axis + 2]) > max(one[axis], other[axis]) for axis in (0, 1))


def test_each_game_has_its_own_colours():
    level = classic("".join(f"{number} 0 {number} 0," for number in range(11)))
    assert [fill[1:] for fill, _ in Drawing(level).hexes] == CLASSIC.split()
    colours = dict(pair.split("=") for pair in HD.split())
    level = hd("".join(f"{number} 0 {name}," for number, name in enumerate(colours)))
    assert [fill[1:] for fill, _ in Drawing(level).hexes] == list(colours.values())


@pytest.mark.parametrize("name", ["isles", "hd", "legacy"])
def test_hexes_and_their_pieces_lie_where_the_games_put_them(name):
    level = ac.load(FIXTURES / "levels" / f"{name}.txt")
    drawing = Drawing(level)
    centres = dict(zip(level.board, (centre for _, centre in drawing.hexes), strict=True))
    (row0, column0), (x0, y0) = next(iter(centres.items()))
    for (row, column), (x, y) in centres.items():
        assert x - x0 == pytest.approx(1.5 * 30 * (column - column0))
        assert y0 - y == pytest.approx(math.sqrt(3) * 30 * (row - row0 + (column - column0) / 2), rel=1e-3)
    tiles = [tile for tile in level.board.values() if not tile.is_free]
    assert drawing.symbols == [(tile.unit or tile.piece, centres[tile.position]) for tile in tiles]


@given(st.sets(st.sampled_from(ac.area((0, 0), 3)), min_size=1))
def test_province_outlines_have_a_side_for_each_border_and_no_other(land):
    level = classic("".join(f"{row} {column} 0 0," for row, column in land))
    drawing = Drawing(level)
    centres = dict(zip(level.board, (centre for _, centre in drawing.hexes), strict=True))
    expected = [
        (
            centres[at][0] + 22.5 * (near[1] - at[1]),
            centres[at][1] - 13 * (2 * (near[0] - at[0]) + near[1] - at[1]),
        )
        for at in land
        for near in neighbours(at)
        if near not in land and land.intersection(neighbours(at))
    ]
    loops = [points(each) for each in drawing.find("polygon") if each.get("stroke-width") == "2.2"]
    sides = [side for loop in loops for side in zip(loop, loop[1:] + loop[:1], strict=True)]
    assert sorted(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides) == sorted(expected)


def test_no_two_symbols_are_alike_and_the_legend_names_them_all():
    drawing = Drawing(ac.load(ISLES))
    symbols = [str([shape.attrib for shape in group]) for group in drawing.find("defs")[0]]
    things = [each.replace("_", " ") for each in (*ac.Piece, *ac.Rank) if each != "none"]
    assert len(set(symbols)) == len(things)
    assert drawing.legend[-len(things) :] == things


@pytest.mark.parametrize("coordinates", [False, True])
def test_names_hide_neither_pieces_nor_each_other(coordinates):
    level = ac.load(ISLES)
    drawing = Drawing(level, coordinates=coordinates)
    assert sorted(drawing.texts[-8:]) == sorted(province.name for province in level.board.provinces)
    pieces = [(x - 12, y - 12, x + 12, y + 12) for _, (x, y) in drawing.symbols]
    assert not any(overlap(label, piece) for label in drawing.labels for piece in pieces)
    assert not any(overlap(*pair) for pair in combinations(drawing.labels, 2))


def test_a_long_name_at_the_edge_is_cut_and_stays_in_the_picture():
    drawing = Drawing(named("W" * 10_000).add_land((0, 20)))
    [(left, _, right, _)] = drawing.labels
    assert 0 <= left < right <= drawing.width
    assert drawing.texts == ["W" * 25 + "..."]


def test_names_and_codes_stay_text():
    drawing = Drawing(named(HOSTILE), marks=[mark("note", (0, 0), code="</text><script>")])
    assert drawing.texts == ["<a>\"&'\\x1b[2J\\u202e\\x00"]
    assert "</text><script>" in drawing.legend
    tags = {each.tag.split("}")[1] for each in drawing.root.iter()}
    assert tags == {"svg", "title", "defs", "g", "rect", "polygon", "polyline", "text", "use"}


@given(st.text(st.characters(exclude_characters="#@,\r\n", exclude_categories=["Cs"])))
def test_any_name_gives_well_formed_xml(name):
    assert Drawing(named(f"a{name}")).texts[0].startswith("a")


def test_what_a_mod_adds_is_shown_as_unknown():
    drawing = Drawing(hd("0 0 teal fort -1,1 0 red,"))
    assert [name for name, _ in drawing.symbols] == ["unknown_colour", "unknown_piece"]
    assert {"unknown colour teal", "unknown piece"} < set(drawing.legend)
    assert Drawing(classic("0 0 0 0,", units="0 0 5 true,")).symbols[0][0] == "unknown_rank"


def test_marks_and_coordinates_reach_into_the_sea():
    marks = [mark("warning", (0, 0), (2, 0)), mark("error", (0, 0))]
    drawing = Drawing(classic("0 0 0 0,"), marks=marks, coordinates=True)
    [(_, (x, y))] = drawing.hexes
    assert dict(drawing.symbols) == {"error": (x, y), "warning": (x, y - 104)}
    assert y - 104 > 26
    assert drawing.texts == ["0,0", "2,0"]


def test_a_notebook_shows_the_svg():
    level = ac.load(ISLES)
    assert level._repr_svg_() == ac.render(level, "svg")


@needs_corpus
def test_real_levels_show_every_hex_piece_and_name():
    paths = [path for path in sorted(CORPUS.glob("antiyoy/*/*.txt")) if path.stem != "SceneDebugTests"]
    assert len(paths) > 1000
    for path in paths[::12]:
        level = ac.load(path)
        board, drawing = level.board, Drawing(level)
        assert len(drawing.hexes) == len(board), path
        assert len(drawing.symbols) == sum(not tile.is_free for tile in board.values()), path
        assert len(drawing.labels) == sum(bool((each.name or "").strip()) for each in board.provinces), path
        assert not any(overlap(*pair) for pair in combinations(drawing.labels, 2)), path
