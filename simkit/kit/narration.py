"""Narration. Rules say what happens as it happens; only an uncompiled replay listens."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from simkit.compiler.primitives.integers import without_effect_in_kernels
from simkit.contract.blanks import BLANK, blanks_in
from simkit.contract.rulebook import Rulebook
from simkit.errors import RuleError
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.plurals import counted

_MASKS = {"card": "a card", "move": "a move", "word": "something", "n": "some"}


class Sentence(str):
    """As a replay gives it. `heard` has it as each seat hears it, or None, if anyone asked."""

    heard: Sequence[str | None] = ()
    heard_without_cards: Sequence[str | None] = ()  # the same, with "a card" for each `{card}`
    cards: Sequence[int] = ()  # what those blanks name


@dataclass
class _Listener:
    book: Rulebook
    state: Any
    can_see: Callable[..., bool] | None  # (place, seat), where seats are listening too
    sentences: list[str] = field(default_factory=list)


_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


@without_effect_in_kernels
def tell(text: str, *values: Any) -> None:
    """Say `text` to everyone in replays, at no cost in runs.

    Up to five `values` fill the blanks in order: `{seat}`, `{card}`, `{cards}` (a zone or pile), `{move}`,
    `{dice}`, `{n}`, `{n coin}`, which reads "1 coin" or "2 coins", and `{word}`, for text from a tuple:
    `SUITS[suit]`. A seat that cannot see a place hears only how many `{cards}` or `{dice}` it holds.
    """
    _say(text, values, lambda state, seat: True)


@without_effect_in_kernels
def tell_only(seat: int, text: str, *values: Any) -> None:
    """Like `tell`, with its `text` and `values`, but only `seat` hears it."""
    _say(text, values, lambda state, hearer: hearer == seat)


@without_effect_in_kernels
def tell_side(side: int, text: str, *values: Any) -> None:
    """Like `tell`, with its `text` and `values`, but only the members of `side` hear it."""
    _say(text, values, lambda state, hearer: state.side[hearer] == side)


@without_effect_in_kernels
def tell_masked(seat: int, text: str, *values: Any) -> None:
    """Like `tell`, but only `seat` hears the `values` in `text`, seats aside: others hear "draws a card"."""
    _say(text, values, lambda state, hearer: hearer == seat, others_hear_masked=True)


def _say(
    text: str, values: Sequence[Any], hears: Callable[[Any, int], bool], others_hear_masked: bool = False
) -> None:
    if (listener := _listener.get()) is None:
        return

    def words(masked: Container[str] = (), sees: Callable[[Any], bool] = lambda place: True) -> str:
        def word(blank: str, noun: str | None, value: Any) -> str:
            if blank == "cards" and not isinstance(value, str) and not sees(value):
                return counted(value.size, "card")
            if blank == "dice" and hasattr(value, "showing") and not sees(value):
                return "1 die" if value.size == 1 else f"{value.size} dice"
            if blank in masked:
                return _MASKS[blank] + (f" {noun}s" if noun else "")
            if blank == "move":
                return move_in_words(listener.book, value)
            return word_for(blank, noun, value, listener.book.card_labels)

        sentence = filled(text, values, word)
        return sentence[:1].upper() + sentence[1:]

    listener.sentences.append(sentence := Sentence(words()))
    if can_see := listener.can_see:
        to_others = words(_MASKS, sees=lambda place: False) if others_hear_masked else None
        sentence.heard, sentence.heard_without_cards = (
            [
                words(masked, partial(can_see, seat=seat)) if hears(listener.state, seat) else to_others
                for seat in range(listener.state._players)
            ]
            for masked in ((), ("card",))
        )
        blanks = zip(blanks_in(text), values, strict=True)
        sentence.cards = [card for blank, card in blanks if blank == "card" and card >= 0]


def filled(text: str, values: Sequence[Any], word: Callable[[str, str | None, Any], str]) -> str:
    if (blanks := len(blanks_in(text))) != len(values):
        raise RuleError(f"this sentence has {blanks} blanks, but `tell` was given {len(values)} values")
    remaining = iter(values)
    return BLANK.sub(lambda blank: word(blank[1], blank[2], next(remaining)), text)


@contextmanager
def listening(book: Rulebook, state: Any, can_see: Callable[..., bool] | None = None) -> Iterator[list[str]]:
    listener = _Listener(book, state, can_see)
    token = _listener.set(listener)
    try:
        yield listener.sentences
    finally:
        _listener.reset(token)


def move_in_numbers(book: Rulebook, move: int) -> str:
    """Its kind, and its details less any zeros at the end: "pass", "bid 3"."""
    details = [detail_of(move), extra_of(move)]
    while details and not details[-1]:
        details.pop()
    return " ".join([book.move_names[kind_of(move)], *map(str, details)])


def move_in_words(book: Rulebook, move: int, reads: str = "", without_cards: bool = False) -> str:
    """By its kind's `reads`, or else in numbers."""
    kind, details = book.moves[kind_of(move)], [detail_of(move), extra_of(move)]
    if not (reads := reads or kind.reads):
        return move_in_numbers(book, move)

    def word(blank: str, noun: str | None, detail: int) -> str:
        if without_cards and blank == "card":
            return _MASKS[blank]
        choices = {"card": book.cards, "word": kind.words, "seat": range(book.game.max_players)}.get(blank)
        if choices is not None and detail >= len(choices):
            raise RuleError(
                f'the move `{kind.name}` reads "{reads}", but there is no {blank} number {detail}'
            )
        return word_for(blank, noun, kind.words[detail] if blank == "word" else detail, book.card_labels)

    return filled(reads, details[: len(blanks_in(reads))], word)


def cards_in(place: Any) -> list[int]:
    """A zone's cards in order of kind, or a pile's from the bottom up."""
    if hasattr(place, "kinds"):
        return [card for card, copies in enumerate(place.count) if copies for _ in range(copies)]
    return list(place.cards[: place.size])


def word_for(blank: str, noun: str | None, value: Any, card_names: Sequence[str]) -> str:
    if blank == "word":
        if not isinstance(value, str):
            raise RuleError(f"{{word}} takes text from a tuple, such as `SUITS[suit]`, but was given {value}")
        return value
    if blank in ("seat", "card", "cards") and isinstance(value, str):
        raise RuleError(f"{{{blank}}} was given the text {value!r}; the blank for text is {{word}}")
    if blank == "seat":
        return f"seat {value + 1}"
    if blank == "card":
        return card_names[value] if value >= 0 else "nothing"
    if blank == "cards":
        return ", ".join(card_names[card] for card in cards_in(value)) or "nothing"
    if blank == "dice":
        if not hasattr(value, "showing"):
            raise RuleError("{dice} takes a `Dice` field of the state; the blank for one face is {n}")
        return (
            ", ".join(str(face) for face, dice in enumerate(value.showing) for _ in range(dice)) or "nothing"
        )
    if blank == "n":
        return counted(value, noun) if noun else str(value)
    raise RuleError(
        "`tell` knows {seat}, {card}, {cards}, {dice}, {move}, {n} and {word}, but not {" + blank + "}"
    )
