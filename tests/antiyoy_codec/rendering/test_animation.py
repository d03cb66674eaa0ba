import io

import pytest

import antiyoy_codec as ac
from tests.matches import strip
from tests.paths import FIXTURES

pytest.importorskip("PIL")

from PIL import Image, ImageSequence

from antiyoy_codec.rendering import animation
from antiyoy_codec.rendering.palette import colour_of

SHORT = strip("aC a1 . . rC r", "um 1 0 2 0 t,te -,pb 3 0 peasant 7 1,te -,")


def frames_of(data):
    with Image.open(io.BytesIO(data)) as gif:
        assert gif.info["loop"] == 0
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


def colours_of(image):
    return {colour: count for count, colour in image.getcolors(10**6)}


def test_each_frame_is_the_picture_of_its_turn():
    frames = frames_of(animation.to_gif(SHORT, legend=False, size=(300, 300)))
    assert [duration for _, duration in frames] == [1000, 500, 500, 3000]
    positions = [*list(ac.replay(SHORT))[::2], SHORT]
    for (frame, _), position in zip(frames, positions, strict=True):
        with Image.open(io.BytesIO(ac.render(position, "png", legend=False, size=300))) as still:
            assert frame.size == still.size
            ours, theirs = colours_of(frame), colours_of(still)
        for owner in {each.owner for each in position.land}:
            assert ours[colour_of(owner)] == pytest.approx(theirs[colour_of(owner)], rel=0.03)


def test_the_bar_shows_each_colours_share():
    frame, _ = frames_of(animation.to_gif(SHORT))[1]
    y = frame.height - round(22 * 1.25)
    bar = colours_of(frame.crop((0, y, frame.width, y + 1)))
    shares = [bar[colour_of(ac.HdColour(name))] / (372 * 1.25) * 6 for name in ("aqua", "red", "gray")]
    assert shares == pytest.approx([3, 2, 1], abs=0.05)


@pytest.mark.parametrize(("turns", "frames"), [(3, 5), (4, 4), (7, 5), (8, 4)])
def test_a_long_match_skips_turns(monkeypatch, turns, frames):
    monkeypatch.setattr(animation, "MAX_FRAMES", 5)
    calls = []
    match = strip("aC a rC r", "te -," * turns)
    gif = animation.to_gif(match, size=(40, 40), progress=lambda *call: calls.append(call))
    assert len(frames_of(gif)) == frames
    assert calls == [("Drawing", done, frames) for done in range(frames + 1)]


def test_render_makes_the_gif_of_a_match():
    match = ac.load(FIXTURES / "levels" / "hd-match.txt")
    with Image.open(io.BytesIO(ac.render(match, "gif", size=80))) as gif:
        assert (gif.n_frames, max(gif.size)) == (ac.summary(match)["match"]["turns"] + 2, 80)
    with pytest.raises(ac.LevelCodeError, match="needs a saved HD match"):
        ac.render(match.restart(), "gif")
