"""Which files of a mod are read."""

import zipfile

import pytest

from tests.vcmi_conditions.helpers import VCMI, findings, town, write, write_mod

BROKEN = "{ # not the engine's dialect\n}"


def reported_files(command, *paths):
    return [each["file"] for each in findings(command, *paths)]


@pytest.mark.parametrize(
    ("name", "is_opened"),
    [
        ("Content/config/listed.JSON", True),
        ("Content/config/german.json", True),
        ("Content/config/campaignSets.json", True),
        ("Content/sprites2x/units/newt.json", True),
        ("Content/config/widgets/buttons/ok.json", True),
        ("Content/config/unlisted.json", False),
        ("Content/listed.json", False),
        ("Content/mod.json", False),
        ("tools/listed.json", False),
        ("github.json", False),
        ("schemas/mod.json", False),
        ("Mods/loose.json", False),
    ],
)
def test_a_folder_gives_the_files_that_the_engine_opens(command, tmp_path, name, is_opened):
    write_mod(tmp_path, spells=["config/listed"], german={"translations": ["CONFIG/german.json"]})
    write(tmp_path / "Content/config/german.json", {})
    write(tmp_path / "Content/config/listed.JSON", {})
    path = write(tmp_path / name, BROKEN)
    assert reported_files(command, tmp_path) == [str(path)] * is_opened
    assert reported_files(command, path) == [str(path)]
    command("fix", tmp_path, "--write")
    assert (path.read_text("utf-8") != BROKEN) is is_opened


def test_filesystem_replaces_the_default_and_the_last_mount_wins(command, tmp_path):
    mounts = [{"type": "dir", "path": "/old"}, {"type": "zip", "path": "/new.zip"}]
    write_mod(tmp_path, spells=["config/a", "config/b"], filesystem={"CONFIG/": mounts})
    for name in ("old/a.json", "old/b.json", "Content/config/a.json"):
        write(tmp_path / name, BROKEN)
    with zipfile.ZipFile(tmp_path / "new.zip", "w") as archive:
        archive.writestr("B.json", BROKEN)
    assert reported_files(command, tmp_path) == [
        str(tmp_path / "new.zip/B.json"),
        str(tmp_path / "old/a.json"),
    ]


def test_a_map_mount_gives_a_file_another_name(command, tmp_path):
    mounts = [{"type": "dir", "path": "/data"}, {"type": "map", "path": "/names.json"}]
    write_mod(tmp_path, spells=["config/a"], filesystem={"": mounts})
    write(tmp_path / "names.json", {"config/a.json": "b.json"})
    assert reported_files(command, tmp_path) == [str(tmp_path / "mod.json")]
    path = write(tmp_path / "data/b.json", BROKEN)
    assert reported_files(command, tmp_path) == [str(path)]


@pytest.mark.parametrize("listed", ["config\\a", "/config/a", "./config/a", "config//a", "content/config/a"])
def test_a_listed_name_is_not_tidied(command, tmp_path, listed):
    write_mod(tmp_path, spells=[listed])
    write(tmp_path / "Content/config/a.json", {})
    assert [each["code"] for each in findings(command, tmp_path)] == ["missing-file"]


def test_beside_a_repositorys_mod_only_files_with_trees_are_read(command, tmp_path):
    write_mod(tmp_path / "east")
    write(tmp_path / "tools/sizes.json", BROKEN)
    write(tmp_path / "schemas/mod.json", {"type": "object", "properties": {"modType": {}}})
    path = write(tmp_path / "draft.json", town(fort={"requires": []}))
    assert reported_files(command, tmp_path) == [str(path)]
    assert reported_files(command, tmp_path / "tools") == [str(tmp_path / "tools/sizes.json")]


def test_what_is_named_inside_a_mod_but_outside_its_mounts_is_read(command, tmp_path):
    write_mod(tmp_path, town("core:harbour", whole=False, tavern={"requires": ["lighthous"]}))
    write(
        tmp_path / ".vcmi/config/harbour.json",
        (VCMI / "base/config/factions/harbour.json").read_text("utf-8"),
    )
    found = findings(command, tmp_path, "--with", tmp_path / ".vcmi/config")
    assert [each["code"] for each in found] == ["unknown-building"]
    other = write_mod(tmp_path / "vendor/west", spells=["absent"])
    assert str(other / "mod.json") not in reported_files(command, tmp_path)
    assert reported_files(command, other) == [str(other / "mod.json")]
