import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI
from tests.vcmi_conditions.map_files import bare_h3m, victory


@pytest.mark.parametrize(
    ("name", "spelling", "words"),
    [
        ("haveArtifact", 128, "has the Armageddon's Blade"),
        ("haveArtifact", "hota:crownOfTheFiveSeas", "has the Crown of the Five Seas"),
        ("haveCreatures", "pikeman", "5 Pikemen"),
        ("haveCreatures", "grandElf", "5 Grand Elves"),
        ("haveCreatures", "harpy", "5 Harpies"),
        ("haveCreatures", "powerLich", "5 Power Liches"),
        ("haveCreatures", "wyvernMonarch", "5 Wyvern Monarchs"),
        ("haveBuilding", 12, "has the City Hall"),
        ("haveBuilding", 43, "has the upgraded level 7 dwelling"),
        ("control", 17, "every creature dwelling"),
    ],
)
def test_an_objective_is_explained_in_a_players_words(name, spelling, words):
    assert vc.explain(vc.Objective(name, type=spelling, value=5)).endswith(words)


def test_a_map_names_the_object_at_a_position_and_gives_its_message():
    text = vc.load_document(VCMI / "salt-road.vmap").explain("caravanLost")
    assert "does not control red's hero Orrin at [4, 7, 0]" in text
    assert "message: The caravan is lost." in text


def test_a_heroes_iii_map_names_a_main_town():
    content = bare_h3m(victory(6, [3, 4, 0]))  # bare_h3m puts red's main town on that tile.
    assert "red's main town at [3, 4, 0]" in vc.Document(content).explain()
