"""Finding out before a long build, rather than seconds into it, that it cannot fit."""

import numpy as np


def require_memory(width: int, height: int, bytes_to_a_tile: int) -> None:
    """Raise MemoryError if the system refuses this much. Give the least that the build is sure to need.

    The memory is asked for but never touched, so the test takes no time.
    """
    try:
        np.empty(width * height * bytes_to_a_tile, dtype=np.uint8)
    except MemoryError:
        needed = width * height * bytes_to_a_tile >> 20
        raise MemoryError(f"a {width}x{height} map needs over {needed:,} MiB of memory") from None
