"""The build script, what it builds, and the bridge's place in the design."""

import ast
import gzip
import os

import pytest

import run
from tests.paths import ROOT
from web import build


def test_without_node_the_build_says_what_to_install(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert build.main(["--out", str(tmp_path / "page")]) == 2
    assert "needs Node.js 20.19, or 22.12 or newer" in capsys.readouterr().err
    assert not (tmp_path / "page").exists()


@pytest.mark.parametrize(
    ("version", "is_enough"),
    [
        ("v20.18.9", False),
        ("v20.19.0", True),
        ("v21.7.3", False),
        ("v22.11.0", False),
        ("v22.12.0", True),
        ("v24.0.0", True),
    ],
)
def test_the_version_of_node_is_checked(monkeypatch, version, is_enough):
    monkeypatch.setattr(build.shutil, "which", str)
    monkeypatch.setattr(
        build.subprocess, "run", lambda *_, **__: build.subprocess.CompletedProcess([], 0, version)
    )
    assert (build.node_problem() is None) == is_enough


def test_the_npm_packages_are_installed_again_for_another_node(monkeypatch, tmp_path):
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "package-lock.json").write_text("{}")
    installed_for = []
    monkeypatch.setattr(build, "WEB", tmp_path)
    monkeypatch.setattr(build, "_ask_node", lambda _: node)
    monkeypatch.setattr(build, "_run", lambda *_: installed_for.append(node))
    for node in "v20.19.0", "v20.19.0", "v22.12.0":  # noqa: B007 (the stand-ins read it)
        build._install_npm_packages()
    assert installed_for == ["v20.19.0", "v22.12.0"]


@pytest.mark.skipif(os.name == "nt", reason="a virtual environment on Windows holds no links")
def test_the_virtual_environment_links_to_its_python(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PROGRAMS", tmp_path / "bin")
    monkeypatch.setattr(run.venv.EnvBuilder, "_setup_pip", lambda *_: None)  # It takes seconds.
    run.create_environment()
    assert (tmp_path / "bin" / "python").is_symlink()


def test_a_folder_of_other_files_is_not_written_to(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(build, "node_problem", lambda: None)
    (tmp_path / "index.html").write_text("mine")
    assert build.main(["--out", str(tmp_path)]) == 2
    assert "holds something other than this page" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_server_listens_on_loopback_only(tmp_path):
    with build.server_for(tmp_path) as server:
        assert server.server_address[0] == "127.0.0.1"


def test_the_bridge_uses_only_the_public_interface():
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "web" / "bridge").glob("*.py")]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    imported = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    ours = {name for name in imported if name.startswith(("antiyoy_codec", "vcmi_conditions", "_lintkit"))}
    assert ours == {"antiyoy_codec", "antiyoy_codec.generators.levels", "vcmi_conditions"}
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert {name for name in used if name.startswith("_") and not name.endswith("__")} == set()


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "web" / "package-lock.json").read_text(encoding="utf-8")


def test_the_licences_of_python_and_its_libraries_are_there_in_full(site):
    text = next(site.rglob("licences.txt")).read_text(encoding="utf-8")
    holders = ["Stefan Krah", "Thai Open Source Software Center", "Anthony Green", "Meta Platforms"]
    for words in (
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Mozilla Public License Version 2.0",
        *holders,
    ):
        assert words in text


def test_the_page_is_at_most_seven_and_a_half_megabytes_compressed(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 7_500_000
