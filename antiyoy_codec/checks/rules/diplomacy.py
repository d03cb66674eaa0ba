"""Rules on the relations between kingdoms."""

from collections.abc import Collection, Iterator

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import plural, quote
from antiyoy_codec.board import Owner, Stance
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.checks.records import Sectioned, relations_of
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.hd import HdLevel


def _parties(level: Sectioned) -> Collection[Owner]:
    """Who can have relations: in HD the players, and otherwise the kingdoms."""
    if level.format == "hd":
        return {each.colour for each in level.players if not each.colour.is_neutral}
    return level.board.kingdoms


def _valid(level: Sectioned) -> Iterator[tuple[int, frozenset[Owner], Stance]]:
    parties = _parties(level)
    for index, each in enumerate(relations_of(level)):
        if each.stance.is_known and each.first in parties and each.second in parties:
            yield index, frozenset((each.first, each.second)), each.stance


@rule("relations-without-diplomacy", Severity.WARNING, local=True)
def relations_without_diplomacy(level: ClassicLevel) -> Iterator[Finding]:
    """Relations take effect only with diplomacy on."""
    count = sum(each.stance is not Stance.NEUTRAL for each in level.relations)
    if count and not level.diplomacy:
        yield Finding(f"diplomacy is off, so the game ignores {plural(count, 'relation')}", field="relations")


@relations_without_diplomacy.repair("turn diplomacy on", unsafe=True)
def _turn_on(level: ClassicLevel) -> ClassicLevel:
    return evolve(level, diplomacy=True)


@rule("relation-ignored", Severity.WARNING)
def relation_ignored(level: Sectioned) -> Iterator[Finding]:
    """The game ignores a relation of an unknown kind, or with a side that is neutral or has no province
    (in HD, no player)."""
    parties = _parties(level)
    for index, each in enumerate(relations_of(level) if level.diplomacy else ()):
        outsider = next((side for side in (each.first, each.second) if side not in parties), None)
        if outsider is not None:
            name = outsider if outsider.is_known else f"the colour {quote(outsider)}"
            reason = f"{name} has no {'player' if level.format == 'hd' else 'province'}"
        elif not each.stance.is_known:
            reason = f"it has no relation {quote(each.stance)}"
        else:
            continue
        yield Finding(f"the game ignores this relation: {reason}", field="relations", index=index)


@rule("relation-overridden", Severity.WARNING)
def relation_overridden(level: Sectioned) -> Iterator[Finding]:
    """Relations are mutual, so of two for one pair the later wins."""
    valid = list(_valid(level)) if level.diplomacy else []
    final = {pair: stance for _, pair, stance in valid}
    for index, pair, stance in valid:
        if stance is not final[pair]:
            each = level.relations[index]
            message = (
                f"{each.first} and {each.second} are set to {stance} here, but a later {final[pair]} wins"
            )
            yield Finding(message, field="relations", index=index)


@relation_ignored.repair("drop the relation", unsafe=True)
@relation_overridden.repair("drop the earlier relation", unsafe=True)
def _keep_effective(level: Sectioned) -> Sectioned:
    deciding = {pair: index for index, pair, _ in _valid(level)}
    return evolve_any(level, relations=[level.relations[index] for index in sorted(deciding.values())])


@rule("relation-with-itself", Severity.NOTE, local=True)
def relation_with_itself(level: Sectioned) -> Iterator[Finding]:
    """A kingdom paired with itself is stored as given, to no purpose. HD sets the relation between that
    player and the first other one instead, which is a warning."""
    for index, each in enumerate(relations_of(level)):
        if each.first == each.second:
            message, severity = f"this relation joins {each.first} with itself", None
            if level.format == "hd":
                message, severity = (
                    f"{message}: the game sets it with the first other player",
                    Severity.WARNING,
                )
            yield Finding(message, field="relations", index=index, severity=severity)


@rule("lock-not-saved", Severity.WARNING, local=True)
def lock_not_saved(level: HdLevel) -> Iterator[Finding]:
    """HD never writes a neutral pair, and Launch saves and reloads, so a lock on such a pair is lost."""
    if count := sum(bool(each.lock) and each.stance is Stance.NEUTRAL for each in level.relations):
        yield Finding(
            f"the game loses the lock on {plural(count, 'neutral pair')} at launch", field="relations"
        )
