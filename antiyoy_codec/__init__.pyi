from . import board as board, classic as classic, hd as hd, legacy as legacy
from .analysis.summaries import Summary as Summary, summary as summary
from .board import (
    About as About,
    Board as Board,
    Bounds as Bounds,
    Colour as Colour,
    Difficulty as Difficulty,
    GoalKind as GoalKind,
    HdColour as HdColour,
    Level as Level,
    Owner as Owner,
    Piece as Piece,
    Position as Position,
    Province as Province,
    Rank as Rank,
    Seat as Seat,
    Size as Size,
    Stance as Stance,
    Tile as Tile,
    Where as Where,
    area as area,
    rectangle as rectangle,
)
from .checks.checker import check as check
from .checks.found_codes import FoundCode as FoundCode, find as find
from .checks.repairs import Fixed as Fixed, fix as fix
from .classic import ClassicLevel as ClassicLevel, Hex as Hex
from .codes import (
    AnyLevel as AnyLevel,
    dump as dump,
    dumps as dumps,
    load as load,
    loads as loads,
    loads_all as loads_all,
)
from .comparison.changes import Change as Change, diff as diff
from .comparison.fingerprints import fingerprint as fingerprint
from .conversion.formats import Converted as Converted, convert as convert
from .documents.level_json import from_json as from_json, to_json as to_json
from .documents.schemas import json_schema as json_schema
from .documents.sources import decode as decode, read as read
from .editing.editor import Edited as Edited, edit as edit, join as join
from .editing.new_levels import new_level as new_level
from .errors import Diagnostic as Diagnostic, LevelCodeError as LevelCodeError, Severity as Severity
from .hd import HdLevel as HdLevel
from .legacy import LegacyLevel as LegacyLevel
from .matches.game import Game as Game, Move as Move
from .matches.playtests import Playtest as Playtest, playtest as playtest
from .matches.replayer import replay as replay
from .parts import split as split
from .rendering.drawing import render as render
