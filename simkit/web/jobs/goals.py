"""A scenario's targets as the page lists them: its own, and simkit's default limits where it sets none."""

from dataclasses import replace
from typing import Any

from simkit.analysis.estimates import Estimate
from simkit.analysis.groups import sides_keep_seats
from simkit.analysis.targets import judge_run, overall
from simkit.analysis.verdicts import Verdict, games_to_settle
from simkit.reporting.metric_names import metric_name, spaced
from simkit.reporting.sections.targets import by_target, measured, worst
from simkit.runs.storage.manifest import GameFacts, new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.model import Scenario
from simkit.scenario.target import GAPS, SHARES, Target
from simkit.scenario.targets import default_limits, lacks_rivals, metrics_of

_OF_EACH = {
    "win_share": "Each seat's share of wins",
    "strategy_win_share": "Each strategy's share of wins",
    "score_mean": "Each seat's average score",
    "side_win": "Each side's share of games won",
    "role_win": "Each role's share of games won",
}


def target_rows(scenario: Scenario) -> list[dict[str, Any]]:
    game = new_manifest(scenario).game
    return [
        _metric(target.metric, game)
        | {"min": target.min, "max": target.max, "of": target.of, "players": list(target.players)}
        | {"is_default": target not in scenario.targets}
        for target in _with_defaults(scenario)
    ]


def metric_choices(scenario: Scenario) -> list[dict[str, Any]]:
    game = new_manifest(scenario).game
    return [_metric(metric, game) for metric in metrics_of(scenario.book)]


def verdicts(scenario: Scenario, run: StoredRun) -> dict[str, dict[str, Any]]:
    """By metric, each told by the figure that does worst."""
    targets = [target for target in _with_defaults(scenario) if target.applies_at(scenario.players)]
    # As in the findings, a gap between seats says nothing where something else goes with the seat.
    if run.manifest.scenario.seats_are_confounded or sides_keep_seats(run.tally, run.manifest):
        targets = [target for target in targets if target in scenario.targets or target.metric != "seat_gap"]
    found = {}
    for metric, results in by_target(judge_run(run, [replace(t, players=()) for t in targets])).items():
        told = worst(results)
        is_open = told.verdict is Verdict.UNDECIDED and told.is_open and not told.moot
        found[metric] = {
            "verdict": overall(results),
            "measured": measured(told),
            "figure": metric_name(told.row, run.manifest.game) if told.row.of else "",
            "games_to_settle": games_to_settle(told.row, told.tolerance) if is_open else None,
        }
    return found


def _with_defaults(scenario: Scenario) -> list[Target]:
    limits, own = (
        default_limits(scenario.book, scenario.players, scenario.roles),
        {t.metric: t for t in scenario.targets},
    )
    targets = {metric: Target(metric, max=limit) for metric, limit in limits.items()} | own
    return [target for target in targets.values() if not lacks_rivals(target, scenario.players)]


def _metric(metric: str, game: GameFacts) -> dict[str, Any]:
    column = metric.rpartition("_")[0]
    columns = (
        game.game_columns | game.seat_columns | {name: t.description for name, t in game.tallies.items()}
    )
    if metric in _OF_EACH:
        name = _OF_EACH[metric]
    elif column in columns:
        name = columns[column] or spaced(metric)
    else:
        name = metric_name(Estimate("", metric, "", 0, 0, 0, 0), game)
    return {
        "metric": metric,
        "name": name,
        "unit": "points" if metric in GAPS else "%" if metric in SHARES else "",
    }
