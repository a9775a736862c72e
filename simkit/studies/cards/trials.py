"""The runs of `cards`: the unchanged game, a player who goes without each move, and other copies."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from simkit.contract.limits import MAX_COPIES
from simkit.contract.options import describe_options
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.shared.offers import cards_on_offer
from simkit.studies.shared.trials import Trial, trial

CARDS = "cards"  # the part that its runs are in
_GAMES_IN_ALL, _MOST_GAMES, _FEWEST_GAMES = 5_000_000, 200_000, 100
_GAMES_TRACED = 2000  # enough to see whether a player who avoids a move does make it less


class CardRole(Role):
    """The unchanged game has none of these."""

    avoid: str = ""  # a card, or a kind of move
    next_best: bool = False  # an older study's player fell back on a random move instead
    is_bought: bool = False  # or drafted
    card: str = ""
    copies: int = 0


def card_trials(scenario: Scenario, next_best: bool = True) -> list[Trial]:
    """The unchanged game first. Unlike players are always rotated, or they would pass for unfair seats.

    Only a study that the first release began goes without `next_best`, so that its games still count.
    """
    unlike = len(set(scenario.strategies)) > 1 or len(set(scenario.roles)) > 1
    plain = vary(scenario, {"detail": 0, "rotate": scenario.rotate or unlike})
    trials = [
        trial(plain, "unchanged deck", CardRole(part=CARDS), {"detail": max(scenario.detail, _GAMES_TRACED)}),
        *_avoiding(plain, next_best),
        *_changing_copies(plain),
    ]
    games = min(_GAMES_IN_ALL // len(trials), _MOST_GAMES)
    games //= max(player.agent.slowdown for player in scenario.lineup)
    round_number = int(float(f"{max(games, _FEWEST_GAMES):.1g}"))
    return [planned.with_games(round_number) for planned in trials]


def _avoiding(scenario: Scenario, next_best: bool) -> Iterator[Trial]:
    first, *others = scenario.lineup
    if first.is_restricted or "without" in describe_options(first.agent.parameters):
        return  # a player has only one restriction, and a strategy's own parameter hides ours
    in_play = [move for move in scenario.book.moves if move.card is None or scenario.cards[move.card]]
    # Without a deck, the cards are ones that the rules hand out themselves.
    named = [
        card for card in scenario.book.cards_traced if scenario.cards[card] or not scenario.book.deck_names
    ]
    bought = cards_on_offer(scenario)
    for name in dict.fromkeys([*(move.card or move.name for move in in_play), *named]):
        changes: dict[str, Any] = {"rotate": True, "detail": _GAMES_TRACED}
        if not next_best:
            lineup = {"strategies": [spec_of(first, avoid=name), *map(spec_of, others)]}
            yield trial(scenario, f"avoid {name}", CardRole(part=CARDS, avoid=name), lineup | changes)
            continue
        # A partner who still used the card would hide what it does for the table.
        partners = {"without": name} if scenario.book.game.cooperative else {}
        rest = [spec_of(other, **{} if other.is_restricted else partners) for other in others]
        lineup = {"strategies": [spec_of(first, without=name), *rest]}
        role = CardRole(part=CARDS, avoid=name, next_best=True, is_bought=name in bought)
        # Its strategy is asked about states that were never played, which the game's code may not expect.
        yield replace(trial(scenario, f"avoid {name}", role, lineup | changes), may_fail=True)


def _changing_copies(scenario: Scenario) -> Iterator[Trial]:
    for card, now in scenario.cards.items():
        for copies, words in {now + 1: "one more", now - 1: "one fewer", 0: "no"}.items():
            if copies != now and 0 <= copies <= MAX_COPIES:
                role = CardRole(part=CARDS, card=card, copies=copies)
                yield trial(scenario, f"{words} {card}", role, {f"cards.{card}": copies})
