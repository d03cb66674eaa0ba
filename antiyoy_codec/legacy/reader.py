"""From the text of a legacy code to a level."""

from functools import cache
from itertools import accumulate

from lark import Token

from _lintkit.diagnostics import Severity
from antiyoy_codec.board.enums import Difficulty, Rank, Size
from antiyoy_codec.board.fast_init import LookupTable, build
from antiyoy_codec.legacy import framing
from antiyoy_codec.legacy.model import MOST_EXTRA, Hex, LegacyLevel
from antiyoy_codec.syntax.bodies import empty_records
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.grammar import parse, start_of
from antiyoy_codec.syntax.limits import MAX_FAULTS, MAX_RECORDS, hold_to
from antiyoy_codec.syntax.mending import mend
from antiyoy_codec.syntax.numbers import COLOURS, INTEGERS, PIECES, columns, positions
from antiyoy_codec.syntax.reading import RECOPY, Fault, Reading
from antiyoy_codec.syntax.shapes import Field, Shape


def _shape(noun: str, names: str, *, fewest: int, spare: int = 0) -> Shape:
    fields = [Field(name, default="0") for name in names.split()]
    return Shape(
        noun, fields, [len(fields)], lenient=True, spare=spare, may_pad=lambda read: len(read) >= fewest
    )


_HEADER = _shape("header", "difficulty size humans fractions", fewest=1)
_HEX = _shape("hex", "row column owner piece strength ready money", fewest=2, spare=MOST_EXTRA)
_WIDTH = len(_HEX.fields)

_UNITS = LookupTable[str, Rank | None](
    lambda digits: Rank.from_number(int(digits)) if int(digits) > 0 else None, "01234"
)
_READY = LookupTable[str, bool](lambda digits: int(digits) == 1, "01")


def read(text: str, opening: Found) -> Reading[LegacyLevel]:
    """Read the one code in the text."""
    hold_to(MAX_RECORDS, text.count("#"), "hexes")
    start = framing.start_of_code(text, opening)
    start = max(start, text.rfind("/", 0, opening.end) + 1)
    last = framing.last_hex(text, opening.end)
    end, is_certain = framing.end_of_code(text, opening.end, last)
    header, *tokens = parse("legacy", text[start:end])
    faults: list[Fault] = []
    settings = _header(header, start, faults)
    is_cut = _is_cut_short(text, last, end)
    runs = _runs(tokens[:-1] if is_cut else tokens, start, faults)
    if is_cut:
        message = "the code is truncated in its last hex: the game loads what is there, and says nothing"
        faults.append(Fault("truncated", Severity.WARNING, message, end, RECOPY, doubt=True))
    around = list(framing.surrounding_faults(text, start, opening.end, end))
    if not is_certain:
        message = "the number on the next line may or may not be more of this one: the game crashes"
        around[-1] = around[-1]._replace(code="ambiguous-break", message=message, doubt=True)
    faults += around
    if not (runs and settings):
        return Reading(None, faults, whole=False)

    @cache
    def offsets() -> list[int]:
        return [at for first, run in runs for at in _record_offsets(first, run)]

    difficulty, size, humans, fractions = map(int, settings.split())
    land = _land("".join(run for _, run in runs))
    level = LegacyLevel(land, Size.from_number(size), Difficulty.from_number(difficulty), humans, fractions)
    whole = not any(fault.doubt for fault in faults)
    return Reading(level, faults, whole, lambda field, index: start if index is None else offsets()[index])


def _header(token: Token, start: int, faults: list[Fault]) -> str:
    if token.type == "HEADER":
        return token[:-1]
    clean, fault = mend(token[:-1], start, _HEADER, "")
    faults += [fault] if fault else []
    return "".join(clean)


def _is_cut_short(text: str, last: int, end: int) -> bool:
    """A short hex is no fault to the game, but after whole ones and with nothing to close it, it is a cut."""
    record = text[last:end].split()
    if len(record) >= _WIDTH or text[last - 1] != "#" or text[end:].lstrip()[:1] == "#":
        return False
    previous = text[max(text.rfind("#", 0, last - 1), text.rfind("/", 0, last - 1)) + 1 : last - 1]
    return len(previous.split()) >= _WIDTH and all(field.lstrip("+-").isdecimal() for field in record)


def _runs(tokens: list[Token], start: int, faults: list[Fault]) -> list[tuple[int, str]]:
    """Stretches of clean records, each record followed by a ``#``, and where each stretch begins."""
    runs, after_record = [], False
    for token in tokens:
        at = start + start_of(token)
        if token.type == "RUN":
            runs.append((at, token.removesuffix("#") + "#"))
        elif token.type == "RECORD":
            clean, fault = mend(str(token), at, _HEX, "#", escaped=True)
            runs += [(at, record + "#") for record in clean]
            faults += [fault] if fault else []
        elif spare := len(token) - after_record:
            faults.append(empty_records(_HEX, "#", at + after_record, spare, last=False))
        after_record = token.type == "RECORD"
        hold_to(MAX_FAULTS, len(faults), "faults")
    return runs


def _record_offsets(first: int, run: str) -> list[int]:
    return list(accumulate((len(record) + 1 for record in run.split("#")[:-2]), initial=first))


def _land(body: str) -> tuple[Hex, ...]:
    count = body.count("#")
    extras: list[tuple[int, ...]] = [()] * count
    if body.count(" ") != count * (_WIDTH - 1):
        records = [record.split() for record in body.split("#")[:-1]]
        body = "#".join(" ".join(record[:_WIDTH]) for record in records)
        extras = [tuple(map(int, record[_WIDTH:])) for record in records]
    rows, across, owners, pieces, units, ready, money = columns(body, _WIDTH, "#")
    values = (
        COLOURS.map(owners),
        PIECES.map(pieces),
        _UNITS.map(units),
        _READY.map(ready),
        INTEGERS.map(money),
    )
    return build(Hex, count, positions(rows, across), *values, extras)
