"""Importing a package's public names on first use, so that a command loads only what it needs."""

from __future__ import annotations

import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def lazy_getattr(package: str, modules: dict[str, str]) -> Callable[[str], object]:
    """Return the package's ``__getattr__``.

    ``modules`` maps a module to the names that it defines, separated by spaces. The key ``"."`` lists the
    submodules that are public themselves.
    """
    sources = {name: module for module, names in modules.items() for name in names.split()}

    def get(name: str) -> object:
        if name not in sources:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if sources[name] == ".":
            return import_module(f".{name}", package)
        value = getattr(import_module(sources[name], package), name)
        setattr(sys.modules[package], name, value)
        return value

    return get
