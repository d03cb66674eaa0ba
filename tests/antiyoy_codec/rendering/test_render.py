import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.rendering.levels import ISLES, Drawing, classic, mark

FORMATS = ["text", "svg", "png"]
LAST = 2**31 - 1


def test_the_showcase_is_a_clean_code_with_everything_on_it():
    code = ISLES.read_text()
    board = ac.loads(code).board
    assert ac.check(code) == []
    assert code.endswith("#")
    assert {tile.unit or tile.piece for tile in board.values()} == {*ac.Piece, *ac.Rank}
    assert all(province.income >= province.upkeep for province in board.provinces)


def test_empty_land_is_drawn_as_such():
    level = classic("")
    assert ac.render(level, coordinates=True) == "no land\n"
    assert Drawing(level).legend == ["no land"]
    assert ac.render(level, "png").startswith(b"\x89PNG")
    assert "~~!" in ac.render(level, marks=[mark("error", (LAST, 5), (-LAST, 5))])


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("stray", [(200, 0), (-100, 200), (LAST, -LAST)])
def test_land_that_spans_too_much_is_refused_and_the_stray_hex_named(format, stray):
    with pytest.raises(ac.LevelCodeError) as caught:
        ac.render(classic("0 0 0 0,1 0 0 0,").add_land(stray), format)
    [diagnostic] = caught.value.diagnostics
    assert diagnostic.code == "too-large-to-draw"
    assert diagnostic.message.endswith(f"farthest out is {stray}")


@pytest.mark.parametrize("far", [(199, 0), (-99, 199), (84, 54)])
def test_land_up_to_the_limit_is_drawn(far):
    assert len(Drawing(classic("0 0 0 0,").add_land(far)).hexes) == 2


@pytest.mark.parametrize("format", FORMATS)
def test_where_the_land_lies_does_not_matter(format):
    level = classic("0 0 7 1,1 0 1 4,")
    assert ac.render(level.shift(LAST - 1, -LAST), format) == ac.render(level, format)


def test_a_distant_mark_is_listed_but_does_not_stretch_the_map():
    level = classic("0 0 0 0,")
    drawing = Drawing(level, marks=[mark("error", (LAST, 0))])
    assert drawing.hexes == Drawing(level).hexes
    assert drawing.legend[-1] == f"error, at {LAST},0, off the map"


def test_the_legend_is_cut_short_and_says_so():
    level = classic("".join(f"{row} 0 {row + 20} 0," for row in range(100)))
    text = ac.render(level)
    assert text.count("unknown colour") == 24
    assert "76 colours not listed" in text


def test_wrong_arguments_are_named():
    with pytest.raises(ac.LevelCodeError, match=r'format: .*jpeg.* is not "text", "svg", "png" or "gif"'):
        ac.render(classic(""), "jpeg")
    with pytest.raises(TypeError, match="is not a level; loads reads one"):
        ac.render(ISLES.read_text())
