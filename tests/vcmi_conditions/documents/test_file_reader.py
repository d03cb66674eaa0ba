import json
from pathlib import Path

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HERO, days, event, findings, header, reported, town, write
from tests.vcmi_conditions.map_files import bare_h3m, h3c, h3m, placed, vcmp, vmap, zipped

WIN = header(win=event(["standardWin"]))
CAMPAIGN = h3c(bare_h3m(), bare_h3m(), None)


def save(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def files_listed(command, folder):
    rows = json.loads(command("list", folder, "--json").out)
    return sorted({row["file"].removeprefix(str(folder))[1:].replace("\\", "/") for row in rows})


def test_maps_in_a_folder_are_told_by_content(command, tmp_path):
    maps = {
        "a.H3M": h3m(),
        "b.tut": bare_h3m(),
        "c.bak": h3m(),
        "d": bare_h3m(),
        "e.json": CAMPAIGN,
        "f.gz": CAMPAIGN,
        "g.zip": vmap(WIN),
        "h.h3m": vmap(WIN),
        "i.old": vcmp({"a.h3m": h3m()}),
    }
    others = {
        "a.h3m.txt": b"notes",
        "j.pcx": b"\x1c\0\0\0" + bytes(400),
        "k.gz": h3m(format=99),
        "l.docx": zipped({"a": 1}),
    }
    for name, data in (maps | others).items():
        save(tmp_path / name, data)
    assert files_listed(command, tmp_path) == list(maps)
    assert command("check", tmp_path)[:2] == (0, "Checked 9 files: no problems.\n")


@pytest.mark.parametrize("name", ["a.h3m", "a.H3C", "a.tut", "a.vcmp", "a.vmap", "Content.zip"])
@pytest.mark.parametrize("action", ["check", "list", "explain"])
def test_a_broken_map_in_a_folder_is_never_skipped(command, tmp_path, name, action):
    save(tmp_path / name, b"PK\3\4 and no more")
    status, out, err = command(action, tmp_path)
    assert (status, f"{name}: error[bad-archive]" in out + err) == (1, True)


def test_a_content_zip_is_searched_like_a_folder_and_another_zip_for_maps(command, tmp_path):
    members = {
        "Maps/a.h3m": h3m(),
        "maps/b": h3m(),
        "config/c.json": WIN,
        "__MACOSX/._a.h3m": b"x",
        "../d.h3m": b"x",
        "e.png": b"x",
    }
    save(tmp_path / "content.zip", zipped(members))
    save(tmp_path / "pack.zip", zipped(members))
    assert files_listed(command, tmp_path) == [
        "content.zip/Maps/a.h3m",
        "content.zip/config/c.json",
        "content.zip/maps/b",
        "pack.zip/Maps/a.h3m",
        "pack.zip/maps/b",
    ]
    assert files_listed(command, tmp_path / "pack.zip") == ["Maps/a.h3m", "config/c.json", "maps/b"]
    assert vc.load_document(tmp_path / "content.zip/maps/A.h3m").header().name == "Isles"
    with pytest.raises(OSError, match=r"none\.h3m"):
        vc.load_document(tmp_path / "content.zip/none.h3m")


def test_a_town_in_a_content_zip_is_whole(command, tmp_path):
    write(tmp_path / "m/mod.json", {"modType": "Town", "factions": ["config/Keep"]})
    save(tmp_path / "m/Content.zip", zipped({"Config/keep.json": town(fort={"requires": ["well"]})}))
    assert ("unknown-building", "warning") in reported(command("check", tmp_path, "--output-format", "json"))


@pytest.mark.parametrize("action", ["fix", "format", "simplify"])
def test_what_can_only_be_read_is_left_as_it_is(command, tmp_path, action):
    files = {tmp_path / "content.zip": zipped({"a.json": b'["allOf" ["a"]]'}), tmp_path / "b.h3m": h3m()}
    for path, data in files.items():
        save(path, data)
    status, _, err = command(action, "--write", tmp_path)
    assert (status, err.count("left as it is")) == (0, 2)
    status, _, err = command(action, "--write", tmp_path / "b.h3m")
    assert (status, "error[read-only]" in err) == (1, True)
    assert command("list", tmp_path / "content.zip", "-o", tmp_path / "content.zip").status == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [
        ("polish", "cp1250", "Łąka"),
        ("ukrainian", "cp1251", "Острів"),
        ("greek", "cp1253", "Νησί"),
        ("turkish", "cp1254", "Dağ"),
        ("latvian", "cp1257", "Pļava"),
        ("japanese", "cp932", "島"),
        ("korean", "cp949", "섬"),
        ("tchinese", "gbk", "島"),
        ("norwegian", "utf-8", "Øy"),
        ("french", "cp1252", "Île"),
        (None, "cp1252", "Île"),
        ([], "cp1252", "Île"),
    ],
)
def test_the_encoding_comes_from_the_nearest_mod(tmp_path, language, encoding, name):
    write(tmp_path / "mod.json", {"language": "russian"})
    write(tmp_path / "Mods/sub/Mod.json", {"language": language})
    path = save(tmp_path / "Mods/sub/content/maps/a.h3m", h3m(name=name.encode(encoding)))
    assert vc.load_document(path).header().name == name
    assert vc.load_document(path, encoding="latin-1").header().name == name.encode(encoding).decode("latin-1")


