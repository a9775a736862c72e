import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import simkit
from simkit.studies.box.playtests.agreement import check_winners
from simkit.studies.box.playtests.fitting import Fit, Timings

LOTTERY, DUEL = (str(Path(__file__).with_name(name)) for name in ("lottery.py", "duel.py"))
pytestmark = pytest.mark.usefixtures("write", "blank_charts")


def figures(report, variant):
    return report.estimates.query("variant == @variant and of == ''").set_index("metric")


def sheet(*games, headings="players,minutes"):
    return "\n".join([headings, *(",".join(map(str, game)) for game in games)])


def test_the_times_equal_those_worked_out_move_by_move():
    pace = {"setup_minutes": 3, "seconds_per_choice": 20, "seconds_per_forced_move": 4}
    report = simkit.box("trump-the-loser", players=5, games=150, set=pace)
    (run,) = report.folder.glob("runs/*")
    moves, seats = (pd.read_parquet(run / table) for table in ("moves", "detail_seats"))
    first_out = seats[seats.out_turn > 0].groupby("game").out_turn.min()
    lengths, waits, sitting = [], [], []
    for number, game in moves.groupby("game"):
        seconds = np.where(game.options > 1, 20, 4)
        lengths.append(3 + seconds.sum() / 60)
        sitting.append(seconds[game.turn > first_out[number]].sum() / 60)
        for seat in range(5):
            waits += [
                seconds[a + 1 : b].sum() for a, b in pairwise(np.flatnonzero(game.seat == seat)) if b > a + 1
            ]
    expected = {
        "minutes_mean": np.mean(lengths),
        "minutes_median": np.median(lengths),
        "minutes_p90": np.quantile(lengths, 0.9),
        "wait_seconds": np.mean(waits),
        "first_out_minutes": np.mean(sitting),
    }
    assert figures(report, "players=5").estimate[list(expected)].to_dict() == pytest.approx(expected)
    assert "The first player out sits for about" in " ".join(report.findings)


def test_moves_made_at_once_take_the_time_of_one_and_nobody_waits():
    report = simkit.box(DUEL, games=300, set={"setup_minutes": 4, "seconds_per_choice": 60})
    for players in (2, 3, 4):
        assert figures(report, f"players={players}").estimate[["minutes_mean", "wait_seconds"]].tolist() == [
            5,
            0,
        ]
    assert report.findings[0] == "Print “2 to 4 players, 5 minutes”."


def test_a_count_at_which_a_seat_cannot_win_stays_off_the_box(cli):
    found = json.loads(cli("box", LOTTERY, "--set", "strategies=random", "--games", 2000, "--json").stdout)
    assert (found["players"], found["minutes"]) == ([2], [2, 2])
    lopsided = ["one seat wins over 1.5 times as often as another"]
    assert "runs out of cards" in found["problems"].pop("4")[0]
    assert found["problems"] == {"1": ["under 5% of games are lost"], "2": [], "3": lopsided}
    assert "The minutes are a guess" in found["findings"][0]["sentence"]
    assert "fix the rules for 1 player" in found["findings"][-1]["sentence"]


def test_the_favourite_is_named_and_a_target_replaces_the_default_limit():
    game = {"game": LOTTERY, "strategies": "random", "rules": {"first": 70, "second": 30}}
    assert "problems to fix first" in simkit.box(game, players=2, games=2000, out="a").findings[0]
    allowed = simkit.box(game | {"targets": {"seat_gap": {"max": 0.5}}}, players=2, games=2000, out="b")
    assert allowed.findings[0].startswith("Print “2 players,")
    assert any(finding.startswith("Seat 1 has an edge with 2 players.") for finding in allowed.findings)


def test_early_knock_outs_are_a_warning_and_do_not_leave_only_the_solo_game():
    report = simkit.box("trump-the-loser", players="1..3", games=2000)
    assert report.players == [1, 2, 3]
    assert "keeps everyone in until their second turn" in report.findings[-1]
    unfair = {"game": LOTTERY, "strategies": "random", "rules": {"first": 70, "second": 10}}
    assert "problems to fix first" in simkit.box(unfair, games=500).findings[0]


def test_a_count_that_cannot_be_dealt_is_explained():
    report = simkit.box(
        "tough-luck", players="4,12", games=100, set={"decks": "tough-luck", "rules.face_down": 6}
    )
    assert report.players == [4]
    assert "It cannot be dealt for 12 players" in report.findings[0]


