"""All that the page asks of the library, through its public interface. src/python/api.ts mirrors it.

Each function takes the user's text and returns plain values. Nothing is kept between calls but caches.
"""

import base64
import contextlib
import functools
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

import attrs

import antiyoy_codec as ac

Json: TypeAlias = dict[str, Any]
Format: TypeAlias = Literal["classic", "legacy", "hd"]

MAX_LISTED = 200
THINGS = [*(piece for piece in ac.Piece if piece is not ac.Piece.NONE), *ac.Rank]
BRUSH_EDITS = ("place", "remove", "remove_land")
COMMAND_HINT = re.compile(r" \((antiyoy|vcmi-conditions) [^()]*\)$")
FUNCTIONS: dict[str, Callable[..., object]] = {}


def call(request: str) -> str:
    """Run the JSON call ``[name, *arguments]``, and return its ``result`` or ``error`` as JSON."""
    name, *arguments = json.loads(request)
    try:
        return json.dumps({"result": FUNCTIONS[name](*arguments)})
    except ValueError as error:  # The library's errors for bad input all derive from it.
        found = getattr(error, "diagnostics", ())[:3]
        causes = [each.message.removeprefix(f"{each.path}: ") for each in found] or [str(error)]
        return json.dumps({"error": "\n".join(cause[:1].upper() + cause[1:] for cause in causes)})
    except Exception as error:
        return json.dumps({"error": f"This is a fault of the page, not of your work: {error!r}"})


