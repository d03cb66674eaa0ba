"""Reading the file of a game state, which people write by hand."""

from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.json_text import CurlyQuoteError, JsonError, RepeatedKeyError, name_mistake, parse_json
from vcmi_conditions.documents.files import read_source
from vcmi_conditions.documents.loading import as_errors
from vcmi_conditions.documents.source import Source
from vcmi_conditions.objectives.state import BAD_STATE, GameState
from vcmi_conditions.syntax.problems import DUPLICATE_KEY


def read_state(path: str) -> GameState:
    """Return the game state in a file. Raises ConditionError if its meaning is in any doubt.

    A state is standard JSON. What else the engine's dialect allows, such as a comment, is read with a note.
    """
    source = read_source(path, as_meant=True)
    doubts = [each for each in source.problems if not each.certain or each.rule is DUPLICATE_KEY]
    try:
        parse_json(source.text, max_values=len(source.text))  # The source has checked the size.
    except RepeatedKeyError as error:
        raise as_errors([_diagnostic(source, error, DUPLICATE_KEY.code)]) from None
    except JsonError as error:
        if not doubts:
            console.show([_diagnostic(source, error, BAD_STATE, "; it is read all the same")])
        elif (
            mistake := error
            if isinstance(error, CurlyQuoteError)
            else name_mistake(source.text, doubts[0].offset)
        ):
            raise as_errors([_diagnostic(source, mistake, doubts[0].rule.code)]) from None
    if doubts:
        raise as_errors(source.report_problems(doubts))
    with errors_in(path):
        return GameState.from_json(source.value)


def _diagnostic(source: Source, error: JsonError, code: str, note: str = "") -> Diagnostic:
    severity, place = Severity.NOTE if note else Severity.ERROR, Locator(source.text).place(error.offset)
    return Diagnostic(code, severity, f"{error}{note}", *place, fix=error.fix, file=source.name)
