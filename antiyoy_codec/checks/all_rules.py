"""``RULES``, with every rule in it: importing a family's module registers its rules."""

from antiyoy_codec.checks.registry import RULES as RULES
from antiyoy_codec.checks.rules import (  # noqa: F401
    diplomacy,
    field,
    goals,
    hd_players,
    hd_settings,
    history,
    land,
    money,
    players,
    provinces,
    sections,
    spelling,
    text,
    units,
)
