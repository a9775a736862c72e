"""Loops for the commonest tables, where every seat plays one strategy and nothing is traced.

With no choice of strategy between the moves, the compiler merges the strategy with the rules.
"""

from collections.abc import Sequence
from typing import Any

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.plain_numba import PLAIN_NUMBA
from simkit.compiler.primitives.hints import rarely
from simkit.compiler.primitives.integers import is_below, require
from simkit.compiler.primitives.memory import local_like, record_at, told_to_stop
from simkit.compiler.rule import large_rule
from simkit.contract.complaints import NO_LEGAL_MOVE, NO_SUCH_SEAT
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Rules, State
from simkit.engine.results import Job
from simkit.players.agent import Agent
from simkit.players.scripted import takes_legal_moves
from simkit.source_tree import is_trusted

if not PLAIN_NUMBA:  # which has no fast loops
    from simkit.compiler.passes.fusion import fuse

NO_FAST_LOOP = -1
_MOST_MOVES = 500  # and then the play loop looks for Ctrl-C, and for a turn that never ends


def fast_loop_switch(book: Rulebook, agents: Sequence[Agent]) -> Function:
    """play_fast(which, state, rules, players, legal, job): play on, and count the moves made."""
    loops = {f"loop_{index}": _make_fast_loop(book, agent) for index, agent in enumerate(agents)}
    lines = [
        f"if which == {n}: return {name}(state, rules, players, legal, job)" for n, name in enumerate(loops)
    ]
    return generated_rule(
        "play_fast", "which, state, rules, players, legal, job", [*lines, "return 0"], **loops
    )


def _make_fast_loop(book: Rulebook, agent: Agent) -> Function:
    assert agent.script
    legal_moves, lists_moves = book.game.legal_moves, takes_legal_moves(agent)
    make_move = fuse(agent.script, book.game.apply)
    keeps_checks = not (is_trusted(agent.script) and is_trusted(book.game.apply))

    @large_rule
    def fast_loop(state: State, rules: Rules, players: Any, legal: Moves, job: Job) -> int:
        if state.over:  # it never is, and knowing so spares most moves a look
            return 0
        # Bounded like this, the seat needs no further check wherever it indexes a row.
        seats = min(rules.players & 0xFF, len(state.out))
        last_turn = state.turns_before_round + rules.max_turns  # a new round only puts it further off
        legal, moves_left = local_like(legal), _MOST_MOVES
        while True:
            require(is_below(state.seat, seats), NO_SUCH_SEAT)
            if keeps_checks:  # the same again, in the very form that a designer's rules check it
                require(is_below(state.seat, state._players), NO_SUCH_SEAT)
            if lists_moves:
                legal.size = 0
                legal_moves(state, rules, legal)
                require(legal.size > 0, NO_LEGAL_MOVE)
            make_move(state, rules, record_at(players, state.seat), legal)
            moves_left -= 1
            if rarely(state.over) or rarely(state.turns > last_turn) or rarely(moves_left == 0):
                break
            if keeps_checks and rarely(told_to_stop(job)):
                break
        return _MOST_MOVES - moves_left

    return fast_loop
