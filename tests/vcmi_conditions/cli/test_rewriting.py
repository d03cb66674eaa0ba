import errno
import os
import shutil

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI, write

REDUNDANT = '{ // mine\n"x": {"requires": ["allOf", ["a"], ["a"]]}, '
REDUNDANT += '"y": {"requires": ["b"]}, "limiters": ["anyOf","A","A"]}'
SIMPLE = REDUNDANT.replace('["allOf", ["a"], ["a"]]', '[ "a" ]')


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


def test_format_check_names_the_files_that_would_change_and_writes_nothing(command, tmp_path):
    untidy, tidy = (
        write(tmp_path / "a.json", '["allOf",["a"]]'),
        write(tmp_path / "b.json", '[ "allOf", [ "a" ] ]'),
    )
    assert command("format", "--check", tmp_path) == (1, "", f"Would rewrite {untidy}.\n")
    assert command("format", "--check", tidy) == (0, "", "")
    assert command("format", "--check", "--write", tmp_path).status == 2
    assert untidy.read_text() == '["allOf",["a"]]'


@pytest.mark.parametrize("name", ["format", "simplify", "fix"])
def test_a_map_is_written_as_what_the_output_is_named(command, tmp_path, name):
    for output in ("out.json", "out.vmap"):
        assert command(name, VCMI / "salt-road.vmap", "-o", tmp_path / output).status == 0
    assert (tmp_path / "out.vmap").read_bytes().startswith(b"PK")
    assert (tmp_path / "out.json").read_bytes().decode() == vc.load_document(tmp_path / "out.vmap").text
