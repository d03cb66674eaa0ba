"""Writing section bodies as a classic or HD code."""

from collections.abc import Collection, Mapping

from _lintkit.limits import MAX_CODE_BYTES, MIB
from antiyoy_codec.errors import LevelCodeError, field_error
from antiyoy_codec.syntax.dialect import Dialect
from antiyoy_codec.syntax.finding import find_codes
from antiyoy_codec.syntax.layout import Layout
from antiyoy_codec.syntax.sections import Sections
from antiyoy_codec.syntax.texts import is_too_long


def assemble(
    dialect: Dialect, bodies: Mapping[str, str | None], layout: Layout, derived: Collection[str] = ()
) -> str:
    """The code for these bodies. A body of None is not written; ``derived`` ones say nothing of their own."""
    needed = {name for each in layout.unknown for name in dialect.sections if each.text.startswith(name)}
    needed.update(each.follows for each in layout.unknown if bodies.get(each.follows) is not None)
    written = {
        name: f"{name}:{bodies[name] or ''}"
        for name in (*layout.order, *dialect.sections)
        if name in needed or not _is_left_out(dialect, name, bodies[name], layout, derived)
    }
    pieces = _with_unknown(written, layout) if layout.unknown else written.values()
    code = "#".join([dialect.marker, *pieces, ""])
    if layout.before and _is_inert(dialect, layout.before, code, ""):
        code = layout.before + code
    if layout.after and (layout.after.isspace() or _is_inert(dialect, "", code, layout.after)):
        code += layout.after
    return within_limit(code)


def within_limit(code: str) -> str:
    """The code, unless it is too long to be read back."""
    if is_too_long(code):
        raise field_error(
            "too-large", "level", f"its code would be over the limit of {MAX_CODE_BYTES // MIB} MiB"
        )
    return code


def _is_left_out(
    dialect: Dialect, name: str, body: str | None, layout: Layout, derived: Collection[str]
) -> bool:
    if name not in layout.absent:
        return body is None
    section = dialect.sections[name]
    return not section.required and (body in (None, section.absent) or name in derived)


def _with_unknown(written: Mapping[str, str], layout: Layout) -> list[str]:
    """Each unknown section follows its known one, but never comes before one that it would be taken for."""
    rank = {name: number for number, name in enumerate(written)}
    placed = [(number, text) for number, text in enumerate(written.values())]
    for each in layout.unknown:
        after = rank.get(each.follows, -1)
        after = max([after, *(rank[name] for name in rank if each.text.startswith(name))])
        placed.append((after, each.text))
    return [text for _, text in sorted(placed, key=lambda entry: entry[0])]


def _is_inert(dialect: Dialect, before: str, code: str, after: str) -> bool:
    """Whether text around the code changes nothing, for the game or for this library."""
    text = before + code + after
    found = find_codes(text)
    if len(found) != 1 or (before and found[0].start != len(before)):
        return False
    try:
        plain, framed = Sections(dialect, code, find_codes(code)[0]), Sections(dialect, text, found[0])
    except LevelCodeError:
        return False
    return len(framed.faults) == len(plain.faults) and list(framed.bodies) == list(plain.bodies)
