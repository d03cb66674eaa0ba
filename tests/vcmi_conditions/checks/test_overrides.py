import pytest

from tests.vcmi_conditions.helpers import HERO, HUMAN, check_paths, codes, event, header, write, write_mod

TEXTS = {"victoryIconIndex": 11, "victoryString": "Win.", "defeatIconIndex": 3, "defeatString": "Lose."}
WON = {"condition": ["standardWin"], "effect": {"type": "victory", "messageToSend": ""}, "message": ""}
WHOLE = TEXTS | {"triggeredEvents": {"won": WON}}


def with_event(**changes):
    return TEXTS | {"triggeredEvents": {"won": WON | changes}}


@pytest.mark.parametrize(
    ("key", "entry", "expected"),
    [
        ("maps/war:0", WHOLE, []),
        ("maps/war:0", None, []),
        ("maps/war:0", TEXTS, ["warning erased-events"]),
        ("maps/war:0", {}, ["warning erased-events", "warning override-schema"]),
        ("data/good1:2", TEXTS, []),
        ("data/good1:2", {"defeatIconIndex": 1}, []),
        ("data/good1:2#override", TEXTS, ["warning erased-events"]),
        ("data/good1:2", {"triggeredEvents": None}, ["warning erased-events"]),
        ("data/good1:2", {"triggeredEvents": {"specialVictory": None}}, ["error malformed-node"]),
        ("Maps/War:0", WHOLE, ["warning override-key"]),
        ("maps/war.h3c:0", WHOLE, ["warning override-key"]),
        ("maps/war:01", WHOLE, ["warning override-key"]),
        ("maps/war", WHOLE, ["warning override-key"]),
        ("maps/war:0", WHOLE | {"victoryMessage": "Win."}, ["warning override-schema"]),
        ("maps/war:0", {"triggeredEvents": {"won": WON}}, ["warning override-schema"]),
        ("maps/war:0", with_event(message={"message": [0], "exactStrings": ["a"]}), ["note override-schema"]),
        ("maps/war:0", with_event(effect={"type": "victory"}), ["note override-schema"]),
    ],
)
def test_an_entry_of_a_mod(command, tmp_path, key, entry, expected):
    write(write_mod(tmp_path) / "Content/config/mapOverrides.json", {key: entry})
    assert [f"{severity} {code}" for code, severity in check_paths(command, tmp_path)] == expected


def test_an_entry_may_change_only_the_texts_of_another_mods(command, tmp_path):
    write(write_mod(tmp_path / "a") / "Content/config/mapOverrides.json", {"maps/war:0": WHOLE})
    write(
        write_mod(tmp_path / "b", depends=["a"]) / "Content/config/mapOverrides.json", {"maps/war:0": TEXTS}
    )
    assert check_paths(command, tmp_path / "b", "--with", tmp_path / "a") == []


@pytest.mark.parametrize(
    ("condition", "players", "expected"),
    [
        (["noneOf", HERO], ["red", "blue"], ["defeat-of-others"]),
        (["noneOf", HERO], ["red"], []),
        (["allOf", HUMAN, ["noneOf", HERO]], ["red", "blue"], []),
    ],
)
def test_losing_a_hero_without_is_human(condition, players, expected):
    seats = {"players": {colour: {"canPlay": "PlayerOrAI"} for colour in players}}
    assert codes(header(won=event(["standardWin"]), lost=event(condition, "defeat")) | seats) == expected
