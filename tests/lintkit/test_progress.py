import sys

from _lintkit import console
from _lintkit.progress import progress_bar


def test_the_bar_gives_way_to_messages_and_is_gone_at_the_end(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress_bar("frames") as progress:
        progress("Drawing", 1, 4)
        console.say("hello")
        progress("Drawing", 2, 4)
    first, second = (
        "Drawing 1 of 4 frames [#####               ]",
        "Drawing 2 of 4 frames [##########          ]",
    )
    blank = " " * len(first)
    assert capsys.readouterr().err == f"{first}\r{blank}\rhello\n{second}\r{blank}\r"


def test_a_pipe_gets_no_bar(capsys):
    with progress_bar() as progress:
        progress("Drawing", 1, 4)
    assert capsys.readouterr() == ("", "")
