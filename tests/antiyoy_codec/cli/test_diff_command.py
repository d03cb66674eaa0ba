import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import antiyoy_codec as ac
from tests.paths import FIXTURES, ROOT

FARMS = ac.load(FIXTURES / "levels" / "three-farms.txt")
CHANGED = FARMS.add_land((40, 5)).set_fog(True)


@pytest.fixture(autouse=True)
def files(write):
    write("a.txt", ac.dumps(FARMS))
    write("b.txt", ac.dumps(CHANGED))


def test_json(antiyoy):
    fog, land = json.loads(antiyoy("diff", "a.txt", "b.txt", "--json").out)
    assert fog == {"subject": "fog", "message": "off -> on", "positions": []}
    assert (land["subject"], land["positions"]) == ("land", [[40, 5]])
    assert json.loads(antiyoy("diff", "a.txt", "a.txt", "--json").out) == []


@pytest.mark.parametrize("files_in_order", [("a.txt", "b.txt"), ("b.txt", "a.txt")])
def test_a_picture_marks_the_hex_and_lists_the_changes(antiyoy, files_in_order):
    assert antiyoy("diff", *files_in_order, "-o", "change.svg").status == 0
    svg = ElementTree.parse("change.svg").getroot()
    on_map_and_in_legend = [each for each in svg if each.get("href") == "#antiyoy-change"]
    assert len(on_map_and_in_legend) == 2
    assert {"fog", "land"} <= {each.text for each in svg}


def test_the_mark_is_on_the_changed_hex():
    lines = ac.render(CHANGED, marks=ac.diff(FARMS, CHANGED), coordinates=True, legend=False).splitlines()
    (marked,) = [number for number, line in enumerate(lines) if "#" in line]
    assert "40" in lines[marked + 1]


def test_a_png(antiyoy):
    antiyoy("diff", "a.txt", "b.txt", "-o", "change.png")
    assert Path("change.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(not shutil.which("git") or os.name == "nt", reason="this needs Git and a POSIX shell")
def test_the_git_recipe_with_every_kind_of_change(write):
    recipes = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
    setup = re.findall(r"(?m)^(?:git config diff\.|echo .*gitattributes).*", recipes)
    write("levels/changed.txt", ac.dumps(FARMS))
    write("levels/deleted.txt", (FIXTURES / "levels" / "legacy.txt").read_text())
    write("levels/broken.txt", ac.dumps(FARMS))
    write("levels/old name.txt", (FIXTURES / "levels" / "isles.txt").read_text())
    script = f"""
        git init -q . && {" && ".join(setup)} && git add levels
        git -c user.name=a -c user.email=a@example.com commit -qm levels
        cp b.txt levels/changed.txt; cp '{FIXTURES}/levels/hd.txt' levels/added.txt; rm levels/deleted.txt
        echo oops > levels/broken.txt; mv 'levels/old name.txt' levels/new.txt
        git add levels && git diff --cached"""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": path, "GIT_CONFIG_NOSYSTEM": "1", "HOME": str(Path.cwd())}
    output = subprocess.check_output(["sh", "-ec", script], env=environment, text=True)
    for expected in (
        "=== levels/added.txt\nlevel: added",
        "=== levels/broken.txt\nthe new version cannot be read",
        "=== levels/changed.txt\nfog: off -> on\nland: sea -> neutral",
        "=== levels/deleted.txt\nlevel: deleted: legacy",
        "=== levels/old name.txt -> levels/new.txt\nno difference in play",
    ):
        assert expected in output


def test_git_shows_the_lines_of_a_file_that_is_no_level(antiyoy, tmp_path):
    (old := tmp_path / "old").write_text("Levels\n")
    (new := tmp_path / "new").write_text("Our levels\n")
    report = antiyoy("diff", "--git", "README.md", old, "0", "0", new, "0", "0").out
    assert report.endswith("-Levels\n+Our levels\n")
