import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HERO, VCMI, event, header
from tests.vcmi_conditions.map_files import h3m, placed, vcmp, victory, vmap


def test_explain(command):
    assert command("explain", VCMI / "base", "--only", "townHall").out.splitlines()[1:] == [
        "  harbour: townHall (an upgrade of villageHall) can be built when all of these hold:",
        "    - villageHall is built",
        "    - tavern is built",
    ]
    assert (
        command("explain", VCMI / "mods/sirens/Mods/music/mod.json").out
        == "the mod loads when quiet-seas is not active\n"
    )
    assert command("explain", "-", stdin='["allOf", []]').status == 1


@pytest.mark.parametrize("name", ["header.json", "salt-road.vmap", "angel-isles.h3m", "salt-wars.h3c"])
def test_a_document_explains_itself_as_the_command_does(command, name):
    assert vc.Document((VCMI / name).read_bytes()).explain() == command("explain", VCMI / name).out != ""


def test_each_position_is_said_to_be_an_object_or_none(command):
    condition = ["anyOf", HERO, ["destroy", {"type": "monster", "position": [1, 2, 0]}]]
    data = vmap(header(e=event(condition)), [placed("h", "hero", 2, 2, "red", subtype="core:knight")])
    assert command("explain", "-", stdin=data).out.splitlines()[3:] == [
        "  [1, 2, 0] is red's hero knight (h)",
        "  there is no monster to visit at [1, 2, 0], only red's hero knight (h), so this holds once no"
        " monster is left (the map has none, so that is true at once)",
    ]


def test_the_name_of_a_binary_map(command):
    data = h3m(name="Остров\x1b".encode("cp1251"))
    assert command("explain", "-", "--encoding", "cp1251", stdin=data).out.startswith(
        'map "Остров\\x1b":\n  standardVictory'
    )
    status, _, err = command("explain", "-", "--encoding", "zip", stdin=data)
    assert (status, 'there is no encoding "zip"' in err) == (2, True)


def test_a_bad_tree_in_a_scenario_is_reported_at_its_place(command):
    data = vcmp({"a.h3m": h3m(), "b.vmap": vmap(header(e=event([])))})
    status, out, err = command("explain", "-", stdin=data)
    assert (status, out.splitlines()[0]) == (1, 'scenario 0 "Isles":')
    assert err.startswith("<stdin>:10:4: error[malformed-node]: scenario 1: ")


def test_a_position_off_a_binary_map_is_explained():
    lines = vc.Document(h3m(victory(3, [255, 255, 255, 0, 0]))).explain("specialVictory").splitlines()
    cause = "the position [255, 255, 255] is off the map, which has 1 level, counted from 0"
    assert lines[-1].strip() == f"{cause}, so any town of the player will do"
