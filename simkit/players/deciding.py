"""How a seat's move comes about: its strategy, its mistakes, and any moves that it avoids."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.memory import copy_record, record_at
from simkit.compiler.rule import large_rule, rule
from simkit.contract.options import Group, option
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Moves, Rules, State, Zone
from simkit.kit.moves import kind_of, offer
from simkit.kit.randomness import random_fraction
from simkit.kit.zones import NO_CARD, count, remove
from simkit.players.agent import Agent, Arrays, Seating
from simkit.players.card_use import card_reader
from simkit.players.random import any_move
from simkit.players.restrictions import bans_of, is_among, make_ban_filter, make_pretence

_MOST_PRETENCES = 4  # for one decision


class Fallibility(Group):
    mistakes: float = option(0.0, "The chance, at each decision, of a random move instead", max=1)


@rule
def _slips(player: Any) -> bool:
    return player.lists_moves and player.mistakes > 0 and random_fraction(player.random) < player.mistakes


@lru_cache(maxsize=64)
def make_decider(book: Rulebook, agents: tuple[Agent, ...], deliberate: bool, pretends: bool) -> Function:
    """decide(state, rules, player, legal, arrays, job), with the `arrays` of `decider_arrays`.

    Avoiding is left out of a kernel that is not `deliberate`, which compiles and runs faster. So is
    asking a strategy again in another world, unless the kernel `pretends`.
    """
    choose = _agent_switch(book, agents, large_rule if deliberate else rule)
    set_aside, withdraw = _card_remover(book), _card_withdrawer(book)
    without_avoided, without_banned = _avoider(book), make_ban_filter(book)
    never = generated_rule("never", "work, rules, move, allowed", ["return False"])
    put_out_of_reach = make_pretence(book) if pretends else never

    @rule
    def decide(state: State, rules: Rules, player: Any, legal: Moves, arrays: Any, job: Any) -> int:
        if _slips(player):
            return any_move(state, rules, player, legal)
        return choose(state, rules, player, legal, arrays, job)

    @large_rule
    def next_best(state: State, rules: Rules, player: Any, legal: Moves, arrays: Any, job: Any) -> int:
        work, bans = record_at(arrays[-1][0], 0), record_at(arrays[-1][1], player.lineup_index)
        allowed = (
            without_banned(bans, legal, work.allowed)
            if bans.bans
            else without_avoided(player, legal, work.allowed)
        )
        if _slips(player):
            return any_move(state, rules, player, allowed)
        # It chooses freely first, so that its game is the free player's until the restriction bites.
        move = favourite = choose(state, rules, player, allowed if bans.adapted else legal, arrays, job)
        if allowed.size == legal.size or is_among(move, allowed):
            return move
        if allowed.size == 1:
            return allowed.move[0]
        copy_record(state, work.world)
        for attempt in range(1 + _MOST_PRETENCES):
            if attempt and not put_out_of_reach(work, rules, move, allowed):
                break
            move = choose(work.world, rules, player, allowed, arrays, job)
            if is_among(move, allowed):
                return move
        return any_move(state, rules, player, allowed) if bans.bans else favourite

    @rule
    def deliberate_on(state: State, rules: Rules, player: Any, legal: Moves, arrays: Any, job: Any) -> int:
        if player._restricted:
            return next_best(state, rules, player, legal, arrays, job)
        work = record_at(arrays[-1][0], 0)
        allowed = without_avoided(player, legal, work.allowed)
        if _slips(player):
            return any_move(state, rules, player, allowed)
        move = choose(state, rules, player, allowed, arrays, job)
        if allowed.size == legal.size or is_among(move, allowed):
            return move
        # A random move would blame the card for bad play, so ask what the strategy would do without it.
        if player.avoided_card != NO_CARD:
            copy_record(state, work.world)
            if set_aside(work.world, state.seat, player.avoided_card):
                move = choose(work.world, rules, player, allowed, arrays, job)
                if not is_among(move, allowed) and withdraw(work.world, player.avoided_card):
                    move = choose(work.world, rules, player, allowed, arrays, job)
        return move if is_among(move, allowed) else any_move(state, rules, player, allowed)

    return deliberate_on if deliberate else decide


def decider_arrays(table: Seating, agents: Sequence[Agent]) -> tuple[Arrays, ...]:
    """Each agent's own, and then the room for avoiding moves. Every thread needs a set."""
    book = table.book
    fields = [(name, book.state.dtype) for name in ("world", "trial", "nearest")]
    fields += [(name, book.legal.dtype) for name in ("allowed", "options")]
    work = np.zeros(1, np.dtype(fields, align=True))
    return *(agent.arrays(table) for agent in agents), (work, bans_of(table))


def _agent_switch(book: Rulebook, agents: Sequence[Agent], mark: Function) -> Function:
    """choose(state, rules, player, moves, arrays, job): the move of whichever agent the player has."""
    lines = []
    for index in range(len(agents)):
        test = f"if player.strategy == {index}: " if index < len(agents) - 1 else ""
        lines.append(f"{test}return agent_{index}(state, rules, player, moves, arrays[{index}], job) + 0")
    choosers = {f"agent_{index}": agent.chooser(book) for index, agent in enumerate(agents)}
    return generated_rule("choose", "state, rules, player, moves, arrays, job", lines, mark, **choosers)


def _avoider(book: Rulebook) -> Function:
    card_used = card_reader(book)

    @rule
    def without_avoided(player: Any, legal: Moves, allowed: Moves) -> Moves:
        """All of them, where every move is one to avoid."""
        if not player.avoiding:
            return legal
        allowed.size, card = 0, player.avoided_card
        for index in range(legal.size):
            move = legal.move[index]
            uses_card = card != NO_CARD and (card_used(move, 0) == card or card_used(move, 1) == card)
            if not (player.avoids[kind_of(move)] or uses_card):
                offer(allowed, move)
        return allowed if allowed.size else legal

    return without_avoided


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
    return generated_rule(
        "set_aside", "state, seat, card", [*lines, "return not emptied"], count=count, remove=remove
    )


def _card_withdrawer(book: Rulebook) -> Function:
    """withdraw(state, card): take it from the open zones that all share, such as a market, but empty none.

    True if it was in one. It is for games whose moves name cards, which need not be the player's own.
    """
    lines = ["found = False"]
    for info in book.places if book.card_details else ():
        if info.item is Zone and not info.row and info.declared.seen_by == "all":
            lines += [
                f"copies = count(state.{info.name}, card)",
                f"if 0 < copies < state.{info.name}.size:",
                f"    for _ in range(copies): remove(state.{info.name}, card)",
                "    found = True",
            ]
    return generated_rule("withdraw", "state, card", [*lines, "return found"], count=count, remove=remove)
