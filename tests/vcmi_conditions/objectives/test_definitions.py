import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HUMAN, days, objective
from tests.vcmi_conditions.objectives.judging import HERE, HOMES, THERE, at, holds, outcomes
from vcmi_conditions import MapObject, Player


def test_days_are_strict_and_the_town_counter_is_not():
    assert [holds(days(7), day=day) for day in (7, 8)] == [False, True]
    counters = [Player(human=True, days_without_town=count) for count in (None, 0, 6, 7)]
    assert [holds(["daysWithoutTown", {"value": 7}], red=red) for red in counters] == [
        False,
        False,
        False,
        True,
    ]
    assert [holds(["daysWithoutTown", {"value": 0}], red=red) for red in counters] == [
        False,
        True,
        True,
        True,
    ]


def test_bare_and_unknown_leaves():
    names = ("daysPassed", "constValue", "isHuman", "nonsense")
    assert [holds([name]) for name in names] == [True, True, False, False]
    assert [holds(["playerColor", {"type": colour}]) for colour in ("red", "blue")] == [True, False]


def test_possessions_are_the_players_own():
    imps = ["haveCreatures", {"type": "creature.imp", "value": 10}]
    six = {"army": {"core:imp": 6}}
    assert holds(imps, MapObject("hero", owner="red", **six), MapObject("town", owner="red", **six))
    assert not holds(imps, MapObject("hero", owner="red", **six), MapObject("hero", owner="tan", **six))
    assert not holds(imps, MapObject("hero", owner="red", **six), MapObject("mine", owner="red", **six))
    assert holds(["haveResources", {"type": 6, "value": 5}], red=Player(human=True, resources={"gold": 5}))
    assert holds(["haveArtifact", {"type": "hota:horn"}], MapObject("hero", owner="red", artifacts=["horn"]))
    assert not holds(
        ["haveArtifact", {"type": "horn"}], MapObject("hero", owner="red", artifacts=["horn"], removed=True)
    )


def test_buildings():
    walled, bare = MapObject("town", THERE, "red", buildings=["fort"]), MapObject("town", HERE, "red")
    assert not holds(at("haveBuilding", 7), walled, bare)
    assert holds(at("haveBuilding", 7), walled)
    assert holds(at("haveBuilding", "7", THERE), walled, bare)


def test_control_is_for_the_team():
    assert holds(at("control", "town"), MapObject("town", HERE, "tan"))
    assert not holds(at("control", "town"), MapObject("town", HERE, "tan"), teams=())
    assert holds(["control", {"type": "mine"}])
    assert not holds(["control", {"type": "mine"}], MapObject("mine", owner="red"), MapObject("mine"))


def test_control_in_a_defeat_spares_who_never_owned_it():
    never, lost = MapObject("town", HERE, "blue"), MapObject("town", HERE, "blue", former_owners=["red"])
    assert holds(at("control", "town"), never, effect="defeat")
    assert not holds(at("control", "town"), lost, effect="defeat")
    assert not holds(at("control", "town"), never)
    assert not holds(at("controlCurrent", "town"), never, effect="defeat")


def test_a_position_that_matches_nothing_widens():
    mine = MapObject("mine", HERE, "red")
    assert holds(at("control", "mine"), mine, MapObject("mine", THERE))
    assert not holds(at("control", "mine", (9, 9, 0)), mine, MapObject("mine", THERE))
    assert holds(at("destroy", "monster"))


def test_destroy_needs_this_player_only_with_a_position():
    slain = MapObject("monster", HERE, removed_by="tan")
    assert not holds(at("destroy", "monster"), slain)
    assert holds(["destroy", {"type": "monster"}], slain)
    assert holds(at("destroy", 54), MapObject("monster", HERE, removed_by="red"))


def test_transport():
    courier = MapObject("hero", THERE, "red", artifacts=["grail"], in_town=HERE)
    assert holds(at("transport", 2), courier, MapObject("town", HERE, "blue"))
    assert not holds(at("transport", 2, (7, 7, 0)), courier, MapObject("town", (7, 7, 0), "red"))
    with pytest.raises(vc.ConditionError, match="crashes"):
        holds(at("transport", 2), courier)


