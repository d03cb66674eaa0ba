"""Mapping a game state to and from JSON, with cattrs. That is slow to import, so it loads on first use."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from types import GenericAlias
from typing import TYPE_CHECKING, Any, get_args, get_origin

import attrs

from _lintkit.wording import did_you_mean, quote, series
from vcmi_conditions.errors import ConditionError, condition_error
from vcmi_conditions.syntax.json_values import type_name

if TYPE_CHECKING:
    import cattrs

VERSION = 1
BAD_STATE = "bad-state"
_SCALARS = {bool: "true or false", int: "a whole number", str: "a string"}


def bad_state(message: str) -> ConditionError:
    """Return the error for a game state that cannot be used."""
    return condition_error(BAD_STATE, message)


def _camel(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def _expect(value: Any, kinds: tuple[type, ...], wanted: str) -> Any:
    if int in kinds and type(value) is float and value.is_integer():
        return int(value)
    if type(value) not in kinds:
        raise bad_state(f"expected {wanted}, not {type_name(value)}")
    return value


def _guarded(kind: type, wanted: str, hook: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Return the hook with a type check: cattrs would take "no" for true, and a string for an array."""
    return lambda value, target: hook(_expect(value, (kind,), wanted), target)


def _made_from(origin: Any) -> Callable[[Any], bool]:
    return lambda target: get_origin(target) is origin


@cache
def _converter(classes: tuple[type, ...]) -> "cattrs.Converter":
    import cattrs
    from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

    converter, lenient = cattrs.Converter(), cattrs.Converter()
    for scalar, wanted in _SCALARS.items():
        converter.register_structure_hook(scalar, _guarded(scalar, wanted, lenient.structure))
    converter.register_structure_hook(str | int, lambda each, _: _expect(each, (str, int), "a name or an id"))

    def items(values: list[Any], target: Any) -> Any:
        as_list: Any = GenericAlias(list, get_args(target)[0])
        return converter.structure(values, as_list)

    converter.register_structure_hook_func(_made_from(tuple), _guarded(list, "an array", items))
    converter.register_structure_hook_factory(
        _made_from(Mapping),
        lambda target: _guarded(dict, "an object", converter.gen_structure_mapping(target)),
    )
    for kind in classes:
        names: dict[str, Any] = {each.name: override(rename=_camel(each.name)) for each in attrs.fields(kind)}
        hook: Any = make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=True, **names)
        converter.register_structure_hook(kind, _guarded(dict, "an object", hook))
        hook = make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True, **names)
        converter.register_unstructure_hook(kind, hook)
    return converter


def structure(data: Any, classes: tuple[type, ...]) -> Any:
    """Return the state in a JSON value. ``classes`` are those of its parts, and last its own."""
    import cattrs

    fields = dict(_expect(data, (dict,), "a game state, which is an object"))
    fields.pop("$schema", None)
    if fields.pop("version", VERSION) != VERSION:
        raise bad_state(f"this release reads game states of version {VERSION} only")
    try:
        return _converter(classes).structure(fields, classes[-1])
    except cattrs.BaseValidationError as error:
        reasons = cattrs.transform_error(error, format_exception=_describe)[:20]
        raise ConditionError(bad_state(reason).diagnostics[0] for reason in reasons) from None


def _describe(error: BaseException, target: type | None) -> str:
    from cattrs.errors import ForbiddenExtraKeysError
    from cattrs.v import format_exception

    if isinstance(error, ConditionError):
        return error.diagnostics[0].message
    if isinstance(error, ForbiddenExtraKeysError):
        extra = sorted(map(str, error.extra_fields))[:5]
        known = [_camel(field.name) for field in attrs.fields(error.cl)]
        return f"unknown key {series(map(quote, extra))}{did_you_mean(extra[0], known)}"
    return format_exception(error, target)


def unstructure(state: Any, classes: tuple[type, ...]) -> dict[str, Any]:
    """Return the state as plain dicts and lists, without the fields that have their default."""
    plain: dict[str, Any] = json.loads(json.dumps(_converter(classes).unstructure(state)))
    return {"version": VERSION, **plain}
