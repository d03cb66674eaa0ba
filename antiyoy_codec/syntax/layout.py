"""How a code is laid out, apart from what it means."""

from collections.abc import Sequence
from typing import Annotated

import attrs

from antiyoy_codec.board.fields import OMIT_DEFAULT, TextType, checked


@attrs.frozen(field_transformer=checked)
class UnknownSection:
    """A section that the game does not know, as ``name:body``, and the known section that it follows."""

    text: Annotated[str, TextType("#\r\n")]
    follows: str = attrs.field(default="", metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class Layout:
    """What it takes, beside the level's meaning, to write a code as it came. It has no part in ``==``.

    ``order`` lists the sections if they are not in the game's order. Those in ``absent`` are left out for as
    long as they have nothing to say. ``before`` and ``after`` surround the code; they are left out if the
    game would stumble on them.
    """

    order: Sequence[str] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    absent: Sequence[str] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    unknown: Sequence[UnknownSection] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    before: str = attrs.field(default="", metadata=OMIT_DEFAULT)
    after: str = attrs.field(default="", metadata=OMIT_DEFAULT)


STANDARD = Layout()
