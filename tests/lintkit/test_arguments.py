import re

import pytest

from _lintkit.arguments import expand_wildcards
from tests.levels import CLASSIC, LEGACY
from tests.paths import FIXTURES, ROOT
from vcmi_conditions.cli import main as vcmi_main


@pytest.mark.parametrize(
    ("pattern", "paths"),
    [
        ("?.txt", ["a.txt", "b.txt"]),
        ("[b-c].txt", ["b.txt"]),
        ("[a].json", ["[a].json"]),
        ("[a]*.json", ["a.json"]),
        ("map [[]1]*", ["map [1].txt"]),
        ("*.lvl", ["*.lvl"]),
        ("-", ["-"]),
    ],
)
def test_wildcards(write, pattern, paths):
    for name in ("b.txt", "a.txt", "a.json", "[a].json", "map [1].txt"):
        write(name, "")
    assert expand_wildcards(pattern) == paths


def test_antiyoy_expands_wildcards(antiyoy, write):
    write("a.txt", CLASSIC), write("old/b.txt", LEGACY)
    assert "Checked 2 files" in antiyoy("check", "**/*.txt").out
    assert antiyoy("info", "a*") == antiyoy("info", "a.txt")
    assert antiyoy("diff", "a*", "old/*") == antiyoy("diff", "a.txt", "old/b.txt")
    assert '"**/*.txt" matches 2 files; name one' in antiyoy("render", "**/*.txt").err
    assert antiyoy("check", "*.lvl").status == 2


def test_vcmi_conditions_expands_wildcards(run_command, monkeypatch):
    monkeypatch.chdir(FIXTURES / "vcmi")
    expected = run_command(vcmi_main, "graph", "mods/sirens", "--with", "base")
    assert (expected.status, run_command(vcmi_main, "graph", "mods/s*", "--with", "b*")) == (0, expected)


@pytest.mark.parametrize("call", [["check", "a", "--\x1b[2J"], ["info", "a", "\x1b[2J"], ["\x1b[2J"]])
def test_an_argument_error_escapes_what_it_quotes(antiyoy, call):
    status, _, err = antiyoy(*call)
    assert (status, "\x1b" in err, "\\x1b[2J" in err) == (2, False, True)


@pytest.mark.parametrize("command", [["check"], ["fix", "--write"], ["convert", "--to", "json", "-o", "out"]])
def test_other_suffixes_in_a_folder(antiyoy, write, command):
    write("in/a.LVL", CLASSIC), write("in/b.map", LEGACY), write("in/c.bak", "junk")
    assert "--suffix adds others" in antiyoy(*command, "in").err
    status, out, err = antiyoy(*command, "in", "--suffix", "lvl,.map")
    assert status == 0
    assert "2 files" in out + err or ("a.LVL" in err and "b.map" in err)


@pytest.mark.parametrize(
    ("path", "expected"),
    [("levels/a.TXT", True), ("my/Levels/b.json", True), ("c.Antiyoy", True), ("notes.txt", False)],
)
def test_the_commit_hook_takes_suffixes_in_any_case(path, expected):
    pattern = re.search("  files: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())[1]
    assert bool(re.search(pattern, path)) is expected
