import json

import pandas as pd
import pytest

from simkit.analysis.estimates import estimates_frame, estimates_json
from simkit.analysis.headline import headline_estimates, tally_estimates
from simkit.runs.execution import execute
from simkit.runs.storage.stored import open_run
from simkit.scenario.loading import load_scenario
from tests.analysis.made_up import manifest_of, won_by_seat


def test_estimates_equal_those_of_pandas_on_the_parquet_files(tmp_path):
    settings = {"game": "tough-luck", "players": 3, "games": 2000, "rotate": True, "seconds_per_turn": 9}
    settings |= {"strategies": ["basic", "random", "basic"], "rules": {"scoring": "points", "max_turns": 250}}
    execute(load_scenario(settings), tmp_path / "run")
    every_game = pd.read_parquet(tmp_path / "run/games")
    games = every_game[every_game.end != "turn_cap"]
    seats = pd.read_parquet(tmp_path / "run/seats").astype({"win": float})
    seats = seats[seats.game.isin(games.game)]
    assert 0 < len(games) < len(every_game)

    wins = seats.groupby("seat").win.mean()
    lowest_two = seats.sort_values("score").groupby("game").head(2).groupby("game").score
    expected = {
        ("seat_gap", ""): wins.max() - wins.min(),
        ("seat_ratio", ""): wins.max() / wins.min(),
        ("shared", ""): (games.end == "shared").mean(),
        ("nobody_wins", ""): (games.end == "loss").mean(),
        ("unfinished", ""): (every_game.end == "turn_cap").mean(),
        ("margin", ""): (lowest_two.max() - lowest_two.min()).mean(),
        ("rounds_mean", ""): games.rounds.mean(),
        ("pickups_mean", ""): games.pickups.mean(),
    }
    for metric, means in {
        "win_share": wins,
        "strategy_win_share": seats.groupby("strategy", observed=True).win.mean(),
        "score_mean": seats.groupby("seat").score.mean(),
    }.items():
        expected |= {(metric, str(of)): mean for of, mean in means.items()}
    for unit, lengths in {"turns": games.turns, "minutes": games.turns * 0.15}.items():
        expected[f"{unit}_mean", ""] = lengths.mean()
        for name, level in {"median": 0.5, "p90": 0.9, "p99": 0.99}.items():
            expected[f"{unit}_{name}", ""] = lengths.quantile(level)

    found = {(row.metric, row.of): row.estimate for row in headline_estimates(open_run(tmp_path / "run"))}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("players", [1, 2, 12])
@pytest.mark.parametrize("wins", [1, 10, 10**12 // 12])
def test_every_interval_holds_its_estimate(players, wins):
    tally = won_by_seat([wins] * players, turns={30: wins * players - 1, 10**6: 1})
    rows = tally_estimates(tally, manifest_of(players, tally.games))
    assert all(row.low <= row.estimate <= row.high for row in rows)
    assert any(row.metric == "seat_gap" for row in rows) == (players > 1)


def test_with_no_finished_game_only_unfinished_has_a_figure():
    rows = tally_estimates(won_by_seat([0, 0], cut_off=5), manifest_of(2, 5))
    written = json.loads(json.dumps(estimates_json(rows), allow_nan=False))
    assert {row["metric"]: row["estimate"] for row in written if row["estimate"] is not None} == {
        "unfinished": 1
    }
    assert list(estimates_frame(rows)) == ["variant", "metric", "of", "estimate", "low", "high", "games"]
