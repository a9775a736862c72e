"""Sides, roles and cooperative games, from the stored rows to the findings."""

import json
from pathlib import Path

import numpy as np
import pytest

import simkit
from simkit.runs.storage.stored import open_run
from simkit.studies.skill import luck

FACTIONS = str(Path(__file__).with_name("factions.py"))
GATES = "hold-the-gates"


def figures(outcome, metric, frame="estimates"):
    rows = getattr(outcome, frame)
    return rows[rows.metric == metric].set_index("of").estimate.to_dict()


@pytest.fixture(scope="module")
def factions(tmp_path_factory):
    return simkit.run(FACTIONS, games=3000, set={"detail": 500}, out=tmp_path_factory.mktemp("runs") / "run")


def test_a_side_wins_whole_and_only_ties_between_sides_are_shared(factions):
    seats, games = factions.table("seats"), factions.table("games")
    assert list(seats.side[:4]) == ["red", "blue", "green", "red"]
    best = seats.groupby(["game", "side"], observed=True).score.max().unstack()
    won = best.eq(best.max(axis=1), axis=0) & (best > 1)
    ways = won.sum(axis=1)
    shares = won.div(ways.clip(lower=1), axis=0)
    assert list(seats.win) == [
        shares.at[game, side] for game, side in zip(seats.game, seats.side, strict=True)
    ]
    assert list(games.end) == [("loss", "win", "shared", "shared")[count] for count in ways]
    assert set(ways) == {0, 1, 2, 3}
    assert figures(factions, "side_win") == pytest.approx(shares.mean().to_dict())
    leads = np.diff(np.sort(best[ways > 0]))[:, -1]
    assert figures(factions, "margin")[""] == pytest.approx(leads.mean())


def test_the_figures_for_roles_and_seats_are_those_of_the_rows(factions):
    seats = factions.table("seats")
    by_role = seats.groupby("role", observed=True).win.mean()
    assert figures(factions, "role_win") == pytest.approx(by_role.to_dict())
    assert figures(factions, "role_gap")[""] == pytest.approx(by_role.max() - by_role.min())
    assert list(figures(factions, "win_share").values()) == pytest.approx(
        list(seats.groupby("seat").win.mean())
    )
    assert figures(factions, "strategy_win_share")["random"] == pytest.approx(seats.win.mean())


def test_a_column_that_stands_for_names_has_shares_and_no_average(factions):
    games = factions.table("games")
    assert figures(factions, "weather_share")["rain"] == pytest.approx(games.weather.mean())
    assert figures(factions, "finder_share")["(none)"] == pytest.approx((games.finder < 0).mean())
    assert figures(factions, "wish_share")["1:rain"] == 1
    assert not {"weather_mean", "finder_mean", "wish_mean", "role_mean"} & set(factions.estimates.metric)


def test_counts_alone_and_a_resumed_run_give_the_same_figures(factions, tmp_path):
    options = {"set": {"detail": 100}, "out": tmp_path / "run", "tallies_only": True}
    simkit.run(FACTIONS, games=700, **options)
    assert simkit.run(FACTIONS, games=3000, **options).estimates.equals(factions.estimates)
    assert open_run(tmp_path / "run").tally == open_run(factions.folder).tally


def test_the_report_leads_with_the_sides_and_then_the_roles(factions):
    no_bot, sides, roles, *_ = factions.findings
    assert "no bot" in no_bot
    assert sides.startswith("The side “red” wins")
    assert "Sides tie in" in sides
    assert roles.startswith("By clan, a player with “bear” wins")
    text = simkit.report(factions).markdown.read_text(encoding="utf-8")
    assert text.index("Which side wins?") < text.index("Which clan wins?")
    assert "Seat 2: rain" in text
    assert "Winners split a win evenly" not in text
    game = int(factions.table("games").query("end == 'win'").game.iloc[0])
    side = factions.table("seats").query(f"game == {game} and win == 1").side.iloc[0]
    assert simkit.replay(factions, game, game=FACTIONS).result.startswith(f"The side “{side}”")


