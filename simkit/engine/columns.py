"""The few functions that must name a game's own fields and strategies, written out from its declaration.

Compiled code cannot loop over a record's fields or a list of functions, so the loops are unrolled here.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import rule
from simkit.contract.game import Strategy
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import State, Stream
from simkit.engine.results import DEALT, OWN_COLUMNS, ROUNDS, SCORE, TURNS
from simkit.kit.randomness import FIRST_OWN_STREAM, move_stream, stream_start
from simkit.kit.zones import count

Function = Callable[..., Any]


def written_rule(
    name: str, parameters: str, lines: Sequence[str], mark: Function = rule, **names: Any
) -> Function:
    namespace = {"__name__": __name__, **names}
    body = "".join(f"    {line}\n" for line in lines or ["pass"])
    exec(compile(f"def {name}({parameters}):\n{body}", f"<simkit {name}>", "exec"), namespace)
    return mark(namespace[name])


def takes_legal_moves(strategy: Strategy) -> bool:
    return strategy.choose.__code__.co_argcount > 3


def strategy_switch(strategies: Sequence[Strategy]) -> Function:
    """choose(state, rules, player, moves): the move of whichever strategy the player has."""
    lines = []
    for index, strategy in enumerate(strategies):
        arguments = "state, rules, player" + (", moves" if takes_legal_moves(strategy) else "")
        test = f"if player.strategy == {index}: " if index < len(strategies) - 1 else ""
        lines.append(f"{test}return strategy_{index}({arguments}) + 0")
    functions = {f"strategy_{index}": strategy.choose for index, strategy in enumerate(strategies)}
    return written_rule("choose", "state, rules, player, moves", lines, **functions)


@rule
def narrowed(value: int) -> int:
    require(-(1 << 31) < value < 1 << 31, "a score or column overflowed: it must stay within 2,147,483,647")
    return value


def column_writer(book: Rulebook) -> Function:
    """store_columns(state, rules, games, seats, game)"""
    lines = [f"games[{TURNS}, game] = state.turns", f"games[{ROUNDS}, game] = state.rounds"]
    for row, info in enumerate(book.game_columns, OWN_COLUMNS):
        lines.append(f"games[{row}, game] = narrowed(state.{info.name})")
    lines.append("for seat in range(rules.players):")
    for row, name in enumerate(["score", *(info.name for info in book.seat_columns)], SCORE):
        lines.append(f"    seats[{row}, game, seat] = narrowed(state.{name}[seat])")
    return written_rule("store_columns", "state, rules, games, seats, game", lines, narrowed=narrowed)


@lru_cache(maxsize=64)
def stream_starter(book: Rulebook) -> Function:
    """start_own_streams(state, seed, game): those that the game declares, beside `deal` and `chance`."""
    lines, purpose = [], FIRST_OWN_STREAM
    for info in book.state.fields:
        if info.item is Stream and info.name not in State.__annotations__:
            [streams] = book.state.dtype[info.name].shape or [1]
            stream = f"state.{info.name}[k]" if info.row else f"state.{info.name}"
            lines.append(f"for k in range({streams}): move({stream}, start(seed, game, {purpose} + k))")
            purpose += streams
    return written_rule("start_own_streams", "state, seed, game", lines, move=move_stream, start=stream_start)


def tally_writer(book: Rulebook) -> Function:
    """store_tallies(state, traced_games, game)"""
    lines = []
    start = len(book.moves)
    for info in book.tallies:
        length = len(info.declared.labels)
        lines.append(f"for k in range({length}): traced_games[game, {start} + k] = state.{info.name}[k]")
        start += length
    return written_rule("store_tallies", "state, traced_games, game", lines)


def deal_writer(book: Rulebook) -> Function:
    """store_deal(state, rules, traced_seats, game): the cards in each seat's own zones and piles."""
    held = " + ".join(f"count(state.{info.name}[seat], card)" for info in book.places if info.per_seat)
    lines = [
        "for seat in range(rules.players):",
        f"    for card in range({len(book.cards)}): traced_seats[game, seat, {DEALT} + card] = {held}",
    ]
    return written_rule("store_deal", "state, rules, traced_seats, game", lines if held else [], count=count)


def standing_of(book: Rulebook) -> Function:
    """standing(state, rules, seat): the game's own, or else the score."""
    sign = "-" if book.game.low_score_wins else ""
    lines = [f"return {sign}state.score[seat]"]
    return book.game.standing or written_rule("standing", "state, rules, seat", lines)
