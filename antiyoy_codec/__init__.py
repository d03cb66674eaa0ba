"""Read, check, repair, convert and draw Antiyoy level codes."""

TYPE_CHECKING = False  # Importing typing would delay the point from which the command handles Ctrl-C.
if TYPE_CHECKING:
    from _lintkit.diagnostics import Diagnostic, Severity
    from antiyoy_codec import classic, hd, legacy
    from antiyoy_codec.board import (
        Board,
        Bounds,
        Colour,
        Difficulty,
        GoalKind,
        HdColour,
        Level,
        Owner,
        Piece,
        Position,
        Province,
        Rank,
        Seat,
        Size,
        Stance,
        Tile,
        Where,
        area,
        rectangle,
    )
    from antiyoy_codec.checks.checker import check
    from antiyoy_codec.checks.repairs import Fixed, fix
    from antiyoy_codec.classic import ClassicLevel, Hex
    from antiyoy_codec.codes import AnyLevel, FoundCode, dump, dumps, find, load, loads, loads_all
    from antiyoy_codec.conversion.changes import Change, diff
    from antiyoy_codec.conversion.documents import from_json, to_json
    from antiyoy_codec.conversion.formats import Converted, convert
    from antiyoy_codec.conversion.schemas import json_schema
    from antiyoy_codec.conversion.sources import decode, read
    from antiyoy_codec.conversion.summary import summary
    from antiyoy_codec.editing import fingerprint, join, new_level
    from antiyoy_codec.errors import LevelCodeError
    from antiyoy_codec.hd import HdLevel
    from antiyoy_codec.legacy import LegacyLevel
    from antiyoy_codec.matches.replayer import replay
    from antiyoy_codec.parts import split
    from antiyoy_codec.rendering import render
else:
    from _lintkit.lazy import lazy_getattr

    _MODULES = {
        ".": "board classic hd legacy",
        "_lintkit.diagnostics": "Diagnostic Severity",
        ".board": "Board Bounds Colour Difficulty GoalKind HdColour Level Owner Piece Position Province Rank "
        "Seat Size Stance Tile Where area rectangle",
        ".checks.checker": "check",
        ".checks.repairs": "Fixed fix",
        ".classic": "ClassicLevel Hex",
        ".codes": "AnyLevel FoundCode dump dumps find load loads loads_all",
        ".conversion.changes": "Change diff",
        ".conversion.documents": "from_json to_json",
        ".conversion.formats": "Converted convert",
        ".conversion.schemas": "json_schema",
        ".conversion.sources": "decode read",
        ".conversion.summary": "summary",
        ".editing": "fingerprint join new_level",
        ".errors": "LevelCodeError",
        ".hd": "HdLevel",
        ".legacy": "LegacyLevel",
        ".matches.replayer": "replay",
        ".parts": "split",
        ".rendering": "render",
    }
    __getattr__ = lazy_getattr(__name__, _MODULES)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AnyLevel", "Board", "Bounds", "Change", "ClassicLevel", "Colour", "Converted", "Diagnostic",
    "Difficulty", "Fixed", "FoundCode", "GoalKind", "HdColour", "HdLevel", "Hex", "LegacyLevel", "Level",
    "LevelCodeError", "Owner", "Piece", "Position", "Province", "Rank", "Seat", "Severity", "Size", "Stance",
    "Tile", "Where", "area", "check", "classic", "convert", "decode", "diff", "dump", "dumps", "find",
    "fingerprint", "fix", "from_json", "hd", "join", "json_schema", "legacy", "load", "loads", "loads_all",
    "new_level", "read", "rectangle", "render", "replay", "split", "summary", "to_json",
]  # fmt: skip
