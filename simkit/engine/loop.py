"""The play loop: any game, any strategies, one game after another."""

from collections.abc import Sequence
from typing import Any

from simkit.compiler.codegen import Function
from simkit.compiler.primitives.integers import require
from simkit.compiler.primitives.memory import clear_record, record_at, told_to_stop
from simkit.compiler.rule import rule
from simkit.contract.complaints import ENDLESS_TURN, NO_LEGAL_MOVE, NO_SUCH_SEAT, NO_SUCH_WINNER
from simkit.contract.limits import MAX_MOVES_A_TURN
from simkit.contract.rulebook import Rulebook
from simkit.engine.columns import column_writer
from simkit.engine.fast_loop import NO_FAST_LOOP, fast_loop_switch
from simkit.engine.refereeing import cut_off, game_opener, leave_shared_deal, seat_players, start_game
from simkit.engine.results import CUT_OFF, FINISHED, LEFT_TO_GENERAL_ENGINE, STATUS, WINNERS, Job
from simkit.engine.spot_checks import card_checker, check_choice, is_checked
from simkit.engine.tracing import make_tracers
from simkit.kit.turns import past_the_cap
from simkit.players.agent import Agent
from simkit.players.goals import win_settler


def make_loop(book: Rulebook, decide: Function, fast_agents: Sequence[Agent]) -> Function:
    """The loop returns early, with `job.done` whole games played, if told to stop or if the trace is full."""
    setup, legal_moves, apply = book.game.setup, book.game.legal_moves, book.game.apply
    open_game, settle, store_columns = game_opener(book), win_settler(book), column_writer(book)
    trace_choice, trace_standings, trace_end = make_tracers(book)
    check_cards, kinds = card_checker(book), len(book.moves)
    play_fast = fast_loop_switch(book, fast_agents)

    @rule
    def play(records: Any, games: Any, seats: Any, trace: Any) -> None:
        jobs, settings, lineup, players, states, move_lists, arrays = records
        job: Job = record_at(jobs, 0)
        rules, state, legal = record_at(settings, 0), record_at(states, 0), record_at(move_lists, 0)
        traced, traced_moves = job.traced, trace[0]

        for game in range(job.done, job.count):
            if job.after_lanes and games[STATUS, game] != LEFT_TO_GENERAL_ENGINE:
                continue
            job.done = game
            if not job.one_decision:
                clear_record(state)
                start_game(state, rules.players, job.seed, job.first + game, job.replays)
                open_game(state, rules, job.seed, job.first + game, job.rotate)
                seat_players(players, lineup, job.seed, job.first + game, job.rotate)
                setup(state, rules)
            row, turn, moves_this_turn = job.moves_traced, 0, 0
            deal_is_shared, checked = job.replays > 1, traced or is_checked(job, job.first + game)

            while not (state.over | past_the_cap(state, rules) | told_to_stop(job)):
                if deal_is_shared and state.turns:
                    leave_shared_deal(state, job.first + game)
                    deal_is_shared = False
                if state.turns != turn:
                    turn, moves_this_turn = state.turns, 0
                require(moves_this_turn < MAX_MOVES_A_TURN, ENDLESS_TURN)
                if job.fast_loop != NO_FAST_LOOP and not (deal_is_shared | checked):
                    moves_this_turn += play_fast(job.fast_loop, state, rules, players, legal, job)
                    continue
                moves_this_turn += 1
                require(0 <= state.seat < rules.players, NO_SUCH_SEAT)
                player = record_at(players, state.seat)
                if checked | player.lists_moves:
                    legal.size = 0
                    legal_moves(state, rules, legal)
                    require(legal.size > 0, NO_LEGAL_MOVE)
                move = decide(state, rules, player, legal, arrays, job)
                if checked:
                    offered = check_choice(legal, move, kinds)
                    if job.one_decision:
                        job.move = move
                        return
                    if traced:
                        if row == len(traced_moves):
                            return
                        trace_choice(state, rules, legal, offered, move, trace, game, row)
                apply(state, rules, move)
                if traced:
                    trace_standings(state, rules, traced_moves, row)
                    row += 1
            if told_to_stop(job):
                return

            if checked:
                check_cards(state, rules)
            games[STATUS, game] = FINISHED
            if past_the_cap(state, rules):
                games[STATUS, game] = CUT_OFF
                cut_off(state, rules)
            require(state.winners >> rules.players == 0, NO_SUCH_WINNER)
            settle(state)
            games[WINNERS, game] = state.winners
            store_columns(state, rules, games, seats, game)
            if traced:
                trace_end(state, rules, trace, game)
            job.moves_traced = row
        job.done = job.count

    return play
