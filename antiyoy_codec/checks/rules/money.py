"""Rules about the money that provinces start with."""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import plural
from antiyoy_codec.board import Province
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.inheritance import deciding_entries
from antiyoy_codec.board.phrases import describe_province
from antiyoy_codec.checks.records import Sectioned
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.fields.types import LARGEST
from antiyoy_codec.legacy import LegacyLevel

_OVERFLOW_TURNS = 100


def _profit(province: Province) -> int:
    return (province.income or 0) - (province.upkeep or 0)


def _at_entries(level: Sectioned, messages: list[tuple[Province, str]]) -> Iterator[Finding]:
    """A finding for each province and message, placed at the entry that sets the province's money."""
    entries = deciding_entries(level.provinces, level.board) if messages else {}
    for province, message in messages:
        yield Finding(
            f"{describe_province(province)} {message}",
            [province.seat],
            "provinces",
            entries.get(province.seat),
        )


@rule("money-negative", Severity.WARNING)
def money_negative(level: Sectioned) -> Iterator[Finding]:
    """A province still in debt after its first profit goes bankrupt: its money is 0 and its units die. In HD
    only the first player is paid before that; the others go bankrupt as their first turn starts."""
    debts = [
        (each, f"starts in debt, with {each.money} coins") for each in level.board.provinces if each.money < 0
    ]
    return _at_entries(level, debts)


@money_negative.repair("set the money to 0", unsafe=True)
def _clear_debts(level: Sectioned) -> Sectioned:
    return level.set_money([each.seat for each in level.board.provinces if each.money < 0], 0)


@rule("money-overflow", Severity.WARNING)
def money_overflow(level: Sectioned) -> Iterator[Finding]:
    """A balance that passes 2147483647 turns negative, so the province loses its money and its units. This is
    reported if it would happen within 100 turns."""
    messages = [
        (
            each,
            f"overflows after {plural(_turns_to_overflow(each), 'turn')} of profit, and goes bankrupt",
        )
        for each in _overflowing(level)
    ]
    return _at_entries(level, messages)


@money_overflow.repair("set the money to a billion", unsafe=True)
def _cap_money(level: Sectioned) -> Sectioned:
    return level.set_money([each.seat for each in _overflowing(level)], 10**9)


def _turns_to_overflow(province: Province) -> int:
    return (LARGEST - province.money) // _profit(province) + 1


def _overflowing(level: Sectioned) -> list[Province]:
    return [each for each in level.board.provinces if each.money + _OVERFLOW_TURNS * _profit(each) > LARGEST]


@rule("bankrupt-at-once", Severity.NOTE)
def bankrupt_at_once(level: AnyLevel) -> Iterator[Finding]:
    """A province that cannot pay its first upkeep loses its units. Some levels are built on that."""
    for province in level.board.provinces:
        money = STARTING_MONEY if level.format == "legacy" else province.money
        if province.army and 0 <= money < -_profit(province):
            loss = f"has {money} coins and loses {-_profit(province)} a turn"
            message = f"{describe_province(province)} {loss}: its units will die"
            yield Finding(message, [province.seat])


@rule("money-ignored", Severity.NOTE)
def money_ignored(level: LegacyLevel) -> Iterator[Finding]:
    """Pasted as a legacy code, every province starts with 10 coins. Converting to classic keeps the money."""
    if seats := [each.seat for each in level.board.provinces if each.money != STARTING_MONEY]:
        count = plural(len(seats), "province")
        message = f"a paste ignores the money of {count}, and gives each {STARTING_MONEY} coins"
        yield Finding(message, seats)


@rule("money-disagrees", Severity.NOTE)
def money_disagrees(level: LegacyLevel) -> Iterator[Finding]:
    """Each hex of a province should hold its balance. Where they differ, the last one listed decides."""
    money = {each.position: each.money for each in level.land}
    for province in level.board.provinces:
        if others := [at for at in province.hexes if money[at] != province.money]:
            is_last = level.board.province_at(level.land[-1].position) is province
            caveat = ", unless the code is truncated" * (
                is_last and str(money[others[0]]).startswith(str(province.money))
            )
            message = (
                f"the hexes of {describe_province(province)} disagree on its money; "
                f"{province.money} counts{caveat}"
            )
            yield Finding(message, others)
