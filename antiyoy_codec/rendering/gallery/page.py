"""A gallery's page: the cards, with the style, the script and the codes, in one file."""

import json
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template

from _lintkit.wording import plural, printable
from antiyoy_codec.checks.listing import with_copies
from antiyoy_codec.rendering.gallery.cards import Card, card_html
from antiyoy_codec.rendering.thumbnails import definitions


def gallery_page(title: str, cards: Sequence[Card]) -> str:
    """Return an HTML document that needs no other file, and fetches nothing."""
    rows = with_copies(card.row for card in cards)
    codes = json.dumps([card.code for card in cards], ensure_ascii=False)
    return Template(_asset("page.html")).substitute(
        title=escape(printable(title)),
        count=plural(len(cards), "level"),
        style=_asset("page.css"),
        script=_asset("page.js"),
        definitions=definitions(),
        cards="\n".join(card_html(card._replace(row=row)) for card, row in zip(cards, rows, strict=True)),
        codes=codes.replace("<", "\\u003c"),  # Or a name could end the script element that holds them.
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
