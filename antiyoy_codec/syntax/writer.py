"""Writes a level as a code, by the rules of its format's grammar."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import attrs

from _lintkit.limits import MAX_CODE_BYTES, MIB
from antiyoy_codec.errors import LevelCodeError, field_error, require_type
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.grammar import Record
from antiyoy_codec.syntax.layout import STANDARD, Layout
from antiyoy_codec.syntax.loading import read_only_code
from antiyoy_codec.syntax.reading import Values
from antiyoy_codec.syntax.source import is_too_long


def write(format: Format[Any], level: Any, *, canonical: bool = False, bare: bool = False) -> str:
    """The level's code, or with ``bare`` the code without the text around it.

    Raises LevelCodeError, naming the field, if the code would not be read back the same.
    """
    require_type(level, format.level_class, "level", f"a {format.level_class.__name__}")
    require_type(canonical, int | None, "canonical", "True or False")
    require_type(bare, int | None, "bare", "True or False")
    layout = STANDARD if canonical else getattr(level, "layout", STANDARD)
    if bare and (layout.before or layout.after):
        layout = attrs.evolve(layout, before="", after="")
    attributes = {field.name: getattr(level, field.name) for field in attrs.fields(format.level_class)}
    values = format.from_attributes(attributes | {"layout": layout}, canonical)
    for name in format.grammar.optional_fields:
        if name in layout.absent and values[name] == format.defaults[name]:
            values[name] = None
    sections = {
        name: _section(format, format.grammar.sections[name], values)
        for name in _sections_to_write(format, values, layout)
    }
    marker = format.grammar.marker
    code = (marker and marker + "#") + "".join(_with_unknown(sections, layout))
    if not marker and "#" not in code:
        code += "#"  # The game refuses a legacy code without one.
    if is_too_long(layout.before + code + layout.after):
        raise field_error(
            "too-large", "level", f"its code would be over the limit of {MAX_CODE_BYTES // MIB} MiB"
        )
    if not layout.before and format.match(code + layout.after):
        return code + layout.after
    read_back = partial(_read_back, format, level, layout)
    field, slips = read_back(code)
    if field:
        cause = "its code would be read back differently"
        if field == "layout" and layout.unknown:
            cause += "; the canonical code leaves out the stray text"
        raise field_error("cannot-hold", f"{type(level).__name__}.{field}", cause)
    # The text around the code is kept only if it changes nothing and adds no slip.
    if layout.before and read_back(layout.before + code) == (None, slips):
        code = layout.before + code
    if layout.after and read_back(code + layout.after) == (None, slips):
        code += layout.after
    return code


def _sections_to_write(format: Format[Any], values: Values, layout: Layout) -> list[str]:
    """A section that the code lacked stays out while it says nothing, unless an unknown one needs it."""
    ignored = format.ignored_sections({})
    names = []
    for name in dict.fromkeys([*layout.order, *format.grammar.sections]):
        section = format.grammar.sections[name]
        said = {each: values[each] for each in section.parts if values[each] is not None}
        may_stay_out = section.is_optional and name in layout.absent
        if may_stay_out and said.items() <= format.defaults.items():
            shadows = (each.text.startswith(name) and name not in ignored for each in layout.unknown)
            if not any(shadows) and all(each.follows != name for each in layout.unknown):
                continue
        if said:
            names.append(name)
    return names


def _section(format: Format[Any], section: Record, values: Values) -> str:
    texts = {
        name: format.codecs[name].write(values[name]) for name in section.parts if values[name] is not None
    }
    form = section.shortest_form(name for name, text in texts.items() if text)
    return "".join([each if isinstance(each, str) else texts.get(each.name, "") for each in form])


def _with_unknown(sections: Mapping[str, str], layout: Layout) -> list[str]:
    """Each unknown section follows its known one, but never precedes one that the game would take it for."""
    rank = {name: number for number, name in enumerate(sections)}
    placed = list(enumerate(sections.values()))
    for each in layout.unknown:
        after = max(
            [rank.get(each.follows, -1), *(rank[name] for name in rank if each.text.startswith(name))]
        )
        placed.append((after, each.text + "#"))
    return [text for _, text in sorted(placed, key=lambda entry: entry[0])]


def _read_back(format: Format[Any], level: Any, layout: Layout, text: str) -> tuple[str | None, int]:
    """The attribute that would not be read back from a text, if there is one, and the number of slips."""
    try:
        reading = read_only_code(text, [format])
    except LevelCodeError:
        return "layout", 0
    for field in attrs.fields(type(level)):
        if field.eq and getattr(reading.level, field.name) != getattr(level, field.name):
            return str(field.name), len(reading.slips)
    read = getattr(reading.level, "layout", STANDARD).unknown
    is_kept = sorted(each.text for each in read) == sorted(each.text for each in layout.unknown)
    return None if is_kept and not reading.doubts else "layout", len(reading.slips)
