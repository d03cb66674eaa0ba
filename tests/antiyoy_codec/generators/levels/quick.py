"""``generate_level`` without its seconds of playtests, for the tests that are about something else."""

from functools import partial

from antiyoy_codec.generators import levels

generate_level = partial(levels.generate_level, playtest=False)
