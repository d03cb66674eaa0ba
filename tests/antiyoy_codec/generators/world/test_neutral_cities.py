from collections import Counter

import numpy as np
import pytest
from scipy import ndimage

from antiyoy_codec.generators.world import generate_world
from antiyoy_codec.generators.world.neutral_cities import even_out, find_zones
from tests.antiyoy_codec.generators.world.helpers import NO_TERRAIN, build, masses


def within_reach(world):
    """Each player's neutral cities on their own island, and in all."""
    islands, _ = ndimage.label(world.land)
    starts = [city for city in world.cities if city.player]
    home, total = [0] * len(starts), [0] * len(starts)
    for city in world.cities[len(starts) :]:
        overseas, _, player = min(
            (
                islands[at.y, at.x] != islands[city.y, city.x],
                (at.x - city.x) ** 2 + (at.y - city.y) ** 2,
                index,
            )
            for index, at in enumerate(starts)
        )
        home[player] += not overseas
        total[player] += 1
    return home, total


@pytest.mark.parametrize("players", [2, 3, 4, 8])
@pytest.mark.parametrize("seed", range(4))
def test_every_player_has_as_many_neutral_cities_within_reach(players, seed):
    world = generate_world(200, 120, NO_TERRAIN | {"players.count": players}, seed=seed)
    home, total = within_reach(world)
    assert min(home) == max(home) > 0
    assert max(total) - min(total) <= (1 if players < 8 else 2)  # Some of eight have no land overseas.
    assert world.notes == ()


def test_balancing_keeps_the_number_of_cities_and_the_coastal_share():
    without, with_players = (
        generate_world(200, 120, NO_TERRAIN | {"players.count": n}, seed=1) for n in (0, 4)
    )
    assert Counter(c.coastal for c in with_players.cities) == Counter(c.coastal for c in without.cities)


def test_players_start_where_fixed_numbers_of_cities_divide_evenly():
    land = masses("large", 1, 900, cities_each=12) | masses("medium", 1, 900, cities_each=3)
    cities = {"placement": "even", "even_by": "number", "down_to": "medium"}
    for seed in range(4):
        assert within_reach(build(land | {"cities": cities, "players.count": 4}, seed=seed))[0] == [
            2,
            2,
            2,
            2,
        ]


@pytest.mark.parametrize("gap", [1, 2])
def test_a_gap_of_two_that_the_settings_force_is_noted(gap):
    # Each mass has a coastal city for one player only, and the rest of its cities are inland.
    land = masses("large", 1, 900, cities_each=3 + gap) | masses("medium", 1, 900, cities_each=3)
    cities = {"placement": "even", "even_by": "number", "down_to": "medium", "coastal": 26}
    world = build(land | {"cities": cities, "players.count": 2})
    assert sorted(within_reach(world)[0]) == [2, 2 + gap]
    note = "the players have 2 to 4 neutral cities near them on their islands: cities.placement or the land"
    assert world.notes == ((f"{note} allows no better",) if gap == 2 else ())


def test_a_zone_is_the_nearest_start_on_the_same_island_or_else_overseas():
    land = np.array([[each == "#" for each in "####.#####.#"]])
    assert find_zones(land, np.array([0, 4, 8])).tolist() == [0, 0, 0, 0, 1, 1, 1, 2, 2, 5]


@pytest.mark.parametrize(
    ("cities", "room", "expected"),
    [
        ([[9, 1, 0, 0]], [[99, 99, 99, 99]], [[5, 5, 0, 0]]),
        ([[4, 3, 0, 0]], [[99, 99, 0, 99]], [[3, 3, 0, 1]]),
        ([[2, 2, 6, 0]], [[2, 2, 99, 99]], [[2, 2, 3, 3]]),
        ([[9, 1, 0, 0]], [[99, 3, 0, 0]], [[7, 3, 0, 0]]),
        ([[9, 0, 0, 0], [0, 1, 0, 0]], [[9, 0, 0, 0], [0, 9, 0, 0]], [[9, 0, 0, 0], [0, 1, 0, 0]]),
        ([[200_000, 0, 0, 0]], [[10**6] * 4], [[100_000, 100_000, 0, 0]]),
    ],
)
def test_cities_move_within_their_pool_and_where_there_is_room(cities, room, expected):
    even_out(moved := np.array(cities), np.array(room))
    assert moved.tolist() == expected
