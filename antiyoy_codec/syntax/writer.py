"""Writes a level as a well-formed code, by the rules of its format's grammar."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import compress
from typing import Any

from _lintkit.limits import MAX_CODE_BYTES, MIB
from antiyoy_codec.errors import field_error, require_type
from antiyoy_codec.fields.fast_init import LookupTable
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.layout import STANDARD, Layout
from antiyoy_codec.syntax.reading import Values
from antiyoy_codec.syntax.source import is_too_long

_Writers = list[tuple[str, Callable[[Any], str]]]


def write(format: Format[Any], level: Any, *, canonical: bool = False, bare: bool = False) -> str:
    """Return the level's code, with the text that stood around it unless ``bare``.

    Raises LevelCodeError if the code is over the limit, or a record's extra fields would read as a record.
    """
    require_type(level, format.level_class, "level", f"a {format.level_class.__name__}")
    require_type(canonical, bool, "canonical", "True or False")
    require_type(bare, bool, "bare", "True or False")
    layout = STANDARD if canonical else getattr(level, "layout", STANDARD)
    attributes = {name: getattr(level, name) for name in format.attribute_names}
    values = format.from_attributes(attributes | {"layout": layout}, canonical)
    for name in format.grammar.optional_fields:
        if name in layout.absent and values[name] == format.defaults[name]:
            values[name] = None
    sections = {
        word: write_section(format, word, values) for word in _sections_to_write(format, values, layout)
    }
    if marker := format.grammar.marker:
        code = f"{marker}#{_with_unknown_sections(format, sections, layout)}"
    else:
        code = "".join(sections.values())
        code += "" if "#" in code else "#"  # The game refuses a legacy code without one.
    if (unclear := format.list_with_lost_separator(values)) and _is_read(format, unclear, code):
        cause = "a record's extra fields would be read as another record that has lost its separator"
        raise field_error("cannot-hold", f"{type(level).__name__}.{unclear}", cause)
    if not bare and (layout.before or layout.after):
        code = _with_surrounding_text(format, code, layout)
    if is_too_long(code):
        cause = f"its code would be over the limit of {MAX_CODE_BYTES // MIB} MiB"
        raise field_error("too-large", "level", cause)
    return code


def _is_read(format: Format[Any], name: str, code: str) -> bool:
    """Return whether the game reads the section that holds this list. Nothing is guessed about any other."""
    return all(name not in format.grammar.sections[word].parts for word in format.ignored_sections(code))


def write_section(format: Format[Any], word: str, values: Values) -> str:
    """Return one section, with its name and its closing ``#``."""
    writers, templates = _section_writer(format, word)
    texts = ["" if values[name] is None else write(values[name]) for name, write in writers]
    return templates[tuple(map(bool, texts))].format(*texts)


@cache
def _section_writer(format: Format[Any], word: str) -> tuple[_Writers, LookupTable[tuple[bool, ...], str]]:
    """Return the writer of each part of a section, and its format strings by which parts have text."""
    section = format.grammar.sections[word]
    writers = [(name, format.codecs[name].write) for name in section.parts]
    return writers, LookupTable(lambda has_text: section.template(compress(section.parts, has_text)), ())


def _sections_to_write(format: Format[Any], values: Values, layout: Layout) -> list[str]:
    """Return the sections to write. An absent section stays absent while it holds only defaults."""
    words, sections = [], format.grammar.sections
    for word in dict.fromkeys([*layout.order, *sections]) if layout.order else sections:
        for name in sections[word].parts:
            if values[name] is not None:
                if word not in layout.absent or not _stays_absent(format, word, values, layout):
                    words.append(word)
                break
    return words


def _stays_absent(format: Format[Any], word: str, values: Values, layout: Layout) -> bool:
    for name in format.grammar.sections[word].parts:
        if values[name] is not None and values[name] != format.defaults[name]:
            return False
    is_needed = layout.unknown and _is_needed_by_unknown_section(format, word, layout)
    return format.is_optional(word) and not is_needed


def _is_needed_by_unknown_section(format: Format[Any], word: str, layout: Layout) -> bool:
    """Return whether an unknown section follows this one, or the game would take one for it."""
    is_read = word not in format.ignored_sections()
    return any(each.follows == word or (is_read and each.text.startswith(word)) for each in layout.unknown)


def _with_unknown_sections(format: Format[Any], sections: Mapping[str, str], layout: Layout) -> str:
    """Return all the sections. An unknown one never precedes one that the game would take it for."""
    known = "".join(sections.values())
    if not layout.unknown:
        return known
    ignored = format.ignored_sections(known)
    ranks = {word: number for number, word in enumerate(sections)}
    placed = list(enumerate(sections.values()))
    for each in layout.unknown:
        text = each.text if format.is_unknown_section(each.text, ignored) else f"stray:{each.text}"
        rank = max([ranks.get(each.follows, -1), *(ranks[word] for word in ranks if text.startswith(word))])
        placed.append((rank, text + "#"))
    return "".join([text for _, text in sorted(placed, key=lambda entry: entry[0])])


def _with_surrounding_text(format: Format[Any], code: str, layout: Layout) -> str:
    """Return the code with the text before and after it, where the game ignores that text."""

    def is_ignored(text: str) -> bool:
        return not format.misleading_hash.search(text) and f"{format.grammar.marker}#" not in text

    before = layout.before if is_ignored(layout.before) else ""
    after = layout.after if is_ignored("#" + layout.after) else ""
    return before + code + after
