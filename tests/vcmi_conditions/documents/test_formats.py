import random

import pytest

from fuzz.fuzz_maps import exercise, seeds

SEEDS = seeds()


@pytest.mark.parametrize("number", range(len(SEEDS)))
def test_a_changed_or_cut_file_gives_a_value_or_our_error(number):
    seed, rng = SEEDS[number], random.Random(number)
    exercise(seed)
    for _ in range(6):
        at = rng.randrange(1, len(seed))
        exercise(seed[:at] + rng.randbytes(1) + seed[at + 1 :])
    exercise(seed[:at])
