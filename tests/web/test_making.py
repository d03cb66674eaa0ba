"""New levels."""

import io

from PIL import Image

import antiyoy_codec as ac
from antiyoy_codec.generators.levels import Pixels, generate_level
from tests.paths import FIXTURES
from tests.web.user import THREE_FARMS, expect

SEED = 250_000


def make(user, format, playtest=None, **fields):
    user.page.evaluate("() => { Math.random = () => 0.25 }")  # The page's seed is a million times this.
    user.choose(format)
    for label, value in fields.items():
        user.field(label).select_option(value)
    if playtest is not None:
        user.field("Playtest for fair starts (slower)").set_checked(playtest)
    user.press("Make the level")


def test_a_blank_level(user):
    user.go_to_start()
    user.press("Blank")
    make(user, "HD", Size="giant")
    assert user.copy_code() == ac.dumps(ac.new_level("hd", size="giant"))


def test_a_generated_level_is_the_one_that_the_library_makes(user):
    user.go_to_start()
    user.press("Generate")
    make(user, "Classic", Size="small", Players="3", Symmetry="mirror", playtest=False)
    expect(user.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("even number")
    make(user, "Classic", Symmetry="none")
    code = user.copy_code()
    assert code == ac.dumps(generate_level(size="small", players=3, playtest=False, seed=SEED))


def test_a_traced_level_is_the_one_that_the_library_traces(user):
    with Image.open(FIXTURES / "generators" / "level-rabbit.png") as rabbit:
        image, file = rabbit.convert("RGBA").resize((160, 160)).convert("RGB").convert("RGBA"), io.BytesIO()
    image.save(file, "PNG")
    user.go_to_start()
    user.pick_file("From a photo", "rabbit.png", file.getvalue())
    make(user, "Classic", Size="big", Players="2", Symmetry="none", playtest=False)
    code, pixels = user.copy_code(), Pixels(160, 160, image.tobytes())
    assert code == ac.dumps(generate_level(pixels, size="big", players=2, playtest=False, seed=SEED))


def test_a_file_that_is_no_picture_is_named(user):
    user.go_to_start()
    user.pick_file("From a photo", "notes.png", b"not a picture")
    user.press("Make the level")
    expect(user.page.get_by_role("dialog")).to_contain_text("notes.png is not a picture")


def test_cancel_stops_a_generation_and_opens_nothing(user):
    user.go_to_start()
    user.press("Generate")
    make(user, "Classic", playtest=True, Size="huge", Players="6", Symmetry="none")
    expect(user.page.get_by_role("progressbar", name="Making the level")).to_be_visible()
    user.press("Cancel")
    user.open(THREE_FARMS)  # Python answers in order, so the generation would have ended before this.
    assert [each["text"] for each in user.drafts()] == [THREE_FARMS]
