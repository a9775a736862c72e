"""What the engine does around any game's rules: seeding it, seating the players, and cutting it off."""

from functools import lru_cache
from typing import Any

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import wrapping_add
from simkit.compiler.primitives.memory import copy_record, record_at
from simkit.compiler.rule import rule
from simkit.contract.limits import MAX_ROUNDS
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import Rules, State, Stream
from simkit.kit.memory import EVERYONE
from simkit.kit.randomness import (
    CHANCE,
    DEAL,
    FIRST_OWN_STREAM,
    FIRST_SEAT,
    STRIDE,
    derived,
    move_stream,
    stream_start,
)
from simkit.kit.teams import seat_roles
from simkit.players.resampling.fields import for_each

# Who sees a card enter or leave a place. Sides may change, so only its owner is counted for one.
_VIEWERS: dict[object, object] = {
    "all": EVERYONE,
    "owner": "1 << owner",
    "side": "1 << owner",
    "others": "~(1 << owner)",
}


@rule
def start_game(state: State, players: int, seed: int, game: int, replays: int) -> None:
    """Each opening deal is shared by `replays` games in a row."""
    state._players, state.rounds = players, 1
    move_stream(state.deal, stream_start(seed, game // replays if replays > 1 else game, DEAL))
    move_stream(state.chance, stream_start(seed, game, CHANCE))


@lru_cache(maxsize=64)
def game_opener(book: Rulebook) -> Function:
    """open_game(state, rules, seed, game, rotate): what the state declares, made ready for `setup`."""
    lines, purpose = [], FIRST_OWN_STREAM
    for info in book.state.fields:
        if info.item is Stream and info.name not in State.__annotations__:
            [streams] = book.state.dtype[info.name].shape or [1]
            stream = f"state.{info.name}[k]" if info.row else f"state.{info.name}"
            used = "state._players" if info.per_seat else streams
            lines.append(f"for k in range({used}): move({stream}, start(seed, game, {purpose} + k))")
            purpose += streams
        if (
            info.lists_cards
            and "viewers" in (book.state.dtype[info.name].base.names or ())
            and info.name != "scratch"
        ):
            lines += for_each(info, f"{{place}}.viewers = {_VIEWERS.get(info.declared.seen_by, 0)}", "True")
    if book.sides:
        lines.append(f"for seat in range(rules.players): state.side[seat] = seat % {len(book.side_names)}")
    if book.roles and book.roles.dealt:
        lines.append(f"seat_roles(state, rules, {len(book.role_names)}, game, rotate)")
    names: dict[str, Function] = {"move": move_stream, "start": stream_start, "seat_roles": seat_roles}
    return generated_rule("open_game", "state, rules, seed, game, rotate", lines, **names)


@rule
def leave_shared_deal(state: State, game: int) -> None:
    """Once the first turn has begun, later deals are the game's own."""
    move_stream(state.deal, derived(wrapping_add(state.deal.position, -STRIDE), game))


@rule
def seat_players(players: Any, lineup: Any, seed: int, game: int, rotate: bool) -> None:
    seats = len(lineup)
    listed = -game % seats if rotate else 0
    for seat in range(seats):
        player = record_at(players, seat)
        copy_record(record_at(lineup, listed), player)
        move_stream(player.random, stream_start(seed, game, FIRST_SEAT + seat))
        listed = listed + 1 if listed + 1 < seats else 0


@rule
def cut_off(state: State, rules: Rules) -> None:
    state.turns = state.turns_before_round + (rules.max_turns if state.rounds <= MAX_ROUNDS else 0)
    state.rounds = min(state.rounds, MAX_ROUNDS)
    state.winners = 0
    state.over = True
