import json
import os
import subprocess
import sys

import pytest

from tests.paths import ROOT
from tests.vcmi_conditions.helpers import event, header, town, write, write_mod


@pytest.mark.parametrize(
    "arguments", [["check"], ["check", "--output-format", "github"], ["list"], ["explain"], ["mods"]]
)
def test_names_stay_text_in_the_terminal(command, tmp_path, arguments):
    name = "a\b\r\x9b\u202e"
    value = town(name, **{name: {"requires": [name + "x"]}}) | header(**{name: event([name, {name: 1}])})
    mod = write_mod(tmp_path / "m\x1b[2J", json.dumps(value, ensure_ascii=False))
    write(mod / "mod.json", json.dumps({"depends": [name], "factions": ["config/part0"]}, ensure_ascii=False))
    _, out, err = command(*arguments, mod)
    assert "\\x1b" in out
    assert (out + err).replace("\n", "").isprintable()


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
