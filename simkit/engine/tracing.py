"""Recording games move by move, for the detail sample and for replays."""

from typing import Any

import numpy as np

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.hints import either
from simkit.compiler.primitives.integers import lowest_bit, require
from simkit.compiler.rule import large_rule, rule
from simkit.contract.complaints import ILLEGAL_MOVE, UNNAMED_KIND
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Rules, State
from simkit.engine.columns import deal_writer, standing_of, tally_columns, tally_writer
from simkit.engine.results import (
    AT_ONCE,
    GAME,
    LAST,
    LEADER,
    MOVE,
    NO_SEAT,
    OPTIONS,
    OUT_TURN,
    SEAT,
    TURN,
    TURNS_TAKEN,
)
from simkit.kit.moves import kind_of
from simkit.kit.teams import members_of
from simkit.kit.zones import NO_CARD
from simkit.players.card_use import card_reader

TRACING_CHANGES_GAMES = (
    "Games go differently when they are not traced. Does `legal_moves` or `standing` change the state, "
    "or does a strategy read past `moves.size`?"
)


def make_tracers(book: Rulebook) -> tuple[Function, Function, Function]:
    """What to call before a move, after it, and after the game. All stay out of the hot loop's code."""
    standing, store_deal, store_tallies = standing_of(book), deal_writer(book), tally_writer(book)
    kinds, cooperative, has_sides = len(book.moves), book.game.cooperative, bool(book.sides)
    count_cards_offered = _offer_counter(book)
    members = "members_of(state, state.side[seat])" if book.sides else "1 << seat"
    side_of = generated_rule("side_of", "state, seat", [f"return {members}"], members_of=members_of)

    @rule
    def place_of(state: State, rules: Rules, seat: int) -> float:
        # Those who are out stand below all who are in, and the earliest out lowest.
        return state.out[seat] - 1e15 if state.out[seat] else float(standing(state, rules, seat))

    @large_rule
    def trace_choice(
        state: State, rules: Rules, legal: Moves, move: int, trace: Any, game: int, row: int
    ) -> None:
        moves, games, seats = trace
        first_move = row == 0 or moves[row - 1, GAME] != game
        previous_turn = 0 if first_move else moves[row - 1, TURN]
        if state.turns > previous_turn:
            require(0 <= state.turn_seat < rules.players, "the turn was given to a seat that does not exist")
            seats[game, state.turn_seat, TURNS_TAKEN] += 1
            if previous_turn == 0:
                store_deal(state, rules, seats, game)

        is_legal, counted = False, 0  # a bit for each kind, if there are few enough
        for index in range(legal.size):
            is_legal |= legal.move[index] == move
            kind = kind_of(legal.move[index])
            require(kind < kinds, UNNAMED_KIND)
            again = counted >> kind & 1 if kinds < 64 else _is_offered_earlier(legal, index)
            games[game, kind] += 1 - again
            counted |= 1 << (kind & 63)
        require(is_legal, ILLEGAL_MOVE)
        count_cards_offered(legal, games, game)
        moves[row, GAME], moves[row, TURN], moves[row, SEAT] = game, state.turns, state.seat
        moves[row, MOVE], moves[row, OPTIONS] = move, legal.size
        moves[row, AT_ONCE] = state._have_chosen != 0

    @large_rule
    def trace_standings(state: State, rules: Rules, moves: Any, row: int) -> None:
        best, worst = -np.inf, np.inf
        leader = last = NO_SEAT
        for seat in range(0 if cooperative else rules.players):
            place = place_of(state, rules, seat)
            if has_sides:  # a side stands where its best member does, and goes by its first seat
                members = side_of(state, seat)
                if lowest_bit(members) != seat:
                    continue
                while members:
                    place = max(place, place_of(state, rules, lowest_bit(members)))
                    members &= members - 1
            leader = either(place > best, seat, either(place == best, NO_SEAT, leader))
            last = either(place < worst, seat, either(place == worst, NO_SEAT, last))
            best, worst = max(best, place), min(worst, place)
        moves[row, LEADER], moves[row, LAST] = leader, last

    @large_rule
    def trace_end(state: State, rules: Rules, trace: Any, game: int) -> None:
        _, games, seats = trace
        store_tallies(state, games, game)
        for seat in range(rules.players):
            seats[game, seat, OUT_TURN] = state.out[seat]

    return trace_choice, trace_standings, trace_end


def _offer_counter(book: Rulebook) -> Function:
    """count(legal, games, game): one more for each card that some legal move uses."""
    card_used, start, tallies = card_reader(book), len(book.moves), tally_columns(book)
    if not book.cards_traced:
        return generated_rule("count", "legal, games, game", [])

    @rule
    def count(legal: Moves, games: Any, game: int) -> None:
        cards = games.shape[1] - start - tallies
        # A count is negative between the passes, so that a card on offer twice is counted once.
        for restoring in range(2):
            for index in range(2 * legal.size):
                card = card_used(legal.move[index >> 1], index & 1)
                require(card < cards, "a legal move names a `{card}` that does not exist")
                if card != NO_CARD and (games[game, start + card] < 0) == restoring:
                    games[game, start + card] = restoring - 1 - games[game, start + card]

    return count


@rule
def _is_offered_earlier(legal: Moves, index: int) -> int:
    earlier = index - 1
    while earlier >= 0 and kind_of(legal.move[earlier]) != kind_of(legal.move[index]):
        earlier -= 1
    return int(earlier >= 0)
