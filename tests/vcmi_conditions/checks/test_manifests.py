import zipfile

import pytest

from tests.vcmi_conditions.helpers import check_paths, codes, findings, write, write_mod


def test_mods_in_a_circle(command, tmp_path):
    write_mod(tmp_path / "a", depends=["b"])
    write_mod(tmp_path / "b", depends=["a"])
    assert check_paths(command, tmp_path) == [("mod-never-loads", "error")] * 2


@pytest.mark.parametrize(
    ("mods", "expected"),
    [
        ({"a": {"modType": None}}, ["error mod-never-loads"]),
        ({"a": {"conflicts": ["a"]}}, []),
        ({"a": {"depends": ["b"]}, "b": {"conflicts": ["a"]}}, ["error mod-never-loads"]),
        (
            {"a": {"depends": ["b"]}, "b": {"depends": ["c"]}, "c": {"conflicts": ["a"]}},
            ["error mod-never-loads"],
        ),
        (
            {"a": {"depends": ["b"], "conflicts": ["C"]}, "b": {"depends": ["c"]}, "c": {}},
            ["error mod-never-loads"],
        ),
        ({"a": {"depends": ["b", "c"]}, "b": {"conflicts": ["c"]}, "c": {}}, []),
        ({"a": {}, "a/mods/b": {"conflicts": ["a"]}}, ["warning conflicts-with-dependency"]),
        ({"a": {"depends": ["z"], "conflicts": ["z"]}}, ["error mod-never-loads"]),
        ({"z": {"depends": ["m"], "conflicts": ["m"]}}, ["warning conflicts-with-dependency"]),
        ({"a": {"softDepends": ["b"]}, "b": {"softDepends": ["a"]}}, ["warning soft-depends-cycle"] * 2),
        ({"a": {"softDepends": ["a.b"]}, "a/mods/b": {"keepDisabled": True}}, ["warning soft-depends-cycle"]),
        ({"a": {"softDepends": ["a.b"]}, "a/mods/b": {}}, ["error mod-never-loads"]),
        ({"a": {"softDepends": ["b"]}, "b": {}}, []),
        ({"a.1": {}}, ["warning skipped-folder"]),
        ({"Saves": {}}, ["warning skipped-folder"]),
        ({"a": {}, "a/mods/b.1": {}}, ["error mod-never-loads"]),
        ({"a": {}, "a/mods/b": {"depends": ["a.c"]}}, ["error mod-never-loads"]),
        ({"a": {}, "a/mods/b": {"depends": ["a.c"], "modType": "Compatibility"}}, ["note mod-never-loads"]),
        ({"a": {"spells": list("wxyz")}, "a/mods/b": {"depends": ["a.c"]}}, ["note missing-file"]),
        ({"a": {"spells": list("xyz")}}, ["warning missing-file"] * 3),
        ({"a": {"german": {"translations": ["x"]}}}, ["warning missing-file"]),
        (
            {"a": {"spells": ["x"], "filesystem": {"": [{"type": "dir", "path": "/Data"}]}}},
            ["warning missing-file"],
        ),
    ],
)
def test_mods(command, tmp_path, mods, expected):
    for folder, manifest in mods.items():
        write_mod(tmp_path / folder, **manifest)
    assert [f"{severity} {code}" for code, severity in check_paths(command, tmp_path)] == expected


def test_listed_files_are_found_as_the_engine_finds_them(command, tmp_path):
    write_mod(tmp_path, spells=["Config/A", "config/b.JSON"])
    write(tmp_path / "CONTENT/config/a.json", {})
    with zipfile.ZipFile(tmp_path / "Content.zip", "w") as archive:
        archive.writestr("config/B.json", "{}")
    assert check_paths(command, tmp_path) == []


@pytest.mark.parametrize(
    ("folder", "words"), [("content/old", 'mean "old/a.json"'), ("config", "move it into")]
)
def test_files_that_lie_elsewhere_are_no_excerpt(command, tmp_path, folder, words):
    write_mod(tmp_path, spells=[f"config/{name}.json" for name in "abcd"])
    for name in "ab":
        write(tmp_path / folder / f"{name}.json", {})
    first, *others = findings(command, tmp_path / "mod.json")
    assert (first["severity"], len(others), words in first["message"] + first.get("fix", "")) == (
        "warning",
        3,
        True,
    )


def test_only_a_whole_mod_json_must_have_a_mod_type():
    assert (codes({"depends": []}), codes({"depends": []}, name="a/mod.json")) == ([], ["mod-never-loads"])
