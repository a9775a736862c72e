"""How a seat's move comes about: its strategy, its mistakes, and any moves that it avoids."""

from functools import lru_cache
from typing import Any

from simkit.compiler.primitives.memory import copy_record
from simkit.compiler.rule import large_rule, rule
from simkit.contract.game import Strategy
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Rules, State
from simkit.engine.columns import Function, strategy_switch, written_rule
from simkit.engine.results import Job
from simkit.kit.moves import kind_of, offer
from simkit.kit.randomness import random_fraction
from simkit.kit.zones import NO_CARD, count, remove
from simkit.players.random import SEARCH, any_move
from simkit.players.search.rollouts import make_search


@rule
def _slips(player: Any) -> bool:
    return player.lists_moves and player.mistakes > 0 and random_fraction(player.random) < player.mistakes


@lru_cache(maxsize=64)
def make_decider(book: Rulebook, strategies: tuple[Strategy, ...], deliberate: bool) -> Function:
    """decide(state, rules, player, legal, work, job)

    Searching and avoiding are left out of a kernel that is not `deliberate`, which compiles and runs faster.
    """
    choose = strategy_switch([strategy for strategy in strategies if strategy is not SEARCH])

    @rule
    def decide(state: State, rules: Rules, player: Any, legal: Moves, work: Any, job: Job) -> int:
        return (
            any_move(state, rules, player, legal) if _slips(player) else choose(state, rules, player, legal)
        )

    if not deliberate:
        return decide

    search_index = strategies.index(SEARCH) if SEARCH in strategies else -1
    search = make_search(book) if SEARCH in strategies else decide
    set_aside = _card_remover(book)

    @large_rule
    def consult(state: State, rules: Rules, player: Any, moves: Moves, work: Any, job: Job) -> int:
        if player.strategy == search_index:
            return search(state, rules, player, moves, work, job)
        return choose(state, rules, player, moves)

    @rule
    def deliberate_on(state: State, rules: Rules, player: Any, legal: Moves, work: Any, job: Job) -> int:
        allowed = _without_avoided(player, legal, work.allowed)
        if _slips(player):
            return any_move(state, rules, player, allowed)
        move = consult(state, rules, player, allowed, work, job)
        if allowed.size == legal.size or _is_among(move, allowed):
            return move
        # A random move would blame the card for bad play, so ask what the strategy would do without it.
        if player.avoided_card != NO_CARD:
            copy_record(state, work.world)
            if set_aside(work.world, state.seat, player.avoided_card):
                move = consult(work.world, rules, player, allowed, work, job)
        return move if _is_among(move, allowed) else any_move(state, rules, player, allowed)

    return deliberate_on


@rule
def _without_avoided(player: Any, legal: Moves, allowed: Moves) -> Moves:
    """All of them, where every move is one to avoid."""
    if not player.avoiding:
        return legal
    allowed.size = 0
    for index in range(legal.size):
        if not player.avoids[kind_of(legal.move[index])]:
            offer(allowed, legal.move[index])
    return allowed if allowed.size else legal


@rule
def _is_among(move: int, moves: Moves) -> bool:
    found = False
    for index in range(moves.size):
        found |= moves.move[index] == move
    return found


def _card_remover(book: Rulebook) -> Function:
    """set_aside(state, seat, card): take it from the seat's own open places.

    False if that empties one, since a strategy may count on holding a card when it is asked to play.
    """
    lines = ["emptied = False"]
    for info in book.places:
        if info.per_seat and info.declared.seen_by in ("all", "owner"):
            place = f"state.{info.name}[seat]"
            lines += [
                f"copies = count({place}, card)",
                f"emptied |= 0 < copies == {place}.size",
                f"for _ in range(copies): remove({place}, card)",
            ]
    return written_rule(
        "set_aside", "state, seat, card", [*lines, "return not emptied"], count=count, remove=remove
    )
