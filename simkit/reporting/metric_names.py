"""What each metric is called in a sentence, and how its numbers are printed."""

import re
from dataclasses import replace

from simkit.analysis.estimates import Estimate
from simkit.reporting.strategy_names import strategy_name
from simkit.reporting.wording import POINTS, Shown, number, percent, printable, seat_name, times, with_unit
from simkit.runs.storage.manifest import GameFacts
from simkit.scenario.target import GAPS, SHARES, UNNAMED

_NAMES = {
    "seat_gap": "Gap between the best and worst seats",
    "seat_ratio": "Best seat's wins over the worst's",
    "table_wins": "Games won",
    "shared": "Shared wins",
    "nobody_wins": "Games that nobody wins",
    "unfinished": "Games cut off",
    "turns_mean": "Average turns",
    "turns_median": "Typical turns",
    "turns_p90": "Turns within which 9 in 10 end",
    "turns_p99": "Turns within which 99 in 100 end",
    "minutes_mean": "Average minutes",
    "minutes_median": "Typical minutes",
    "minutes_p90": "Minutes within which 9 in 10 end",
    "minutes_p99": "Minutes within which 99 in 100 end",
    "rounds_mean": "Rounds in a game",
    "margin": "Winner's lead in score",
    "lead_changes": "Lead changes in a game",
    "comeback": "Share of wins from last place at halfway",
    "real_choices": "Moves with a real choice",
    "choices_mean": "Options at each move",
    "leader_wins": "Leader's share of wins",
    "dealt_edge": "Edge from the cards dealt",
    "move_use": "Uses in a game",
    "move_chosen": "Chosen when legal",
    "early_out": "Players out before their second turn",
    "sitting_out": "Share of the game spent out",
}


def metric_name(row: Estimate, game: GameFacts) -> str:
    column = row.metric.removesuffix("_mean")
    if not row.of and row.metric in _NAMES:
        return _NAMES[row.metric]
    if row.metric == "role_gap":
        return f"Gap between the best and worst {printable(game.role_noun)}"
    if row.metric in ("side_win", "role_win"):
        who = "by the side" if row.metric == "side_win" else f"with the {printable(game.role_noun)}"
        return f"Games won {who} “{printable(row.of)}”"
    if (named := row.metric.removesuffix("_share")) != row.metric and named in game.meanings:
        about = {**game.game_columns, **game.seat_columns}[named] or named
        return printable(f"{about} ({value_name(row, game)})")
    if row.metric == "win_share":
        return f"{seat_name(row)}'s share of wins"
    if row.metric == "strategy_win_share":
        return f"Share of wins with {strategy_name(row.of)}"
    if row.metric == "score_mean":
        return f"{seat_name(row)}'s score"
    if row.metric == "leader_wins":
        return f"{_NAMES[row.metric]} at {stage_name(row)}"
    if row.metric == "dealt_edge":
        return f"Edge from each {printable(game.cards[row.of])} dealt"
    if row.metric in ("move_use", "move_chosen"):
        return f"{_NAMES[row.metric]} ({printable(move_name(row.of, game))})"
    if column in game.tallies and row.of:
        return printable(f"{game.tallies[column].description or column} ({spaced(row.of)})")
    if column in game.seat_columns:
        return f"{printable(game.seat_columns[column] or column)} ({seat_name(row).lower()})"
    name = _NAMES.get(row.metric) or printable(game.game_columns.get(column) or row.metric)
    return f"{name} ({printable(row.of)})" if row.of else name


def value_name(row: Estimate, game: GameFacts) -> str:
    """What a share of one of the game's own columns is of."""
    column = row.metric.removesuffix("_share")
    seat, _, name = row.of.partition(":") if column in game.seat_columns else ("", "", row.of)
    if name and name != UNNAMED:
        kind = game.meanings[column].kind
        name = (
            f"Seat {int(name) + 1}"
            if kind == "seat"
            else game.cards[name]
            if kind == "card"
            else spaced(name)
        )
    return f"Seat {int(seat) + 1}: {name}" if seat else name


def stage_name(row: Estimate) -> str:
    return f"{row.of}0% of the way"


def move_name(name: str, game: GameFacts) -> str:
    """A move that is named after a card goes by what is printed on that card."""
    return game.cards.get(name) or spaced(name)


def spaced(name: str) -> str:
    """`pick_up` reads as "pick up"."""
    return re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", name)


def shown(row: Estimate) -> Shown:
    if row.metric == "seat_ratio":
        return times(row)
    if row.metric in GAPS:  # a difference between two shares
        gap = percent(row, sign="")
        return replace(gap, value=with_unit(gap.value, POINTS))
    return percent(row) if row.metric in SHARES else number(row)
