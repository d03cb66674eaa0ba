import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run_command(capsys, monkeypatch):
    """Call a program's ``main`` in this process: ``run_command(main, "check", "-", stdin=text)``."""

    def run(main, *arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def antiyoy(run_command):
    from antiyoy_codec.cli import main

    return lambda *arguments, **options: run_command(main, *arguments, **options)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Make a file in an empty working folder: ``write("maps/a.txt", text_or_bytes)``."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def shared_chromium():
    """The one browser of all the tests, since a thread can run Playwright only once at a time."""
    pytest.importorskip("playwright")
    from tests.web.browser import chromium, find_chromium

    if not find_chromium():
        pytest.skip("the browser tests cannot run. There is no chromium on PATH.")
    with chromium() as browser:
        yield browser
