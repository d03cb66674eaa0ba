"""The changes that ``fix`` can make. A rule attaches one to its finding; syntax/editing.py applies it."""

import attrs

from _lintkit.edits import Edit


@attrs.frozen
class Repair:
    """A change at the path of a finding. It is ``safe`` if it neither guesses nor discards anything."""

    safe: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Replace(Repair):
    """Write this value instead; a tuple stands for an array. ``below`` leads on from the finding's path."""

    value: str | float | tuple[str | float, ...]
    below: tuple[str | int, ...] = ()


@attrs.frozen
class RenameKey(Repair):
    """Give the member another key, unless its object has that key already."""

    key: str


@attrs.frozen
class RemoveKey(Repair):
    """Remove the member."""


@attrs.frozen
class Wrap(Repair):
    """Put the value in a new array, after the ``operator`` if there is one."""

    operator: str | None = None


@attrs.frozen
class Quote(Repair):
    """Put a number in quotes, spelt as it is."""


@attrs.frozen
class AddOperator(Repair):
    """Start the array with ``"allOf"``, and make each bare name in it a leaf."""

    to_parent: bool = False


@attrs.frozen
class SaveAsUtf8(Repair):
    """Write the same text in UTF-8."""


@attrs.frozen
class EditText(Repair):
    """Change these spans of the text. For syntax problems, which have an offset and no path."""

    edits: tuple[Edit, ...]


def edit(start: int, end: int, text: str, *, safe: bool = True) -> EditText:
    """Return the repair that replaces one span."""
    return EditText((Edit(start, end, text),), safe=safe)
