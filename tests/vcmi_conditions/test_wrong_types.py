"""Every argument of every public function and method refuses a value of the wrong type by name."""

import inspect
import typing

import pytest

import vcmi_conditions as vc
from tests.paths import ROOT
from tests.vcmi_conditions.helpers import VCMI

LEAF = vc.Leaf("fort")
TREE = vc.AllOf(LEAF)
DOCUMENT = vc.load_document(VCMI / "header.json")
GOAL = vc.standard.survive(3)
STATE = vc.GameState(players={"red": vc.Player()})
TOWN = vc.Town("keep", {"fort": vc.TownBuilding("fort")})
INSTANCES = [
    LEAF,
    TREE,
    vc.AnyOf(LEAF),
    vc.NoneOf(LEAF),
    vc.Building("fort"),
    vc.Mod("m"),
    vc.Objective("standardWin"),
]
INSTANCES += [DOCUMENT, DOCUMENT.header(), GOAL, GOAL.event("won"), STATE, TOWN, vc.Manifest("m"), vc.Text()]

# A good value for each required argument, by its name.
GOOD = {
    **dict.fromkeys(["tree", "a", "b"], TREE),
    **dict.fromkeys(["text", "content"], "{}"),
    **dict.fromkeys(["name", "id", "mod_id", "target"], "fort"),
    **dict.fromkeys(["position", "town", "hero", "monster"], (1, 1, 0)),
    **dict.fromkeys(["amount", "count", "days"], 1),
    "holds": bool,
    "change": lambda leaf: leaf,
    "value": ["fort"],
    "path": VCMI / "header.json",
    "document": DOCUMENT,
    "header": DOCUMENT.header(),
    "event": GOAL.event("won"),
    "condition": GOAL.condition,
    "state": STATE,
    "players": STATE.players,
    "pointer": DOCUMENT.entries()[0].pointer,
    "trees": {},
    "buildings": {},
    "built": [],
    "mods": [],
    "manifests": [],
    "version": "1",
    "type": "town",
    "artifact": "grail",
    "creature": "pikeman",
    "resource": "gold",
}
# Results, which nobody builds; a plain tuple; and arguments that may be anything.
NOT_CALLED = {
    "ConditionError",
    "Diagnostic",
    "Severity",
    "Fixed",
    "Step",
    "Entry",
    "Outcome",
    "Goal",
    "Range",
    "PlacedObject",
}
ANY_VALUE = {"from_json(value)", "from_json(data)", "describe(holds)"}


def functions():
    for module in (vc, vc.standard):
        for name in set(module.__all__) - NOT_CALLED:
            if inspect.isfunction(value := getattr(module, name)) or inspect.isclass(value):
                yield name, value
    for instance in INSTANCES:
        for name, _ in inspect.getmembers(type(instance), inspect.isroutine):
            if not name.startswith("_"):
                yield f"{type(instance).__name__}.{name}", getattr(instance, name)


CASES = [
    pytest.param(function, argument, id=f"{name}({argument})")
    for name, function in sorted(functions(), key=lambda pair: pair[0])
    for argument in inspect.signature(function).parameters
    if not argument.startswith("_") and f"{name.rpartition('.')[2]}({argument})" not in ANY_VALUE
]


@pytest.mark.parametrize(("function", "argument"), CASES)
def test_a_wrong_type_is_a_type_error_that_names_the_argument(function, argument, tmp_path):
    parameters = inspect.signature(function).parameters
    required = [
        name
        for name, each in parameters.items()
        if each.default is each.empty and each.kind != each.VAR_POSITIONAL
    ]
    arguments = {name: GOOD[name] for name in required if name != argument}
    if function is vc.save_document:
        arguments["path"] = tmp_path / "saved.json"
    is_variadic = parameters[argument].kind is inspect.Parameter.VAR_POSITIONAL
    with pytest.raises(TypeError, match=rf"\b{argument}\b.*not object"):
        function(*[object()] * is_variadic, **arguments | ({} if is_variadic else {argument: object()}))


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: vc.predicate(LEAF)("fortress"), "true_leaves"),
        (lambda: vc.predicate(LEAF)(None), "true_leaves"),
        (lambda: TOWN.can_build("fort", "fortress"), "built"),
        (lambda: TOWN.plan("fort", "fort"), "built"),
        (lambda: vc.Manifest("m", depends="hota"), "depends"),
        (lambda: vc.MapObject("town", former_owners=None), "former_owners"),
        (lambda: vc.unmet(["hota"]), "mods"),
        (lambda: vc.simplify(["allOf"]), "tree"),
        (lambda: TREE.map(lambda leaf: leaf.name), "change"),
        (lambda: vc.check(VCMI / "header.json"), "content"),
    ],
)
def test_a_value_that_nearly_fits_is_refused_too(call, argument):
    with pytest.raises(TypeError, match=argument):
        call()


def test_mypy_knows_that_a_match_on_the_operators_is_complete(tmp_path):
    program = """
from typing import assert_never
import vcmi_conditions as vc

def count(tree: vc.Tree[vc.Building]) -> int:
    match tree:
        case vc.AllOf(operands) | vc.AnyOf(operands) | vc.NoneOf(operands):
            return sum(map(count, operands))
        case vc.Building():
            return 1
        case _:
            assert_never(tree)

steps: list[vc.Step] = vc.load_towns(".")[0].plan(["a", "b"])
count(~vc.Building("a") & (vc.Building("b") | vc.loads("", "building")))
"""
    (tmp_path / "program.py").write_text(program)
    options = ["--strict", "--config-file", "", "--cache-dir", str(ROOT / ".mypy_cache")]
    report, _, _ = pytest.importorskip("mypy.api").run([*options, str(tmp_path / "program.py")])
    assert "program.py" not in report


def classes_in(annotation):
    if inspect.isclass(annotation) and not typing.get_args(annotation):
        yield annotation
    for part in filter(None, [typing.get_origin(annotation), *typing.get_args(annotation)]):
        yield from classes_in(part)


def test_every_class_that_a_public_function_returns_is_exported():
    exported = [getattr(module, name) for module in (vc, vc.standard) for name in module.__all__]
    members = [
        getattr(cls, name) for cls in filter(inspect.isclass, exported) for name in dir(cls) if name[0] != "_"
    ]
    functions = filter(inspect.isfunction, [getattr(each, "fget", each) for each in exported + members])
    returned = {cls for each in functions for cls in classes_in(typing.get_type_hints(each).get("return"))}
    assert vc.Step in returned
    assert [
        cls for cls in returned if cls.__module__.startswith("vcmi_conditions") and cls not in exported
    ] == []
