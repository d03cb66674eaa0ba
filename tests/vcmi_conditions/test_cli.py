import errno
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.paths import ROOT
from tests.vcmi_conditions.helpers import VCMI, event, header, town, write, write_mod

REDUNDANT = '{ // mine\n"x": {"requires": ["allOf", ["a"], ["a"]]}, '
REDUNDANT += '"y": {"requires": ["b"]}, "limiters": ["anyOf","A","A"]}'
SIMPLE = REDUNDANT.replace('["allOf", ["a"], ["a"]]', '[ "a" ]')
HOSTILE = 'a"]; <b>&amp; \\N\n\x1b[31m`%%{'


def test_check_takes_several_files_and_goes_on_past_an_unreadable_one(command, tmp_path):
    assert command("check", VCMI / "header.json", VCMI / "salt-road.vmap", VCMI / "mods/sirens/mod.json")[
        :2
    ] == (
        0,
        "Checked 3 files: no problems.\n",
    )
    status, out, err = command("check", tmp_path / "none.json", VCMI / "slips.txt")
    assert status == 2
    assert "none.json: No such file" in err
    assert "slips.txt:5:22: error[building-by-name]" in out


@pytest.mark.parametrize(
    ("options", "status"),
    [([], 0), (["--strict"], 1), (["--strict", "--ignore", "repeated-operand"], 0), (["--ignore", "x"], 2)],
)
def test_check_status(command, options, status):
    assert command("check", "-", *options, stdin=REDUNDANT).status == status


def test_simplify_prints_or_writes_only_what_changes(command, tmp_path):
    path = write(tmp_path / "a.json", REDUNDANT)
    assert command("simplify", path)[:2] == (0, SIMPLE)
    assert path.read_text() == REDUNDANT
    assert command("simplify", tmp_path, "--write")[:2] == (0, "")
    assert path.read_text() == SIMPLE
    assert command("simplify", tmp_path).status == 2


def test_simplify_does_not_delete_a_leaf_for_its_typo(command):
    text = '["allOf", ["standardWin"], ["daysPassed", {"vaule": 30}]]'
    status, out, err = command("simplify", "-", stdin=text)
    assert (status, out, 'did you mean "value"' in err) == (1, text, True)


def test_format_is_stable_and_keeps_a_map_whole(command, tmp_path):
    path = shutil.copy(VCMI / "salt-road.vmap", tmp_path)
    assert command("format", path, "--write").status == 0
    assert command("format", path, "--write").err == ""
    assert command("list", path).out == command("list", VCMI / "salt-road.vmap").out
    assert "// the caravan master" in command("format", path).out


@pytest.mark.parametrize(
    "tree",
    ['["a", "b"]', '["allOf", /* x */ ["b"],\n["a"]]', '["\\u00e9"]', '["a", {"v": 1, "v": 2}]', '["a"'],
)
def test_a_tree_is_not_rewritten_at_a_loss(command, tmp_path, tree):
    path = write(tmp_path / "a.json", text := f'{{"x": {{"requires": {tree}}}}}')
    assert command("format", path, "--write").status == 1
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(errno.ENOSPC, "No space left on device"), 2), (KeyboardInterrupt(), 130)]
)
def test_a_failed_write_leaves_the_original(command, tmp_path, monkeypatch, failure, status):
    def fail(_):
        raise failure

    path = write(tmp_path / "a.json", REDUNDANT)
    monkeypatch.setattr(os, "fsync", fail)
    assert command("simplify", path, "--write").status == status
    assert (path.read_text(), list(tmp_path.iterdir())) == (REDUNDANT, [path])


def test_a_read_only_file_is_left(command, tmp_path):
    path = write(tmp_path / "a.json", REDUNDANT)
    path.chmod(0o444)
    assert (command("simplify", path, "--write").status, path.read_text()) == (2, REDUNDANT)


