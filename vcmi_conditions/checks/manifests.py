"""Rules for a mod.json."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from vcmi_conditions.checks.headers import ignored_key
from vcmi_conditions.checks.registry import RuleSet, Violation
from vcmi_conditions.checks.spelling import typo_of
from vcmi_conditions.checks.trees import repeated_operand
from vcmi_conditions.mods.leaf import is_between, parse_version
from vcmi_conditions.mods.manifest import Manifest, describe_cycle
from vcmi_conditions.syntax.pointers import members, type_name
from vcmi_conditions.syntax.trees import WRONG_TYPE

_LISTS = ("depends", "conflicts", "softDepends")
_SLIPS_OF_KEYS = {"depend": "depends", "dependencies": "depends", "conflict": "conflicts"}


class ModFile(NamedTuple):
    """A mod.json, and the mods at hand, itself included, that it forms a circle of dependencies with."""

    value: dict[str, Any]
    manifest: Manifest
    cycle: list[str]

    def ids(self, key: str) -> list[tuple[int, str]]:
        """The index and id of each string in one of the lists."""
        items = self.value.get(key)
        numbered = enumerate(items if isinstance(items, list) else ())
        return [(index, item.lower()) for index, item in numbered if isinstance(item, str)]


MANIFESTS = RuleSet[ModFile]()


@MANIFESTS.also(WRONG_TYPE)
def wrong_types(mod: ModFile) -> Iterator[Violation]:
    for key in _LISTS:
        items = mod.value.get(key)
        if items is not None and not isinstance(items, list):
            yield Violation((key,), f"{key} is {type_name(items)}; the engine reads only an array of mod ids")
        for index, item in enumerate(items if isinstance(items, list) else ()):
            if not isinstance(item, str):
                yield Violation(
                    (key, index), f"{key} holds {type_name(item)}; the engine reads only mod ids, no trees"
                )


@MANIFESTS.also(ignored_key)
def misspelt_key(mod: ModFile) -> Iterator[Violation]:
    for key in mod.value:
        if meant := _SLIPS_OF_KEYS.get(key) or typo_of(key, (*_LISTS, "compatibility")):
            yield Violation((key,), f"the engine ignores the key {quote(key)}; did you mean {quote(meant)}?")


@MANIFESTS.also(repeated_operand)
def repeated_id(mod: ModFile) -> Iterator[Violation]:
    for key in _LISTS:
        first: dict[str, int] = {}
        for index, name in mod.ids(key):
            if first.setdefault(name, index) != index:
                yield Violation((key, index), f"{quote(name)} is in {key} twice", harmless=True)


@MANIFESTS.rule("bad-version", Severity.WARNING)
def bad_version(mod: ModFile) -> Iterator[Violation]:
    """A bound of `compatibility` that is not one to three numbers in a string is ignored."""
    for key, bound in members(mod.value, "compatibility").items():
        if key in ("min", "max") and bound not in (None, "") and parse_version(bound) is None:
            fix = 'write one to three numbers in quotes: "1.6.0"'
            yield Violation(
                ("compatibility", key), f"the engine ignores this {key}, as it is not a version", fix
            )


@MANIFESTS.rule("mod-never-loads", Severity.ERROR)
def mod_never_loads(mod: ModFile) -> Iterator[Violation]:
    """A mod conflicts with what it needs, is in a circle of `depends`, or fits no version of the engine."""
    needs = {"core", mod.manifest.id, *mod.manifest.needs}
    for index, name in mod.ids("conflicts"):
        if name in needs:
            yield Violation(
                ("conflicts", index),
                f"the mod can never load: it both needs {quote(name)} and conflicts with it",
            )
    if mod.cycle:
        yield Violation(("depends",), f"the mod can never load: {describe_cycle(mod.cycle)}")
    low, high = mod.manifest.engine
    if low and high and not (low[0] == high[0] and is_between(low, None, high)):
        message = "the mod can never load: no version lies between min and max and shares their first number"
        yield Violation(("compatibility",), message)
