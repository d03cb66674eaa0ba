import json

import jsonschema
import pytest

import vcmi_conditions as vc
from tests.paths import ROOT
from tests.vcmi_conditions.helpers import HUMAN, VCMI, days, objective
from vcmi_conditions import MapObject, Player, standard

HERE, THERE = (1, 2, 0), (5, 5, 0)
HOMES = [MapObject("hero", owner=colour) for colour in ("red", "blue", "tan")]
SCHEMA = json.loads((ROOT / "vcmi_conditions/objectives/state.schema.json").read_text())


def outcomes(events, *objects, day=1, red=None, teams=(("red", "tan"),)):
    players = {"tan": Player(), "blue": Player(), "red": red or Player(human=True)}
    state = vc.GameState(day=day, players=players, objects=[*HOMES, *objects], teams=teams)
    return vc.judge(vc.MapHeader(events), state)


def holds(leaf, *objects, effect="victory", **options):
    return (
        outcomes([vc.Event("e", objective(["allOf", HUMAN, leaf]), effect)], *objects, **options)[0].event
        is not None
    )


def at(name, kind, position=HERE):
    return [name, {"type": kind, "position": list(position)}]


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


def test_a_placeholder():
    vacant = MapObject("heroPlaceholder", HERE)
    assert holds(at("controlCurrent", "hero"), vacant)
    assert not holds(at("destroy", "hero"), vacant)


def test_transport():
    courier = MapObject("hero", THERE, "red", artifacts=["grail"], in_town=HERE)
    assert holds(at("transport", 2), courier, MapObject("town", HERE, "blue"))
    assert not holds(at("transport", 2, (7, 7, 0)), courier, MapObject("town", (7, 7, 0), "red"))
    with pytest.raises(vc.ConditionError, match="crashes"):
        holds(at("transport", 2), courier)


def test_events_are_tried_in_bytewise_order():
    always = objective(HUMAN)
    events = [vc.Event("apple", always), vc.Event("Zebra", always, "defeat"), vc.Event("Ant", always, "draw")]
    assert [(each.result, each.event and each.event.name) for each in outcomes(events)] == [
        ("defeat", "Zebra"),
        (None, None),
        (None, None),
    ]


def test_the_last_team_wins_through_its_first_survivor():
    state = vc.GameState(
        players=dict.fromkeys(["red", "blue", "tan"], Player()), objects=HOMES[::2], teams=[["tan", "red"]]
    )
    red, blue, tan = vc.judge(standard.header(), state)
    assert (red.result, red.event.name, red.reasons) == (
        "victory",
        "standardVictory",
        ("all enemies are defeated",),
    )
    assert (blue.result, blue.event, blue.reasons) == (
        "defeat",
        None,
        ("the player has no heroes and no towns",),
    )
    assert (tan.result, tan.event) == ("victory", None)
    assert [each.result for each in vc.judge(vc.MapHeader(), state)] == [None, "defeat", None]