def exposed(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let the page call a function."""
    FUNCTIONS[function.__name__] = function
    return function


# Reading and showing


read = functools.lru_cache(maxsize=4)(ac.read)


@exposed
def decode(data: str) -> str:
    """Return a file's text as the library decodes it, with nothing repaired."""
    try:
        return ac.decode(base64.b64decode(data))
    except ac.LevelCodeError as error:
        cause = error.diagnostics[0].message.partition(";")[0]  # The rest is about an option of the command.
        raise ValueError(f"{cause}. If the file holds a level, copy its text and paste it here.") from None


@exposed
def view(text: str, spheres: bool = False) -> Json:
    """Return a text's problems and its level. If it cannot be read, the level is an unsafe fix's guess."""
    found = ac.check(text)
    result: Json = {"codes": [], "level": None, "isGuess": False}
    try:
        result["level"] = describe(read(text), spheres)
    except ac.LevelCodeError as error:
        found = found if any(each.severity != "note" for each in found) else error.diagnostics
        with contextlib.suppress(ac.LevelCodeError):
            if len(codes := [text[slice(*each.span)] for each in ac.find(text)]) > 1:
                result["codes"] = codes[:MAX_LISTED]
            else:
                result.update(level=describe(read(ac.fix(text, unsafe=True).text), spheres), isGuess=True)
    return result | {"problems": listed(found)}


def listed(diagnostics: Sequence[ac.Diagnostic]) -> Json:
    """Return the first diagnostics as dicts, and the count of each severity."""
    counts = Counter(each.severity for each in diagnostics)
    return {
        "listed": [
            attrs.asdict(each, recurse=False) | {"fix": each.fix and COMMAND_HINT.sub("", each.fix)}
            for each in diagnostics[:MAX_LISTED]
        ],
        "counts": {severity: counts[severity] for severity in ac.Severity},
    }


def describe(level: ac.AnyLevel, spheres: bool) -> Json:
    """Return all that the page shows of a level."""
    board, summary = level.board, ac.summary(level)
    province_of = {at: index for index, province in enumerate(board.provinces) for at in province.hexes}
    return {
        "svg": ac.render(level, "svg", interactive=True, legend=False, spheres=spheres),
        "summary": summary,
        "tiles": [
            (*at, tile.owner, None if tile.is_free else tile.unit or tile.piece, province_of.get(at))
            for at, tile in board.items()
        ],
        "bounds": board.bounds and {axis: (on[0], on[-1]) for axis, on in attrs.asdict(board.bounds).items()},
        "humans": len(board.humans),
        "messages": getattr(level, "messages", None),
        "events": summary["match"] and summary["match"]["events"],
    } | choices_in(level.format)


@functools.cache
def choices_in(format: Format) -> Json:
    """Return a format's colours, and what it can hold. The library is asked by trying each edit."""
    level, is_hd = ac.new_level(format), format == "hd"
    colours = sorted(ac.HdColour if is_hd else ac.Colour, key=lambda colour: not colour.is_neutral)

    def attempt(name: str, *arguments: object) -> Any:
        with contextlib.suppress(ac.LevelCodeError):
            return getattr(level, name)(*arguments)

    stances = [each for each in ac.Stance if attempt("set_relation", colours[1], colours[2], each)]
    samples = {"name": "Name", "fog": True, "diplomacy": True}
    settings = [name for name, sample in samples.items() if attempt(f"set_{name}", sample)]
    if (seated := attempt("set_humans", colours[2])) and seated.board.humans == (colours[2],):
        settings.append("humans")
    return {
        "colours": {colour: f"#{bytes(colour.rgb).hex()}" for colour in colours},
        "choices": {
            "size": sizes(format),
            "rules": list(ac.hd.Ruleset) if is_hd else [],
            "difficulty": list(ac.Difficulty),
            "goals": {kind: kind.takes for kind in ac.GoalKind},
            "stances": stances,
            "settings": settings,
        },
    }


@exposed
def symbols() -> Json:
    """Return a picture that defines the symbol of every piece and unit."""
    level = ac.new_level()
    for at, thing in zip(level.board, THINGS, strict=False):
        level = level.place(at, thing)
    return {"svg": ac.render(level, "svg", legend=False), "things": THINGS}


# Changing


@exposed
def edit(text: str, name: str, *arguments: Any) -> str:
    """Return the code after an edit, which is a method of the level but for ``paint``."""
    before = read(text)
    if name == "paint":
        after = before.add_land(*arguments).recolour(*arguments)
    else:
        after = getattr(before, name)(*arguments, **({"skip_sea": True} if name in BRUSH_EDITS else {}))
    return text if after == before else ac.dumps(after)


@exposed
def fix(text: str, unsafe: bool) -> Json:
    """Return the fixed text, the repairs, and how the level has changed."""
    fixed, changes = ac.fix(text, unsafe), []
    with contextlib.suppress(ac.LevelCodeError):
        changes = [str(change) for change in ac.diff(read(text), read(fixed.text))[:MAX_LISTED]]
    return {"fixed": fixed.text, "applied": listed(fixed.applied), "changes": changes}


# Making


@exposed
def sizes(format: Format) -> list[str]:
    """Return the sizes that a level of a format can have."""
    return list(ac.hd.HdSize if format == "hd" else ac.Size)


@exposed
def blank(format: Format, size: Any) -> str:
    """Return the code of a level to start drawing on."""
    return ac.dumps(ac.new_level(format, size=size))


@exposed
def generate(options: Json, picture: Json | None) -> str:
    """Return the code of a fair level, on an island or on the land in a picture."""
    from antiyoy_codec.generators.levels import Pixels, generate_level

    land = picture and Pixels(picture["width"], picture["height"], base64.b64decode(picture["base64"]))
    return ac.dumps(generate_level(land or "island", **options))


# Copying and saving


@exposed
def export(text: str, format: Format) -> Json:
    """Return the code in a format, what converting it loses, and how many errors it has."""
    converted = ac.convert(read(text), format)
    code = ac.dumps(converted.level, bare=True)
    errors = sum(each.severity == "error" for each in ac.check(code))
    return {"code": code, "losses": listed(converted.losses), "errors": errors}


@exposed
def split(code: str, limit: int) -> list[str]:
    """Return a code in labelled parts for chat."""
    return ac.split(code, limit)


@exposed
def save_as(code: str, kind: str) -> str:
    """Return a code as ``json`` or ``svg``."""
    if kind == "svg":
        return ac.render(read(code), "svg")
    return json.dumps(ac.to_json(read(code)), indent=2, ensure_ascii=False) + "\n"


# Saved matches


@functools.lru_cache(maxsize=1)
def replay_of(text: str) -> tuple[list[ac.HdLevel], Iterator[ac.HdLevel]]:
    """Return the positions of a match that have been reached so far, and an iterator of the rest."""
    return [], ac.replay(read(text))


def position_at(text: str, index: int) -> ac.HdLevel:
    """Return the position after so many events."""
    reached, rest = replay_of(text)
    try:
        reached.extend(next(rest) for _ in range(index + 1 - len(reached)))
    except ac.LevelCodeError:
        replay_of.cache_clear()  # An iterator that has raised cannot raise again.
        raise
    return attrs.evolve(reached[index])  # A copy, so that the boards of all the positions are not kept.


@exposed
def moment(text: str, index: int, spheres: bool) -> Json:
    """Return a position of a match, and the event that led to it."""
    level = read(text)
    events = level.history.event_list if level.format == "hd" and level.history else ()
    return {
        "level": describe(position_at(text, index), spheres),
        "event": str(events[index - 1]) if index else None,
    }


@exposed
def drops_replay(before: str, after: str) -> bool:
    """Return whether the first text holds the events of a match, and the second does not."""
    was, still_is = (level.format == "hd" and level.is_saved_match for level in (read(before), read(after)))
    return was and not still_is


@exposed
def play_on(text: str, index: int) -> str:
    """Return a position of a match as the code of a fresh level."""
    return ac.dumps(position_at(text, index).restart())


# VCMI, which is imported only when its tab is used


def content_of(file: Json) -> str | bytes:
    """Return the text or the bytes that the page sent."""
    return str(file["text"]) if "text" in file else base64.b64decode(file["base64"])


@exposed
def explain_conditions(file: Json) -> Json:
    """Return the problems of a tree, a JSON file or a map, and its trees in English."""
    import vcmi_conditions as vc

    content, explanation = content_of(file), ""
    with contextlib.suppress(vc.ConditionError):  # The problems say why.
        explanation = vc.Document(content, file["name"]).explain()
    return {"problems": listed(vc.check(content, name=file["name"])), "explanation": explanation}


@exposed
def fix_conditions(file: Json, unsafe: bool) -> Json:
    """Return the fixed text or file, and the repairs."""
    import vcmi_conditions as vc

    fixed = vc.fix(content_of(file), unsafe, name=file["name"])
    content = (
        {"text": fixed.text} if "text" in file else {"base64": base64.b64encode(fixed.to_bytes()).decode()}
    )
    return {"fixed": {"name": file["name"]} | content, "applied": listed(fixed.applied), "changes": []}
