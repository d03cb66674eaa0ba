"""Fuzz the reader of VCMI's JSON dialect and all that is built on it.

    pip install atheris
    python fuzz/fuzz_conditions.py -max_total_time=600 [CORPUS_FOLDER]

Anything but a value or a ConditionError is a bug, and so is a value that does not survive being written and
read again. ``exercise`` needs no atheris, and the tests call it on the seeds.
"""

import contextlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

SEEDS = Path(__file__).parent.parent / "fixtures" / "vcmi"
WORDS = """allOf anyOf noneOf requires requirements upgrades condition triggeredEvents town buildings filters
limiters depends conflicts modType minimum maximum position type value mode id append modify@2 #override
control destroy transport haveBuilding haveCreatures constValue playerColor null true /* */ \\u00e9 1e9"""
_ONLY_SPELLING = {"missing-comma", "missing-colon", "foreign-syntax", "single-slash", "trailing-text"}


def exercise(data: bytes) -> None:
    """Every stage."""
    for stage in STAGES:
        stage(data)


def one_stage(data: bytes) -> None:
    """One stage for each input, so that the fuzzer gets through more of them."""
    STAGES[sum(data) % len(STAGES)](data)


def _check(data: bytes) -> None:
    import vcmi_conditions as vc

    for diagnostic in vc.check(data):
        assert min(str(diagnostic)) >= " "


def _load(data: bytes) -> None:
    import vcmi_conditions as vc

    kind = (None, "objective", "building", "mod")[len(data) % 4]
    try:
        tree = vc.loads(data, kind)
    except vc.ConditionError:
        return
    _survives(tree, kind)


def _open(data: bytes) -> None:
    import vcmi_conditions as vc

    try:
        document = vc.Document(data)
    except vc.ConditionError:
        return
    _edit(document)


def _same_in_bulk(data: bytes) -> None:
    from vcmi_conditions.syntax.reader import ParsedText

    text = data.decode("utf-8", "replace")
    fast, slow = ParsedText(text), ParsedText(text, bulk=False)
    assert json.dumps(fast.value) == json.dumps(slow.value)
    assert fast.problems.listed == slow.problems.listed


def _fix(data: bytes) -> None:
    import vcmi_conditions as vc

    try:
        fixed = vc.fix(data, unsafe=len(data) % 3 == 0)
    except vc.ConditionError:
        return
    assert fixed.remaining == vc.check(fixed.to_bytes())
    assert fixed.applied or fixed.to_bytes() == data
    before = vc.check(data)
    if all(each.severity != "error" for each in before):
        assert fixed.ok
        assert _repeated_keys(fixed.remaining) <= _repeated_keys(before)
    if len(data) % 3 and {each.code for each in fixed.applied} <= _ONLY_SPELLING:
        assert _meaning(fixed.to_bytes()) == _meaning(data)


def _repeated_keys(diagnostics) -> int:
    return sum(each.code == "duplicate-key" for each in diagnostics)


def _meaning(data: bytes) -> str:
    from vcmi_conditions.documents.formats import open_source

    return json.dumps(open_source(data).value)


def _survives(tree, kind) -> None:
    import vcmi_conditions as vc

    assert vc.from_json(vc.to_json(tree), kind) == tree
    vc.explain(tree)
    try:
        assert vc.equivalent(vc.simplify(tree), tree)
        text = vc.dumps(tree)
    except vc.ConditionError as error:
        if error.diagnostics[0].code not in ("too-complex", "unwritable-text"):
            raise
    else:
        assert vc.to_json(vc.loads(text, kind)) == vc.to_json(tree)


def _edit(document) -> None:
    import vcmi_conditions as vc

    with contextlib.suppress(vc.ConditionError):
        document.explain()
    with contextlib.suppress(vc.ConditionError):
        state = vc.GameState.from_json(document._source.value)
        assert vc.GameState.from_json(state.to_json()) == state
    for entry in document.entries()[:3]:
        try:
            edited = document.replace({entry.pointer: document.tree(entry.pointer)})
        except vc.ConditionError as error:
            if error.diagnostics[0].code == "syntax-error":
                raise
        else:
            assert edited.entries() == document.entries()
    event = vc.standard.survive(9).event("added")
    try:
        header = document.header()
        edited = document.with_event(event)
    except vc.ConditionError as error:
        if error.diagnostics[0].code == "syntax-error":
            raise
        return
    assert event in edited.header().events
    with contextlib.suppress(vc.ConditionError):
        vc.judge(header, vc.GameState(players={"red": vc.Player(human=True), "tan": vc.Player()}))


STAGES = (_same_in_bulk, _check, _fix, _load, _open)


def main() -> None:
    import atheris

    with atheris.instrument_imports(include=["vcmi_conditions", "_lintkit"]):
        import vcmi_conditions.documents.explanation
        import vcmi_conditions.objectives.state_json

    with tempfile.TemporaryDirectory() as scratch:
        seeds, words = Path(scratch, "seeds"), Path(scratch, "words")
        seeds.mkdir()
        for number, path in enumerate(path for path in sorted(SEEDS.rglob("*")) if path.is_file()):
            shutil.copy(path, seeds / str(number))
            with contextlib.suppress(vcmi_conditions.ConditionError):
                for index, entry in enumerate(vcmi_conditions.load_document(path).entries()):
                    (seeds / f"{number}-{index}").write_text(json.dumps(entry.value))
        words.write_text("".join(f"{json.dumps(word)}\n" for word in WORDS.split()))
        atheris.Setup([*sys.argv, f"-dict={words}", "-max_len=4096", "-timeout=30", str(seeds)], one_stage)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
