"""Three clean codes with some of their text replaced: ``classic(old, new, old, new, ...)``."""

from functools import partial

from tests.levels import CLASSIC, HD, LEGACY, edited

classic = partial(edited, CLASSIC)
legacy = partial(edited, LEGACY)
hd = partial(edited, HD[: HD.index("starting_hexes")] + HD[HD.index("editor:") :])
"""Without the copy of the opening position, so that each hex and entry is written once."""

DIPLOMACY = "info:1 false", "info:1 true"
HD_PLAYERS = "ai_balancer>red>Redford,human>aqua>Mistvale,ai_balancer>ice>Ледник,"


def with_land(records, size=1):
    """The classic code with more hexes after its last, at a size. Its lowest hex is (28, 5)."""
    return classic("#units", f"{records}#units", "size:1", f"size:{size}")


def with_relations(records):
    """A record is a kingdom, the relation (1 friend, 2 enemy), and the other kingdom."""
    return classic(*DIPLOMACY, "relations:", f"relations:{records}")


def with_messages(records):
    return classic("messages:", f"messages:{records}")