@pytest.mark.parametrize(
    ("goal", "icon", "summary", "tree"),
    [
        (standard.acquire_artifact("grail"), 0, "vcdesc.1", ["haveArtifact", {"type": "grail"}]),
        (standard.gather_creatures("imp", 9), 1, "vcdesc.2", ["haveCreatures", {"type": "imp", "value": 9}]),
        (standard.gather_resources("ore", 9), 2, "vcdesc.3", ["haveResources", {"type": "ore", "value": 9}]),
        (
            standard.upgrade_town(HERE, "cityHall"),
            3,
            "vcdesc.4",
            ["allOf", at("haveBuilding", 12), at("haveBuilding", 9)],
        ),
        (standard.build_grail(), 4, "vcdesc.5", ["haveBuilding", {"type": 26}]),
        (standard.defeat_hero(HERE), 5, "vcdesc.6", at("destroy", "hero")),
        (standard.capture_town(HERE), 6, "vcdesc.7", at("control", "town")),
        (standard.defeat_monster(HERE), 7, "vcdesc.8", at("destroy", "monster")),
        (
            standard.flag_dwellings(),
            8,
            "vcdesc.9",
            ["allOf", *[["control", {"type": n}] for n in (17, 20)]],
        ),
        (standard.flag_mines(), 9, "vcdesc.10", ["control", {"type": "mine"}]),
        (standard.transport_artifact("grail", HERE), 10, "vcdesc.11", at("transport", "grail")),
        (standard.defeat_all_enemies(), 11, "vcdesc.0", ["standardWin"]),
        (standard.defeat_all_monsters(), 12, "vcdesc.12", ["destroy", {"type": "monster"}]),
        (standard.survive(9), 13, "vcdesc.13", days(9)),
        (standard.lose_town(HERE), 0, "lcdesc.1", ["noneOf", at("control", "town")]),
        (standard.lose_hero(HERE), 1, "lcdesc.2", ["noneOf", at("control", "hero")]),
        (standard.time_expires(9), 2, "lcdesc.3", days(9)),
        (standard.lose_all_towns(), 3, "lcdesc.0", ["daysWithoutTown", {"value": 7}]),
    ],
)
def test_standard_goals(goal, icon, summary, tree):
    assert (goal.icon, goal.summary, goal.condition) == (icon, f"core.{summary}", objective(tree))
    header = standard.header(**{goal.effect: goal})
    assert vc.check(vc.Document('{"mapLevels": {}}').with_header(header)) == []


def test_the_stored_state_opens_and_fits_the_schema():
    data = json.loads((VCMI / "state.json").read_text())
    state = vc.GameState.from_json(data)
    jsonschema.validate(data, SCHEMA)
    assert state.to_json() == data
    assert state.objects[0] == MapObject("hero", (4, 7, 0), "red", removed_by="blue")


@pytest.mark.parametrize("spelling", ["Hero", " hero", "hero.", "", "ｈero"])
def test_a_slip_in_a_state_is_not_taken_for_another_object(spelling):
    with pytest.raises(vc.ConditionError, match="names no object"):
        vc.GameState.from_json({"day": 2.0, "players": {}, "objects": [{"type": spelling}]})
    assert vc.GameState.from_json({"day": 2.0, "players": {}, "objects": [{"type": "hota:well"}]}).day == 2


def test_the_schema_has_every_field():
    thing = MapObject(
        98,
        HERE,
        "red",
        former_owners=["tan"],
        removed=True,
        removed_by="blue",
        buildings=[7],
        artifacts=["a"],
        army={"imp": 1},
        in_town=HERE,
    )
    red = Player(human=True, resources={"ore": 1}, days_without_town=0, eliminated=True)
    state = vc.GameState(day=2, players={"red": red}, objects=[thing], teams=[["red"]])
    jsonschema.validate(data := state.to_json(), SCHEMA)
    assert data["objects"][0].keys() == SCHEMA["$defs"]["object"]["properties"].keys()
    assert data["players"]["red"].keys() == SCHEMA["$defs"]["player"]["properties"].keys()
    assert vc.GameState.from_json(data) == state


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"day": "3"}, "whole number"),
        ({"day": 0}, "first day"),
        ({"version": 2}, "version 1"),
        ({"players": {"Red": {}}}, 'did you mean "red"'),
        ({"players": {"red": {"human": "no"}}}, "true or false"),
        ({"players": {"red": {"resource": {}}}}, 'did you mean "resources"'),
        ({"players": {"red": {"resources": {"ore": 1.5}}}}, "whole number"),
        ({"players": []}, "an object"),
        ({"objects": [{"type": "town", "position": [1, 2]}]}, "x, y, level"),
        ({"objects": [{"type": "town", "buildings": "fort"}]}, "an array"),
        ({"objects": [{}]}, "type"),
        ({"teams": [["red", 4]]}, "a string"),
    ],
)
def test_a_bad_state_is_refused_as_the_schema_does(change, message):
    data = {"players": {"red": {}}} | change
    with pytest.raises(vc.ConditionError, match=message):
        vc.GameState.from_json(data)
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(data)
