import io
import json
import random
import zipfile

import pytest

import vcmi_conditions as vc
from fuzz.fuzz_maps import SEPARATOR, exercise, seeds

SEEDS = seeds()


@pytest.mark.parametrize("number", range(len(SEEDS)))
def test_a_changed_or_cut_file_gives_a_value_or_our_error(number):
    seed, rng = SEEDS[number], random.Random(number)
    exercise(seed)
    for _ in range(6):
        at = rng.randrange(1, len(seed))
        exercise(seed[:at] + rng.randbytes(1) + seed[at + 1 :])
    exercise(seed[:at])


def variants(value, other):
    """The value with each of its parts in turn replaced by another value."""
    yield other
    if isinstance(value, dict):
        yield from (value | {key: each} for key in value for each in variants(value[key], other))
    elif isinstance(value, list):
        yield from (
            [*value[:at], each, *value[at + 1 :]]
            for at in range(len(value))
            for each in variants(value[at], other)
        )


def test_a_value_of_any_type_anywhere_in_a_vmap_gives_a_value_or_our_error():
    (seed,) = (each[1:] for each in SEEDS if each[0] == 2)
    members = list(map(json.loads, seed.split(SEPARATOR)))
    others = [None, True, -1.5, 10**30, "", "Town", "a b:\0", [], [[]], {}, {"type": {}}]
    changed = [
        each
        for other in others
        for each in variants(members, other)
        if isinstance(each, list) and len(each) == 2
    ]
    for pair in random.Random(0).sample(changed, 150):
        exercise(b"\2" + SEPARATOR.join(json.dumps(each).encode() for each in pair))


def test_a_mods_zip_given_alone_is_named_as_what_it_is():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("config/town.json", "{}")
    (found,) = vc.check(content.getvalue(), name="content.zip")
    assert (found.code, found.severity, "unpack it" in found.message) == ("zip-of-files", "warning", True)
    assert vc.check(content.getvalue(), name="isles.vmap")[0].code == "bad-archive"
