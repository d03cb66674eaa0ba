"""What must hold for any input at all. The fuzzer and the Hypothesis tests both assert it."""

import json

import antiyoy_codec as ac
from _lintkit.json_writing import pretty_json


def hold_for_input(source: str | bytes, *, thorough: bool = True) -> None:
    """Input gives a level or LevelCodeError, is checked without raising, and is fixed for good in one go.

    Checking, fixing and converting take ten times as long as reading, so only a ``thorough`` run does them.
    """
    try:
        level = ac.read(source)
    except ac.LevelCodeError as error:
        level, reasons = None, error.diagnostics
    if level:
        hold_for_level(level, thorough=thorough)
    else:
        assert reasons
        assert all(each.line and each.column for each in reasons)
    if not thorough:
        return
    found = ac.check(source)
    assert level or any(each.severity != "note" for each in found), "only notes for input that cannot be read"
    if isinstance(source, str):
        for unsafe in (False, True):
            fixed = ac.fix(source, unsafe)
            assert unsafe or _errors(fixed.remaining) <= _errors(found)
            assert bool(fixed.applied) == (fixed.text != source)
            assert ac.fix(fixed.text, unsafe).text == fixed.text


def _errors(diagnostics: list[ac.Diagnostic]) -> set[str]:
    return {each.code for each in diagnostics if each.severity == "error"}


def hold_for_level(level: ac.AnyLevel, *, thorough: bool = True) -> None:
    """A level survives being written and read again, as a code and as JSON, and converts or is refused."""
    try:
        code = ac.dumps(level)
    except ac.LevelCodeError as error:
        if "would be read as another record" not in str(error):
            raise
        return
    again = ac.loads(code)
    assert again == level
    assert ac.dumps(again) == code
    from_document = ac.from_json(json.loads(pretty_json(ac.to_json(level))))
    assert from_document == level
    assert ac.dumps(from_document) == code
    for target in ("classic", "legacy", "hd") if thorough else ():
        try:
            converted = ac.convert(level, target).level
        except ac.LevelCodeError:
            continue
        assert len(converted.board) == len(level.board)
        ac.diff(level, converted)
