"""What lies on the table in Royal Hush."""

from simkit import kit
from simkit.kit import Array, Names, PerSeat, Pile, Zone, column, field, tally

from .cards import Category

# What the next move decides.
Phase = Names("acting", "buying", "cashing", "laying")

MOST_PLAYERS = 8
MOST_CARDS = 1000


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    laid: PerSeat[Zone] = field(seen_by="owner")
    market: Zone
    discards: Zone
    picked: Zone  # cards on their way to a hand or face down; empty between moves

    phase: int = field(means=Phase)
    laid_this_turn: int
    bank: int  # an unlimited one goes below zero
    coins: PerSeat[int] = column("Coins at the end")
    buys: int = column("Cards bought")

    score: PerSeat[int] = field(seen_by="owner")
    face_down: Array[int] = field(seen_by="nobody", length=MOST_PLAYERS * Category.size)  # by seat, category
    hands: Array[int] = tally("Hands laid", Category.words)  # filled when they are turned over

    # What everyone has watched, in order: cards gained and not cashed since, and Hands laid.
    watched: Array[int] = field(length=2 * MOST_CARDS)
    events: int
