"""Rules on an HD level's size, ruleset and versions."""

from collections.abc import Iterator

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.checks.records import likeliest
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.hd import HdLevel, HdSize, Ruleset
from antiyoy_codec.hd.enums import HD_SIZES


@rule("unknown-setting", Severity.ERROR, local=True)
def unknown_setting(level: HdLevel) -> Iterator[Finding]:
    """The game cannot load a size or a ruleset that it lacks. Some mods add them."""
    for field, value, known in (("size", level.size, HdSize), ("rules", level.rules, Ruleset)):
        if not value.is_known:
            hint = did_you_mean(value, known)
            message = f"the game has no {field} {quote(value)}, and cannot load the level{hint}"
            yield Finding(message, field=field)


@unknown_setting.repair("take the smallest size that fits, and the likeliest rules", unsafe=True)
def _use_defaults(level: HdLevel) -> HdLevel:
    size = level.size if level.size.is_known else HD_SIZES.smallest(level.board.keys()) or level.size
    return evolve(level, size=size, rules=likeliest(level.rules, Ruleset, Ruleset.DEF))


@rule("version-zero", Severity.ERROR, local=True)
def version_zero(level: HdLevel) -> Iterator[Finding]:
    """The versions of the rules and of the AI start at 1, and the game cannot load 0."""
    for field, name in (("rules_version", "rules"), ("ai_version", "AI")):
        if getattr(level, field) == 0:
            yield Finding(f"the game cannot load version 0 of the {name}", field=field, certain=True)


@version_zero.repair("take the only version there is")
def _first_version(level: HdLevel) -> HdLevel:
    return evolve(level, rules_version=level.rules_version or 1, ai_version=level.ai_version or -1)
