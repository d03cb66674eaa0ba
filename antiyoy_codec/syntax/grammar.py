"""Loads a format's ``.lark`` file into sections, records and fields, each with a regular expression.

A token for each number would make reading ten times slower, so lark parses only the grammar itself, and codes
are matched by these expressions. The tests hold the two equal.
"""

import re
from ast import literal_eval
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from lark import Token, Tree
from lark.grammar import NonTerminal
from lark.load_grammar import load_grammar


class Field(NamedTuple):
    """A rule that matches one number, word or text."""

    name: str
    pattern: str


class Repeat(NamedTuple):
    """A list. If it is ``terminated``, the separator also follows the last item."""

    name: str
    pattern: str
    item: "Field | Record"
    separator: str
    terminated: bool


class Record:
    """A rule that is made of named parts: a record, or a whole section.

    ``forms`` are the ways to write it, shortest first. ``regex`` has a named group for each part.
    """

    def __init__(self, name: str, pattern: str, forms: list["Form"]) -> None:
        self.name = name
        self.grouped_pattern = pattern
        self.pattern = "(?:" + re.sub(r"\(\?P<\w+>", "(?:", pattern) + ")"
        self.forms = sorted(filter(None, forms), key=lambda form: len(parts_of(form)))
        self.parts = {part.name: part for form in forms for part in parts_of(form)}
        self.optional = [name for name, part in self.parts.items() if any(part not in f for f in self.forms)]

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """The compiled expression."""
        return re.compile(self.grouped_pattern)

    @cached_property
    def separator(self) -> str:
        """What stands between the first two parts."""
        longest = self.forms[-1]
        between = longest[longest.index(parts_of(longest)[0]) + 1 : -1]
        return next((each for each in between if isinstance(each, str)), "")

    @cached_property
    def plain_fields(self) -> list[str]:
        """The fields of the shortest form, if splitting at one separator finds them all."""
        return self._split_fields(self.forms[0])

    @cached_property
    def full_fields(self) -> list[str]:
        """The fields of the longest form, if splitting at one separator finds them all."""
        return [] if "extra" in self.parts else self._split_fields(self.forms[-1])

    def _split_fields(self, form: "Form") -> list[str]:
        parts = parts_of(form)
        joined = tuple([each for part in parts for each in (self.separator, part)][1:])
        is_plain = form == joined and all(isinstance(each, Field) for each in parts)
        return [part.name for part in parts] if is_plain else []

    def template(self, needed: Iterable[str]) -> str:
        """Return a format string for the shortest form with these parts. It takes the texts of all parts."""
        parts, numbers = [self.parts[name] for name in needed], {name: n for n, name in enumerate(self.parts)}
        form = next(form for form in self.forms if all(each in form for each in parts))
        return "".join(each if isinstance(each, str) else f"{{{numbers[each.name]}}}" for each in form)


Part: TypeAlias = Field | Repeat | Record
Form: TypeAlias = tuple[str | Part, ...]
"""Literal text and named parts, in the order in which they are written."""


def parts_of(form: Form) -> list[Part]:
    """The form without its literal text."""
    return [each for each in form if not isinstance(each, str)]


