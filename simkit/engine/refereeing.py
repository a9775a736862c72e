"""What the engine does around any game's rules: seeding it, seating the players, and cutting it off."""

from typing import Any

from simkit.compiler.primitives.integers import wrapping_add
from simkit.compiler.primitives.memory import copy_record, record_at
from simkit.compiler.rule import rule
from simkit.contract.limits import MAX_ROUNDS
from simkit.contract.state import Rules, State
from simkit.kit.randomness import CHANCE, DEAL, FIRST_SEAT, STRIDE, derived, move_stream, stream_start
from simkit.kit.turns import turns_this_round

NO_LEGAL_MOVE = "there is no legal move, but the game is not over"
NO_SUCH_SEAT = "the next decision belongs to a seat that does not exist"
NO_SUCH_WINNER = "the game was won by a seat that does not exist"
ENDLESS_TURN = "one turn has gone on for 100,000 moves: is `end_turn` or `begin_turn` never called?"


@rule
def start_game(state: State, seed: int, game: int, replays: int) -> None:
    """Each opening deal is shared by `replays` games in a row."""
    state.rounds = 1
    move_stream(state.deal, stream_start(seed, game // replays if replays > 1 else game, DEAL))
    move_stream(state.chance, stream_start(seed, game, CHANCE))


@rule
def leave_shared_deal(state: State, game: int) -> None:
    """Once the first turn has begun, later deals are the game's own."""
    move_stream(state.deal, derived(wrapping_add(state.deal.position, -STRIDE), game))


@rule
def seat_players(players: Any, lineup: Any, seed: int, game: int, rotate: bool) -> None:
    seats = len(lineup)
    contender = -game % seats if rotate else 0
    for seat in range(seats):
        player = record_at(players, seat)
        copy_record(record_at(lineup, contender), player)
        move_stream(player.random, stream_start(seed, game, FIRST_SEAT + seat))
        contender = contender + 1 if contender + 1 < seats else 0


@rule
def past_the_cap(state: State, rules: Rules) -> bool:
    return turns_this_round(state) > rules.max_turns or state.rounds > MAX_ROUNDS


@rule
def cut_off(state: State, rules: Rules) -> None:
    state.turns = state.turns_before_round + (rules.max_turns if state.rounds <= MAX_ROUNDS else 0)
    state.rounds = min(state.rounds, MAX_ROUNDS)
    state.winners = 0
    state.over = True
