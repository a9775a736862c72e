"""Palace's house rules."""

from typing import Literal

from simkit import kit
from simkit.kit import Array, PerCard, field, option

from .cards import Cards

MOST_ON_THE_TABLE = 12
MOST_KINDS = 62  # so that a set of them is one number, with a bit for each


class Options(kit.Options):
    face_down: int = option(3, "Cards dealt face down to each player", max=MOST_ON_THE_TABLE)
    face_up: int = option(3, "Cards dealt face up to each player", max=MOST_ON_THE_TABLE)
    hand_size: int = option(3, "Cards dealt to each hand", max=100)
    deal_all: bool = option(False, "Hands share the rest of the deck evenly instead, and are never refilled")
    refill: bool = option(True, "Hands are refilled to `hand_size` while the draw pile lasts")
    swap: bool = option(True, "Before play, each player may swap cards between hand and face-up cards")
    starts: Literal["lowest_card", "first_seat", "random"] = option("lowest_card", "Who takes the first turn")
    first_out_wins: bool = option(
        False, "The first player out wins; otherwise all but the last share the win"
    )
    burn_run: int = option(4, "So many of a value in a row burn the pile; with 0, no run does", max=1000)
    after_burn: Literal["same", "next"] = option("same", "Who plays after the pile is burnt")
    lead: Literal["any", "lowest"] = option("any", "What may be played where there is no value to beat")
    reverse_repeats: bool = option(False, "With two players left, a reverse gives another turn")
    voluntary_pickup: bool = option(False, "A player who could play may pick up instead", assumed=True)


class Rules(kit.Rules):
    cards: Cards
    face_down: int
    face_up: int
    swap: bool
    starts_lowest_card: bool
    starts_random: bool
    first_out_wins: bool
    after_burn_same: bool
    lead_lowest: bool
    reverse_repeats: bool
    voluntary_pickup: bool

    # Worked out by `prepare`.
    dealt_to_hand: int
    refill_to: int
    run_that_burns: int
    is_plain: PerCard[bool]  # it has a value, and does nothing else
    # These are sets of kinds.
    ordinary: int  # those that cannot go on just anything
    with_values: int
    aimed: int  # those with no value whose player names an opponent while playing them
    same_value: PerCard[int]
    goes_on: PerCard[int]
    goes_under: PerCard[int]  # where the next must play lower
    # Ordinary cards are the cheapest to part with, the lowest first.
    worth: PerCard[int]
    cheapest_of_eight: Array[int] = field(length=8 * 256)  # for each byte of a set: worth << 8 | card
