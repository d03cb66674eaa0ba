import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import event, header
from tests.vcmi_conditions.map_files import placed, vmap

CASTLE = placed("castle", "town", 12, 10, "red", subtype="core:castle")


def positions(*objects, **more):
    return {each.name: each.position for each in vc.Document(vmap(header() | more, objects)).objects()}


def target(leaf, objects):
    return vc.Document(vmap(header(e=event(leaf)), objects)).explain().splitlines()[1].strip()


def control(kind, x, y):
    return ["control", {"type": kind, "position": [x, y, 0]}]


def test_heroes_and_base_towns_have_the_engines_masks_and_others_their_own():
    assert positions(
        CASTLE,
        placed("cove", "town", 22, 10, subtype="hota:cove", mask=["BBBB", "ABBB"]),
        placed("random", "randomTown", 32, 10),
        placed("hero", "randomHero", 5, 5, level=1),
        placed("mine", "mine", 9, 9, mask=["TVA", "B H"]),
        placed("trees", "trees", 9, 9, mask=["BB"]),
    ) == {
        "castle": (10, 10, 0),
        "cove": (19, 10, 0),
        "random": (30, 10, 0),
        "hero": (4, 5, 1),
        "mine": (9, 8, 0),
        "trees": None,
    }


def test_what_is_no_object():
    assert (
        positions(
            None, placed("a", "grail", 1, 1), placed("b", "", 1, 1), placed("c", "mine", 1, 1, subtype="")
        )
        == {}
    )


def test_an_entrance_off_the_map_moves_to_the_edge():
    assert positions(
        placed("a", "hero", 0, -3), placed("b", "hero", 37, 20), placed("c", "hero", 36, 19)
    ) == {"a": (0, 0, 0), "b": (35, 19, 0), "c": (35, 19, 0)}


@pytest.mark.parametrize(
    ("owner", "x", "y", "expected"),
    [
        ("red", 13, 10, (10, 10, 0)),
        ("red", 10, 8, (10, 10, 0)),
        ("red", 9, 8, (8, 8, 0)),
        ("red", 14, 10, (13, 10, 0)),
        ("blue", 13, 10, (12, 10, 0)),
    ],
)
def test_a_hero_on_a_blocking_tile_of_their_own_town_moves_to_its_gate(owner, x, y, expected):
    assert positions(placed("hero", "hero", x, y, owner), CASTLE)["hero"] == expected


@pytest.mark.parametrize(
    ("x", "generate", "expected"), [(12, True, [(10, 10, 0)]), (20, True, [(20, 10, 0)]), (12, False, [])]
)
def test_a_hero_is_given_at_the_main_town(x, generate, expected):
    players = {"red": {"mainTown": {"x": x, "y": 10, "l": 0, "generateHero": generate}}}
    assert list(positions(CASTLE, players=players).values())[1:] == expected


def test_a_position_takes_the_first_object_of_its_type_with_any_visitable_tile_there():
    wide, narrow = placed("wide", "mine", 5, 5, mask=["AA"]), placed("narrow", "mine", 4, 5)
    assert (
        target(control("mine", 4, 5), [placed("m", "monster", 4, 5), wide, narrow])
        == "[4, 5, 0] is the mine (wide)"
    )
    assert target(control("mine", 4, 5), {"b": wide, "B": narrow}) == "[4, 5, 0] is the mine (B)"


@pytest.mark.parametrize(
    ("written", "wanted", "found"),
    [
        ("randomMonsterLevel7", "monster", True),
        ("randomDwelling", "creatureGeneratorCommon", True),
        ("randomDwelling", "creatureGeneratorSpecial", True),
        ("randomMonster", "randomMonster", False),
        ("prison", "hero", False),
        ("abandonedMine", "mine", False),
    ],
)
def test_types_as_they_are_at_the_start(written, wanted, found):
    assert target(control(wanted, 4, 5), [placed("x", written, 4, 5)]).startswith("[4, 5, 0] is") is found


def test_a_placeholder_takes_every_hero_objective_under_its_picture():
    objects = [placed("h", "hero", 6, 4), placed("p", "heroPlaceholder", 5, 5, mask=["VVV", "VAV"])]
    assert target(control("hero", 5, 4), objects) == "[5, 4, 0] is the heroPlaceholder (p)"
    assert target(control("hero", 6, 4), objects).startswith("there is no hero")


def test_the_opening_state():
    army = [{"type": "core:imp", "amount": 3}, {}, {"type": "imp", "amount": 4}]
    artifacts = {"head": "core:skullHelmet", "neck": {"type": "pendantOfLife"}, "backpack": ["grail"]}
    objects = [
        placed(
            "t",
            "randomTown",
            12,
            10,
            "red",
            hasFort=True,
            buildings={"allOf": ["core:tavern"], "noneOf": ["grail"]},
        ),
        placed("h", "hero", 11, 10, "red", army=army, artifacts=artifacts),
        placed("m", "mine", 5, 5, "neutral", mask=["AA"]),
        placed("unasked", "monster", 1, 1),
    ]
    players = {"red": {"canPlay": "PlayerOrAI"}, "tan": {"canPlay": "AIOnly"}}
    document = vc.Document(vmap(header(e=event(control("mine", 4, 5))) | {"players": players}, objects))
    gate = (10, 10, 0)
    assert document.opening_state() == vc.GameState(
        players={"red": vc.Player(human=True), "tan": vc.Player()},
        objects=[
            vc.MapObject("town", gate, "red", buildings=["tavern", "fort"]),
            vc.MapObject(
                "hero",
                gate,
                "red",
                army={"imp": 7},
                artifacts=["skullHelmet", "pendantOfLife", "grail"],
                in_town=gate,
            ),
            vc.MapObject("mine", (4, 5, 0)),
        ],
    )


def test_without_a_mask_an_object_is_visited_where_its_kind_usually_is():
    kinds = {"heroPlaceholder": (8, 9, 0), "town": (7, 9, 0), "monster": (9, 9, 0)}
    assert positions(*[placed(kind, kind, 9, 9, mask=None) for kind in kinds]) == kinds


@pytest.mark.parametrize(("side", "position"), [(0, (10, 10, 0)), (1, (0, 0, 0)), (10, (9, 9, 0))])
def test_an_entrance_is_brought_inside_a_map_that_has_a_size(side, position):
    assert positions(CASTLE, mapLevels={"surface": {"width": side, "height": side}}) == {"castle": position}