@pytest.mark.parametrize(("count", "expected"), [(9, False), (10, True), (11, True)])
def test_amounts_hold_from_exactly_their_value(count, expected):
    hero = MapObject("hero", owner="red", army={"imp": count - 4, "familiar": 50})
    town = MapObject("town", owner="red", army={"imp": 4})
    assert holds(["haveCreatures", {"type": "imp", "value": 10}], hero, town) is expected
    red = Player(human=True, resources={"ore": count, "wood": 50})
    assert holds(["haveResources", {"type": "ore", "value": 10}], red=red) is expected


@pytest.mark.parametrize(("name", "kind"), [("haveCreatures", "imp"), ("haveResources", "ore")])
def test_owning_nothing_is_an_amount_of_zero(name, kind):
    assert [holds([name, {"type": kind, "value": value}]) for value in (-1, 0, 1)] == [True, True, False]


def test_the_values_of_is_human_and_const_value():
    def holds_for(leaf, human):
        return (
            outcomes([vc.Event("e", objective(leaf), "defeat")], red=Player(human=human))[0].result
            == "defeat"
        )

    values = (-1, 0, 1, 2)
    assert [holds_for(["isHuman", {"value": each}], True) for each in values] == [False, False, True, False]
    assert [holds_for(["isHuman", {"value": each}], False) for each in values] == [False, True, False, False]
    assert [holds(["constValue", {"value": each}]) for each in values] == [True, False, True, True]
    assert [holds(days(each)) for each in values] == [True, True, False, False]


def test_base_game_numbers_and_old_names_match_names():
    hero = MapObject("hero", owner="red", army={"walkingDead": 3}, artifacts=[0])
    assert [holds(["haveCreatures", {"type": each, "value": 3}], hero) for each in (58, "zombie", 59)] == [
        True,
        True,
        False,
    ]
    assert [holds(["haveArtifact", {"type": each}], hero) for each in ("spellBook", "grail")] == [True, False]


def test_a_random_object_counts_as_a_real_one():
    assert not holds(at("control", "town"), MapObject("randomTown", HERE), MapObject("town", THERE, "red"))
    assert not holds(["destroy", {"type": "monster"}], MapObject("randomMonsterLevel3"))
    assert holds(["control", {"type": "mine"}], MapObject("abandonedMine"))


def test_a_removed_object_and_what_a_beaten_ally_owned_are_not_controlled():
    assert not holds(at("control", "hero"), MapObject("hero", HERE, "red", removed=True))
    state = vc.GameState(
        players={"red": Player(), "blue": Player(), "tan": Player(eliminated=True)},
        objects=[*HOMES, MapObject("mine", HERE, "tan")],
        teams=[["red", "tan"]],
    )
    assert [
        each.result
        for each in vc.judge(vc.MapHeader([vc.Event("e", objective(at("control", "mine")))]), state)
    ] == [None, None]


def test_only_tiles_under_a_placeholder_are_about_it():
    objects = MapObject("heroPlaceholder", THERE), MapObject("hero", owner="blue")
    tiles = [(x, y, level) for level in (0, 1) for y in range(3, 8) for x in range(3, 8)]
    covered = [tile for tile in tiles if holds(at("controlCurrent", "hero", tile), *objects)]
    assert covered == [(x, y, 0) for y in (4, 5) for x in (4, 5, 6)]


def test_a_placeholder_is_always_controlled_and_never_destroyed():
    placeholder, slain = MapObject("heroPlaceholder", HERE), MapObject("hero", HERE, removed_by="red")
    assert holds(at("control", "hero"), placeholder, slain)
    assert not holds(at("destroy", "hero"), placeholder, slain)
    assert holds(["control", {"type": "heroPlaceholder"}], placeholder)
    assert not holds(["destroy", {"type": "heroPlaceholder"}])
    assert not holds(at("control", "mine"), placeholder, MapObject("mine", THERE))


def test_a_hero_who_replaced_a_placeholder_is_found_as_usual():
    gone = MapObject("heroPlaceholder", HERE, removed=True)
    assert holds(at("destroy", "hero"), gone, MapObject("hero", HERE, removed_by="red"))
    assert holds(at("controlCurrent", "hero"), gone)


def test_without_a_type():
    assert holds(["control", {}])
    assert holds(["destroy", {"type": -1}])
    assert not holds(
        ["transport", {"position": list(HERE)}],
        MapObject("town", HERE),
        MapObject("hero", owner="red", in_town=HERE, artifacts=[2]),
    )
    with pytest.raises(vc.ConditionError, match="the game does not start: haveArtifact names no artifact"):
        holds(["haveArtifact", {"type": -1}])


