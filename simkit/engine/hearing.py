"""A game as each seat hears it.

Rules that say who knows what are taken at their word: their `tell` is for everyone. Any others may have been
written for replays alone, so a seat hears only the cards that it saw move.
"""

from collections import Counter
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from simkit.compiler.codegen import Function
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Dice
from simkit.contract.views import copy_of, restore
from simkit.engine.cards_moved import CardsMoved, hides_cards, places_in
from simkit.engine.seat_views import known_cards
from simkit.engine.stepping import Playthrough
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.kit.narration import Sentence, cards_in, move_in_words, tell_masked, tell_only, tell_side
from simkit.players.resampling.fields import hidden_fields
from simkit.players.resampling.worlds import can_be_guessed


class HeardPlay(Playthrough):
    """Of the set-up or the latest move, `told` is all that was said, and `heard[seat]` what a seat heard."""

    told: list[str]
    heard: list[list[str]]

    def can_see(self, place: Any, seat: int) -> bool:
        book = self.table.book
        if (key := self._keys.get(_address(place))) is None:
            return True
        info, owner = key
        if info.item is Dice:
            return not info.hidden_from(self.state, seat, owner)
        cards = Counter(cards_in(place))
        if info.hidden_from(self.state, seat, owner) and Counter(known_cards(place, seat)) != cards:
            return False
        # An open place may be only a stop on the way from one hidden place to another.
        return has_audiences(book) or not hides_cards(book) or self._moved.was_in_sight(seat, key, cards)

    def _change(self, rule: Function, *arguments: Any) -> list[str]:
        book, mover, seats = self.table.book, self.state.seat, range(self.rules.players)
        self._keys = {_address(place): key for key, place in places_in(book, self.state).items()}
        start = copy_of(self.state.records)
        self.call(rule, *arguments)  # a rehearsal, to learn where the cards will lie
        self._moved = CardsMoved(book, start, copy_of(self.state.records))
        restore(self.state.records, start)
        sentences: list[Any] = super()._change(rule, *arguments)

        # Any words at all may give a secret number away, even those of a move that leaves it as it was.
        has_secret_numbers = not all(can_be_guessed(i) or i.lists_cards for i in hidden_fields(book))
        self.told = list(map(str, sentences))
        if sentences and (has_audiences(book) or not has_secret_numbers):
            self.heard = [self._sentences_for(seat, sentences) for seat in seats]
        elif arguments:
            [move], who = arguments, f"Seat {mover + 1}"
            in_full = f"{who}: {move_in_words(book, move)}."
            self.told = self.told or [in_full]
            seen = [None if has_secret_numbers else self._move_for(seat, move) for seat in seats]
            self.heard = [[f"{who}: {words}." if words else f"{who} makes a move."] for words in seen]
            self.heard[mover] = [in_full]
        else:
            self.heard = [[] for _ in seats]
        del self._keys, self._moved
        return sentences

    def _sentences_for(self, seat: int, sentences: list[Sentence]) -> list[str]:
        """Masking only the unseen cards would give away whether they match the seen ones."""
        named = [card for sentence in sentences for card in sentence.cards]
        in_full = has_audiences(self.table.book) or self._moved.was_seen(seat, named)
        heard = (sentence.heard if in_full else sentence.heard_without_cards for sentence in sentences)
        return [words for by_seat in heard if (words := by_seat[seat])]

    def _move_for(self, seat: int, move: int) -> str | None:
        """A move of which the rules told nothing, as another seat sees it."""
        book = self.table.book
        kind = book.moves[kind_of(move)]
        if kind.card and not self._moved.was_seen(seat, [book.card_names.index(kind.card)]):
            return None
        if not kind.reads:  # nothing says that its details are not cards
            return kind.name if hides_cards(book) else move_in_words(book, move)
        details = zip(kind.details, (detail_of(move), extra_of(move)), strict=False)
        named = [detail for blank, detail in details if blank == "card"]
        return move_in_words(book, move, without_cards=not self._moved.was_seen(seat, named))


def _address(place: Any) -> int:
    return int(place.records.ctypes.data)


@lru_cache(maxsize=64)
def has_audiences(book: Rulebook) -> bool:
    """Whether a game says who knows what, in its state or in how it tells."""
    if any(i.declared.remembered or i.declared.purpose or i.item is Dice for i in hidden_fields(book)):
        return True
    reached: set[Any] = set()
    waiting: list[Any] = [book.game.setup, book.game.apply]
    while waiting:
        if (function := waiting.pop()) not in reached:
            reached.add(function)
            waiting += _functions_named_by(function)
    return bool(reached & {tell_only, tell_side, tell_masked})


def _functions_named_by(function: FunctionType) -> list[FunctionType]:
    code: CodeType = function.__code__
    found = [function.__globals__.get(name) for name in code.co_names]
    found += [cell.cell_contents for cell in function.__closure__ or ()]
    modules = [vars(module) for module in found if isinstance(module, ModuleType)]
    found += [module.get(name) for module in modules for name in code.co_names]
    return [value for value in found if isinstance(value, FunctionType)]
