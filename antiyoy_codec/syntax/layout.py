"""How a code is laid out, apart from what it means."""

from collections.abc import Sequence
from typing import Annotated

import attrs

from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.types import OMIT_DEFAULT, TextType, checked
from antiyoy_codec.syntax.grammar import grammar_of


@attrs.frozen(field_transformer=checked)
class UnknownSection:
    """A section that the game does not know.

    Attributes:
        text: The section, as ``name:body``.
        follows: The known section that it comes after, if any.
    """

    text: Annotated[str, TextType("#\r\n")]
    follows: str = attrs.field(default="", metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class Layout:
    """What it takes, beside the level's meaning, to write a code as it came. It has no part in ``==``.

    Attributes:
        order: The names of the sections, if they are not in the game's order.
        absent: The sections that are left out for as long as they hold only defaults.
        unknown: The sections that the game does not know.
        before: The text before the code. It is left out if the game would stumble on it.
        after: The text after the code. It is left out if the game would stumble on it.
    """

    order: Sequence[str] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    absent: Sequence[str] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    unknown: Sequence[UnknownSection] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    before: str = attrs.field(default="", metadata=OMIT_DEFAULT)
    after: str = attrs.field(default="", metadata=OMIT_DEFAULT)


STANDARD = Layout()


def check_layout(layout: Layout, format_name: str, path: str) -> None:
    """Refuse a layout that names a section which the format does not have."""
    named = [
        *(("order", name) for name in layout.order),
        *(("absent", name) for name in layout.absent),
        *(("unknown", each.follows) for each in layout.unknown if each.follows),
    ]
    for field, name in named:
        grammar = grammar_of(format_name)
        if name not in grammar.sections and (field != "absent" or name not in grammar.optional_fields):
            cause = f"{quote(name)} is not a section{did_you_mean(name, grammar.sections)}"
            raise field_error("wrong-value", f"{path}.{field}", cause)
