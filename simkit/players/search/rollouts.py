"""The search player: for any game, from the contract alone.

It imagines worlds that fit what its seat knows, and plays every legal move out in each of them, with the
same luck. Picking the best average would chase noise, and plays worse than the rollout strategy itself; so
it keeps that strategy's move unless another shows a clear gain over it, in further worlds if need be.
"""

import math
from typing import Any, NamedTuple

from simkit.compiler.codegen import Function
from simkit.compiler.primitives.integers import require
from simkit.compiler.primitives.memory import copy_record, local_like, record_at, told_to_stop
from simkit.compiler.rule import large_rule, rule
from simkit.contract.complaints import ENDLESS_TURN, NO_LEGAL_MOVE, NO_SUCH_SEAT
from simkit.contract.limits import MAX_MOVES_A_TURN
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Rules, State
from simkit.kit.randomness import move_stream, random_below, random_word
from simkit.kit.turns import past_the_cap
from simkit.players.agent import Agent
from simkit.players.goals import GOALS, NOT_LAST, SCORE, WIN, make_payoff
from simkit.players.random import RANDOM
from simkit.players.resampling.worlds import make_redeal
from simkit.players.scripted import takes_legal_moves

# In standard errors of a move's gain over the usual one.
_CLEAR_LOSS, _PROMISING, _CLEAR_GAIN, _BEYOND_DOUBT = 1.5, 0.8, 2.0, 3.0
_MOST_BUDGETS = 4  # spent in all, when one promising move is tried further
_WORLDS_BETWEEN_CULLS = 16
_NO_MOVE_YET = -1


class SearchRules(NamedTuple):
    choose: Function
    retrace: Function


def make_search(book: Rulebook, policy: Agent) -> SearchRules:
    """Its arrays are its working space, the plan of the hidden cards, and then the `policy`'s own."""
    legal_moves, apply, redeal = book.game.legal_moves, book.game.apply, make_redeal(book)
    choose, wants_moves = policy.chooser(book), takes_legal_moves(policy)
    payoff, own_goal = make_payoff(book), GOALS.index(book.game.goal)
    has_policy = policy is not RANDOM  # a random move deserves no loyalty

    @large_rule
    def play_out(state: State, rules: Rules, move: int, work: Any, guide: Any, goal: int) -> float:
        """What the game is worth in the end to whoever makes this move."""
        seat, turn, moves_this_turn, work.rollout._turn = state.seat, 0, 0, -1
        while True:
            apply(state, rules, move)
            if state.over or past_the_cap(state, rules):
                return payoff(state, rules, seat, goal)
            moves_this_turn = moves_this_turn + 1 if state.turns == turn else 0
            turn = state.turns
            require(moves_this_turn < MAX_MOVES_A_TURN, ENDLESS_TURN)
            require(0 <= state.seat < rules.players, NO_SUCH_SEAT)
            if wants_moves:
                work.options.size = 0
                legal_moves(state, rules, work.options)
                require(work.options.size > 0, NO_LEGAL_MOVE)
            move = choose(state, rules, work.rollout, work.options, guide, 0)

    @large_rule
    def search(state: State, rules: Rules, player: Any, moves: Moves, arrays: Any, job: Any) -> int:
        if moves.size == 1:
            return moves.move[0]
        work, guide = record_at(arrays[0], 0), arrays[2:]
        work.rollout.lineup_index, work.rollout._turn = player.lineup_index, -1
        work.move, work.luck = _NO_MOVE_YET, random_word(player.random)
        move_stream(work.rollout.random, work.luck)
        advice = choose(state, rules, work.rollout, moves, guide, 0)
        usual = _place_of(advice, moves, player)
        work.move = moves.move[usual]
        loyal = has_policy and not (player._restricted and work.move != advice)
        for index in range(moves.size):
            work.gain[index] = work.squares[index] = 0.0
            work.dropped[index] = False

        goal = (
            WIN
            if player.goal_win
            else SCORE
            if player.goal_score
            else NOT_LAST
            if player.goal_not_last
            else own_goal
        )
        work.swing = 1.0
        worlds, rivals, best = 0, moves.size - 1, usual
        while rivals and not told_to_stop(job):
            copy_record(state, work.world)
            copy_record(player.random, work.guessing)
            redeal(work.world, rules, state.seat, player.random, arrays[1], work.options)
            work.luck, baseline = random_word(player.random), 0.0
            for offset in range(moves.size):
                index = (usual + offset) % moves.size
                if work.dropped[index] or told_to_stop(job):
                    continue
                copy_record(work.world, work.trial)
                move_stream(work.rollout.random, work.luck)
                work.move = moves.move[index]
                share = play_out(work.trial, rules, work.move, work, guide, goal)
                job.rollouts += 1
                baseline = baseline if offset else share
                work.gain[index] += share - baseline
                work.squares[index] += (share - baseline) ** 2
                work.swing = max(work.swing, (share - baseline) ** 2)
            worlds += 1
            if worlds % player.worlds == 0:
                best = _keep_only_best(work, moves.size, usual, worlds, _PROMISING if loyal else 0.0)
                errors = work.gain[best] / _noise(work, best, worlds)
                if best == usual or errors > _BEYOND_DOUBT or not loyal:
                    return moves.move[best]
                if worlds == _MOST_BUDGETS * player.worlds:
                    return moves.move[best if errors > _CLEAR_GAIN else usual]
                rivals = 1
            elif worlds % _WORLDS_BETWEEN_CULLS == 0:
                rivals -= _drop_hopeless(work, moves.size, worlds)
        return moves.move[usual]

    def retrace(state: State, rules: Rules, player: Any, arrays: Any) -> None:
        work = record_at(arrays[0], 0)
        move_stream(work.rollout.random, work.luck)
        if work.move == _NO_MOVE_YET:
            work.options.size = 0
            legal_moves(state, rules, work.options)
            choose(state, rules, work.rollout, work.options, arrays[2:], 0)
        else:
            redeal(
                world := local_like(state),
                rules,
                state.seat,
                local_like(work.guessing),
                arrays[1],
                work.options,
            )
            play_out(world, rules, work.move, work, arrays[2:], WIN)

    return SearchRules(search, retrace)


@rule
def _place_of(move: int, moves: Moves, player: Any) -> int:
    for index in range(moves.size):
        if moves.move[index] == move:
            return index
    return random_below(player.random, moves.size)  # the player is avoiding that move


@rule
def _noise(work: Any, index: int, worlds: int) -> float:
    """The standard error of a move's total gain, counting one imagined world that went against it."""
    return math.sqrt(max(work.squares[index] - work.gain[index] ** 2 / max(worlds, 1), 0.0) + work.swing)


@rule
def _keep_only_best(work: Any, moves: int, usual: int, worlds: int, caution: float) -> int:
    best, best_gain = usual, 0.0
    for index in range(moves):
        sure_gain = work.gain[index] - caution * _noise(work, index, worlds)
        if sure_gain > best_gain and not work.dropped[index]:
            best, best_gain = index, sure_gain
    for index in range(moves):
        work.dropped[index] = index != best and index != usual
    return best


@rule
def _drop_hopeless(work: Any, moves: int, worlds: int) -> int:
    dropped = 0
    for index in range(moves):
        if not work.dropped[index] and work.gain[index] + _CLEAR_LOSS * _noise(work, index, worlds) < 0:
            work.dropped[index] = True
            dropped += 1
    return dropped