def test_roles_that_keep_their_seats_get_no_verdict(tmp_path):
    settings = {"players": 2, "roles": ["bear", "owl"], "strategies": "random"}
    run = simkit.run(FACTIONS, games=500, set=settings, out=tmp_path / "run")
    assert "seat and clan cannot be told apart" in run.findings[1]
    assert [finding["verdict"] for finding in run.to_dict()["findings"][:2]] == [None, None]
    assert figures(run, "role_win")["bear"] == figures(run, "win_share")["0"]
    assert 'roles=["bear", "owl"]' in simkit.report(run).markdown.read_text(encoding="utf-8")


def test_an_equal_player_has_no_edge_among_unequal_sides(factions):
    """Whoever wins, the seats of a game hold one win between them once each side counts equally."""
    run = open_run(factions.folder)
    ((wins, finished, weights),) = [next(luck.deals_of(run))]
    in_each_seat = luck.Deals(*(np.repeat(values, 4, axis=1) for values in (wins, finished, weights)))
    share, _ = luck.lone_player_wins([in_each_seat])
    assert luck.skill_edge(share.share(), luck.rivals_in(run)).estimate == pytest.approx(0)


def test_a_target_can_hold_one_side_between_two_bounds(cli):
    target = ["--set", "targets.side_win.min=0.3", "--set", "targets.side_win.max=0.6", "--games", 2000]
    cli("check", FACTIONS, *target, "--set", "targets.side_win.of=red", "--out", "red")
    cli("check", FACTIONS, *target, "--out", "all", code=1)
    assert "`red`" in cli("check", FACTIONS, *target, "--set", "targets.side_win.of=rad", code=2).stderr


def test_a_harder_cooperative_game_is_told_by_the_tables_wins(tmp_path):
    easy, hard = (
        simkit.run(GATES, games=1000, set={"rules.difficulty": level}, out=tmp_path / f"level-{level}")
        for level in (1, 4)
    )
    assert easy.findings[0].startswith("The table wins")
    assert easy.findings[1].startswith("By hero")
    assert set(easy.table("games").end) <= {"win", "loss"}
    assert set(easy.table("seats").win) <= {0, 1}
    assert not {"seat_gap", "margin"} & set(easy.estimates.metric)
    assert simkit.replay(easy, 0).result.startswith("The table ")
    comparison = simkit.compare(easy, hard, out=tmp_path / "comparison")
    fall = figures(hard, "table_wins")[""] - figures(easy, "table_wins")[""]
    assert figures(comparison, "table_wins", "differences")[""] == pytest.approx(fall)
    assert comparison.outline()[0][1][0].startswith("Games won: from")
    assert "seats" not in comparison.findings[0]


def test_a_sweep_can_vary_the_roles_of_a_cooperative_game(tmp_path):
    sweep = simkit.sweep(GATES, vary=["roles=dealt,knight,mason+archer"], games=500, out=tmp_path / "sweep")
    assert sweep.findings[0].startswith("Games won by the table")
    assert list(sweep.cells.roles) == ["dealt", "knight", "mason+archer"]
    assert sweep.cells.table_wins.nunique() == 3


def test_roles_at_every_table_are_not_called_equal(tmp_path):
    run = simkit.run(GATES, games=200, set={"players": 4}, out=tmp_path / "run")
    assert "cannot show which is strongest" in run.findings[1]
    assert np.isnan(figures(run, "role_gap")[""])


def test_the_cards_of_a_cooperative_game_are_judged_by_the_tables_wins(tmp_path):
    text = " ".join(simkit.cards(GATES, games=300, out=tmp_path / "cards").findings)
    assert "the chance of winning" in text
    assert "seats" not in text


def test_a_cooperative_game_takes_no_target_for_its_seats(cli):
    assert "try `table_wins`" in cli("check", GATES, "--set", "targets.seat_gap.max=0.1", code=2).stderr


def test_a_new_scenario_offers_the_roles(cli, tmp_path):
    cli("init", GATES)
    assert '# roles = "dealt"' in (tmp_path / f"{GATES}.toml").read_text(encoding="utf-8")
    schema = json.loads((tmp_path / f"{GATES}.schema.json").read_text(encoding="utf-8"))
    assert "mason" in json.dumps(schema["properties"]["roles"])
    assert "table_wins" in schema["properties"]["targets"]["properties"]
