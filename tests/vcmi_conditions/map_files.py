"""Small writers of .h3m, .h3c, .vmap and .vcmp files, which share no code with the readers.

``python -m tests.vcmi_conditions.map_files`` rewrites the maps in fixtures/vcmi.
"""

import gzip
import io
import json
import struct
import warnings
import zipfile

from tests.paths import FIXTURES

ROE, AB, SOD, CHRONICLES, HOTA, WOG = 14, 21, 28, 29, 32, 51
NONE = b"\xff"
JUNK = b"\xa5"
"""Fills the fields that the engine skips, so that a reader that is off by one goes wrong."""


def packed(data):
    return gzip.compress(data, mtime=0)


def string(text):
    data = text if isinstance(text, bytes) else text.encode("cp1252")
    return struct.pack("<I", len(data)) + data


def victory(number, data=b"", *, normal=0, ai=0):
    return bytes([number, normal, ai]) + bytes(data)


def _player(format, plays, rich):
    if not plays:
        return b"\2\0" + JUNK * {ROE: 6, AB: 12}.get(format, 13)
    data = plays + JUNK + JUNK * (format not in (ROE, AB)) + JUNK * (2 if format == ROE else 3)
    data += b"\1" + (b"" if format == ROE else b"\1" + JUNK) + b"\3\4\0" if rich else b"\2"
    data += JUNK + (b"\7" + JUNK + string("Ada") if rich else NONE)
    heroes = [b"\7" + string("Ada"), b"\10" + string("")] if rich else []
    return data + (b"" if format == ROE else JUNK + struct.pack("<I", len(heroes)) + b"".join(heroes))


def bare_h3m(
    win=NONE,
    loss=NONE,
    *,
    format=SOD,
    revision=0,
    name="Isles",
    description="",
    size=36,
    underground=0,
    players=(0, 1),
    teams=None,
    body=b"",
):
    data = struct.pack("<I", format)
    if format == HOTA:
        data += struct.pack("<I", revision) + JUNK * (0, 2, 6, 6, 6, 11, 11, 12, 25, 29, 29)[revision]
    data += JUNK + struct.pack("<iB", size, underground) + string(name) + string(description)
    data += JUNK * (1 if format == ROE else 2)
    for colour in range(8):
        plays = (b"\1\0", b"\0\1")[colour % 2] if colour in players else b""
        data += _player(format, plays, rich=colour % 3 == 0)
    return data + win + loss + (bytes([len(set(teams)), *teams]) if teams else b"\0") + body


def h3m(*conditions, **options):
    return packed(bare_h3m(*conditions, **options))


def h3c_header(file_names, *, version=6, revision=0, region=None):
    """An empty file name makes a void scenario. The scenarios take turns at the four ways to start."""
    count = len(file_names)
    data = struct.pack("<I", version)
    if version == 10:
        data += struct.pack("<i", revision) + JUNK * (18 if revision >= 2 else 5) + struct.pack("<i", count)
    data += (
        bytes([region or {3: 1, 4: 2, 8: 13, 12: 19}.get(count, 99)]) + string("Salt") + string("Three maps")
    )
    data += JUNK * (1 if version == 4 else 2)
    bonuses = b"".join(bytes([kind]) + JUNK * size for kind, size in enumerate([3, 6, 1, 4, 3, 6, 4, 5]))
    starts = [b"\1" + JUNK + b"\10" + bonuses, b"\2\2" + JUNK * 4, b"\3\2" + JUNK * 6, b"\0"]
    for number, file_name in enumerate(file_names):
        data += string(file_name) + JUNK * (8 if count > 8 else 7) + string("A region")
        data += (b"\1" + JUNK * 2 + string("Once") + b"\0") * (3 if version == 10 else 1) + JUNK
        if version == 10 and revision >= 3:
            data += struct.pack("<I", 16) + JUNK * 2 + struct.pack("<I", 17) + JUNK * 3
        else:
            data += JUNK * {4: 36, 5: 36, 6: 37, 7: 37, 10: 45}[version]
        data += starts[number % 4]
    return data


def h3c(*maps, **options):
    """Each of the maps is a bare .h3m, or None for a void scenario."""
    header = h3c_header([f"{number}.h3m" if data else "" for number, data in enumerate(maps)], **options)
    return b"".join(packed(data) for data in (header, *maps) if data)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """The members are a dict, or pairs if a name is repeated. A value other than bytes is written as JSON."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, value in members.items() if isinstance(members, dict) else members:
            data = value if isinstance(value, bytes) else json.dumps(value, indent=1, ensure_ascii=False)
            archive.writestr(zipfile.ZipInfo(name, (2026, 1, 1, 0, 0, 0)), data, method)
    return buffer.getvalue()


def vmap(header, objects=(), **more):
    members = {"header.json": header, "surface_terrain.json": [], "objects.json": objects}
    return zipped(members | {f"{name}.json": value for name, value in more.items()})


def vcmp(members, names=None):
    scenarios = [{"map": name} for name in (members if names is None else names)]
    return zipped({"header.json": {"version": 1.0, "name": "Salt", "scenarios": scenarios}, **members})


def placed(name, type, x, y, owner=None, *, subtype="object", mask=("A",), level=0, **options):
    """An item of objects.json."""
    options |= {"owner": owner} if owner else {}
    place = {"x": x, "y": y, "l": level}
    return {
        "instanceName": name,
        "type": type,
        "subtype": subtype,
        **place,
        "template": {"mask": mask},
        "options": options,
    }


def fixtures():
    caravan = placed(
        "hero_1", "hero", 5, 7, "red", subtype="knight", army=[{"type": "pikeman", "amount": 12}]
    )
    caravan["options"]["type"] = "orrin"
    objects = [
        placed("town_0", "town", 7, 5, "red", subtype="castle", buildings={"allOf": ["fort", "tavern"]}),
        caravan,
        placed("town_2", "town", 32, 30, "blue", subtype="tower"),
        placed("hero_3", "hero", 10, 20, "tan", subtype="ranger"),
    ]
    angels = bare_h3m(victory(1, struct.pack("<Hi", 12, 10), normal=1), b"\2\x70\0", name="Angel Isles")
    siege = bare_h3m(victory(6, [30, 30, 0]), b"\1\4\7\0", name="The Siege")
    return {
        "salt-road.vmap": vmap((FIXTURES / "vcmi/header.json").read_bytes(), objects),
        "angel-isles.h3m": packed(angels),
        "salt-wars.h3c": h3c(angels, None, siege),
    }


if __name__ == "__main__":
    for file_name, content in fixtures().items():
        (FIXTURES / "vcmi" / file_name).write_bytes(content)
