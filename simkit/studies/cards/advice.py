"""One piece of advice for each card, from all that was measured of it: dealt, used and left out."""

from dataclasses import dataclass
from enum import StrEnum

from simkit.analysis.differences import Change, Difference
from simkit.runs.storage.manifest import Manifest
from simkit.studies.cards.estimates import CardEffect, Cards
from simkit.studies.cards.restricted_play import Price, Worth, dead_limit
from simkit.studies.cards.wording import being_dealt, goal, limit, size, would_go

WHY_NOT_TESTED = {
    Worth.UNCHOSEN: "These players never chose it.",
    Worth.UNOFFERED: "It never came up as a choice.",
    Worth.RARE: "It was used too seldom to tell.",
    Worth.UNWON: "Too few games are won to tell.",
}


class Action(StrEnum):
    CHANGE = "change"
    CHECK = "check"  # with `simkit price`
    NOT_TESTED = "not tested"
    UNDECIDED = "undecided"
    KEEP = "keep"


@dataclass(frozen=True)
class Advice:
    action: Action
    template: str  # with a place for the card
    reason: str

    def about(self, card: str = "it") -> str:
        return f"{self.template.format(card)}."


def advise(card: CardEffect, cards: Cards, base: Manifest) -> Advice:
    """The first that applies. What a card does for whoever is dealt it outranks the use of it."""
    price = card.price
    if card.name in cards.failed:
        reason = f"When a player went without it, {cards.failed[card.name]}."
        return Advice(Action.NOT_TESTED, "Not tested: look at the code for {}", reason)
    if base.scenario.attributes.get(card.name, {}).get("fixed") is True:
        return _keep("The game is built on it.")
    return (
        _by_deciding_games(card, cards)
        or (price and _by_purchase(price, cards) if card.is_bought else None)
        or (price and _by_use(card, price, cards))
        or _by_the_deal(card, cards)
        or _by_leaving_out(card, cards, base)
    )


def _keep(reason: str) -> Advice:
    return Advice(Action.KEEP, "Keep {}", reason)


def _more_games(reason: str) -> Advice:
    return Advice(Action.UNDECIDED, "Play more games to judge {}", reason)


def _dealt(card: CardEffect, cards: Cards) -> str:
    """Empty unless it surely helps or hurts."""
    if not (edge := card.edge) or edge.low <= 0 <= edge.high:
        return ""
    return being_dealt("it", edge, cards)


def _by_deciding_games(card: CardEffect, cards: Cards) -> Advice | None:
    too_much = f"No one card should decide over {limit(cards.stakes.excess, cards.stakes)}."
    if card.dominant:
        return Advice(Action.CHANGE, "Weaken {}", f"{_dealt(card, cards)} {too_much}")
    is_outshone = any(other.dominant for other in cards.cards)  # it may only take that card's place
    if card.dominance and not is_outshone and card.edge and card.edge.high < -cards.stakes.excess:
        return Advice(Action.CHANGE, "Make {} better to hold", f"{_dealt(card, cards)} {too_much}")
    return None


def _by_purchase(price: Price, cards: Cards) -> Advice | None:
    amount = size(price.joint, cards.stakes)
    if price.worth is Worth.HURTS:
        reason = f"It is a trap: a player who skips it does better, by {amount}."
        return Advice(Action.CHANGE, "Make {} stronger or cheaper", reason)
    if price.worth is Worth.HELPS and price.joint.low > cards.stakes.excess:
        reason = f"A player who skips it loses {amount}, but has not learned to do without."
        return Advice(Action.CHECK, "Check whether {} is too cheap", reason)
    if price.worth is Worth.DEAD:
        reason = "A player who skips it does just as well, perhaps because another card does its job."
        return Advice(Action.CHECK, "Check whether {} is needed", reason)
    return None


def _by_use(card: CardEffect, price: Price, cards: Cards) -> Advice | None:
    amount, edge = size(price.joint, cards.stakes), card.edge
    if price.worth is Worth.STALLS:
        return _keep("Games fail to finish when a player goes without it.")
    if card.dead:
        reason = f"It is dead: using it changes a player's {goal(cards)} by under "
        reason += f"{limit(dead_limit(cards.stakes), cards.stakes)}."
        return Advice(Action.CHANGE, "Give {} more to do, or cut it", reason)
    if edge and edge.low > 0:
        timing = {Worth.HURTS: " Players do best to save it for when they need it."}
        return _keep(_dealt(card, cards) + timing.get(price.worth, ""))
    if price.worth in WHY_NOT_TESTED:
        return Advice(Action.NOT_TESTED, "Not tested: try {} with other players", WHY_NOT_TESTED[price.worth])
    if price.worth is Worth.HURTS and price.is_optional:
        reason = f"A player who does not use it does better, by {amount}."
        return Advice(Action.CHANGE, "Make {} more useful", reason)
    if edge and edge.high < 0:
        return None
    if price.worth is Worth.HURTS:
        return _keep(f"It rewards timing: a player who puts off using it does better, by {amount}.")
    if price.worth is Worth.HELPS:
        return _keep(f"A player who goes without it, or puts it off, loses {amount}.")
    if price.worth is Worth.UNCLEAR:
        return _more_games("Using it is not yet shown to help, to hurt or to do nothing.")
    return None


def _by_the_deal(card: CardEffect, cards: Cards) -> Advice | None:
    if not (reason := _dealt(card, cards)):
        return None
    if card.edge and card.edge.low > 0:
        return _keep(reason)
    return Advice(Action.KEEP, "Keep {} if you want a weak card", reason)


def _by_leaving_out(card: CardEffect, cards: Cards, base: Manifest) -> Advice:
    """For a card that has no move, or whose move is made whether or not a player wants to."""
    lead = "It gets used anyway." if card.price else "It has no move of its own."
    deck = next((deck for deck in cards.decks if deck.card == card.name and not deck.copies), None)
    if deck is None or (card.price is None and base.game.has_move_for(card.name)):
        return Advice(Action.NOT_TESTED, "Not tested: play all the games for {}", "No run went without it.")
    if deck.refusal:
        return _keep(f"{lead} The game cannot be dealt without it.")
    metrics = ("unfinished", cards.fairness_metric, "minutes_mean")
    changes = [deck.changes[metric] for metric in metrics if metric in deck.changes]
    if sure := [change for change in changes if change.change is Change.CHANGED]:
        reason = f"{lead} Without it, {would_go(sure[0])}."
        is_better = _is_mended(sure[0], deck.changes.get("nobody_wins"))
        return Advice(Action.CHANGE, "Try the game without {}", reason) if is_better else _keep(reason)
    what = "fair" if base.has_rivals else "hard"
    if len(changes) == len(metrics) and all(change.change is Change.UNCHANGED for change in changes):
        reason = f"{lead} Without it, the game is as {what} and as long."
        return Advice(Action.KEEP, "Keep {} only if players enjoy it", reason)
    return _more_games(f"{lead} It is not yet shown whether the game is as {what} and as long without it.")


def _is_mended(change: Difference, unwon: Difference | None) -> bool:
    """Games that nobody wins narrow the gap between seats, without making it fairer."""
    if change.row.metric == "seat_gap" and unwon and unwon.change is Change.CHANGED:
        return False
    return change.row.metric in ("seat_gap", "unfinished") and change.joint.high < -change.negligible