class Grammar:
    """A format's ``marker``, if it has one, and its ``sections`` in the order in which the game writes them.

    A section is listed under the word that opens it in a code, or else under the name of its rule.
    """

    def __init__(self, source: str) -> None:
        loaded, _ = load_grammar(source, "<grammar>", [], False)  # type: ignore[no-untyped-call]
        self._rules = {str(name): tree for name, _, tree, _ in loaded.rule_defs}
        self._terminals = {str(name): tree for name, (tree, _) in loaded.term_defs}
        has_marker = "section" in self._rules
        first_literal = str(next(self._rules["start"].scan_values(lambda each: isinstance(each, Token))))
        self.marker: str = literal_eval(first_literal).removesuffix("#") if has_marker else ""
        listed = self._rules["section" if has_marker else "start"]
        names = [str(each.name) for each in listed.scan_values(lambda each: isinstance(each, NonTerminal))]
        sections = [self.record(name) for name in names if name != "unknown_section"]
        self.sections = {_word_of(each): each for each in sections}
        self.optional_fields = [
            name
            for section in self.sections.values()
            for name in section.optional
            if len(section.parts) > 2  # Not a section's whole content, nor a keyword in place of its list.
        ]

    def record(self, name: str) -> Record:
        """The rule with this name, as a record."""
        return Record(name, *self._expand(self._rules[name], name))

    @cached_property
    def unknown_section(self) -> re.Pattern[str]:
        """The expression for a section that the grammar does not describe, with its closing ``#``."""
        return self.record("unknown_section").regex

    @cached_property
    def blanks(self) -> re.Pattern[str]:
        """The expression for what may follow the last section."""
        return re.compile(f"(?:{self._token_pattern(self._terminals['BLANKS'])})?")

    def _part(self, name: str) -> Part:
        """The rule with this name, as a field or a list if it is just that."""
        if pattern := self._token_pattern(self._rules[name]):
            return Field(name, f"(?:{pattern})")
        record = self.record(name)
        only = record.parts.get(name)
        if only is None or record.forms != [(only,)]:
            return record
        return Field(name, record.pattern) if isinstance(only, Field) else only

    def _token_pattern(self, tree: Any) -> str | None:
        """The expression for a rule or a terminal that is one token, or None for any other rule."""
        if not isinstance(tree, Tree):
            return self._token_pattern(self._terminals[tree.name]) if tree.is_term else None
        if tree.data == "literal":
            token = str(tree.children[0])
            return re.escape(literal_eval(token)) if token[0] == '"' else token[1:-1]
        patterns = [self._token_pattern(each) for each in tree.children if tree.data != "expr"]
        is_one_token = tree.data == "expansions" or (len(patterns) == 1 and tree.data != "maybe")
        return "|".join(filter(None, patterns)) if is_one_token and all(patterns) else None

    def _expand(self, tree: Any, rule: str) -> tuple[str, list[Form]]:
        """The expression for a piece of a rule, and every form that the piece can take."""
        if part := self._as_part(tree, rule):
            text = re.escape(part) if isinstance(part, str) else f"(?P<{part.name}>{part.pattern})"
            return text, [(part,)]
        patterns, choices = zip(*(self._expand(each, rule) for each in tree.children), strict=True)
        if tree.data == "expansion":
            return "".join(patterns), [sum(forms, ()) for forms in product(*choices)]
        pattern = patterns[0] if len(patterns) == 1 else f"(?:{'|'.join(patterns)})"
        forms = [form for forms in choices for form in forms]
        # An empty alternative means the same as "?", and is matched faster.
        return (f"(?:{pattern}|)", [*forms, ()]) if tree.data == "maybe" else (pattern, forms)

    def _as_part(self, tree: Any, rule: str) -> str | Part | None:
        """The literal text or the named part that a piece of a rule is, if it is just one."""
        if not isinstance(tree, Tree):
            if tree.is_term:
                return Field(rule, f"(?:{self._token_pattern(tree)})")
            part = self._part(str(tree.name))
            return (
                part._replace(name=part.name.removesuffix(f"_of_{rule}")) if isinstance(part, Field) else part
            )
        if tree.data == "literal":
            token = str(tree.children[0])
            return literal_eval(token) if token[0] == '"' else Field(rule, f"(?:{token[1:-1]})")
        last = tree.children[-1]
        if tree.data == "expr":  # (item ",")*
            (item, separator), operator = self._repeated(tree, rule)
            return Repeat(rule, f"(?:{item.pattern}{re.escape(separator)}){operator}+", item, separator, True)
        if tree.data == "expansion" and len(tree.children) == 2 and getattr(last, "data", "") == "expr":
            (separator, item), operator = self._repeated(last, rule)  # item ("#" item)+
            if isinstance(separator, str):
                pattern = f"{item.pattern}(?:{re.escape(separator)}{item.pattern}){operator}+"
                return Repeat(rule, pattern, item, separator, False)
        return None

    def _repeated(self, tree: Tree[Any], rule: str) -> tuple[tuple[Any, ...], str]:
        """What stands in the brackets of ``(...)*`` or ``(...)+``, and which of the two signs follows."""
        inner, operator = tree.children
        _, (form,) = self._expand(inner, rule)
        return form, str(operator)


def _word_of(section: Record) -> str:
    opening = section.forms[0][0]
    return opening.removesuffix(":") if isinstance(opening, str) else section.name


@cache
def grammar_of(format_name: str, *, extended: bool = False) -> Grammar:
    """The grammar of ``classic``, ``legacy`` or ``hd``.

    The rules from the first ``%extend`` on only tell apart texts that the earlier ones accept already. Most
    codes have no use for them, so they are loaded only if ``extended``.
    """
    path = Path(__file__).parent.parent / format_name / f"{format_name}.lark"
    source = path.read_text(encoding="utf-8")
    return Grammar(source if extended else source.partition("\n%extend")[0])
