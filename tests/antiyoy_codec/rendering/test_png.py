import io

import pytest
from PIL import Image, ImageChops

import antiyoy_codec as ac
from antiyoy_codec.rendering import fonts
from tests.antiyoy_codec.rendering.levels import ISLES, Drawing, classic, named


def picture(level, **options):
    return Image.open(io.BytesIO(ac.render(level, "png", **options)))


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "_REGULAR", ("No Such Font.ttf",))
    monkeypatch.setattr(fonts, "_BOLD", ())


def test_it_shows_what_the_svg_shows():
    level = ac.load(ISLES)
    image, drawing = picture(level), Drawing(level)
    assert image.size == (round(drawing.width * 1.5), round(drawing.height * 1.5))
    assert image.getpixel((0, 0)) == (0x36, 0x36, 0x36)
    occupied, labels = {centre for _, centre in drawing.symbols}, drawing.labels
    for fill, (x, y) in drawing.hexes:
        covered = any(left - 1 < x < right + 1 and top < y < bottom for left, top, right, bottom in labels)
        bare = f"#{bytes(image.getpixel((x * 1.5, y * 1.5))).hex()}" == fill
        assert bare == (not covered and (x, y) not in occupied)


def test_a_long_level_is_scaled_down():
    assert picture(classic("0 0 0 0,150 0 1 0,")).height == 4096


@pytest.mark.usefixtures("no_system_fonts")
@pytest.mark.parametrize(
    ("name", "shown"),
    [("Щёлково", "Shchyolkovo"), ("Київ", "Kiyiv"), ("İğdır", "Igdir"), ("Köln", "Koln"), ("東京 2", "?? 2")],
)
def test_letters_that_no_font_has_are_transliterated(name, shown):
    assert fonts.FontCache().fit(name, 20, bold=False)[0] == shown


@pytest.mark.usefixtures("no_system_fonts")
def test_a_transliterated_name_stays_on_its_label():
    level = named("Щ" * 8)
    [label] = Drawing(level).labels
    left, top, right, bottom = ImageChops.difference(picture(level), picture(named("Ж" * 8))).getbbox()
    assert label[0] < left / 1.5 < right / 1.5 < label[2]
    assert label[1] < top / 1.5 < bottom / 1.5 < label[3]


def test_a_system_font_shows_cyrillic_as_it_is():
    shown, font = fonts.FontCache().fit("Ледник", 20, bold=False)
    if not isinstance(font.path, str):
        pytest.skip("this system has none of the usual fonts")
    assert shown == "Ледник"
