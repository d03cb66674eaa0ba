"""Where both programs write: never over an input, a log or a picture."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import antiyoy_codec as ac
from antiyoy_codec import cli as antiyoy_cli
from tests.levels import CLASSIC, HD, LEGACY, edited
from tests.paths import FIXTURES
from vcmi_conditions import cli as vcmi_cli

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links and /dev")
TOWN = "base/config/factions/harbour.json"
PATCH = "mods/sirens/content/config/harbour.json"


@pytest.fixture
def call(run_command, write):
    """Run a command line in a folder that holds the VCMI fixtures and two levels."""
    shutil.copytree(FIXTURES / "vcmi", ".", dirs_exist_ok=True)
    write("maps/a.txt", CLASSIC), write("maps/b.txt", LEGACY)

    def call(line):
        program, *arguments = line.split()
        return run_command({"antiyoy": antiyoy_cli, "vcmi": vcmi_cli}[program].main, *arguments)

    return call


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "line",
    [
        "vcmi check . -o header.json",
        "vcmi list . -o header.json",
        "vcmi explain . -o ./header.json",
        f"vcmi check mods/sirens --with base -o {TOWN}",
        f"vcmi graph mods/sirens --with base -o {TOWN}",
        f"vcmi plan base fort -o {TOWN}",
        f"vcmi check {PATCH} -o mods/sirens/mod.json",
        "vcmi mods mods -o mods/sirens/mod.json",
        "vcmi eval header.json state.json -o state.json",
        "antiyoy check maps -o maps/b.txt",
        "antiyoy check maps/*.txt -o maps/b.txt",
        "antiyoy info maps/a.txt -o maps/../maps/a.txt",
        "antiyoy diff maps/a.txt maps/b.txt -o maps/b.txt",
        "antiyoy render maps/a.txt -o maps/a.txt",
    ],
)
def test_no_output_replaces_an_input(call, line):
    before = snapshot()
    status, _, err = call(line)
    assert (status, snapshot()) == (2, before)
    assert f"-o would replace the input {line.split()[-1]}" in err


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_nor_under_another_name(call, link):
    link("maps/a.txt", "other.txt")
    assert (call("antiyoy check maps -o other.txt").status, Path("other.txt").read_text()) == (2, CLASSIC)


@pytest.mark.parametrize(
    ("command", "expected"),
    [("info", (2, "classic")), ("convert --to hd", (1, "classic")), ("convert --to hd --force", (0, "hd"))],
)
def test_the_file_on_standard_input_is_an_input_too(write, command, expected):
    with write("a.txt", CLASSIC).open() as file:
        call = [sys.executable, "-m", "antiyoy_codec", *command.split(), "-", "-o", "a.txt"]
        status = subprocess.run(call, stdin=file, capture_output=True, check=False).returncode
    assert (status, ac.load("a.txt").format) == expected


def test_a_new_version_may_replace_the_one_file_that_is_named_twice(call, write):
    assert call("antiyoy convert maps/a.txt --to hd -o maps/a.txt --force").status == 0
    assert ac.load("maps/a.txt").format == "hd"
    tree = write("tree.json", '["allOf",["fort"]]')
    assert (call("vcmi format tree.json -o tree.json").status, tree.read_text()) == (
        0,
        '[ "allOf", [ "fort" ] ]',
    )


def test_an_input_of_one_command_is_not_an_input_of_the_next(call):
    assert [call("antiyoy check maps").status, call("antiyoy schema -o maps/a.txt").status] == [0, 0]


@pytest.mark.parametrize("command", ["convert maps --to hd", "render maps --format text"])
@pytest.mark.parametrize("output", [".", "maps/maps"])
def test_a_mirrored_folder_replaces_no_input(call, write, command, output):
    write("maps/maps/a.txt", LEGACY)
    before = snapshot()
    status, _, err = call(f"antiyoy {command} -o {output}")
    assert (status, "would replace the input" in err, snapshot()) == (2, True, before)


def test_results_inside_the_input_folder_are_renewed_and_not_converted_again(call, write):
    call("antiyoy convert maps --to hd -o maps/hd")
    write("maps/a.txt", HD)
    assert call("antiyoy convert maps --to hd -o maps/hd").err.endswith("Converted 2 of 2 files.\n")
    assert Path("maps/hd/a.txt").read_text(encoding="utf-8") == HD


@posix_only
@pytest.mark.parametrize(("output", "stream"), [("/dev/stdout", "stdout"), ("/dev/fd/2", "stderr")])
def test_a_log_that_the_shell_appends_to_keeps_its_start(write, output, stream):
    write("a.txt", LEGACY)
    with write("log", "earlier\n").open("a") as log:
        call = [sys.executable, "-m", "antiyoy_codec", "convert", "a.txt", "--to", "legacy", "-o", output]
        subprocess.run(call, check=True, **{stream: log})
    assert Path("log").read_text() == "earlier\n" + LEGACY


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("antiyoy convert maps/a.txt --to hd -o new/", "new/: Is a directory; name a file"),
        ("antiyoy check maps -o new/", "new/: Is a directory; name a file"),
        ("vcmi list header.json -o new/.", "new/.: Is a directory; name a file"),
        ("antiyoy schema -o absent/a.json", "absent/a.json: No such file"),
        ("antiyoy diff maps/a.txt maps/b.txt -o d.gif", "the result is not a .gif file"),
        ("vcmi graph base -o x.PNG", "the result is not a .png file"),
        ("vcmi graph base -o x.svg", "the result is not a .svg file"),
        ("vcmi format header.json -o salt-road.vmap", "the result is not a .vmap file"),
    ],
)
def test_an_output_of_the_wrong_kind_is_refused(call, line, message):
    before = snapshot()
    status, _, err = call(line)
    assert (status, message in err, snapshot()) == (2, True, before)


def test_a_folder_may_be_named_with_a_final_slash(call):
    assert call("antiyoy convert maps/ --to json -o new/").status == 0
    assert sorted(path.name for path in Path("new").iterdir()) == ["a.json", "b.json"]


def test_a_pipe_gets_file_names_in_utf_8_whatever_the_locale(write):
    write("уровень.txt", edited(CLASSIC, ",30 6", ", 30 6"))
    call = [sys.executable, "-m", "antiyoy_codec", "check", ".", "нет.txt"]
    done = subprocess.run(
        call, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=False
    )
    assert (done.stdout.decode()[:14], done.stderr.decode()[:8]) == ("уровень.txt:1:", "нет.txt:")


def test_an_annotation_has_its_place_in_its_text(call, write):
    write("c.txt", "\nhello")
    properties, text = call("antiyoy check c.txt --output-format github").out.split("::")[1:]
    assert (properties, text[:11]) == ("error file=c.txt,line=2,col=1,title=no-code", "c.txt:2:1: ")
