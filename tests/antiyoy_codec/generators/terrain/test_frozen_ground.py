"""People extend saved terrain with new windows, so the ground that a seed gives must never change.

The digests were taken from version 1.0. If one fails, mend the generator: never update the digest.
"""

from hashlib import sha256

import pytest

from antiyoy_codec.generators.terrain import generate_terrain, heights

# Size, seed, origin, roughness, feature size and water level; then the digests of the tiles and the heights.
FROZEN = [
    ((96, 64), 0, (0, 0), 0.5, 64, 0.3, "b06d4984e367a397", "076c5837bfdef2d7"),
    ((700, 40), 7, (-350, -20), 0.5, 64, 0.3, "a75a4842bc177cab", "8bc2e28428e806e9"),
    ((64, 64), 12, (-20, 7), 0, 16, 0.65, "87216a823a136943", "13f8f011d5481f28"),
    ((64, 64), 3, (10**9, -(10**9)), 1, 4, 0.1, "09db7b68ee4b9235", "7b126c8c93c14883"),
    ((30, 900), 2**64 - 1, (5000, 123456), 0.8, 1024, 0.5, "39d1eee49c1dfb1b", "2293b6ce33440b46"),
    ((128, 128), 4, (150, 0), 0.25, 32, 0.45, "df721cc353b5fd2d", "7f372499210401a9"),
]


def digest(data):
    return sha256(data).hexdigest()[:16]


@pytest.mark.parametrize("case", FROZEN, ids=lambda case: f"seed {case[1]}")
def test_the_ground_is_that_of_the_first_release(case):
    size, seed, origin, roughness, feature_size, water_level, tiles_digest, heights_digest = case
    settings = {"seed": seed, "origin": origin, "roughness": roughness, "feature_size": feature_size}
    terrain = generate_terrain(*size, **settings, water_level=water_level, bare=True)
    assert digest(str(terrain).encode()) == tiles_digest
    assert digest(heights(*size, **settings).astype("<f4").tobytes()) == heights_digest


def test_the_default_settings_are_those_of_the_first_release():
    assert digest(str(generate_terrain(96, 64, seed=0, bare=True)).encode()) == FROZEN[0][-2]
