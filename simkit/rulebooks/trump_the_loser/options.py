"""Trump the Loser's house rules."""

from typing import Literal

from simkit import kit
from simkit.kit import DealError, option

from .cards import Card


class Options(kit.Options):
    hand_size: int = option(3, "Cards dealt face up to each player", max=1000)
    must_play: bool = option(True, "After drawing, a card must be played or discarded", assumed=True)
    counter_ends_turn: bool = option(True, "Surviving a drawn Loser is that turn's play", assumed=True)
    super_trump_counters_loser: bool = option(
        False, "A Super Trump counters a Loser, as a last resort", assumed=True
    )
    trump_counters_big_loser: bool = option(
        False, "Failing a Super Trump, a Trump or a Stop works on a Big Loser", assumed=True
    )
    spent_losers: Literal["discard", "deck", "removed"] = option(
        "discard", "Where Losers and Big Losers go once they are dealt with", assumed=True
    )
    solo_turns: int = option(
        15, "Turns that a lone player must survive to win", min=1, assumed=True, instead=[10, 20]
    )


class Rules(kit.Rules):
    hand_size: int
    must_play: bool
    counter_ends_turn: bool
    super_trump_counters_loser: bool
    trump_counters_big_loser: bool
    spent_losers_deck: bool
    spent_losers_removed: bool
    solo_turns: int

    safe_cards: int  # all but the Losers and Big Losers; worked out by `prepare`


def prepare(rules: Rules, options: Options) -> None:
    rules.safe_cards = rules.deck.size - rules.copies[Card.LOSER] - rules.copies[Card.BIG_LOSER]
    needed = rules.players * options.hand_size
    if needed > rules.safe_cards:
        raise DealError(
            f"the deal needs {needed:,} cards ({options.hand_size:,} for each player), but the deck has "
            f"{rules.safe_cards:,} without its Losers and Big Losers; "
            "lower `hand_size`, seat fewer players or add cards"
        )
