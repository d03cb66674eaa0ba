"""Reading and writing the events and letters of a saved HD match."""

from collections.abc import Iterable
from typing import Any

from antiyoy_codec.board.enums import HdColour, Piece, Rank, Stance
from antiyoy_codec.hd import events as e
from antiyoy_codec.hd.enums import STANCE_WORDS

_KINDS: dict[str, tuple[Any, str]] = {
    "um": (e.Move, "HHf"), "m": (e.Merge, "HHi"), "pb": (e.Buy, "Hpii"), "mob": (e.BuyAndMerge, "Hpii"),
    "pa": (e.AddPiece, "Hpi"), "pd": (e.RemovePiece, "H"), "sm": (e.SetMoney, "ii"),
    "sbm": (e.SubtractMoney, "Hi"), "dl": (e.DeclineLetter, "i"), "hcc": (e.ChangeColour, "Hc"),
    "sr": (e.SetReady, "Hb"), "sl": (e.SendLetter, "l"), "al": (e.AcceptLetter, "i"),
}  # fmt: skip


def _stance(word: str) -> Stance:
    return Stance.ENEMY if word == "war" else Stance.from_word(word)


def _letter(text: str) -> e.Letter:
    sender, recipient, number, *conditions, _ = text.split(">")
    colour, found = HdColour.from_word, []
    for kind, who, stance, other, money, lock, hexes, *smileys in (each.split("@") for each in conditions):
        numbers = list(map(int, hexes.split("%")[:-1]))
        found.append(
            e.Condition(
                e.ConditionKind.from_word(kind),
                colour(who),
                None if stance == "null" else _stance(stance),
                None if other == "null" else colour(other),
                int(money),
                int(lock),
                list(zip(numbers[::2], numbers[1::2], strict=True)),
                smileys[0].split("%")[:-1] if smileys else None,
            )
        )
    return e.Letter(colour(sender), colour(recipient), int(number), found)


def _event(text: str) -> e.AnyEvent:
    body, bar, suffix = text.partition("|")
    key, *words = body.split(" ")
    colour, take = HdColour.from_word, iter(words).__next__
    read: dict[str, Any] = {
        "H": lambda: (int(take()), int(take())),
        "i": lambda: int(take()),
        "f": lambda: take() == "t",
        "b": lambda: take() == "true",
        "c": lambda: colour(take()),
        "l": lambda: _letter(take()),
        "p": lambda: w if (w := take()) in tuple(Rank) else Piece.from_word(w.replace("city", "capital")),
    }
    try:
        if key == "te":
            who = colour(words[1]) if words[1:] else None
            return e.EndTurn(who, None if words[0] == "-" else words[0], suffix=bar + suffix)
        if key == "srs":
            return e.SetRelation(colour(words[1]), colour(words[2]), _stance(words[0]), int(words[3]))
        cls, fields = _KINDS[key]
        event: e.Event = cls(*[read[field]() for field in fields], suffix=bar + suffix)
    except (LookupError, ValueError, StopIteration):
        return e.UnknownRecord(text)
    return event


def read_events(text: str) -> tuple[e.AnyEvent, ...]:
    """The events in the body of ``events_list``."""
    return tuple(map(_event, text.removesuffix(",").split(","))) if text else ()


def write_letters(next_id: int, letters: Iterable[e.Letter]) -> str:
    """The body of ``mail_basket``."""
    return f"{next_id}," + "".join(
        f"{letter.sender}>{letter.recipient}>{letter.id}>"
        + "".join(
            f"{each.kind}@{each.executor}@{STANCE_WORDS[each.stance] if each.stance else 'null'}@"
            f"{each.colour or 'null'}@{each.money}@{each.lock}@"
            f"{''.join(f'{row}%{column}%' for row, column in each.hexes) or '-'}@"
            f"{''.join(f'{name}%' for name in each.smileys or ()) or '-'}>"
            for each in letter.conditions
        )
        + ","
        for letter in letters
    )


def read_letters(text: str) -> tuple[e.AnyLetter, ...]:
    """The letters in the body of ``mail_basket``."""
    events = [_event(f"sl {each}") for each in text.removesuffix(",").split(",")[1:]]
    return tuple(
        each.letter if isinstance(each, e.SendLetter) else e.UnknownRecord(getattr(each, "text", "")[3:])
        for each in events
    )
