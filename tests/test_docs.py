"""Run the examples of the README and the manual, a page at a time, in a folder that holds the fixtures.

A ``pycon`` block is a doctest and a ``python`` block is executed. In a ``console`` block each ``$`` line is
run, and must print what follows it, where ``...`` is any text; with nothing after it, it must succeed.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.paths import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return re.findall(r"(?ms)^```(pycon|python|console)\n(.*?)^```$", page.read_text(encoding="utf-8"))


def run_console(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"(?m)^\$ ", block)[1:]:
        command, expected = re.fullmatch(r"(?s)((?:[^\n]*\\\n)*[^\n]*)\n(.*)", example).groups()
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"},
            check=False,
        )
        as_shown = doctest.OutputChecker().check_output(expected, done.stdout, FLAGS)
        assert as_shown if expected.strip() else done.returncode == 0, f"$ {command}\n{done.stdout}"


@pytest.mark.skipif(os.name == "nt", reason="the console examples need bash")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_do_what_they_show(page, tmp_path, monkeypatch):
    shutil.copytree(FIXTURES, tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, block in blocks(page):
        if language == "console":
            run_console(block)
        elif language == "python":
            exec(block, names)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS, verbose=False)
                .run(test, clear_globs=False)
                .failed
            )
            names = test.globs


def test_the_scripts_among_the_recipes_pass_mypy_strict(tmp_path):
    api = pytest.importorskip("mypy.api")
    script = tmp_path / "recipes.py"
    script.write_text(
        "\n".join(block for language, block in blocks(ROOT / "docs" / "recipes.md") if language == "python")
    )
    report, _, status = api.run(
        ["--strict", "--config-file", "", "--cache-dir", str(ROOT / ".mypy_cache"), str(script)]
    )
    assert status == 0, report


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_api_page_names_all_that_is_public():
    import antiyoy_codec as ac

    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for module in (ac, ac.board, ac.classic, ac.legacy, ac.hd):
        assert all(hasattr(module, name) for name in module.__all__)
        assert [name for name in module.__all__ if not re.search(rf"[`.]{name}\b", page)] == []
