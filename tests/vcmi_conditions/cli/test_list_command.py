import json

from tests.vcmi_conditions.helpers import VCMI, header
from tests.vcmi_conditions.map_files import placed, vcmp, vmap


def test_list(command):
    assert json.loads(command("list", "-", "--json", stdin='["standardWin"]').out) == [
        {"pointer": "", "kind": "event", "tree": ["standardWin"]}
    ]
    assert {row["file"] for row in json.loads(command("list", VCMI / "base", "--json").out)} == {
        str(VCMI / "base/config/factions/harbour.json")
    }
    status, out, err = command("list", "-", stdin='{"x": {"requires": ["a"]}, ?')
    assert (status, out.split(), "syntax-error" in err) == (1, ["building", "/x/requires", '["a"]'], True)


def test_a_campaign_is_listed_in_firing_order(command):
    rows = json.loads(command("list", VCMI / "salt-wars.h3c", "--json").out)
    assert [row["pointer"].split("/")[1::2] for row in rows] == [
        ["0", "standardVictory"],
        ["0", "specialVictory"],
        ["0", "specialDefeat"],
        ["0", "standardDefeat"],
        ["2", "specialVictory"],
        ["2", "specialDefeat"],
        ["2", "standardDefeat"],
    ]
    assert rows[4]["tree"][2] == ["controlCurrent", {"type": "town", "position": [30, 30, 0]}]


def test_towns_and_heroes_are_listed_with_their_positions(command):
    objects = [
        placed("t", "randomTown", 7, 5, "red"),
        placed("m", "mine", 3, 3, mask=["BAB"]),
        placed("p", "heroPlaceholder", 9, 9, mask=["VVV", "VAV"]),
    ]
    data = vmap(header(), objects)
    assert (
        command("list", "-", "--objects", stdin=data).out
        == "[5, 5, 0]      red's randomTown (t)\n[8, 9, 0]      the heroPlaceholder (p)\n"
    )
    assert json.loads(command("list", "-", "--type", "53", "--json", stdin=vcmp({"a.vmap": data})).out) == [
        {
            "scenario": "0",
            "name": "m",
            "type": "mine",
            "subtype": "object",
            "owner": None,
            "position": [2, 3, 0],
            "anchor": [3, 3, 0],
        }
    ]


def test_a_map_whose_objects_are_not_read_says_so(command):
    status, out, err = command("list", VCMI / "angel-isles.h3m", "--objects")
    assert (status, out, "objects are read only from a .vmap" in err) == (2, "", True)
