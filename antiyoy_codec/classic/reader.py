"""From the text of a classic code to a level."""

from antiyoy_codec.board.enums import Colour, Difficulty, GoalKind, Size, Stance
from antiyoy_codec.board.fast_init import build, make
from antiyoy_codec.board.fields import LARGEST, SMALLEST
from antiyoy_codec.classic.model import ClassicLevel
from antiyoy_codec.classic.records import Goal, Hex, MoneyEntry, ProvinceEntry, Relation, Unit
from antiyoy_codec.classic.sections import DIALECT, LOCK_FLAG
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.numbers import COLOURS, INTEGERS, PIECES, RANKS, columns, positions
from antiyoy_codec.syntax.reading import Reading
from antiyoy_codec.syntax.sections import Sections

_DEFAULT_GOAL = Goal()


def read(text: str, marker: Found) -> Reading[ClassicLevel]:
    """Read the one code in the text."""
    code = Sections(DIALECT, text, marker)
    difficulty, humans, fractions = map(int, code["general"].split())
    colour, diplomacy, fog, *locked = code["editor_info"].split()
    level = make(
        ClassicLevel,
        size=Size.from_number(int(code["level_size"])),
        difficulty=Difficulty.from_number(difficulty),
        humans=humans,
        fractions=fractions,
        map_name=code["map_name"],
        first_player=_first_player(int(colour)),
        diplomacy=diplomacy == "true",
        fog=fog == "true",
        locked=locked == ["true"],
        land=_land(code["land"]),
        units=_units(code["units"]),
        provinces=_provinces(code["provinces"]),
        relations=_relations(code["relations"]),
        coalitions=code["coalitions"],
        messages=tuple(code["messages"].removesuffix("@").split("@")) if code["messages"] else (),
        goal=_goal(code["goal"]),
        real_money=_real_money(code["real_money"]),
        layout=code.layout(absent_parts=() if locked else [LOCK_FLAG]),
    )
    return Reading(level, code.faults, code.whole, code.offset_of)


def _first_player(colour: int) -> Colour | None:
    """The code holds the fraction plus one, so that 0 can mean a random one. Java's integers wrap round."""
    return Colour.from_number(LARGEST if colour == SMALLEST else colour - 1) if colour else None


def _land(body: str) -> tuple[Hex, ...]:
    rows, across, owners, pieces = columns(body, 4)
    return build(Hex, len(rows), positions(rows, across), COLOURS.map(owners), PIECES.map(pieces))


def _units(body: str) -> tuple[Unit, ...]:
    if not body:
        return ()
    rows, across, ranks, ready = columns(body, 4)
    return build(Unit, len(rows), positions(rows, across), RANKS.map(ranks), map("true".__eq__, ready))


def _provinces(body: str) -> tuple[ProvinceEntry, ...]:
    if not body:
        return ()
    # The name and the money may be left off the end.
    entries = [(entry + "@@").split("@")[:5] for entry in body[:-1].split(",")]
    rows, across, ids, names, money = zip(*entries, strict=True)
    balances = [int(each) if each else None for each in money]
    return build(ProvinceEntry, len(rows), positions(rows, across), names, balances, INTEGERS.map(ids))


def _relations(body: str) -> tuple[Relation, ...]:
    if not body:
        return ()
    firsts, numbers, seconds = columns(body, 3)
    stances = [Stance.from_number(int(number)) for number in numbers]
    return build(Relation, len(firsts), COLOURS.map(firsts), COLOURS.map(seconds), stances)


def _goal(body: str) -> Goal:
    if body == "def 0":
        return _DEFAULT_GOAL
    word, argument = body.split()
    return Goal(GoalKind.from_word("default" if word == "def" else word), int(argument))


def _real_money(body: str) -> tuple[MoneyEntry, ...]:
    if not body:
        return ()
    rows, across, money = columns(body, 3)
    return build(MoneyEntry, len(rows), positions(rows, across), INTEGERS.map(money))
