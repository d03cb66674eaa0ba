import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import antiyoy_codec as ac
from antiyoy_codec.generators import GenerationError, InputError, SettingError
from antiyoy_codec.generators.levels import Pixels
from benchmarks.level_audit import audit
from tests.antiyoy_codec.generators.levels.quick import generate_level
from tests.paths import FIXTURES

RABBIT = FIXTURES / "generators" / "level-rabbit.png"


def drawn(*boxes, size=(200, 260)):
    mask = Image.new("L", size, 0)
    for box in boxes:
        ImageDraw.Draw(mask).rectangle(box, 255)
    return mask


# No turn or flip takes this letter L to itself.
SHAPE = drawn((30, 30, 89, 229), (30, 170, 169, 229))


def painted(ink, paper, mode="RGB", mask=SHAPE):
    return Image.composite(Image.new(mode, mask.size, ink), Image.new(mode, mask.size, paper), mask)


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def places(level):
    """Each hex's centre, from the top left of the land, with y downwards and neighbours 1 apart."""
    points = np.array([(column * 3**0.5 / 2, -row - column / 2) for row, column in level.board])
    return points - points.min(axis=0)


def assert_is_the_letter(level):
    points = places(level)
    width, height = points.max(axis=0) + 1
    assert width / height == pytest.approx(140 / 200, abs=0.05)
    x, y = ((points + 0.5) / (width, height) * (140, 200)).T
    assert np.all((x < 66) | (y > 134))
    assert len(points) * 3**0.5 / 2 / (width * height) == pytest.approx(16_800 / 28_000, abs=0.06)


def traced(tmp_path, data, **settings):
    path = tmp_path / "picture"
    path.write_bytes(data)
    return generate_level(path, **{"size": "big", "players": 2, "seed": 1, **settings})


def _deep_grey(ink, paper):
    return Image.fromarray(np.where(np.asarray(SHAPE), ink, paper).astype(np.uint16))


