"""What a seat can see of a state, as plain data in words. Seats count from 1, as they do in narration."""

from typing import Any

from simkit.contract.layout import FieldInfo
from simkit.contract.names import Names
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Dice, PerCard, State, Stream
from simkit.kit.memory import is_remembered
from simkit.kit.narration import cards_in, move_in_words

_ENGINES_OWN = State.__annotations__.keys() - {"score", "out"}


def seat_view(book: Rulebook, state: Any, viewer: int | None) -> dict[str, Any]:
    """With no `viewer`, everything is open. A number that is hidden is left out."""
    table: dict[str, Any] = {}
    seats: list[dict[str, Any]] = [{"seat": seat + 1} for seat in range(state._players)]
    for info in filter(_is_part_of_the_game, book.state.fields):
        held = getattr(state, info.name)
        for owner, shown in enumerate(seats) if info.per_seat else [(None, table)]:
            hidden = viewer is not None and info.hidden_from(state, viewer, owner)
            if hidden and not (info.holds_cards or info.item is Dice):
                continue
            if info.declared.purpose == "chosen":
                if state._have_chosen >> owner & 1:
                    shown[info.name] = move_in_words(book, held[owner])
                continue
            entries = [held[owner]] if info.per_seat else held if info.row else [held]
            values = [
                _from_outside(book, entry, viewer) if hidden else _in_words(book, info, entry, len(seats))
                for entry in entries
            ]
            if info.row is PerCard:
                shown[info.name] = dict(zip(book.card_labels, values, strict=False))
            else:
                shown[info.name] = values if info.row and not info.per_seat else values[0]
    return {
        "round": state.rounds,
        "turn": state.turns,
        "whose_turn": None if state.over else state.turn_seat + 1,
        "to_move": None if state.over else state.seat + 1,
        "table": table,
        "seats": seats,
    }


def known_cards(place: Any, seat: Any) -> list[int]:
    """Those that a seat remembers to be in a place that it cannot see."""
    if not is_remembered(place):
        return []
    kinds = len(place.count)
    return [card for card in range(kinds) for _ in range(place.known[seat * kinds + card])]


def _is_part_of_the_game(info: FieldInfo) -> bool:
    """A tally is kept for reports, and may count what no seat has seen."""
    return not (
        info.name in _ENGINES_OWN or info.name[0] == "_" or info.item is Stream or info.declared.labels
    )


def _from_outside(book: Rulebook, place: Any, viewer: int | None) -> dict[str, Any]:
    if hasattr(type(place), "showing"):
        return {"size": place.size}
    lacks = place.lacks if is_remembered(place) else ()
    return {
        "size": place.size,
        "known": [book.card_labels[card] for card in known_cards(place, viewer)],
        "lacks": [label for label, lacked in zip(book.card_labels, lacks, strict=False) if lacked],
    }


def _in_words(book: Rulebook, info: FieldInfo, entry: Any, players: int) -> Any:
    if info.lists_cards:
        return [book.card_labels[card] for card in cards_in(entry)]
    if info.item is Dice:
        return [face for face, dice in enumerate(entry.showing) for _ in range(dice)]
    if info.item is bool or info.name == "out":
        return bool(entry)
    if (means := info.declared.means) is None:
        return entry
    words = (
        means.words
        if isinstance(means, Names)
        else book.card_labels
        if means == "card"
        else range(1, players + 1)
    )
    return words[entry] if 0 <= entry < len(words) else None
