"""The cards of a large sheet that can take no part in a game. Every zone would carry a count for each."""

from collections.abc import Collection, Iterator, Mapping

from simkit.contract.attributes import Values
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import KINDS_IN_MASK
from simkit.scenario.effects.syntax import Choice, SameAs, Steps


def cards_in_play(
    book: Rulebook,
    copies: Mapping[str, int],
    values: Mapping[str, Values],
    effects: Mapping[str, Mapping[str, Steps]],
    named: Collection[str],
) -> list[str]:
    """In the sheet's order. `named` are those that the scenario's settings mention."""
    marks = book.game.in_play_if
    if marks is None or not book.sheet_decides_cards or len(copies) <= KINDS_IN_MASK:
        return list(copies)
    reached = [
        card for card in copies if copies[card] or card in named or any(values[card][mark] for mark in marks)
    ]
    for card in reached:
        others = {other for by_card in effects.values() for other in _cards_named(by_card[card])}
        reached += others.difference(reached)
    return [*filter(set(reached).__contains__, copies)] or list(copies)


def _cards_named(steps: Steps) -> Iterator[str]:
    for part in steps.parts:
        if isinstance(part, SameAs):
            yield part.card
        elif isinstance(part, Choice):
            yield from (card for branch in part.branches for card in _cards_named(branch))
        else:
            yield from (each.operand for each in (part, part.per) if each and "card" in each.verb.blanks)
