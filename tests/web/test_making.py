"""New levels, and stepping through a saved match."""

import io
import re

from PIL import Image

import antiyoy_codec as ac
from antiyoy_codec.generators.levels import Pixels, generate_level
from tests.paths import FIXTURES
from tests.web.user import MATCH, expect

SEED = 250_000


def make(user, format, **fields):
    user.page.evaluate("() => { Math.random = () => 0.25 }")  # The page's seed is a million times this.
    user.choose(format)
    for label, value in fields.items():
        user.field(label).select_option(value)
    user.press("Make the level")


def test_a_blank_level(user):
    user.go_to_start()
    user.press("Blank")
    make(user, "HD", Size="giant")
    assert user.copy_code() == ac.dumps(ac.new_level("hd", size="giant"))


def test_a_generated_level_is_the_one_that_the_library_makes(user):
    user.go_to_start()
    user.press("Generate")
    make(user, "Classic", Size="small", Players="3", Symmetry="mirror")
    expect(user.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("even number")
    make(user, "Classic", Symmetry="none")
    code = user.copy_code()
    assert code == ac.dumps(generate_level(size="small", players=3, seed=SEED))


def test_a_traced_level_is_the_one_that_the_library_traces(user):
    with Image.open(FIXTURES / "generators" / "level-rabbit.png") as rabbit:
        image, file = rabbit.convert("RGBA").resize((160, 160)).convert("RGB").convert("RGBA"), io.BytesIO()
    image.save(file, "PNG")
    user.go_to_start()
    user.pick_file("From a photo", "rabbit.png", file.getvalue())
    make(user, "Classic", Size="big", Players="2", Symmetry="none")
    code, pixels = user.copy_code(), Pixels(160, 160, image.tobytes())
    assert code == ac.dumps(generate_level(pixels, size="big", players=2, seed=SEED))


def test_a_file_that_is_no_picture_is_named(user):
    user.go_to_start()
    user.pick_file("From a photo", "notes.png", b"not a picture")
    user.press("Make the level")
    expect(user.page.get_by_role("dialog")).to_contain_text("notes.png is not a picture")


def test_stepping_through_a_saved_match(user):
    level = ac.loads(MATCH)
    positions, events = list(ac.replay(level)), level.history.event_list
    caption = user.page.locator(".match-caption p")
    user.open(MATCH)
    expect(caption).to_have_text(f"A saved match of {len(events)} events")
    user.press("Play")
    expect(caption).to_have_text(re.compile(rf"^([2-9]|\d\d)/{len(events)} "))
    user.field("Event").fill("30")
    user.press("Next event")
    expect(caption).to_have_text(f"31/{len(events)} · {events[30]}", ignore_case=True)
    things = sum(not tile.is_free for tile in positions[31].board.values())
    expect(user.page.locator(".picture .pieces use")).to_have_count(things)

    user.press("Start here")
    expect(caption).to_have_count(0)
    assert user.copy_code() == ac.dumps(positions[31].restart())
    user.go_to_start()
    user.page.locator(".entry").nth(1).click()
    assert user.copy_code() == MATCH
