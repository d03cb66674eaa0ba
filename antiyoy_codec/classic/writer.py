"""From a level to the text of a classic code."""

from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.fields import LARGEST, SMALLEST
from antiyoy_codec.classic.model import ClassicLevel
from antiyoy_codec.classic.records import ProvinceEntry
from antiyoy_codec.classic.sections import DIALECT, GOAL_WORDS, LOCK_FLAG
from antiyoy_codec.syntax.assembly import assemble
from antiyoy_codec.syntax.layout import STANDARD
from antiyoy_codec.syntax.numbers import COLOUR_DIGITS, DIGITS, FLAG_WORDS, PIECE_DIGITS, RANK_DIGITS


def dumps(level: ClassicLevel, *, canonical: bool = False) -> str:
    """The level's code, laid out as it came, or with ``canonical`` as today's game lays one out."""
    layout = STANDARD if canonical else level.layout
    goal = level.goal
    argument = goal.target.number if goal.target else goal.argument
    bodies = {
        "level_size": str(level.size.number),
        "general": f"{level.difficulty.number} {level.humans} {level.fractions}",
        "map_name": level.map_name,
        "editor_info": _editor_info(level, with_lock=level.locked or LOCK_FLAG not in layout.absent),
        "land": _land(level),
        "units": "".join(
            [
                f"{each.position[0]} {each.position[1]} {RANK_DIGITS[each.rank]} {FLAG_WORDS[each.ready]},"
                for each in level.units
            ]
        ),
        "provinces": "".join([_province(each, canonical) for each in level.provinces]),
        "relations": "".join(
            f"{COLOUR_DIGITS[each.first]} {each.stance.number} {COLOUR_DIGITS[each.second]},"
            for each in level.relations
        ),
        "coalitions": "temporary" if canonical else level.coalitions,
        "messages": "".join(message + "@" for message in level.messages),
        "goal": f"{GOAL_WORDS.get(goal.kind, goal.kind)} {argument}",
        "real_money": "".join(
            f"{each.position[0]} {each.position[1]} {each.money}," for each in level.real_money
        ),
    }
    return assemble(DIALECT, bodies, layout)


def _editor_info(level: ClassicLevel, *, with_lock: bool) -> str:
    first = level.first_player.number if level.first_player else -1
    flags = [level.diplomacy, level.fog, *([level.locked] if with_lock else [])]
    return " ".join(
        [str(SMALLEST if first == LARGEST else first + 1), *(FLAG_WORDS[each] for each in flags), ""]
    )


def _land(level: ClassicLevel) -> str:
    digits, owners, pieces = DIGITS, COLOUR_DIGITS, PIECE_DIGITS
    return "".join(
        [
            f"{digits[row]} {digits[column]} {owners[each.owner]} {pieces[each.piece]},"
            for each in level.land
            for row, column in [each.position]
        ]
    )


def _province(entry: ProvinceEntry, canonical: bool) -> str:
    row, column = entry.position
    money = STARTING_MONEY if canonical and entry.name and entry.money is None else entry.money
    label = f"@{entry.name}".removesuffix("@") if money is None else f"@{entry.name}@{money}"
    return f"{row}@{column}@{entry.id}{label},"
