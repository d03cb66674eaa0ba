import io
import sys

import pytest

import antiyoy_codec as ac
from antiyoy_codec.cli import main
from tests.antiyoy_codec.rendering.levels import ISLES, classic, named


@pytest.fixture
def on_terminal(monkeypatch, tmp_path):
    """Draw a level on a terminal with this encoding; gives the exit status and what was shown."""

    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    def run(level, *options, encoding="utf-8"):
        ac.dump(level, tmp_path / "level.txt")
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", terminal := Terminal(io.BytesIO(), encoding))
            status = main(["render", str(tmp_path / "level.txt"), *options])
        return status, terminal.buffer.getvalue().decode(encoding)

    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    return run


def test_a_pipe_gets_plain_text(antiyoy):
    assert antiyoy("render", ISLES) == (0, ac.render(ac.load(ISLES)), "")


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("map.svg", [], b"<svg "),
        ("MAP.PNG", [], b"\x89PNG"),
        ("map.txt", [], b" __\n"),
        ("map", [], b" __\n"),
        ("map.xml", ["--format", "svg"], b"<svg "),
        ("map.png", ["--format", "svg"], b"<svg "),
        ("map.jpg", ["--format", "png"], b"\x89PNG"),
    ],
)
def test_the_suffix_picks_the_format(antiyoy, tmp_path, name, options, start):
    assert antiyoy("render", "-", "-o", tmp_path / name, *options, stdin=ac.dumps(named("A"))) == (0, "", "")
    assert (tmp_path / name).read_bytes().startswith(start)


def test_another_suffix_is_refused(antiyoy, tmp_path):
    status, _, err = antiyoy("render", ISLES, "-o", tmp_path / "map.jpg")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert '".jpg" is not .txt, .svg, .png, .gif or .html' in err


def test_the_level_is_not_replaced_by_its_drawing(antiyoy, tmp_path):
    (path := tmp_path / "level.txt").write_bytes(ISLES.read_bytes())
    status, _, err = antiyoy("render", path, "-o", path)
    assert (status, path.read_bytes()) == (2, ISLES.read_bytes())
    assert "would replace the input" in err


def test_marks_come_from_the_checker(antiyoy):
    code = ac.dumps(classic("28 5 0 3,29 5 0 0,30 5 1 3,31 5 1 0,", units="27 5 1 true,"))
    assert "~~" not in antiyoy("render", "-", stdin=code).out
    status, out, _ = antiyoy("render", "-", "--marks", "--coordinates", stdin=code)
    assert status == 0
    assert "~~*\n 27\n" in out
    assert "* warning[unit-on-sea]: at 27,5" in out


def test_a_refusal_names_the_file(antiyoy):
    status, out, err = antiyoy("render", "-", stdin=ac.dumps(classic("0 0 0 0,0 9999 0 0,")))
    assert (status, out) == (1, "")
    assert err.startswith("<stdin>: error[too-large-to-draw]")


def test_png_without_pillow_names_the_extra(antiyoy, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "antiyoy_codec.rendering.png", raising=False)
    status, _, err = antiyoy("render", ISLES, "-o", tmp_path / "map.png")
    assert status == 2
    assert 'pip install ".[image]"' in err
    assert antiyoy("render", ISLES, "-o", tmp_path / "map.svg").status == 0


def test_a_terminal_gets_our_colours_but_not_a_names(on_terminal, monkeypatch):
    _, shown = on_terminal(named("\x1b[2J"))
    assert "\x1b[38;5;" in shown
    assert "\x1b[2J" not in shown
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in on_terminal(named("\x1b[2J"))[1]


def test_a_terminal_gets_names_in_utf_8(on_terminal):
    assert "01 Юг é at 0,0" in on_terminal(named("Юг é"))[1]


def test_png_is_not_written_to_a_terminal(on_terminal, capsys):
    assert on_terminal(named("A"), "--format", "png") == (2, "")
    assert "name a file with -o" in capsys.readouterr().err
