"""Estimates against the same figures worked out from the Parquet files with pandas."""

import numpy as np
import pandas as pd
import pytest

from simkit.analysis.differences import differences, side_of
from simkit.analysis.headline import headline_estimates
from simkit.analysis.traced.detail import Detail
from simkit.runs.execution import Execution, execute
from simkit.scenario.loading import load_scenario

CAPPED = {"game": "tough-luck", "players": 3, "rules": {"max_turns": 70}}
SCENARIOS = {
    "cut off and rotated": CAPPED | {"rotate": True, "strategies": ["basic", "random", "basic"]},
    "knock-outs": {"game": "trump-the-loser"},
    "shared wins": {"game": "royal-hush"},
}


def play(folder, settings):
    scenario = load_scenario({"games": 260, "detail": 200} | settings)
    return execute(scenario, folder, Execution(chunk_games=70))


@pytest.fixture(scope="module", params=SCENARIOS)
def run(request, tmp_path_factory):
    return play(tmp_path_factory.mktemp("run"), SCENARIOS[request.param])


def finished_tables(run, *names):
    games = pd.read_parquet(run.folder / "games")
    kept = games.game[(games.end != "turn_cap") & (games.game < run.manifest.games_stored)]
    return [table[table.game.isin(kept)] for table in (pd.read_parquet(run.folder / name) for name in names)]


def by_pandas(run):
    names = ("games", "seats", "moves", "detail_games", "detail_seats")
    games, seats, moves, traced, traced_seats = finished_tables(run, *names)
    facts, turns, win = (
        run.manifest.game,
        games.set_index("game").turns,
        seats.set_index(["game", "seat"]).win,
    )
    ends = moves[moves.turn > 0].groupby(["game", "turn"]).tail(1)

    def wins_from(place, tenth):
        then = ends[ends.turn <= ends.game.map(turns) * tenth // 10].groupby("game").tail(1)
        then = then[then[place] >= 0]
        return win.reindex(pd.MultiIndex.from_frame(then[["game", place]])).mean()

    out, length = traced_seats.out_turn, traced_seats.game.map(turns)
    changes = ends[ends.leader >= 0].groupby("game").leader.diff().fillna(0).ne(0).sum()
    figures = {
        ("lead_changes", ""): changes / len(traced),
        ("comeback", ""): wins_from("last", 5),
        ("real_choices", ""): (moves.options > 1).mean(),
        ("choices_mean", ""): moves.options.mean(),
        ("early_out", ""): ((out > 0) & (traced_seats.turns_taken < 2)).mean(),
        ("sitting_out", ""): ((length - out) / length).where(out > 0, 0).mean(),
    }
    figures |= {("leader_wins", str(tenth)): wins_from("leader", tenth) for tenth in range(1, 10)}
    for move in facts.moves:
        uses, legal = (moves.move == move).sum(), traced[f"legal:{move}"].sum()
        figures["move_use", move] = uses / len(traced)
        figures["move_chosen", move] = uses / legal if legal else np.nan
    for name, tally in facts.tallies.items():
        figures |= {(f"{name}_mean", label): traced[f"{name}:{label}"].mean() for label in tally.labels}
    dealt = traced_seats.merge(seats[["game", "seat", "strategy", "win"]])
    groups = pd.get_dummies(dealt.seat.astype(str) + dealt.strategy.astype(str)).to_numpy(float)
    for card in facts.cards:
        if dealt.groupby(["seat", "strategy"], observed=True)[f"dealt:{card}"].nunique().max() > 1:
            design = np.column_stack([dealt[f"dealt:{card}"], groups])
            figures["dealt_edge", card] = np.linalg.lstsq(design, dealt.win)[0][0]
    return figures


@pytest.mark.parametrize("games", [260, 95, 10])
def test_detail_estimates_equal_those_from_pandas(run, games):
    view = run.first_games(games)
    rows = Detail(view).estimates()
    assert {(row.metric, row.of): row.estimate for row in rows} == pytest.approx(by_pandas(view), nan_ok=True)
    assert all(row.low <= row.estimate <= row.high and row.low < row.high for row in rows if row.games)


def test_headline_estimates_equal_those_from_pandas(run):
    games, seats = finished_tables(run, "games", "seats")
    expected = {("turns_mean", ""): games.turns.mean(), ("turns_p90", ""): games.turns.quantile(0.9)}
    expected["shared", ""] = (games.end == "shared").mean()
    for metric, column in (("win_share", "win"), ("score_mean", "score")):
        expected |= {(metric, str(seat)): mean for seat, mean in seats.groupby("seat")[column].mean().items()}
    found = {(row.metric, row.of): row.estimate for row in headline_estimates(run)}
    assert {key: found[key] for key in expected} == pytest.approx(expected)


def test_intervals_for_all_cards_at_once_are_wider(run):
    detail = Detail(run)
    pairs = list(zip(detail.dealt_edges(), detail.joint_dealt_edges(), strict=True))
    assert pairs and all(joint.low <= one.low and one.high <= joint.high for one, joint in pairs)
    assert any(joint.low < one.low for one, joint in pairs)


def test_comparisons_take_detail_metrics_only_where_both_runs_have_them(tmp_path):
    base, other, untraced = (
        side_of(play(tmp_path / str(place), CAPPED | change))
        for place, change in enumerate([{}, {"seed": 1}, {"detail": 0}])
    )

    def compared(one, two):
        return {difference.row.metric for difference in differences(one, [two])[0]}

    assert {"lead_changes", "comeback", "real_choices"} <= compared(base, other)
    for metrics in (compared(base, untraced), compared(untraced, base)):
        assert "win_share" in metrics and "lead_changes" not in metrics
