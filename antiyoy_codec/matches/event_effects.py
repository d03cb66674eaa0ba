"""Applying the events of a saved match to its state."""

from antiyoy_codec.hd import events
from antiyoy_codec.matches.state import MatchState
from antiyoy_codec.matches.territory import RANKS, IllegalEvent, LiveProvince


def apply_event(state: MatchState, event: events.AnyEvent) -> None:
    """Carry out an event and all that follows from it. Raises IllegalEvent if that is impossible."""
    territory, diplomacy, number_of = state.territory, state.diplomacy, state.territory.number_of
    match event:
        case events.Move(source, target, captures):
            state.move_unit(number_of(source), number_of(target), captures)
        case events.EndTurn():
            state.end_turn()
        case events.Buy(position, thing, unit_id, province_id):
            state.buy(_province(state, province_id), thing, number_of(position), unit_id)
        case events.Merge(source, target, unit_id):
            state.merge_units(number_of(source), number_of(target), unit_id)
        case events.BuyAndMerge(position, thing, unit_id, province_id):
            state.buy_onto_unit(_province(state, province_id), thing, number_of(position), unit_id)
        case events.AddPiece(position, thing, unit_id):
            if taken := territory.things[number_of(position)]:
                raise IllegalEvent(f"there is a {taken} on {position} already")
            state.put(number_of(position), thing, unit_id)
        case events.RemovePiece(position):
            state.put(number_of(position), None)
        case events.SetMoney(province_id, money):
            _province(state, province_id).money = money
        case events.SubtractMoney(position, money):
            state.province_at(number_of(position)).add_money(-money)
        case events.SendLetter(letter):
            diplomacy.send(letter)
        case events.AcceptLetter(letter_id):
            diplomacy.accept(diplomacy.take(letter_id))
        case events.DeclineLetter(letter_id):
            diplomacy.take(letter_id)
        case events.SetRelation(first, second, stance, lock):
            diplomacy.set_relation(first, second, stance, lock)
        case events.ChangeColour(position, colour):
            territory.change_colour(number_of(position), colour)
        case events.SetReady(position, ready):
            at = number_of(position)
            state.put(at, RANKS[state.strength_at(at)], territory.ids[at], ready=ready)
        case _:
            raise IllegalEvent("the game writes no such event")


def _province(state: MatchState, province_id: int) -> LiveProvince:
    for province in state.territory.provinces:
        if province.id == province_id:
            return province
    raise IllegalEvent(f"there is no province with id {province_id}")
