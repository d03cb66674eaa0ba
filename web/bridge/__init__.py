"""All that the page asks of the library, through its public interface. src/python/api.ts mirrors it.

Each function takes the user's text and returns plain values. Nothing is kept between calls but caches.
The imports are relative because the package is ``bridge`` in the page, and ``web.bridge`` in the tests.
"""

from . import conditions, editing, making, matches, pasting, playing, sharing, viewing
from .calls import call

__all__ = ["call", "conditions", "editing", "making", "matches", "pasting", "playing", "sharing", "viewing"]
