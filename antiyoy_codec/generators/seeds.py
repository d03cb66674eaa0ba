"""Seeds, and the random numbers that follow from them in any process."""

import hashlib
import secrets
from typing import TYPE_CHECKING

from antiyoy_codec.generators.settings import whole_number

if TYPE_CHECKING:
    from numpy.random import Generator

MAX_SEED = 2**64 - 1


def choose_seed(seed: object = None) -> int:
    """The seed given, checked; or for None a fresh one that is short enough to type."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def derive(seed: int, *labels: str | int) -> int:
    """Another seed, unrelated to that of any other labels: ``derive(seed, "mass", 3)``."""
    text = "\0".join(map(str, (seed, *labels)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")


def stream(seed: int, *labels: str | int) -> "Generator":
    """Random numbers for one stage, so that a change to one stage leaves the others as they were."""
    from numpy.random import PCG64, Generator  # Levels use this module without numpy.

    return Generator(PCG64(derive(seed, *labels)))
