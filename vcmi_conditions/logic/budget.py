"""A bound on the work of a search, so that it stops with a message rather than hangs."""

from vcmi_conditions.errors import TOO_COMPLEX, ConditionError, condition_error

DEFAULT_STEPS = 3_000_000
"""A few seconds. Steps are counted rather than timed so that every machine gives the same answer."""

_STEPS_PER_NODE = 60


class TooComplexError(ConditionError):
    """A search ran out of steps."""


class Budget:
    """The steps that are left for one question."""

    def __init__(self, steps: int = DEFAULT_STEPS) -> None:
        self._left = steps

    def allow_for(self, nodes: int) -> None:
        """Add enough for a few passes over the input, so that size alone never stops a search."""
        self._left += nodes * _STEPS_PER_NODE

    def spend(self, steps: int) -> None:
        """Count work done, and raise once there has been too much."""
        self._left -= steps
        if self._left < 0:
            message = "this is too complex to decide: too many of its parts depend on one another"
            raise TooComplexError(condition_error(TOO_COMPLEX.code, message).diagnostics)
