"""A game state as JSON. Imported only when needed, because cattrs is slow to load."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from types import GenericAlias
from typing import Any, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.v import format_exception

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.wording import did_you_mean, quote, series
from vcmi_conditions.errors import ConditionError, condition_error
from vcmi_conditions.objectives.state import BAD_STATE, GameState, MapObject, Player
from vcmi_conditions.syntax.pointers import type_name

VERSION = 1
_SCALARS = {bool: "true or false", int: "a whole number", str: "a string"}


def _camel(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def _expect(value: Any, kinds: tuple[type, ...], wanted: str) -> Any:
    if int in kinds and type(value) is float and value.is_integer():
        return int(value)
    if type(value) not in kinds:
        raise condition_error(BAD_STATE, f"expected {wanted}, not {type_name(value)}")
    return value


def _guarded(kind: type, wanted: str, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """cattrs would take the string "no" for true, and a string for an array of its letters."""
    return lambda value, target: hook(_expect(value, (kind,), wanted), target)


def _made_from(origin: Any) -> Callable[[Any], bool]:
    return lambda target: get_origin(target) is origin


@cache
def _converter() -> cattrs.Converter:
    converter, lenient = cattrs.Converter(), cattrs.Converter()
    for scalar, wanted in _SCALARS.items():
        converter.register_structure_hook(scalar, _guarded(scalar, wanted, lenient.structure))
    converter.register_structure_hook(
        str | int, lambda value, _: _expect(value, (str, int), "a name or an id")
    )

    def items(values: list[Any], target: Any) -> Any:
        as_list: Any = GenericAlias(list, get_args(target)[0])
        return converter.structure(values, as_list)

    converter.register_structure_hook_func(_made_from(tuple), _guarded(list, "an array", items))
    converter.register_structure_hook_factory(
        _made_from(Mapping),
        lambda target: _guarded(dict, "an object", converter.gen_structure_mapping(target)),
    )
    for kind in (Player, MapObject, GameState):
        names: dict[str, Any] = {
            field.name: override(rename=_camel(field.name)) for field in attrs.fields(kind)
        }
        hook = make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=True, **names)
        converter.register_structure_hook(kind, _guarded(dict, "an object", hook))
        converter.register_unstructure_hook(
            kind, make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True, **names)
        )
    return converter


def structure(data: Any) -> GameState:
    """The state in a JSON value."""
    fields = dict(_expect(data, (dict,), "a game state, which is an object"))
    fields.pop("$schema", None)
    if fields.pop("version", VERSION) != VERSION:
        raise condition_error(BAD_STATE, f"this release reads game states of version {VERSION} only")
    try:
        return _converter().structure(fields, GameState)
    except cattrs.BaseValidationError as error:
        reasons = cattrs.transform_error(error, format_exception=_describe)[:20]
        raise ConditionError(Diagnostic(BAD_STATE, Severity.ERROR, reason) for reason in reasons) from None


def _describe(error: BaseException, target: type | None) -> str:
    if isinstance(error, ConditionError):
        return error.diagnostics[0].message
    if isinstance(error, ForbiddenExtraKeysError):
        extra = sorted(map(str, error.extra_fields))[:5]
        known = [_camel(field.name) for field in attrs.fields(error.cl)]
        return f"unknown key {series(map(quote, extra))}{did_you_mean(extra[0], known)}"
    return format_exception(error, target)


def unstructure(state: GameState) -> dict[str, Any]:
    """The state as plain dicts and lists, without the fields that have their default."""
    plain: dict[str, Any] = json.loads(json.dumps(_converter().unstructure(state)))
    return {"version": VERSION, **plain}
