"""Describes the public interface as JSON. ``python -m tests.interface`` prints it, to freeze a release."""

import argparse
import enum
import importlib
import inspect
import json
from unittest import mock

import attrs

MODULES = [
    "antiyoy_codec",
    "antiyoy_codec.board",
    "antiyoy_codec.classic",
    "antiyoy_codec.legacy",
    "antiyoy_codec.hd",
    "antiyoy_codec.generators",
    "antiyoy_codec.generators.levels",
    "antiyoy_codec.generators.terrain",
    "antiyoy_codec.generators.world",
    "vcmi_conditions",
    "vcmi_conditions.standard",
]
PROGRAMS = {"antiyoy": "antiyoy_codec.cli", "vcmi-conditions": "vcmi_conditions.cli"}
_PACKAGES = ("antiyoy_codec", "vcmi_conditions", "_lintkit")


def parameters(function):
    """``["text", "unsafe=False", "*", "encoding=None"]``. A default that is not a plain value is ``...``."""
    described = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(each[0] == "*" for each in described):
            described.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        if parameter.name != "self":
            described.append(stars + parameter.name + _default(parameter.default))
    return described


def _default(value):
    if value is inspect.Parameter.empty:
        return ""
    if isinstance(value, str):
        return f"={str(value)!r}"
    return f"={value!r}" if value is None or type(value) in (bool, int, float) else "=..."


def members(cls):
    """The public attributes that this project gives a class."""
    own = [base for base in cls.__mro__ if base.__module__.startswith(_PACKAGES)]
    names = {name for base in own for name in [*vars(base), *inspect.get_annotations(base)]}
    names.update(attrs.fields_dict(cls) if attrs.has(cls) else getattr(cls, "__members__", ()))
    return sorted(name for name in names if not name.startswith("_"))


def describe_names():
    """Each public name and class member, with its parameters, or None if it is not called."""
    found = {}
    for module_name in MODULES:
        module = importlib.import_module(module_name)
        for name in module.__all__:
            value, path = getattr(module, name), f"{module_name}.{name}"
            is_class = inspect.isclass(value)
            is_built = (
                is_class
                and not issubclass(value, enum.Enum | Exception | dict)
                and not inspect.isabstract(value)
            )
            found[path] = parameters(value) if is_built or inspect.isfunction(value) else None
            if is_class:
                for member in members(value):
                    method = getattr(value, member, None)
                    found[f"{path}.{member}"] = (
                        parameters(method) if callable(method) and inspect.isroutine(method) else None
                    )
    return found


def describe_commands():
    """Each command, with its flags and the choices of each. Positional arguments are numbered."""
    found = {}

    def visit(main, words):
        with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help:
            main([*words[1:], "--help"])
        actions = print_help.call_args.args[0]._actions
        flags = found[" ".join(words)] = {}
        positional = [action for action in actions if not action.option_strings]
        for action in actions:
            for flag in action.option_strings or [f"argument {positional.index(action) + 1}"]:
                flags[flag] = [str(choice) for choice in action.choices or ()]
            if isinstance(action, argparse._SubParsersAction):
                for name in action.choices:
                    visit(main, [*words, name])

    for program, module_name in PROGRAMS.items():
        visit(importlib.import_module(module_name).main, [program])
    return found


if __name__ == "__main__":
    print(json.dumps({"names": describe_names(), "commands": describe_commands()}, indent=1))
