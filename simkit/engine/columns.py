"""Rules that copy a game's own fields into the rows that are stored."""

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import require
from simkit.compiler.rule import rule
from simkit.contract.complaints import TOO_LARGE_TO_STORE
from simkit.contract.rulebook import Rulebook
from simkit.engine.results import DEALT, OWN_COLUMNS, ROUNDS, SCORE, TURNS
from simkit.kit.zones import count


@rule
def narrowed(value: int) -> int:
    require(-(1 << 31) < value < 1 << 31, TOO_LARGE_TO_STORE)
    return value


def column_writer(book: Rulebook) -> Function:
    """store_columns(state, rules, games, seats, game)"""
    lines = [f"games[{TURNS}, game] = state.turns", f"games[{ROUNDS}, game] = state.rounds"]
    for row, info in enumerate(book.game_columns, OWN_COLUMNS):
        lines.append(f"games[{row}, game] = narrowed(state.{info.name})")
    lines.append("for seat in range(rules.players):")
    for row, name in enumerate(["score", *(info.name for info in book.seat_columns)], SCORE):
        lines.append(f"    seats[{row}, game, seat] = narrowed(state.{name}[seat])")
    for name, words in book.groups.items():
        complaint = f"a seat's `{name}` is none of those that the state declares"
        lines.append(f"    require(0 <= state.{name}[seat] < {len(words)}, {complaint!r})")
    parameters = "state, rules, games, seats, game"
    return generated_rule("store_columns", parameters, lines, narrowed=narrowed, require=require)


def tally_columns(book: Rulebook) -> int:
    """They come last in a trace. The cards before them are counted as it runs, since a sheet may add one."""
    return sum(len(info.declared.labels) for info in book.tallies)


def tally_writer(book: Rulebook) -> Function:
    """store_tallies(state, traced_games, game)"""
    lines, from_end = [], tally_columns(book)
    for info in book.tallies:
        length, start = len(info.declared.labels), f"traced_games.shape[1] - {from_end}"
        lines.append(f"for k in range({length}): traced_games[game, {start} + k] = state.{info.name}[k]")
        from_end -= length
    return generated_rule("store_tallies", "state, traced_games, game", lines)


def deal_writer(book: Rulebook) -> Function:
    """store_deal(state, rules, traced_seats, game): the cards in each seat's own zones and piles."""
    held = " + ".join(f"count(state.{info.name}[seat], card)" for info in book.places if info.per_seat)
    lines = [
        "for seat in range(rules.players):",
        f"    for card in range(traced_seats.shape[2] - {DEALT}):",
        f"        traced_seats[game, seat, {DEALT} + card] = {held}",
    ]
    return generated_rule(
        "store_deal", "state, rules, traced_seats, game", lines if held else [], count=count
    )


def standing_of(book: Rulebook) -> Function:
    """standing(state, rules, seat): the game's own, or else the score."""
    sign = "-" if book.game.low_score_wins else ""
    lines = [f"return {sign}state.score[seat]"]
    return book.game.standing or generated_rule("standing", "state, rules, seat", lines)
