"""Imports point one way."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

from tests.paths import ROOT

SOURCES = sorted(
    path for name in ("antiyoy_codec", "vcmi_conditions", "_lintkit") for path in (ROOT / name).rglob("*.py")
)

# A part of antiyoy_codec may import itself and the layers below its own.
LAYERS = [
    {"errors"},
    {"fields"},
    {"board"},
    {"syntax"},
    {"classic", "legacy", "hd"},
    {"damaged"},
    {"codes"},
    {"documents", "parts"},
    {"comparison"},
    {"conversion"},
    {"editing"},
    {"matches"},
    {"analysis"},
    {"checks"},
    {"rendering"},
    {"generators", "__init__"},
    {"cli"},
    {"__main__"},
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}
CONVENIENCES = {
    ("antiyoy_codec/board/level.py", "antiyoy_codec.rendering.drawing"),
    ("antiyoy_codec/board/level.py", "antiyoy_codec.editing.editor"),
    *((f"antiyoy_codec/{name}/text.py", "antiyoy_codec.codes") for name in ("classic", "legacy", "hd")),
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            is_top = node.module == "antiyoy_codec"
            yield from ([f"{node.module}.{alias.name}" for alias in node.names] if is_top else [node.module])


def is_allowed(source, target):
    (package, part), (other_package, _, rest) = source.with_suffix("").parts[:2], target.partition(".")
    if other_package not in ("antiyoy_codec", "vcmi_conditions"):
        return True
    if package != other_package:
        return False
    other = rest.partition(".")[0]
    if package == "vcmi_conditions":
        return other != "cli" or part in ("cli", "__main__")
    return (
        part == other
        or HEIGHT.get(other, HEIGHT["__init__"]) < HEIGHT[part]
        or (source.as_posix(), target) in CONVENIENCES
    )


def test_imports_point_one_way():
    pairs = [(path.relative_to(ROOT), target) for path in SOURCES for target in imports(path)]
    assert [pair for pair in pairs if not is_allowed(*pair)] == []


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("antiyoy_codec/board/board.py", "antiyoy_codec.classic"),
        ("antiyoy_codec/hd/model.py", "antiyoy_codec.classic.model"),
        ("antiyoy_codec/checks/checker.py", "antiyoy_codec.generators"),
        ("vcmi_conditions/cli/x.py", "antiyoy_codec"),
        ("_lintkit/files.py", "vcmi_conditions"),
    ],
)
def test_a_wrong_import_would_be_caught(source, target):
    assert not is_allowed(Path(source), target)


def test_no_module_shares_a_name_with_a_public_name():
    for path in (path for path in SOURCES if path.name == "__init__.py"):
        package = importlib.import_module(".".join(path.parent.relative_to(ROOT).parts))
        functions = {name for name in getattr(package, "__all__", ()) if callable(getattr(package, name))}
        assert functions.isdisjoint(each.stem for each in path.parent.iterdir()), path


def test_the_codec_and_its_commands_load_no_extra():
    script = """
import sys, antiyoy_codec as ac, vcmi_conditions
from antiyoy_codec.cli import main
[getattr(ac, name) for name in ac.__all__]
main(["check", "fixtures/levels"]), main(["render", "fixtures/levels/hd.txt"])
sys.exit(str(sorted({"numpy", "scipy", "PIL", "tqdm", "antiyoy_codec.generators"} & set(sys.modules))))
"""
    assert (
        subprocess.run(
            [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=False
        ).stderr
        == "[]\n"
    )


def test_first_use_from_many_threads_at_once():
    script = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
import antiyoy_codec as ac
sys.setswitchinterval(1e-6)
names = ["loads", "check", "render", "Level", "convert", "HdLevel", "to_json", "replay"]
start = threading.Barrier(len(names))
def use(name):
    start.wait()
    return getattr(ac, name).__name__
assert list(ThreadPoolExecutor(len(names)).map(use, names)) == names
"""
    for _ in range(5):
        subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_no_package_imports_its_own_modules_as_it_loads():
    """Otherwise one thread can wait for the package and another for the module, and get half of it."""
    packages = [path for path in SOURCES if path.name == "__init__.py" and "generators" not in path.parts]
    own = [
        (path, target)
        for path in packages
        for target in imports(path)
        if target.startswith(".".join(path.parent.relative_to(ROOT).parts))
    ]
    assert own == []
