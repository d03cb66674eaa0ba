"""The parts of the package import one another in one direction only."""

import ast
import re

from tests.paths import ROOT
from vcmi_conditions.logic.cycles import cycles

PACKAGE = ROOT / "vcmi_conditions"
GENERIC = ["repairs", "errors", "fields", "tree", "english", "logic"]
ORDER = [*GENERIC, "syntax", "buildings", "mods", "objectives", "standard", "evaluation"]
ORDER += ["documents", "checks", "cli"]
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
    if not path.name.startswith("__")
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
            yield from MODULES.keys() & {
                name.removeprefix("vcmi_conditions.") for name in names if "." in name
            }


IMPORTS = {name: sorted(set(imported(path))) for name, path in MODULES.items()}


def test_no_modules_import_one_another():
    assert "tree" in IMPORTS["logic.evaluation"]
    assert cycles(IMPORTS) == {}


def test_each_part_imports_only_earlier_ones():
    def rank(module):
        return ORDER.index(module.partition(".")[0])

    assert [(name, other) for name in IMPORTS for other in IMPORTS[name] if rank(other) > rank(name)] == []


def test_the_tree_and_its_logic_know_nothing_of_vcmi():
    generic = [path for name, path in MODULES.items() if name.partition(".")[0] in GENERIC[2:]]
    assert [path.name for path in generic if re.search("VCMI|engine", path.read_text("utf-8"))] == []
