"""Fuzz the readers of .h3m, .h3c, .vcmp and .vmap files, and the binding of positions to objects.

    pip install atheris
    python -m fuzz.fuzz_maps -max_total_time=600

Few mutations survive gzip or zip, so an input's first byte says how to pack the rest. Anything but a value or
a ConditionError is a bug. ``exercise`` needs no atheris, and the tests call it on mutations of the seeds.
"""

import json
import pickle
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.vcmi_conditions import map_files as files

SEPARATOR = b"<next>"


def pack(data: bytes) -> bytes:
    """Return the file that an input stands for: as it is, a chain of gzip members, a .vmap or a .vcmp."""
    way, rest = sum(data[:1]) % 4, data[1:]
    first, *others = parts = rest.split(SEPARATOR)
    if way == 1:
        return b"".join(map(files.packed, parts))
    if way == 2:
        return files.vmap(first, b"".join(others))
    if way == 3:
        return files.zipped({"header.json": first} | {f"{at}.h3m": part for at, part in enumerate(others)})
    return rest


def seeds() -> list[bytes]:
    """Return an input for each format, and for each kind of victory."""
    formats = [{"format": each} for each in (files.ROE, files.AB, files.WOG)]
    formats.append({"format": files.HOTA, "revision": 9})
    maps = [
        files.bare_h3m(files.victory(number, bytes([3] * size)), b"\1\4\7\0", **formats[1 + number % 3])
        for number, size in enumerate((2, 6, 5, 5, 3, 3, 3, 3, 0, 0, 4, 0, 4))
    ] + [files.bare_h3m(**formats[0])]
    campaigns = [files.h3c_header(["a", "", "", "b"], version=each, revision=3) for each in (4, 6, 7, 10)]
    campaigns.append(b'{"version": 1, "scenarios": [{"map": "0"}, {"map": "1.h3m"}]}')
    leaves = [[name, {"type": "hero", "position": [4, 7, 0]}] for name in ("control", "destroy", "transport")]
    header = {
        "mapLevels": {"surface": {"width": 36, "height": 36, "layer": "surface"}},
        "mods": [{"modId": "hota"}],
        "players": {"red": {"canPlay": "AIOnly", "mainTown": {"x": 7, "y": 5, "generateHero": True}}},
        "teams": [["red"]],
        "triggeredEvents": {"e": {"condition": ["anyOf", *leaves], "effect": {"type": "defeat"}}},
    }
    objects = [
        files.placed("t", "town", 7, 5, "red", buildings={"allOf": ["fort"]}, hasFort=True),
        files.placed(
            "h", "hero", 5, 7, "red", army=[{"type": "imp", "amount": 1}], artifacts={"head": "grail"}
        ),
        files.placed("p", "heroPlaceholder", 9, 9, mask=["VVV", "VAV"]),
    ]
    return [
        *[b"\0" + each for each in (*maps, *files.fixtures().values(), files.vcmp({"a.h3m": maps[0]}))],
        *[b"\1" + SEPARATOR.join([each, maps[0], maps[5]]) for each in campaigns],
        b"\2" + json.dumps(header).encode() + SEPARATOR + json.dumps(objects).encode(),
        b"\3" + SEPARATOR.join([campaigns[-1], maps[0], maps[5]]),
    ]


def exercise(data: bytes) -> None:
    """Check, read, explain, judge and rewrite one input."""
    import vcmi_conditions as vc

    content = pack(data)
    diagnostics = vc.check(content, name="fuzzed.h3m")
    assert all(each.file == "fuzzed.h3m" and min(str(each)) >= " " for each in diagnostics)
    try:
        document = vc.Document(content, "fuzzed.h3m")
    except vc.ConditionError:
        assert any(each.severity is vc.Severity.ERROR for each in diagnostics)
        return
    assert pickle.loads(pickle.dumps(document)).to_bytes() == content
    with suppress(vc.ConditionError):
        document.explain()
    for scenario in document.scenarios()[:3] or [None]:
        with suppress(vc.ConditionError):
            vc.judge(document.header(scenario), vc.GameState(players={"red": vc.Player(human=True)}))
        with suppress(vc.ConditionError):
            entry = json.dumps({"maps/fuzzed:0": document.override(scenario)})
            assert "override-schema" not in [each.code for each in vc.check(entry, name="mapOverrides.json")]
        with suppress(vc.ConditionError):
            state = document.opening_state(scenario)
            assert vc.GameState.from_json(state.to_json()) == state
            vc.judge(document.header(scenario), state)
    event = vc.standard.survive(9).event("added")
    with suppress(vc.ConditionError):
        assert event in vc.Document(document.with_event(event).to_bytes()).header().events


def main() -> None:
    import atheris

    with atheris.instrument_imports(include=["vcmi_conditions.documents", "vcmi_conditions.objectives"]):
        import vcmi_conditions.checks.checker  # noqa: F401

    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds()):
            Path(folder, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, "-max_len=4096", "-timeout=30", folder], exercise)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
