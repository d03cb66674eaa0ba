"""The VCMI tab. Its package is imported only when the tab is used."""

import base64
import contextlib
from typing import TYPE_CHECKING

from .calls import Json, exposed
from .wording import listed

if TYPE_CHECKING:
    import vcmi_conditions as vc


def _content_of(file: Json) -> str | bytes:
    """Return the text or the bytes that the page sent."""
    return str(file["text"]) if "text" in file else base64.b64decode(file["base64"])


def _check(file: Json) -> "list[vc.Diagnostic]":
    import vcmi_conditions as vc

    return vc.check(_content_of(file), name=file["name"], encoding=file.get("encoding"))


@exposed
def explain_conditions(file: Json) -> Json:
    """Return the problems of a tree, a JSON file or a map, its trees in English, and what went unchecked."""
    import vcmi_conditions as vc

    content, found = _content_of(file), _check(file)
    result: Json = {"isRead": False, "explanation": "", "unchecked": []}
    repairable = set[vc.Diagnostic]()
    with contextlib.suppress(vc.ConditionError):  # The problems say why.
        document = vc.Document(content, file["name"], encoding=file.get("encoding"))
        result.update(isRead=True, explanation=document.explain(), unchecked=vc.unchecked_names(document))
    with contextlib.suppress(vc.ConditionError):
        repairable.update(vc.fix(content, unsafe=True, name=file["name"]).applied if found else ())
    return result | {"problems": listed(found, repairable.__contains__)}


@exposed
def fix_conditions(file: Json, unsafe: bool, index: int | None) -> Json:
    """Return the fixed text or file, and the repairs. With an index, only that problem is fixed."""
    import vcmi_conditions as vc

    only = None if index is None else [_check(file)[index]]
    fixed = vc.fix(_content_of(file), unsafe, name=file["name"], only=only)
    content = (
        {"text": fixed.text} if "text" in file else {"base64": base64.b64encode(fixed.to_bytes()).decode()}
    )
    return {"fixed": file | content, "applied": listed(fixed.applied), "changes": []}