@pytest.mark.parametrize(
    ("leaf", "if_true", "if_false"),
    [
        (days(7), "it is day 8 or later", "it is day 7 or earlier"),
        (["daysPassed"], "it is day 1 or later", "it is day -1 or earlier"),
        (
            ["daysWithoutTown", {"value": 1}],
            "the player has been without a town for 1 day",
            "the player has not been without a town for 1 day",
        ),
        (
            ["daysWithoutTown", {}],
            "the player has been left without a town",
            "the player has not been left without a town",
        ),
        (["isHuman", {}], "the player is an AI", "the player is not an AI"),
        (HUMAN, "the player is human", "the player is not human"),
        (["constValue", {}], "never", "always"),
        (["constValue"], "always", "never"),
        (
            ["haveCreatures", {"type": 13, "value": 1000}],
            "the player has at least 1,000 Archangels",
            "the player has less than 1,000 Archangels",
        ),
        (
            ["haveArtifact", {"type": 136}],
            "one of the player's heroes has the Admiral's Hat",
            "none of the player's heroes has the Admiral's Hat",
        ),
        (
            at("transport", 900),
            "a hero of the player has unknown artifact (number 900) in the town at [1, 2, 0]",
            "no hero of the player has unknown artifact (number 900) in the town at [1, 2, 0]",
        ),
        (
            at("haveBuilding", "7"),
            "the player has the Fort in the town at [1, 2, 0]",
            "the player does not have the Fort in the town at [1, 2, 0]",
        ),
        (
            ["haveBuilding", {"type": 26}],
            "one of the player's towns has the Grail",
            "none of the player's towns has the Grail",
        ),
        (
            ["control", {"type": 53}],
            "the player's team controls every mine",
            "the player's team does not control every mine",
        ),
        (
            at("destroy", 34),
            "the player has destroyed the hero at [1, 2, 0]",
            "the player has not destroyed the hero at [1, 2, 0]",
        ),
        (["destroy", {"type": "54"}], 'no "54" is left on the map', 'at least one "54" is left on the map'),
        (["standardWin"], "all enemies are defeated", "not all enemies are defeated"),
        (["playerColor", {"type": 1}], "the player is blue", "the player is not blue"),
        (["rich"], 'the unknown objective "rich" holds', 'the unknown objective "rich" does not hold'),
    ],
)
def test_in_english(leaf, if_true, if_false):
    assert (objective(leaf).describe(), objective(leaf).describe(False)) == (if_true, if_false)


def implies(first, second):
    return vc.witness(objective(first) & ~objective(second)) is None


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("daysPassed", {}),
        ("daysWithoutTown", {}),
        ("haveResources", {"type": "ore"}),
        ("haveCreatures", {"type": "imp"}),
    ],
)
def test_the_logic_knows_each_threshold(name, fields):
    def leaf(value):
        return [name, fields | {"value": value}]

    assert [implies(leaf(5), leaf(value)) for value in (4, 5, 6)] == [True, True, False]
    assert [implies(leaf(-1), leaf(value)) for value in (0, 1)] == [True, False]
    assert implies(["allOf"], leaf(0)) is (name != "daysWithoutTown")


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        (at("transport", 2), ["haveArtifact", {"type": "grail"}]),
        (at("controlCurrent", "town"), at("control", "town")),
        (at("haveBuilding", 7), ["haveBuilding", {"type": 7}]),
        (["haveBuilding", {"type": 7}], ["noneOf", ["daysWithoutTown", {"value": 0}]]),
        (["playerColor", {"type": "red"}], ["noneOf", ["playerColor", {"type": "blue"}]]),
        (["playerColor", {"type": "pink"}], ["noneOf", ["playerColor", {"type": "teal"}]]),
    ],
)
def test_one_objective_implies_another(stronger, weaker):
    assert (implies(stronger, weaker), implies(weaker, stronger)) == (True, False)


def test_a_value_of_minus_one_is_the_same_as_no_fields():
    bare = objective(["daysPassed"])
    assert bare == "daysPassed"
    assert [objective(["daysPassed", {"value": value}]) == bare for value in (-2, -1, 0)] == [
        False,
        True,
        False,
    ]


def test_an_objective_is_shown_as_it_is_made():
    assert repr(objective(["daysPassed", {"value": 7}])) == "Objective('daysPassed', {'value': 7})"
