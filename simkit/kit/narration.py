"""Narration. Rules say what happens as it happens; only an uncompiled replay listens."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from simkit.compiler.primitives.integers import without_effect_in_kernels
from simkit.errors import RuleError
from simkit.plurals import counted

_BLANK = re.compile(r"\{(\w*)(?: ([^{}]+))?\}")
_heard: ContextVar[tuple[list[str], Sequence[str]] | None] = ContextVar("heard", default=None)


@without_effect_in_kernels
def tell(text: str, *values: Any) -> None:
    """Say `text` in replays, at no cost in runs.

    Up to five `values` fill the blanks in order: `{seat}`, `{card}`, `{cards}` (a zone or pile), `{n}`,
    `{n coin}`, which reads "1 coin" or "2 coins", and `{word}`, for text from a tuple: `SUITS[suit]`.
    """
    if (listener := _heard.get()) is None:
        return
    sentences, card_names = listener
    sentence = filled(text, values, card_names)
    sentences.append(sentence[:1].upper() + sentence[1:])


def blanks_in(text: str) -> int:
    return len(_BLANK.findall(text))


def filled(text: str, values: Sequence[Any], card_names: Sequence[str]) -> str:
    if (blanks := blanks_in(text)) != len(values):
        raise RuleError(f"this sentence has {blanks} blanks, but `tell` was given {len(values)} values")
    remaining = iter(values)
    return _BLANK.sub(lambda blank: _word(blank[1], blank[2], next(remaining), card_names), text)


@contextmanager
def listening(card_names: Sequence[str]) -> Iterator[list[str]]:
    sentences: list[str] = []
    token = _heard.set((sentences, card_names))
    try:
        yield sentences
    finally:
        _heard.reset(token)


def cards_in(place: Any) -> list[int]:
    """A zone's cards in order of kind, or a pile's from the bottom up."""
    if hasattr(place, "kinds"):
        return [card for card, copies in enumerate(place.count) for _ in range(copies)]
    return list(place.cards[: place.size])


def _word(blank: str, noun: str | None, value: Any, card_names: Sequence[str]) -> str:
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
    if blank == "n":
        return counted(value, noun) if noun else str(value)
    raise RuleError(
        f"`tell` knows the blanks {{seat}}, {{card}}, {{cards}}, {{n}} and {{word}}, but not {{{blank}}}"
    )