def test_a_mods_overrides_apply_to_its_campaigns_only(tmp_path):
    override = {
        "triggeredEvents": {"b": event(days(9)), "a": event(days(5), "defeat")},
        "victoryString": "Wait",
    }
    write(tmp_path / "mod.json", {})
    write(tmp_path / "content/config/mapOverrides.json", {"maps/salt:1": override, "maps/lone:0": override})
    campaign = vc.load_document(save(tmp_path / "content/Maps/Salt.v2.h3c", CAMPAIGN))
    lone = vc.load_document(save(tmp_path / "content/Maps/lone.h3m", h3m()))
    assert campaign.header(0) == lone.header()
    found = campaign.header(1)
    assert [each.name for each in found.events] == ["a", "b"]
    assert (str(found.victory_text), found.victory_icon, found.defeat_icon, found.levels) == (
        "Wait",
        0,
        0,
        ((36, 36),),
    )
    assert 'scenario 1 "Isles", with the events of mapOverrides.json:\n  a: ' in campaign.explain()


@pytest.mark.parametrize("in_zip", [False, True])
def test_a_header_finds_the_objects_beside_it(tmp_path, in_zip):
    members = {"a/header.json": header(e=event(HERO)), "a/Objects.json": [placed("h", "hero", 2, 2)]}
    if in_zip:
        folder = save(tmp_path / "content.zip", zipped(members))
    else:
        folder = tmp_path
        for name, value in members.items():
            write(folder / name, value)
    assert [each.position for each in vc.load_document(folder / "a/header.json").objects()] == [(1, 2, 0)]


def test_an_edit_keeps_the_objects_beside_a_header(tmp_path):
    write(tmp_path / "objects.json", [])
    edited = vc.load_document(write(tmp_path / "header.json", WIN)).with_event(
        vc.standard.defeat_hero((1, 2, 0)).event()
    )
    assert "position-finds-nothing" in [each.code for each in vc.check(edited)]
    with pytest.raises(vc.ConditionError, match="objects are read only from"):
        vc.Document(edited.text).objects()


def test_maps_are_not_opened_where_only_towns_matter(command, tmp_path):
    write(tmp_path / "mod/keep.json", town(fort={}))
    save(tmp_path / "mod/broken.h3m", b"x")
    assert [each.name for each in vc.load_towns(tmp_path / "mod")] == ["keep"]
    assert command("plan", tmp_path / "mod", "fort")[::2] == (0, "")
    assert command("check", write(tmp_path / "a.json", WIN), "--with", tmp_path / "mod")[::2] == (0, "")


def test_zips_inside_a_zip_are_not_passed_over(command, tmp_path):
    members = {
        "isles": vmap(header()),
        "pack.zip": zipped({"a.h3m": h3m()}),
        "art.zip": zipped({"a.png": b""}),
    }
    (tmp_path / "content.zip").write_bytes(zipped(members))
    found = [(Path(each["file"]).name, each["code"]) for each in findings(command, tmp_path)]
    assert found == [("isles", "no-way-to-win"), ("pack.zip", "zip-of-files")]


@pytest.mark.parametrize(("mods", "expected"), [([{"modId": "hota"}], []), ([], ["unknown-name"])])
def test_an_overridden_scenario_keeps_its_list_of_mods(tmp_path, mods, expected):
    events = {"win": event(["haveCreatures", {"type": "nix", "value": 1}])}
    write(tmp_path / "mod.json", {"modType": "Maps"})
    write(tmp_path / "content/config/mapOverrides.json", {"c:0": {"triggeredEvents": events}})
    (tmp_path / "content/c.vcmp").write_bytes(vcmp({"a.vmap": vmap(header() | {"mods": mods})}))
    assert [each.code for each in vc.check(vc.load_document(tmp_path / "content/c.vcmp"))] == expected
