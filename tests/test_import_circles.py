"""No module imports itself through others. Imports inside functions and for type checkers count."""

import ast
import graphlib

import pytest

from tests.paths import ROOT

# A level draws and edits itself, though rendering and editing are built on levels.
ALLOWED = {
    ("antiyoy_codec.board.level", "antiyoy_codec.rendering.drawing"),
    ("antiyoy_codec.board.level", "antiyoy_codec.editing.editor"),
}


def imported_modules(source, modules):
    """The project's modules that a source imports. ``from package import module`` imports the module."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in modules else node.module


def find_circle(sources):
    """The modules of one circle in a mapping from module name to source, or an empty set."""
    graph = {
        name: {other for other in imported_modules(source, sources) if (name, other) not in ALLOWED}
        for name, source in sources.items()
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return set(error.args[1])
    return set()


@pytest.mark.parametrize("package", ["antiyoy_codec", "vcmi_conditions", "_lintkit"])
def test_there_is_no_import_circle(package):
    sources = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path.read_bytes()
        for path in (ROOT / package).rglob("*.py")
    }
    assert find_circle(sources) == set()


def test_a_circle_would_be_caught():
    sources = {"p": "", "p.a": "from p import b", "p.b": "import p.c", "p.c": "def f():\n from p.a import g"}
    assert find_circle(sources) == {"p.a", "p.b", "p.c"}
    assert find_circle(sources | {"p.b": "from p import x"}) == set()
