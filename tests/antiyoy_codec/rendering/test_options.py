"""Size, legend, spheres, the attributes for scripts, and colours' RGB."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

import antiyoy_codec as ac
from tests.antiyoy_codec.rendering.levels import ISLES, Drawing, classic, named, points

# A column of nine hexes: green holds the lowest two, red the highest two, and the middle one is a tie.
COLUMN = classic("".join(f"{row} 0 {owner} 0," for row, owner in enumerate("007777711")))


def test_without_the_legend_a_picture_is_the_map_and_its_margin():
    root = ElementTree.fromstring(ac.render(COLUMN, "svg", legend=False))
    assert (root.get("width"), root.get("height")) == (str(60 + 64), str(9 * 52 + 64))
    assert not [each for each in root.iter() if each.tag.endswith("text")]


def test_without_the_legend_text_is_the_map():
    assert ac.render(classic("0 0 0 0,"), legend=False) == " __\n/g \\\n\\__/\n"
    assert ac.render(classic(""), legend=False) == ""


def test_without_the_legend_a_long_name_still_fits():
    root = ElementTree.fromstring(ac.render(named("W" * 28), "svg", legend=False))
    label = root.find("{*}polyline")
    ((left, _), (right, _)), radius = points(label), float(label.get("stroke-width")) / 2
    assert 0 <= left - radius < right + radius <= int(root.get("width"))


@pytest.mark.parametrize(
    ("size", "expected"),
    [(266, (62, 266)), ((248, 4096), (248, 1064)), ([4096, 133], (31, 133)), (1, (1, 1))],
)
def test_a_picture_is_scaled_to_fit_the_size(size, expected):
    assert Image.open(io.BytesIO(ac.render(COLUMN, "png", legend=False, size=size))).size == expected
    root = ElementTree.fromstring(ac.render(COLUMN, "svg", legend=False, size=size))
    assert (int(root.get("width")), int(root.get("height"))) == expected
    assert root.get("viewBox") == "0 0 124 532"


@pytest.mark.parametrize(
    ("format", "size", "message"),
    [
        ("svg", 0, "size: a side must be 1 to 4096 pixels, not 0"),
        ("png", (10, 4097), "size: a side must be 1 to 4096 pixels, not 4097"),
        ("text", 100, "size: only an SVG or a PNG has a size"),
    ],
)
def test_a_size_that_cannot_be_had_is_refused(format, size, message):
    with pytest.raises(ac.LevelCodeError, match=message):
        ac.render(COLUMN, format, size=size)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[(flag, "no") for flag in ("coordinates", "colour", "legend", "spheres", "interactive")],
        *[("size", size) for size in ("800", 1.5, True, (1, 2, 3), (1, None))],
        *[("marks", marks) for marks in (None, "error", [(0, 0)])],
        ("format", None),
        ("level", "a code"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(name, value):
    with pytest.raises(TypeError, match=f"{name}: "):
        ac.render(**{"level": COLUMN, "format": "svg", name: value})


def test_spheres_shade_the_neutral_land_nearest_to_each_kingdom():
    drawing = Drawing(COLUMN, spheres=True)
    # 0x666666 with two fifths of green, 0x60b55c, or of red, 0xb55c77.
    assert [fill for fill, _ in drawing.hexes] == (
        ["#60b55c"] * 2 + ["#648662"] * 2 + ["#666666"] + ["#86626d"] * 2 + ["#b55c77"] * 2
    )
    assert {"2 hexes, sphere 4, human", "2 hexes, sphere 4"} < set(drawing.legend)
    outlines = [points(each) for each in drawing.find("polygon") if each.get("stroke-width") == "2"]
    assert [len(outline) for outline in outlines] == [18, 18]


def test_text_shows_spheres_in_upper_case():
    lines = ac.render(COLUMN, spheres=True, legend=False).splitlines()
    assert "".join(line[1] for line in lines[1::2]) == "rrRR.GGgg"


def test_an_interactive_svg_says_where_every_hex_lies():
    level = ac.load(ISLES)
    root = ElementTree.fromstring(ac.render(level, "svg", interactive=True, size=300))
    origin, row_step, column_step = (
        complex(*map(int, root.get(f"data-{name}").split())) for name in ("origin", "row-step", "column-step")
    )
    centres = [sum(complex(*point) for point in points(each)) / 6 for each in root.find("*[@class='land']")]
    assert centres == [origin + row * row_step + column * column_step for row, column in level.board]
    layers = "sea coasts land borders marks pieces coordinates defence names legend"
    assert " ".join(each.get("class") for each in root[2:]) == layers


def test_a_colour_has_the_rgb_of_its_own_game():
    assert (ac.Colour.GREEN.rgb, ac.HdColour.GREEN.rgb) == ((0x60, 0xB5, 0x5C), (0x95, 0xBC, 0x66))
    assert ac.HdColour.NEUTRAL.rgb == (0x84, 0x84, 0x84)


def test_the_colours_of_mods_are_pale_and_differ():
    shades = {ac.Colour.from_number(number).rgb for number in range(11, 200)}
    assert len(shades) == 189
    assert all(145 <= channel <= 247 for shade in shades for channel in shade)


def test_the_command_passes_the_options_on(antiyoy):
    flags = ["--format", "svg", "--spheres", "--no-legend", "--size"]
    for text, size in ("300", 300), ("4096x1", (4096, 1)):
        expected = ac.render(ac.load(ISLES), "svg", spheres=True, legend=False, size=size)
        assert antiyoy("render", ISLES, *flags, text) == (0, expected, "")


@pytest.mark.parametrize(
    ("size", "message"),
    [("0", "from 1 to 4096"), ("1x4097", "from 1 to 4096"), ("big", "800x600"), ("80", "is for pictures")],
)
def test_the_command_refuses_a_wrong_size(antiyoy, size, message):
    status, out, err = antiyoy("render", ISLES, "--size", size)
    assert (status, out) == (2, "")
    assert message in err


def test_a_switch_is_true_or_false():
    with pytest.raises(TypeError, match="coordinates: expected True or False"):
        ac.render(ac.load(ISLES), coordinates=1)


def test_defence_is_a_layer_with_a_figure_for_each_guarded_hex():
    level = classic("0 0 0 7,1 0 0 0,2 0 0 0,3 0 1 3,")
    root = ElementTree.fromstring(ac.render(level, "svg", defence=True, interactive=True))
    assert [each.text for each in root.findall("{*}g[@class='defence']/{*}text")] == ["3", "3", "1"]