def _palette(paper):
    image = Image.frombytes("P", SHAPE.size, (np.asarray(SHAPE) // 255).tobytes())
    image.putpalette([*paper, 0, 0, 0])
    return image


def _turned(orientation, transpose, format="JPEG"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return encoded(painted("black", "white").transpose(transpose), format, exif=exif.tobytes())


def _map(sea, *grounds):
    image = painted(grounds[0], sea)
    for number, ground in enumerate(grounds[1:]):
        ImageDraw.Draw(image).rectangle((30, 30 + 60 * number, 89, 89 + 60 * number), ground)
    return image


def _photograph():
    light = np.linspace(150, 240, 200) + np.random.default_rng(0).normal(0, 6, (260, 200))
    return Image.fromarray(np.where(np.asarray(SHAPE), light / 5, light).clip(0, 255).astype(np.uint8))


def _drawing(pen="#223", gap=0, ruling=None, spacing=34, tilt=0, squared=False, shade=0.0, shadow=0.0):
    """A photograph of the letter's outline on paper, with a gap of so many pixels in its left side."""
    image = Image.new("RGB", (600, 780), "#f5f3ee")
    draw = ImageDraw.Draw(image)
    for at in range(0, 780, spacing) if ruling else ():
        draw.line((0, at, 600, at + tilt), ruling, 2)
        if squared:
            draw.line((at, 0, at, 780), ruling, 2)
    corners = [(90, 300), (90, 90), (270, 90), (270, 510), (510, 510), (510, 690), (90, 690), (90, 300 + gap)]
    draw.line(corners, pen, 4)
    y, x = np.mgrid[:780, :600]
    light = (1 - shade * (x + y) / 1380) * (1 - shadow * (x + y > 800))
    grain = np.random.default_rng(0).normal(0, 4, light.shape)
    photograph = np.asarray(image) * light[..., None] + grain[..., None]
    return encoded(Image.fromarray(photograph.clip(0, 255).astype(np.uint8)), "JPEG")


def _on_a_desk(data, degrees):
    sheet = ImageOps.expand(Image.open(io.BytesIO(data)), 80, "#78502d")
    return encoded(sheet.rotate(degrees, Image.Resampling.BICUBIC, fillcolor="#78502d"), "JPEG")


def _with_legend():
    image = painted("black", "white")
    ImageDraw.Draw(image).rectangle((120, 40, 165, 85), outline="black")
    return image


PICTURES = {
    "outline on shaded paper": lambda: _drawing(shade=0.6),
    "outline across a shadow": lambda: _drawing(shadow=0.4),
    "pencil on shaded paper": lambda: _drawing("#999", shade=0.4),
    "faint pencil": lambda: _drawing("#d4d4d4", shade=0.4),
    "silhouette on tilted paper on a desk": lambda: _on_a_desk(
        encoded(painted("#223", "#f5f3ee", mask=SHAPE.rotate(-4).resize((600, 780)))), 4
    ),
    "outline on lined paper": lambda: _drawing(ruling="#96b4dc"),
    "blue ink on tilted lines": lambda: _drawing("#23a", ruling="#96b4dc", tilt=30, shade=0.4),
    "lines as dark as the pen": lambda: _drawing(ruling="#223", spacing=60),
    "outline on squared paper": lambda: _drawing(ruling="#96b4dc", squared=True),
    "outline with a gap": lambda: _drawing(gap=12),
    "wide gap on lined and shaded paper": lambda: _drawing(gap=60, ruling="#96b4dc", shade=0.4),
    "with a legend": lambda: encoded(_with_legend()),
    "dark on light": lambda: encoded(painted("black", "white")),
    "light on dark": lambda: encoded(painted("white", "black")),
    "faint": lambda: encoded(painted("#ccc", "#eee")),
    "of one brightness": lambda: encoded(painted("#f00", "#008200")),
    "blue on white": lambda: encoded(painted("#14c", "white")),
    "navy on cream": lambda: encoded(painted("#124", "#fec")),
    "pale blue on navy": lambda: encoded(painted("#9cf", "#013")),
    "black on transparent black": lambda: encoded(painted("black", (0, 0, 0, 0), "RGBA")),
    "white on transparent white": lambda: encoded(painted((255, 255), (255, 0), "LA")),
    "palette": lambda: encoded(_palette((255, 255, 255))),
    "palette with transparency": lambda: encoded(_palette((0, 0, 0)), transparency=0),
    "gif": lambda: encoded(_palette((255, 255, 0)), "GIF"),
    "one bit": lambda: encoded(SHAPE.convert("1"), "BMP"),
    "16 bits": lambda: encoded(_deep_grey(9000, 60000)),
    "16 bits in tiff": lambda: encoded(_deep_grey(4000, 300), "TIFF"),
    "cmyk": lambda: encoded(painted("black", "white").convert("CMYK"), "JPEG"),
    "webp": lambda: encoded(painted("black", "white"), "WEBP"),
    "exif quarter turn": lambda: _turned(6, Image.Transpose.ROTATE_90),
    "exif flip": lambda: _turned(2, Image.Transpose.FLIP_LEFT_RIGHT),
    "exif in png": lambda: _turned(8, Image.Transpose.ROTATE_270, "PNG"),
    "exif in tiff": lambda: _turned(6, Image.Transpose.ROTATE_90, "TIFF"),
    "large": lambda: encoded(SHAPE.resize((3000, 3900), Image.Resampling.NEAREST), "JPEG"),
    "tiny": lambda: encoded(SHAPE.resize((20, 26), Image.Resampling.NEAREST)),
    "unevenly lit": lambda: encoded(_photograph(), "JPEG"),
    "outline": lambda: encoded(ImageOps.invert(SHAPE.filter(ImageFilter.FIND_EDGES))),
    "with dust": lambda: encoded(Image.composite(SHAPE, drawn((190, 5, 193, 8)), SHAPE)),
    "framed": lambda: encoded(ImageOps.expand(ImageOps.expand(SHAPE, 3, 255), 20, 0)),
    "street map": lambda: encoded(_map("#aad3df", "#f2efe9", "#add19e")),
    "dithered map": lambda: encoded(_map("#aad3df", "#f2efe9", "#add19e").convert("P")),
    "dithered grey": lambda: encoded(painted("#999", "white").convert("1")),
    "atlas": lambda: encoded(_map("#48c", "#6a5", "white", "#532"), "JPEG"),
    "relief map": lambda: encoded(_map("#cbdeef", "#769993", "#92b5af")),
    "from space": lambda: encoded(_map("#020514", "#241", "#a74")),
    "map on a page": lambda: encoded(ImageOps.expand(_map("#48c", "#6a5", "white"), 30, "white")),
    "map with a shadow": lambda: encoded(ImageOps.expand(painted("black", "white", "RGBA"), 30, 0)),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_every_kind_of_picture_gives_the_shape_upright(tmp_path, kind):
    assert_is_the_letter(traced(tmp_path, PICTURES[kind]()))


def test_a_blue_lake_in_green_land_is_water_and_invert_makes_it_land():
    lake = painted("#48c", "#6a5")
    width, height = places(generate_level(lake, size="big", seed=1)).max(axis=0) + 1
    assert width / height == pytest.approx(200 / 260, abs=0.03)
    assert_is_the_letter(generate_level(lake, size="big", invert=True, seed=1))


@pytest.mark.parametrize(("scale", "kind"), [(1, bytes), (2, bytearray), (5, memoryview)])
def test_plain_pixels_are_traced_at_any_size(scale, kind):
    image = painted("black", "white", "RGBA").resize((200 * scale, 260 * scale))
    assert_is_the_letter(generate_level(Pixels(*image.size, kind(image.tobytes())), size="big", seed=1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((2, 3, bytes(23)), "rgba must hold 24 bytes, four for each pixel, not 23"),
        ((0, 3, b""), "width must be a whole number from 1 to 32768, not 0"),
        ((1, 32_769, b""), "height must be a whole number from 1 to 32768"),
    ],
)
def test_wrong_pixels_are_refused(arguments, message):
    with pytest.raises(SettingError, match=message):
        Pixels(*arguments)


def test_pixels_are_bytes():
    with pytest.raises(TypeError, match="rgba must be bytes, not a list"):
        Pixels(1, 1, [0, 0, 0, 0])


def test_a_hole_stays_a_lake():
    block = drawn((20, 20, 179, 239))
    ImageDraw.Draw(block).rectangle((70, 90, 129, 169), 0)
    points = places(generate_level(block, size="big", seed=1))
    assert np.hypot(*(points - points.max(axis=0) / 2).T).min() > 3


@pytest.mark.parametrize(
    ("paper", "ground", "water", "pen"),
    [
        ("white", "#6a5", "#48c", None),
        ((0, 0, 0, 0), "#6a5", "#48c", None),
        ("white", "black", "#48c", None),
        ("white", "white", "white", "black"),
        ("white", "white", "#48c", "black"),
        ("white", "white", "white", "#23a"),
    ],
)
@pytest.mark.parametrize("radius", [22, 60])
def test_a_lake_in_blue_or_in_outline_stays_a_lake(paper, ground, water, pen, radius):
    image = Image.new("RGBA", (300, 400), paper)
    ImageDraw.Draw(image).ellipse((30, 40, 270, 360), ground, pen, 3)
    ImageDraw.Draw(image).ellipse((150 - radius, 200 - radius, 150 + radius, 200 + radius), water, pen, 3)
    points = places(generate_level(image, size="big", seed=1))
    pixels_to_a_step = 240 / (points[:, 0].max() + 1)
    shore = np.hypot(*(points - points.max(axis=0) / 2).T).min()
    assert shore == pytest.approx(radius / pixels_to_a_step, abs=1)


def test_lettering_and_borders_within_an_outline_are_land():
    image = Image.new("RGB", (300, 400), "white")
    ImageDraw.Draw(image).ellipse((30, 40, 270, 360), outline="black", width=3)
    plain = len(generate_level(image, size="big", seed=1).board)
    ImageDraw.Draw(image).line((30, 200, 270, 200), "black", 3)
    ImageDraw.Draw(image).text((90, 120), "DOOM BOG", "black", font_size=22)
    assert len(generate_level(image, size="big", seed=1).board) == pytest.approx(plain, abs=3)


def test_two_islands_are_joined_by_a_causeway():
    level = generate_level(drawn((20, 10, 179, 99), (20, 160, 179, 249)), size="big", seed=1)
    audit(ac.dumps(level), size="big")
    y = places(level)[:, 1] / places(level)[:, 1].max()
    assert min(np.sum(y < 0.4), np.sum(y > 0.6)) > 250
    assert np.sum((y > 0.42) & (y < 0.58)) < 12


@pytest.mark.parametrize("rules", ["generic", "slay"])
@pytest.mark.parametrize(
    "settings",
    [
        {"size": "small", "players": 2},
        {"size": "big", "players": 7, "to": "hd"},
        {"size": "huge", "players": 10, "to": "legacy"},
        {"size": "big", "players": 4, "symmetry": "mirror"},
        {"size": "big", "players": 3, "symmetry": "rotational"},
    ],
)
def test_a_traced_level_keeps_every_promise(settings, rules):
    code = ac.dumps(generate_level(RABBIT, seed=2, rules=rules, **settings))
    audit(code, rules=rules, **settings)
    assert [each for each in ac.check(code) if each.severity is not ac.Severity.NOTE] == []


def test_land_one_hex_wide_can_be_played():
    line = drawn((99, 10, 103, 249))
    audit(ac.dumps(generate_level(line, size="huge", players=2, seed=1)), size="huge", players=2)


def test_where_ties_cannot_be_avoided_the_shares_are_still_fair():
    # Two mirrored players tie for the whole axis, which is a third of this strip.
    settings = {"size": "big", "players": 2, "symmetry": "mirror"}
    code = ac.dumps(generate_level(drawn((85, 10, 114, 249)), seed=1, **settings))
    audit(code, tie_proof=False, **settings)
    with pytest.raises(AssertionError, match="given to either side"):
        audit(code, **settings)


def test_land_that_cannot_be_shared_is_refused():
    with pytest.raises(GenerationError, match=r"no fair way .* 2 players at size big; try a larger size or"):
        generate_level(drawn((97, 10, 102, 249)), size="big", players=2, symmetry="mirror", seed=1)


def test_too_little_land_is_refused():
    with pytest.raises(
        GenerationError, match=r"gives \d+ hexes .* small, and 10 players need 80; try a larger"
    ):
        generate_level(drawn((90, 10, 119, 249)), size="small", players=10)


def _claiming(width, height):
    """A PNG whose header gives another size."""
    data = encoded(SHAPE)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


BAD_PICTURES = {
    "empty": (lambda: b"", "is not a PNG, JPEG"),
    "svg": (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "is not a PNG, JPEG"),
    "postscript": (lambda: encoded(SHAPE, "EPS"), "is not a PNG, JPEG"),
    "cut png": (lambda: encoded(_photograph())[:5000], "is damaged"),
    "cut jpeg": (lambda: encoded(_photograph(), "JPEG")[:2000], "is damaged"),
    "large": (lambda: _claiming(10_000, 10_000), "10,000 by 10,000 pixels; the limit is"),
    "long": (lambda: _claiming(1, 50_000_000), "32,768 a side"),
    "enormous": (lambda: _claiming(100_000, 100_000), "too many pixels"),
    "open outline": (lambda: _drawing(gap=300), "only thin lines; if they are an outline, close its gaps"),
    "open outline in shade": (lambda: _drawing(gap=300, shade=0.5), "unevenly lit and has no closed outline"),
    "open outline by a shadow": (lambda: _drawing(gap=300, shadow=0.4), "unevenly lit and has no closed"),
    "open outline on a desk": (lambda: _on_a_desk(_drawing(gap=300), 0), "only thin lines"),
    "open outline tilted on a desk": (lambda: _on_a_desk(_drawing(gap=300), 5), "only thin lines"),
    "wrong header": (lambda: b"GIF8", "is damaged: its header is wrong"),
    "blank": (lambda: encoded(Image.new("RGB", (50, 50), "white")), "all one colour"),
    "all sea": (lambda: encoded(Image.new("RGB", (50, 50), "#48c")), "all one colour"),
    "invisible": (lambda: encoded(Image.new("RGBA", (50, 50))), "all one colour"),
    "one pixel": (lambda: encoded(Image.new("L", (1, 1))), "all one colour"),
}


@pytest.mark.parametrize("kind", BAD_PICTURES)
def test_a_bad_picture_is_refused_with_the_reason(tmp_path, kind):
    make, reason = BAD_PICTURES[kind]
    with pytest.raises(InputError, match=reason):
        traced(tmp_path, make())


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.png").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(InputError, match=r"big\.png is over 64 MiB"):
        generate_level(tmp_path / "big.png")


def test_a_pillow_image_is_left_as_it_was():
    image = Image.open(io.BytesIO(_turned(6, Image.Transpose.ROTATE_90)))
    assert_is_the_letter(generate_level(image, size="big", seed=1))
    assert (image.size, image.getexif()[0x0112]) == ((260, 200), 6)
