"""The play loop: any game, any strategies, one game after another."""

from collections.abc import Sequence
from typing import Any

from simkit.engine.game import Strategy
from simkit.engine.glue import Function, column_writer, strategy_switch, takes_legal_moves
from simkit.engine.limits import MAX_MOVES_A_TURN, MAX_ROUNDS
from simkit.engine.primitives import require
from simkit.engine.randomness import CHANCE, DEAL, FIRST_SEAT, stream_start
from simkit.engine.records import Rules, State
from simkit.engine.results import CUT_OFF, FINISHED, LEFT_TO_GENERAL_ENGINE, STATUS, WINNERS, Job
from simkit.engine.rule import rule
from simkit.engine.rulebook import Rulebook
from simkit.engine.tracing import make_tracers
from simkit.engine.turns import turns_this_round

NO_LEGAL_MOVE = "there is no legal move, but the game is not over"
NO_SUCH_SEAT = "the next decision belongs to a seat that does not exist"
NO_SUCH_WINNER = "the game was won by a seat that does not exist"
ENDLESS_TURN = "one turn has gone on for 100,000 moves: is `end_turn` or `begin_turn` never called?"


@rule
def start_game(state: State, seed: int, game: int) -> None:
    state.rounds = 1
    state.deal.position = stream_start(seed, game, DEAL)
    state.chance.position = stream_start(seed, game, CHANCE)


@rule
def seat_players(players: Any, lineup: Any, seed: int, game: int, rotate: bool) -> None:
    seats = len(lineup)
    contender = -game % seats if rotate else 0
    for seat in range(seats):
        players[seat] = lineup[contender]
        players[seat]["random"]["position"] = stream_start(seed, game, FIRST_SEAT + seat)
        contender = contender + 1 if contender + 1 < seats else 0


@rule
def past_the_cap(state: State, rules: Rules) -> bool:
    return (turns_this_round(state) > rules.max_turns) | (state.rounds > MAX_ROUNDS)


@rule
def cut_off(state: State, rules: Rules) -> None:
    state.turns = state.turns_before_round + (rules.max_turns if state.rounds <= MAX_ROUNDS else 0)
    state.rounds = min(state.rounds, MAX_ROUNDS)
    state.winners = 0
    state.over = True


def make_loop(book: Rulebook, strategies: Sequence[Strategy]) -> Function:
    """The loop returns early, with `job.done` whole games played, if told to stop or if the trace is full."""
    setup, legal_moves, apply = book.game.setup, book.game.legal_moves, book.game.apply
    choose, store_columns = strategy_switch(strategies), column_writer(book)
    trace_choice, trace_standings, trace_end = make_tracers(book)
    wanting_moves = sum(
        1 << index for index, strategy in enumerate(strategies) if takes_legal_moves(strategy)
    )

    @rule
    def play(records: Any, games: Any, seats: Any, trace: Any) -> None:
        jobs, settings, lineup, players, states, move_lists = records
        job: Job = jobs[0]
        rules, state, legal = settings[0], states[0], move_lists[0]
        traced, traced_moves = job.traced, trace[0]
        listing = -1 if traced else wanting_moves

        for game in range(job.done, job.count):
            if job.after_lanes and games[STATUS, game] != LEFT_TO_GENERAL_ENGINE:
                continue
            job.done = game
            states[0] = states[1]  # which stays blank
            start_game(state, job.seed, job.first + game)
            seat_players(players, lineup, job.seed, job.first + game, job.rotate)
            setup(state, rules)
            row, turn, moves_this_turn = job.moves_traced, 0, 0

            while not (state.over | past_the_cap(state, rules) | job.stop):
                moves_this_turn = moves_this_turn + 1 if state.turns == turn else 0
                turn = state.turns
                require(moves_this_turn < MAX_MOVES_A_TURN, ENDLESS_TURN)
                require(0 <= state.seat < rules.players, NO_SUCH_SEAT)
                player = players[state.seat]
                if listing >> player.strategy & 1:
                    legal.size = 0
                    legal_moves(state, rules, legal)
                    require(legal.size > 0, NO_LEGAL_MOVE)
                move = choose(state, rules, player, legal)
                if traced:
                    if row == len(traced_moves):
                        return
                    trace_choice(state, rules, legal, move, trace, game, row)
                apply(state, rules, move)
                if traced:
                    trace_standings(state, rules, traced_moves, row)
                    row += 1
            if job.stop:
                return

            games[STATUS, game] = FINISHED
            if past_the_cap(state, rules):
                games[STATUS, game] = CUT_OFF
                cut_off(state, rules)
            require(state.winners >> rules.players == 0, NO_SUCH_WINNER)
            games[WINNERS, game] = state.winners
            store_columns(state, rules, games, seats, game)
            if traced:
                trace_end(state, rules, trace, game)
            job.moves_traced = row
        job.done = job.count

    return play
