"""The rules, a module for each family. Importing this package registers them all."""

from antiyoy_codec.checks.rules import (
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

__all__ = [
    "diplomacy", "field", "goals", "hd_players", "hd_settings", "history", "land", "money", "players",
    "provinces", "sections", "spelling", "text", "units",
]  # fmt: skip
