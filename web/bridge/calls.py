"""Running a call from the page, and answering it in JSON."""

import json
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Literal, TypeAlias, TypeVar

from .wording import explain_error

Json: TypeAlias = dict[str, Any]
Format: TypeAlias = Literal["classic", "legacy", "hd"]
_Function = TypeVar("_Function", bound=Callable[..., object])

_FUNCTIONS: dict[str, Callable[..., object]] = {}
_on_progress = ContextVar[Callable[[float], object]]("on_progress")


def call(request: str, on_progress: Callable[[float], object] = lambda fraction: None) -> str:
    """Run the JSON call ``[name, *arguments]``, and return its ``result`` or ``error`` as JSON."""
    name, *arguments = json.loads(request)
    _on_progress.set(on_progress)
    try:
        return json.dumps({"result": _FUNCTIONS[name](*arguments)})
    except ValueError as error:  # The library's errors for bad input all derive from it.
        found = getattr(error, "diagnostics", ())
        return json.dumps({"error": explain_error(error), "code": found[0].code if found else None})
    except Exception as error:
        return json.dumps({"error": f"This is a fault of the page, not of your work: {error!r}"})


def exposed(function: _Function) -> _Function:
    """Let the page call a function."""
    _FUNCTIONS[function.__name__] = function
    return function


def report_progress(stage: str, done: int, total: int) -> None:
    """Tell the page how far the running call has come. The library takes this as ``progress``."""
    _on_progress.get()(done / total if total else 0)
