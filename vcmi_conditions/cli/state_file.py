"""Reading the file of a game state, which people write by hand."""

from typing import Any

from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.json_text import CurlyQuoteError, JsonError, RepeatedKeyError, name_mistake, parse_json
from vcmi_conditions.documents.file_reader import read_source
from vcmi_conditions.documents.source import Source, as_errors
from vcmi_conditions.objectives.identifiers import canonical
from vcmi_conditions.objectives.state import GameState
from vcmi_conditions.objectives.state_json import BAD_STATE
from vcmi_conditions.syntax.json_values import elements, is_number, member
from vcmi_conditions.syntax.problems import DUPLICATE_KEY


def read_state(path: str, opening: GameState | None = None) -> GameState:
    """Return the game state in a file. Raises ConditionError if its meaning is in any doubt.

    With ``opening``, the file holds only what has changed since that state.
    A state is standard JSON. What else the engine's dialect allows, such as a comment, is read with a note.
    """
    source = read_source(path, as_meant=True)
    uncertain = [each for each in source.problems if not each.certain or each.rule is DUPLICATE_KEY]
    try:
        parse_json(source.text, max_values=len(source.text))  # The source has checked the size.
    except RepeatedKeyError as error:
        raise as_errors([_diagnostic(source, error, DUPLICATE_KEY.code)]) from None
    except JsonError as error:
        if not uncertain:
            console.show([_diagnostic(source, error, BAD_STATE, "; it is read all the same")])
        else:
            is_curly = isinstance(error, CurlyQuoteError)
            if mistake := error if is_curly else name_mistake(source.text, uncertain[0].offset):
                raise as_errors([_diagnostic(source, mistake, uncertain[0].rule.code)]) from None
    if uncertain:
        raise as_errors(source.report_problems(uncertain))
    with errors_in(path):
        return GameState.from_json(_changed(opening.to_json(), source.value) if opening else source.value)


def _changed(state: dict[str, Any], changes: Any) -> Any:
    """Return a state with other values for some keys of its players and objects. Other objects are added."""
    if not isinstance(changes, dict):
        return changes
    result = state | changes
    if isinstance(players := changes.get("players"), dict):
        result["players"] = state["players"] | {
            colour: state["players"].get(colour, {}) | each if isinstance(each, dict) else each
            for colour, each in players.items()
        }
    if isinstance(changed_objects := changes.get("objects"), list):
        result["objects"] = objects = list(state.get("objects", ()))
        indices = {_identity(each): index for index, each in reversed(list(enumerate(objects)))}
        for each in changed_objects:
            if (index := indices.get(_identity(each))) is None:
                objects.append(each)
                name, *tile = _identity(each)
                if tile:
                    console.say(f"The opening state has no {name} at {tile}, so one is added.")
            else:
                objects[index] = objects[index] | each
    return result


def _identity(map_object: Any) -> tuple[Any, ...]:
    name, tile = member(map_object, "type"), filter(is_number, elements(map_object, "position"))
    return canonical("object", name) if isinstance(name, str | int) else "", *tile


def _diagnostic(source: Source, error: JsonError, code: str, note: str = "") -> Diagnostic:
    severity, place = Severity.NOTE if note else Severity.ERROR, Locator(source.text).place(error.offset)
    return Diagnostic(code, severity, f"{error}{note}", *place, fix=error.fix, file=source.name)
