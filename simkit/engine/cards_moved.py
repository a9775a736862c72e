"""Which cards each seat saw move, judged from the state before a move and after it."""

from collections import Counter
from functools import cached_property
from typing import Any

from simkit.contract.layout import FieldInfo
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Dice
from simkit.contract.views import Records, view
from simkit.engine.seat_views import known_cards
from simkit.kit.narration import cards_in
from simkit.players.resampling.fields import hidden_fields

Key = tuple[FieldInfo, int | None]


def hides_cards(book: Rulebook) -> bool:
    return any(info.lists_cards for info in hidden_fields(book))


def places_in(book: Rulebook, state: Any) -> dict[Key, Any]:
    """Every zone, pile and pool of dice."""
    infos = (info for info in book.state.fields if info.lists_cards or info.item is Dice)
    fields = ((info, getattr(state, info.name)) for info in infos)
    return {
        (info, owner): place
        for info, held in fields
        for owner, place in (enumerate(held) if info.row else [(None, held)])
    }


class _Moment:
    def __init__(self, book: Rulebook, records: Records) -> None:
        self._book, self._records = book, records

    @cached_property
    def state(self) -> Any:
        return view(self._records)

    @cached_property
    def places(self) -> dict[Key, Any]:
        return places_in(self._book, self.state)

    def known(self, seat: int, key: Key) -> Counter[int]:
        (info, owner), place = key, self.places[key]
        return Counter(
            known_cards(place, seat) if info.hidden_from(self.state, seat, owner) else cards_in(place)
        )


class CardsMoved:
    def __init__(self, book: Rulebook, before: Records, after: Records) -> None:
        self._book, self._before, self._after = book, _Moment(book, before), _Moment(book, after)

    def was_seen(self, seat: int, cards: list[int]) -> bool:
        """Whether the seat saw all these copies move, and no card is known to have passed it unseen."""
        if not (cards and hides_cards(self._book)):
            return True
        came, left, unknown_gained = Counter[int](), Counter[int](), 0
        for key in self._changed:
            before, after = self._before.known(seat, key), self._after.known(seat, key)
            came, left = came + (after - before), left + (before - after)
            growth = self._after.places[key].size - self._before.places[key].size
            unknown_gained += max(growth - (after.total() - before.total()), 0)
        return Counter(cards) <= came | left and unknown_gained <= (left - came).total()

    def was_in_sight(self, seat: int, key: Key, cards: Counter[int]) -> bool:
        """Of the cards that lay in an open place partway through the move."""
        lay_there = any(cards <= moment.known(seat, key) for moment in (self._before, self._after))
        return lay_there or self.was_seen(seat, list(cards.elements()))

    @cached_property
    def _changed(self) -> list[Key]:
        return [
            key
            for key, place in self._before.places.items()
            if key[0].holds_cards and place.records.tobytes() != self._after.places[key].records.tobytes()
        ]
