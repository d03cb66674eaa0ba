"""``check`` of the corpus against json5 merely reading it, and the predicate against a recursive walk.

Run as ``python -m benchmarks.conditions``.
"""

import contextlib
import io
import json

import json5

import vcmi_conditions as vc
from benchmarks.baselines import walk_condition
from benchmarks.timing import corpus, race, report
from vcmi_conditions.cli import main as command


def check_against_json5() -> None:
    folder = corpus("vcmi") / "files"
    texts = [path.read_text("utf-8-sig") for path in sorted(folder.rglob("*.json"))]

    def check() -> None:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            command(["check", str(folder)])
        assert "Checked" in output.getvalue()

    def read() -> None:
        for text in texts:
            with contextlib.suppress(ValueError):  # One file lacks commas; json5 stops early in it.
                json5.loads(text)

    # One call of json5 is long enough to average out a busy machine, and one of ours is not.
    ours, theirs = race(lambda: [check() for _ in range(10)], read, rounds=3)
    report(f"check of the corpus / json5.loads ({theirs * 10 / ours:.0f}x faster)", ours / 10, theirs, 1 / 20)


def predicate_against_walk() -> None:
    lines = [json.loads(line) for line in (corpus("vcmi") / "logic.jsonl").read_text().splitlines()]
    wide = ["allOf", *(["anyOf", [f"a{n}"], [f"b{n}"], ["noneOf", [f"c{n}"]]] for n in range(200))]
    for name, cases in (
        ("300 random trees", [(line["tree"], set(line["true"])) for line in lines] * 100),
        ("one tree of 600 leaves", [(wide, {f"{'bc'[n % 2]}{n - n % 2}" for n in range(200)})] * 100),
    ):
        compiled = [(vc.predicate(vc.from_json(tree)), true) for tree, true in cases]
        ours, theirs = race(
            lambda compiled=compiled: [holds(true) for holds, true in compiled],
            lambda cases=cases: [walk_condition(tree, true) for tree, true in cases],
        )
        report(f"predicate / walk, {name} ({theirs / ours:.1f}x)", ours, theirs, 1 / 3)


if __name__ == "__main__":
    predicate_against_walk()
    check_against_json5()
