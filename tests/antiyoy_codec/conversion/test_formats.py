import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec import hd
from tests.levels import CLASSIC, HANDMADE, HD, LEGACY, corpus_levels, edited
from tests.paths import needs_corpus


def what_must_survive(level):
    """The tiles and the money, without the land's position and the names of the colours."""
    board = level.board
    row, column = min(board)
    numbers, tiles = {}, []
    for at, tile in sorted(board.items()):
        owner = (
            numbers.setdefault(tile.owner, len(numbers)),
            tile.owner.is_neutral,
            tile.owner in board.humans,
        )
        tiles.append((at[0] - row, at[1] - column, owner, tile.piece, tile.unit, tile.ready))
    return tiles, [each.money for each in board.provinces]


def converted(level, target):
    """The level after a trip through the target's code, which must be free of errors, and the losses."""
    result = ac.convert(level, target)
    code = ac.dumps(result.level)
    assert [each for each in ac.check(code) if each.severity == "error"] == []
    return ac.loads(code), {each.code.removeprefix("lost-") for each in result.losses}


@needs_corpus
@pytest.mark.parametrize("name", ["classic", "legacy"])
def test_every_real_level_that_fits_goes_to_hd_and_back(name):
    for file, level in corpus_levels(name).items():
        try:
            there, _ = converted(level, "hd")
        except ac.LevelCodeError:
            assert not any(fits(level, *reach) for reach in [(17, 50), (29, 31)]), file
            continue
        assert what_must_survive(there) == what_must_survive(level), file
        for old, new in zip(level.board.provinces, there.board.provinces, strict=True):
            assert old.name in (None, new.name), file
        back, _ = converted(there, name)
        (row, column), (back_row, back_column) = min(level.board), min(back.board)
        if level.board.random_start:
            back = attrs.evolve(back, first_player=None)
        assert back.shift(row - back_row, column - back_column).board == level.board, file


def fits(level, across, up):
    columns, heights = [at[1] for at in level.board], [2 * at[0] + at[1] for at in level.board]
    return max(columns) - min(columns) <= 2 * across and max(heights) - min(heights) < 2 * up


@needs_corpus
@pytest.mark.parametrize(
    ("name", "target", "step"),
    [("hd", "classic", 1), ("hd", "legacy", 5), ("classic", "legacy", 1), ("legacy", "classic", 1)],
)
def test_every_real_level_converts_or_is_refused_for_a_true_reason(name, target, step):
    for file, level in list(corpus_levels(name).items())[::step]:
        colours = {tile.owner for tile in level.board.values()} - {"gray", "neutral"}
        columns = [column for _, column in level.board]
        if len(colours) > 10 or (name == "hd" and max(columns) - min(columns) >= 40):
            with pytest.raises(ac.LevelCodeError, match="ten colours" if len(colours) > 10 else "too wide"):
                ac.convert(level, target)
        else:
            assert what_must_survive(converted(level, target)[0]) == what_must_survive(level), file


def test_hd_gets_the_players_colour_the_order_fog_and_locked_relations():
    source = attrs.evolve(ac.loads(HANDMADE["good_play_as_red"]["code"]), fog=True, locked=True)
    level, losses = converted(source, "hd")
    assert [(each.colour, each.kind, each.name) for each in level.players] == [
        ("red", "human", "Redford"),
        ("lavender", "ai_balancer", "Bluevale"),
        ("aqua", "ai_balancer", "Greenton"),
    ]
    assert (level.size, level.fog, level.pause_name, losses) == (
        "tiny",
        True,
        "Three Farms",
        {"difficulty", "goal"},
    )
    assert hd.Relation("red", "aqua", "enemy", 999) in level.relations
    assert ac.convert(level, "classic").level.locked


def test_slay_is_hds_classic_ruleset():
    level, _ = converted(ac.loads(HANDMADE["good_slay"]["code"]), "hd")
    assert level.rules == "classic"
    assert "rules" not in converted(level, "classic")[1]


def test_rules_that_the_land_forces_are_a_loss_and_the_land_stays():
    level, losses = converted(ac.loads(edited(HD, "def 1", "classic 1")), "classic")
    assert (level.board.rules, "rules" in losses, len(level.board.owned_by("neutral"))) == (
        "generic",
        True,
        2,
    )


def test_a_colour_without_a_counterpart_takes_a_free_one_that_keeps_the_order():
    source = ac.loads(
        edited(
            HD, "ai_balancer>red>Redford,human>aqua>Mistvale,", "human>aqua>Mistvale,ai_balancer>red>Redford,"
        )
    )
    level, losses = converted(source, "classic")
    assert [seat.colour for seat in level.board.turn_order] == ["green", "red", "blue"]
    assert losses == {"colours", "locks", "names"}


