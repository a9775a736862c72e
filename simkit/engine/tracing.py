"""Recording games move by move, for the detail sample and for replays."""

from typing import Any

import numpy as np

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.hints import either, rarely
from simkit.compiler.primitives.integers import is_below, lowest_bit, require
from simkit.compiler.rule import large_rule, rule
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
    """What to call before a move, after it, and after the game."""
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
    def trace_deal(state: State, rules: Rules, seats: Any, game: int) -> None:
        store_deal(state, rules, seats, game)

    @rule
    def trace_choice(
        state: State, rules: Rules, legal: Moves, offered: int, move: int, trace: Any, game: int, row: int
    ) -> None:
        moves, games, seats = trace
        game, row = max(game, 0), max(row, 0)  # so that no index is checked for counting from the end
        first_move = row == 0 or moves[row - 1, GAME] != game
        previous_turn = 0 if first_move else moves[row - 1, TURN]
        if rarely(previous_turn == 0) and state.turns > 0:
            trace_deal(state, rules, seats, game)
        is_new_turn = state.turns > previous_turn
        turn_seat = state.turn_seat * is_new_turn
        require(is_below(turn_seat, rules.players), "the turn was given to a seat that does not exist")
        seats[game, turn_seat, TURNS_TAKEN] += is_new_turn

        if kinds < 64:
            for kind in range(kinds):
                games[game, kind] += offered >> kind & 1
        else:
            for index in range(legal.size):
                games[game, kind_of(legal.move[index])] += 1 - _is_offered_earlier(legal, index)
        count_cards_offered(legal, games, game)
        moves[row, GAME], moves[row, TURN], moves[row, SEAT] = game, state.turns, state.seat
        moves[row, MOVE], moves[row, OPTIONS] = move, legal.size
        moves[row, AT_ONCE] = state._have_chosen != 0

    @rule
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
            leader = either(place >= best, seat | NO_SEAT * (place <= best), leader)
            last = either(place <= worst, seat | NO_SEAT * (place >= worst), last)
            best, worst = place if place > best else best, place if place < worst else worst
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
