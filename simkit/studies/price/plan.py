"""What is to be priced, by which attribute, and by which players."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from simkit.contract.attributes import attribute_name
from simkit.engine.gaining import NOTHING_IS_GAINED
from simkit.errors import DealError, InputError, suggest
from simkit.players.agent import PlayerSpec
from simkit.players.learned.agent import LEARNED
from simkit.scenario.card_names import CardNames
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import clipped
from simkit.scenario.strategies import spec_of
from simkit.scenario.variations import Variations
from simkit.studies.price.ladders import ladder
from simkit.studies.shared.efforts import can_learn, checked_effort
from simkit.studies.shared.offers import cards_on_offer

DEFAULT_GAMES = 5000
TRAININGS = 5
_EFFORT, _CARDS_AT_THAT_EFFORT, _LEAST_EFFORT = 0.6, 10, 0.4
_USUAL_ATTRIBUTES = ("cost", "price")


@dataclass(frozen=True)
class Plan:
    as_given: Scenario
    base: Scenario  # with the players of the pricing
    attribute: str  # empty where there is none to change
    cards: Sequence[str]  # to price
    fixed: Sequence[str]
    others: Sequence[str]  # that could be priced, but were not asked for
    player: PlayerSpec  # the first training's

    def key(self, card: str) -> str:
        return f"cards.{card}.{self.attribute}"

    def variations(self) -> Variations:
        """All that the players of the search must learn. A card that was not asked for may be half a pair."""
        pairs = [
            pair
            for pair in combinations([c for c in self.base.cards if c in (*self.cards, *self.others)], 2)
            if set(pair) & set(self.cards)
        ]
        foremost = [*self.cards] * max(len(self.others) // len(self.cards), 1)
        bans = (*((card,) for card in (*foremost, *self.others)), *pairs)
        values = {card: own.get(self.attribute) for card, own in self.base.attributes.items()}
        in_play = [value for card, value in values.items() if value is not None and self.base.cards[card]]
        ladders = {
            card: self._dealable(card, ladder(own, in_play, self.base.book.attributes[self.attribute]))
            for card in self.cards
            if (own := values.get(card)) is not None
        }
        return Variations(self.base, bans, self.attribute, ladders)

    def _dealable(self, card: str, values: Sequence[float]) -> dict[float, Scenario]:
        scenarios = {}
        for value in values:
            with suppress(DealError):
                scenarios[value] = vary(self.base, {self.key(card): value})
        return scenarios


def make_plan(
    scenario: Scenario,
    attribute: str | None,
    asked: Sequence[str],
    fixed: Sequence[str],
    effort: object,
    games: int,
) -> Plan:
    book, on_offer = scenario.book, cards_on_offer(scenario)
    if not on_offer:
        why = NOTHING_IS_GAINED if book.cards else "it has no cards"
        instead = "each card and move" if book.cards else "each move"
        raise InputError(
            f"{book.title} has nothing to price: {why}. For what {instead} is worth, use `simkit cards`."
        )
    if not can_learn(book):
        raise InputError(
            f"{book.title} has a strategy of its own called `learned`; rename it to price cards."
        )
    marked = {card for card, values in scenario.attributes.items() if values.get("fixed") is True}
    marked |= set(_cards_meant("--fixed", fixed, scenario, book.card_names))
    wanted = _cards_meant("--card", asked, scenario, on_offer) or on_offer
    if not (cards := [card for card in wanted if card not in marked]):
        which = "every card that was asked for is" if asked else "every card is"
        raise InputError(f"{which} marked as fixed, so there is nothing to price.")
    others = [card for card in on_offer if card not in marked and card not in cards]
    player = _player(scenario, effort, len(cards))
    base = vary(scenario, {"strategies": spec_of(player), "rotate": True, "games": games})
    shown = [card for card in wanted if card in marked]
    return Plan(scenario, base, _attribute_meant(attribute, scenario), cards, shown, others, player)


def _cards_meant(flag: str, typed: Sequence[str], scenario: Scenario, among: Sequence[str]) -> list[str]:
    names, found = CardNames(scenario.book), set()
    for text in map(str, typed):
        if not (card := names.find(text)):
            raise InputError(f"{flag}: {names.unknown(text)}")
        if card not in among:
            why = "no move buys or drafts it" if scenario.cards[card] else "it has no copies"
            raise InputError(f"{flag}: `{clipped(card)}` cannot be priced, since {why}.")
        found.add(card)
    return [card for card in among if card in found]


def _attribute_meant(typed: str | None, scenario: Scenario) -> str:
    book = scenario.book
    numeric = [name for name, info in book.attributes.items() if info.type == "number"]
    if typed is None:
        return next((name for name in _USUAL_ATTRIBUTES if name in numeric), "")
    if (name := attribute_name(typed)) in numeric:
        return name
    advice = suggest(name, numeric) if numeric else "leave --attribute out, to get the verdicts alone."
    raise InputError(f"the cards of {book.title} have no numeric attribute `{clipped(typed)}`; {advice}")


def _player(scenario: Scenario, effort: object, cards: int) -> PlayerSpec:
    """Always a learned one, with the parameters of the scenario's own if it has one."""
    first = scenario.lineup[0]
    if not (first.agent is LEARNED and first.training):
        first = vary(scenario, {"strategies": "learned"}).lineup[0]
    changes: Mapping[str, Any] = dict.fromkeys(("against", "stage", "avoid", "without", "ban", "adapts"))
    if effort is None and "effort=" not in spec_of(first, **changes):
        effort = max(round(_EFFORT * math.sqrt(cards / _CARDS_AT_THAT_EFFORT), 1), _LEAST_EFFORT)
    if effort is not None:
        changes = {**changes, "effort": checked_effort(effort)}
    return vary(scenario, {"strategies": spec_of(first, **changes)}).lineup[0]