def test_plan(command):
    status, out, err = command("plan", VCMI / "mods/sirens", "sirenRock", "--with", VCMI / "base")
    assert (status, out, err) == (
        0,
        "1. mageGuild1\n2. sirenRock: shuts out dwellingLvl2 and dwellingUpLvl2\n",
        "",
    )
    assert "Only part of core:harbour" in command("plan", VCMI / "mods/sirens", "sirenRock").err
    assert command("plan", VCMI / "base", "moat").status == 1


def test_a_town_must_be_chosen_among_several(command, tmp_path):
    path = write(tmp_path / "a.json", town("one", fort={}) | town("two", fort={}, tavern={}))
    assert "--town: one or two" in command("graph", path).err
    assert 'label="one"' in command("graph", path, "--town", "one").out
    assert command("plan", path, "tavern").out == "1. tavern\n"


def test_graph(command):
    requires = ["allOf", ["anyOf", ["villageHall"], ["well"]], ["noneOf", ["tavern"]]]
    text = json.dumps(town(tavern={}, fort={"requires": requires}, citadel={}))
    lines = [
        line.strip() for line in command("graph", "-", "--format", "mermaid", stdin=text).out.splitlines()
    ]
    assert lines[5:] == [
        'n4(["any of"])',
        'n5[/"well"/]',
        "n4 --> n2",
        "n0 --> n4",
        "n5 --> n4",
        "n1 -.-x n2",
        "n2 ==> n3",
    ]


def test_names_stay_text_in_diagrams(command):
    text = json.dumps(town(HOSTILE, **{HOSTILE: {}})).replace("\\u001b", "\\b")
    dot = command("graph", "-", stdin=text).out
    assert r'n1 [label="a\"]; <b>&amp;amp; \\N\\n\\x08[31m`%%{"];' in dot
    mermaid = command("graph", "-", "--format", "mermaid", stdin=text).out
    assert re.fullmatch(r' +n1\["([\w ]|#\d+;)+"\]', mermaid.splitlines()[2])


@pytest.mark.parametrize(
    "arguments", [["check"], ["check", "--output-format", "github"], ["list"], ["explain"], ["mods"]]
)
def test_names_stay_text_in_the_terminal(command, tmp_path, arguments):
    name = "a\b\r\x9b\u202e"
    value = town(name, **{name: {"requires": [name + "x"]}}) | header(**{name: event([name, {name: 1}])})
    mod = write_mod(tmp_path / "m\x1b[2J", json.dumps(value, ensure_ascii=False))
    write(mod / "mod.json", json.dumps({"depends": [name]}, ensure_ascii=False))
    _, out, err = command(*arguments, mod)
    assert "\\x1b" in out
    assert (out + err).replace("\n", "").isprintable()


def test_mods(command):
    assert command("mods", VCMI / "mods")[:2] == (0, "3 mods: everyone is satisfied.\n")
    assert command("mods", VCMI / "mods", "--mod", "quiet-seas").status == 1
    assert command("mods", VCMI / "mods", "--mod", "quiet-seas", "--without", "sirens").status == 0
    assert (
        "sirens: it is made for VCMI from 1.6, not 1.5.7"
        in command("mods", VCMI / "mods", "--engine", "1.5.7").out
    )
    assert command("mods", VCMI / "base").status == 2


def test_the_module_runs_in_an_ascii_console_with_nothing_else_loaded():
    program = (
        "import runpy, sys\n"
        "sys.modules.update(dict.fromkeys(['antiyoy_codec', 'numpy', 'scipy', 'PIL', 'tqdm', 'json5']))\n"
        "runpy.run_module('vcmi_conditions', run_name='__main__')"
    )
    result = subprocess.run(
        [sys.executable, "-c", program, "check", "-"],
        input='["allOf", "замок"]'.encode(),
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        check=False,
    )
    assert (result.returncode, result.stderr) == (1, b"")
    assert b"malformed-node" in result.stdout


@pytest.mark.parametrize("name", ["check", "list", "explain", "graph", "mods"])
def test_a_report_never_replaces_its_input(command, tmp_path, name):
    path = tmp_path / "mod.json"
    path.write_text("{}")
    assert (command(name, path, "-o", path).status, path.read_text()) == (2, "{}")