def test_nothing_is_printed_where_no_game_ends():
    report = simkit.box("tough-luck", players=4, games=20, set={"rules.max_turns": 2})
    assert (report.players, report.minutes) == ([], None)
    assert "max_turns" in report.findings[-1]


def test_playtests_give_a_pace_that_a_run_agrees_with(write):
    options = {"players": "2..4", "games": 400, "out": "box"}
    guessed = simkit.box("tough-luck", **options)
    play = {n: figures(guessed, f"players={n}").estimate["minutes_mean"] - 2 for n in (2, 3, 4)}
    games = [
        (n, f"{(2 + 3 * play[n]) * stray:.1f} min", seat)
        for n in play
        for seat, stray in ((1, 0.9), (2, 1.1))
    ]
    tests = write("tests.csv", sheet(*games, headings="players,minutes,winner"))
    parts = {path: path.stat().st_mtime_ns for path in guessed.folder.glob("runs/*/games/*.parquet")}
    fitted = simkit.box("tough-luck", playtests=tests, **options)
    assert all(path.stat().st_mtime_ns == time for path, time in parts.items())

    assert fitted.pace["seconds_per_choice"] == pytest.approx(27, rel=0.02)
    mean = figures(fitted, "players=4").loc["minutes_mean"]
    assert mean.low < 2 + 3 * play[4] < mean.high < 2 * mean.low
    assert fitted.minutes[0] > guessed.minutes[1]
    assert any(finding.startswith("Nothing in the real games contradicts") for finding in fitted.findings)
    run = simkit.run("tough-luck", games=400, set=fitted.pace).estimates.set_index("metric")
    assert run.estimate["minutes_mean"] == pytest.approx(mean.estimate, rel=0.01)
    Path(tests).unlink()
    assert simkit.report("box").findings == fitted.findings


def test_real_games_that_differ_are_said_to(write):
    games = [(players, 10 * players + n, 2) for players in (2, 3, 4) for n in range(4)]
    tests = write("tests.csv", sheet(*games, headings="players,minutes,winner"))
    report = simkit.box(DUEL, playtests=tests, games=300)
    assert "check the minutes against your own times" in report.findings[0]
    (told,) = (finding for finding in report.findings if finding.startswith("The real games do not fit"))
    assert "They average 22 minutes with 2 players" in told
    assert "Seat 2 won 12 of 12 games" in told and "too far apart for chance" in told
    assert report.to_dict()["playtests"]["contradict_the_simulation"]


def test_a_playtest_with_a_house_rule_is_matched_with_games_under_that_rule(write):
    tests = write("tests.csv", sheet((4, 20, ""), (4, 70, "points"), headings="players,minutes,scoring"))
    report = simkit.box("tough-luck", players=4, playtests=tests, games=100)
    single, match = (figures(report, f"players=4{rule}").estimate for rule in ("", ", rules.scoring=points"))
    assert single["minutes_mean"] < 25 and match["minutes_mean"] > 55


def test_one_timed_game_claims_no_interval(write):
    report = simkit.box(DUEL, players=2, playtests=write("one.csv", sheet((2, 12))), games=50)
    assert figures(report, "players=2").loc["minutes_mean", ["estimate", "high"]].tolist() == pytest.approx(
        [12, np.inf], rel=0.01
    )
    assert "rests on one timed game" in report.findings[1]


def test_a_bad_sheet_is_refused_before_anything_is_played(cli, write, tmp_path):
    assert (
        "row 2"
        in cli("box", "tough-luck", "--playtests", write("bad.csv", sheet((4, "ages"))), code=2).stderr
    )
    assert not (tmp_path / "runs").exists()


def test_a_long_set_up_is_told_from_slow_play():
    plays = {2: 5.0, 4: 10.0, 6: 20.0}
    timings = [Timings(n, (15 + 2 * m) * np.linspace(0.97, 1.03, 8), np.full(9, m)) for n, m in plays.items()]
    fit = Fit(timings, setup=2)
    assert (fit.setup, fit.factor) == pytest.approx((15, 2), rel=0.05)
    assert fit.chance_of_misfit > 0.5


def test_the_test_of_winners_gives_the_binomial_chance():
    check = check_winners([(seat, {"0": 0.5, "1": 0.5}) for seat in "0" * 8 + "1" * 2])
    assert (check.winner, check.seen, check.expected) == ("0", 8, 5)
    assert check.chance == pytest.approx(2 * (1 + 10 + 45) / 2**10, abs=0.015)
