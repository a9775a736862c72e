"""Gauntlet: a race with knock-outs, short enough to list every way that it can go.

Those who survive draw more cards, yet no card matters unless `crowning` is set.
"""

from simkit import kit
from simkit.kit import (
    Array,
    Game,
    PerSeat,
    Zone,
    begin_turn,
    deal,
    end_turn,
    fill,
    highest_score_wins,
    knock_out,
    offer,
    option,
    random_fraction,
    roll,
    rule,
    seats_in,
    tally,
    win,
)

CROWN = 0
DECK = {"crown": 1, "coin": 5, "stone": 14}
HAND, GOAL, DIE = 3, 4, 8
MOVES = ["step", "leap"]
STEP, LEAP = range(2)


class Options(kit.Options):
    crowning: float = option(0.0, "Chance that a seat dealt the crown wins, whatever the race says", max=1)
    risk: int = option(1, "Faces of the die on which a step falls; a leap falls on one more", max=DIE - 2)


class State(kit.State):
    stock: Zone
    hand: PerSeat[Zone]
    crowned: int
    falls: Array[int] = tally("Falls", MOVES)


@rule
def setup(state, rules):
    fill(state.stock, rules)
    state.crowned = -1
    for seat in range(rules.players):
        deal(state.stock, state.hand[seat], HAND, state.deal)
        if state.hand[seat].count[CROWN] and random_fraction(state.deal) < rules.crowning:
            state.crowned = seat
    begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    offer(moves, STEP)
    if state.score[state.seat] % 2 == 0:
        offer(moves, LEAP)


@rule
def apply(state, rules, move):
    seat = state.seat
    if roll(state.chance, DIE) <= rules.risk + move:
        state.falls[move] += 1
        knock_out(state, seat)
    else:
        state.score[seat] += 1 + move
        deal(state.stock, state.hand[seat], 1, state.deal)
    if seats_in(state, rules) > 1 and state.score[seat] < GOAL:
        end_turn(state, rules)
    elif state.crowned >= 0:
        win(state, state.crowned)
    else:
        highest_score_wins(state, rules)


GAME = Game(
    name="gauntlet",
    min_players=3,
    max_players=3,
    cards=list(DECK),
    decks={"standard": DECK},
    max_cards=sum(DECK.values()),
    options=Options,
    state=State,
    moves=MOVES,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
