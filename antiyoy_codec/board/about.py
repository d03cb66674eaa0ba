"""What a curator records about a level."""

from collections.abc import Sequence

import attrs

from antiyoy_codec.fields.types import OMIT_DEFAULT, checked


@attrs.frozen(field_transformer=checked)
class About:
    """Facts about a level that the game does not use. Level JSON holds them, and no code does.

    Attributes:
        author: Who made the level.
        tags: Words to search and group levels by.
        notes: Any other text, such as where the level came from.
    """

    author: str = attrs.field(default="", metadata=OMIT_DEFAULT)
    tags: Sequence[str] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    notes: str = attrs.field(default="", metadata=OMIT_DEFAULT)
