"""The twelve sections of a classic code, and what the game does when one is wrong."""

import re
from collections.abc import Mapping

from _lintkit.diagnostics import Severity
from antiyoy_codec.board.enums import GoalKind
from antiyoy_codec.syntax.dialect import Dialect, Section
from antiyoy_codec.syntax.shapes import Field, Outcome, Shape

LOCK_FLAG = "locked"
"""In ``Layout.absent``: the code is older than the last flag of editor_info."""

NOT_IN_FONT = re.compile("[^ -}´ö]")
"""The font also has the letters of whichever language the player's game is set to."""

AIMED_GOALS = (GoalKind.DESTROY_TARGET_KINGDOM, GoalKind.ENSURE_TARGET_VICTORY)
PLAIN_GOALS = (GoalKind.DEFAULT, GoalKind.DESTROY_EVERYONE, GoalKind.DIPLOMATIC_VICTORY)
"""The game writes whatever number was last set beside these, and ignores it."""
GOAL_WORDS = {kind: "def" if kind is GoalKind.DEFAULT else kind.value for kind in GoalKind}

_POSITION = Field("row"), Field("column")
_NEVER_READ = Outcome(Severity.NOTE, "the game never reads this section")

_SIZE = Shape("size", [Field("size")], [1])
_GENERAL = Shape(
    "section",
    [Field("difficulty", default="1"), Field("humans", default="1"), Field("fractions", default="11")],
    [3],
)
_EDITOR_INFO = Shape(
    "section",
    [
        Field("colour", default="1"),
        *(Field(name, "flag", "false") for name in ("diplomacy", "fog", "locked")),
    ],
    [3, 4],
)
_HEX = Shape("hex", [*_POSITION, Field("owner"), Field("piece", default="0")], [4])
_UNIT = Shape("unit", [*_POSITION, Field("strength"), Field("ready", "flag", "false")], [4])
_PROVINCE = Shape(
    "province entry",
    [*_POSITION, Field("id"), Field("name", "text"), Field("money", default="10")],
    [3, 4, 5],
    separator="@",
    skipped_below=2,
)
_RELATION = Shape("relation", [Field("colour"), Field("stance"), Field("colour")], [3], skipped_below=3)
_GOAL = Shape(
    "goal",
    [
        Field("kind", "word", words={word: word for word in GOAL_WORDS.values()} | {"default": "def"}),
        Field("argument", default="0"),
    ],
    [2],
    skipped_below=2,
    may_pad=lambda fields: fields[0] in map(GOAL_WORDS.get, PLAIN_GOALS),
    may_guess=False,
)
_MONEY = Shape("entry", [*_POSITION, Field("amount")], [3], failure=_NEVER_READ)

_SECTIONS = (
    Section("level_size", _SIZE, absent="-1", required=True, inferable=False, fields=["size"]),
    Section("general", _GENERAL, absent="1 1 5", fields=["difficulty", "humans", "fractions"]),
    Section("map_name", loss=_NEVER_READ),
    Section(
        "editor_info",
        _EDITOR_INFO,
        absent="1 false false false ",
        fields=["first_player", "diplomacy", "fog", "locked"],
    ),
    Section(
        "land", _HEX, ",", loss=Outcome(Severity.ERROR, "Play does nothing"), required=True, inferable=False
    ),
    Section("units", _UNIT, ",", required=True),
    Section("provinces", _PROVINCE, ",", holds_names=True),
    Section("relations", _RELATION, ","),
    Section("coalitions", absent="temporary", loss=_NEVER_READ),
    Section("messages", terminator="@", holds_names=True),
    Section("goal", _GOAL, absent="def 0"),
    Section("real_money", _MONEY, ",", loss=_NEVER_READ),
)


def _stops_early(bodies: Mapping[str, str]) -> bool:
    """Every game that writes the lock flag also writes a goal; older ones stop at three other places."""
    names = [name for name in bodies if name != "coalitions" or name == list(bodies)[-1]]
    due = [each.name for each in _SECTIONS if each.name != "coalitions" or names[-1:] == ["coalitions"]]
    if names != due[: len(names)] or "goal" in names:
        return False
    is_old = len(bodies.get("editor_info", "").split()) == 3
    return not (is_old and names[-1] in ("units", "provinces", "messages"))


DIALECT = Dialect(
    "classic",
    _SECTIONS,
    demanded=["level_size", "land", "units"],
    essential=["level_size", "land"],
    stops_early=_stops_early,
    parts=[LOCK_FLAG],
)