def test_a_human_who_is_not_first_is_a_loss_of_order():
    assert "turn-order" in converted(ac.loads(HD), "classic")[1]


def test_in_a_legacy_code_the_human_turns_green_and_keeps_the_order():
    level, losses = converted(ac.loads(HANDMADE["good_play_as_red"]["code"]), "legacy")
    order = [level.board.kingdoms[seat.colour][0].money for seat in level.board.turn_order]
    assert (order, level.board.humans) == ([50, 10, 25], ("green",))
    assert losses == {"colours", "names", "money", "diplomacy", "map-name", "goal"}


def test_legacy_money_comes_along_and_nothing_is_lost():
    level, losses = converted(ac.loads(LEGACY), "classic")
    assert ([each.money for each in level.provinces], losses) == ([25, 50], set())
    assert ac.dumps(ac.convert(level, "legacy").level) == LEGACY


def test_a_random_player_becomes_the_lowest_kingdom():
    source = attrs.evolve(ac.loads(CLASSIC).swap_colours("green", "yellow"), first_player=None)
    level, losses = converted(source, "hd")
    assert (level.board.humans, "random-player" in losses) == (("red",), True)


def test_what_cannot_fit_is_refused_with_the_reason():
    crowded = ac.HdLevel(
        [
            hd.Hex((row, column), colour)
            for column, colour in enumerate(list(ac.HdColour)[1:12])
            for row in (0, 1)
        ]
    )
    with pytest.raises(ac.LevelCodeError, match="11 kingdoms"):
        ac.convert(crowded, "classic")
    with pytest.raises(ac.LevelCodeError, match="41 columns"):
        ac.convert(ac.HdLevel([hd.Hex((0, 0)), hd.Hex((-20, 40))]), "classic")


def test_made_up_names_are_no_loss_even_after_an_edit():
    level = ac.convert(ac.loads(LEGACY), "hd").level.mirror("vertical")
    assert converted(level, "legacy")[1] == {"money"}


def test_made_up_names_are_ordinary_words_and_do_not_come_back():
    unnamed = attrs.evolve(ac.loads(CLASSIC), provinces=[])
    level = ac.convert(unnamed, "hd").level
    assert [each.name for each in level.provinces] == ["Old Ashford", "Old Brookwick", "Old Coldmere"]
    assert ac.convert(level, "classic").level.provinces == ()


@pytest.mark.parametrize(
    ("name", "kept"), [("Ashford", True), ("Old Town", True), ("Rome ", True), ("Ashford ", False)]
)
def test_only_made_up_names_are_left_out_and_those_of_release_1_0_too(name, kept):
    level = ac.convert(ac.loads(HD).rename_province((0, 2), name), "classic").level
    assert (name in [each.name for each in level.provinces]) is kept


@pytest.mark.parametrize(
    ("source", "target", "parts"),
    [
        (LEGACY, "classic", ["#level_size:1#general:1 1 3#", "#units:29 5 1 true,#",
                             "#land:28 5 0 3,29 5 0 0,28 6 0 0,30 5 7 1,31 5 1 0,32 5 1 3,#"]),
        (LEGACY, "hd", ["#hexes:-2 0 aqua city -1,-1 0 aqua peasant 0,-2 1 aqua,0 0 gray pine -1,1 0 red,",
                        "#ready:-1 0,#rules:def 1#", "#diplomacy:off#", "#fog:false#"]),
        (HD, "classic", ["#general:4 1 11#map_name:Three shores#editor_info:1 true false false #",
                         "#units:30 6 1 false,#provinces:29@6@1@Mistvale@25,29@8@2@Redford@10,"]),
        (CLASSIC, "legacy", ["1 1 1 11/28 5 0 3 0 0 25#29 5 0 0 1 1 25#", "#30 5 7 1 0 0 10#"]),
    ],
    ids=["legacy-classic", "legacy-hd", "hd-classic", "classic-legacy"],
)  # fmt: skip
def test_the_converted_code(source, target, parts):
    code = ac.dumps(ac.convert(ac.loads(source), target).level)
    assert [part for part in parts if part not in code] == []


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda level: ac.convert(CLASSIC, "hd"), "level"),
        (lambda level: ac.convert(level, None), "to"),
        (lambda level: ac.diff(None, level), "a"),
        (lambda level: ac.diff(level, CLASSIC), "b"),
        (lambda level: ac.to_json({}), "level"),
        (lambda level: ac.from_json("{}"), "data"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, name):
    with pytest.raises(TypeError, match=f"^{name}: ") as caught:
        call(ac.loads(CLASSIC))
    assert not isinstance(caught.value, ValueError)
