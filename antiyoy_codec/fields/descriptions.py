"""Reads what a class's docstring says of the class, and of each field under ``Attributes:``."""

import inspect
import re

_HEADING = "\nAttributes:\n"
_ENTRY = re.compile(r"(?m)^    (\w+): (.*(?:\n        .*)*)")


def class_description(cls: type) -> str:
    """Return the docstring without its attributes, as one line of Markdown."""
    return _one_line(_sections(cls)[0])


def field_descriptions(cls: type) -> dict[str, str]:
    """Return one line of Markdown for each field that the class or one of its bases documents."""
    return {
        name: _one_line(text)
        for base in reversed(cls.__mro__)
        for name, text in _ENTRY.findall(_sections(base)[1])
    }


def _sections(cls: type) -> tuple[str, str]:
    description, _, attributes = inspect.cleandoc(cls.__doc__ or "").partition(_HEADING)
    return description, attributes


def _one_line(text: str) -> str:
    return " ".join(text.replace("``", "`").split())
