"""Mistakes too rare for the check before a run. The compiled game must stop at them, and name the line."""

import re
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import repeat, takewhile
from pathlib import Path

import pytest

import simkit
from simkit.engine import faults, watchdog
from simkit.engine.simulator import Simulator
from simkit.engine.spot_checks import CHECKED_FIRST, CHECKED_ONE_IN
from simkit.engine.stepping import Playthrough
from simkit.scenario.loading import load_scenario

MARKET = Path(__file__).with_name("market.py")


def table_with(flaw, one_in=3000, **settings):
    return load_scenario({"game": str(MARKET), "rules": {"flaw": flaw, "one_in": one_in}, **settings}).table


def unlucky_games(one_in, among):
    table = table_with("none", one_in)
    return (game for game in among if Playthrough(table, 0, game).state.unlucky)


def assert_names(fault, flaw, game):
    assert re.search(rf"of game {game:,},", str(fault)), fault
    assert re.search(rf"market.py, line \d+:\n.*# {flaw}\b", str(fault)), fault


@pytest.fixture(scope="module")
def first_unlucky():
    return next(unlucky_games(3000, range(20_000)))


@pytest.fixture
def short_patience(monkeypatch):
    monkeypatch.setattr(faults, "_SECONDS_FOR_A_RULE", 0.5)


INDICES = ["next_seat", "no_card", "no_card_passed_on", "absent_seat"]
NUMBERS = ["nan", "int_of_nan", "fraction", "slice"]


@pytest.mark.parametrize("flaw", [*INDICES, *NUMBERS, "lost_card", "loop", "illegal", "stuck"])
def test_a_rare_mistake_stops_the_kernel_at_its_game_and_line(flaw, first_unlucky, short_patience):
    with pytest.raises(simkit.RuleError) as fault:
        Simulator(table_with(flaw), 0).play(0, first_unlucky + 100)
    assert_names(fault.value, flaw, first_unlucky)


@pytest.mark.parametrize("players", [2, 4, 6])
def test_only_the_seats_that_are_playing_count(players):
    results = Simulator(table_with("none", players=players), 0).play(CHECKED_FIRST - 50, 100)
    scores = results.seat_values["score"]
    assert (results.seat_values["tips"] == 2).all()
    assert (results.game_values["poorest"] == scores.min(axis=0)).all()
    assert (results.game_values["richest"] == scores.max(axis=0)).all()
    assert scores.min() >= 16


def test_the_sound_game_passes():
    assert simkit.verify(MARKET, games=1)


def test_moves_are_checked_in_the_first_games_and_a_fixed_share_of_the_rest():
    later = list(unlucky_games(2, range(CHECKED_FIRST, CHECKED_FIRST + 1000)))
    simulator = Simulator(table_with("illegal", 2), 0)
    with pytest.raises(simkit.RuleError) as fault:
        simulator.play(CHECKED_FIRST, 1000)
    assert_names(fault.value, "illegal", next(game for game in later if game % CHECKED_ONE_IN == 0))
    last = next(unlucky_games(2, range(CHECKED_FIRST - 1, 0, -1)))
    with pytest.raises(simkit.RuleError, match="not legal"):
        simulator.play(last, 1)


@pytest.mark.parametrize("flaw", ["illegal", "stuck"])
def test_check_every_move_checks_even_the_games_that_are_stored(flaw, cli):
    settings = ["--set", f"rules.flaw={flaw}", "--set", "rules.one_in=200000", "--set", "detail=0"]
    command = ["run", MARKET, *settings, "--games", 400_000, "--out", "run"]
    cli(*command)
    complaint = cli(*command, "--check-every-move", code=1).stderr
    game = int(re.search(r"of game ([\d,]+)", complaint)[1].replace(",", "").rstrip(","))
    assert game > CHECKED_FIRST and list(unlucky_games(200_000, [game]))
    assert_names(complaint, flaw, game)


def test_each_setting_is_checked_whatever_ran_before(tmp_path):
    simkit.run(MARKET, games=10, out=tmp_path / "sound")
    with pytest.raises(simkit.RuleError, match="was not played") as fault:
        simkit.run(MARKET, games=10, set={"rules.flaw": "lost_card", "rules.one_in": 1}, out=tmp_path / "not")
    assert_names(fault.value, "lost_card", 0)


def test_a_fault_that_only_search_meets_keeps_its_message_and_line():
    table = table_with("when_waiting", strategies=["basic", "search:worlds=2"], players=2)
    with pytest.raises(simkit.RuleError, match=r"(?s)move 2 .*`search` imagined.*ZeroDivisionError") as fault:
        Simulator(table, 0).play(0, 1)
    assert_names(fault.value, "when_waiting", 0)


def test_a_fault_of_the_real_game_is_found_beside_a_search_player():
    table = table_with("illegal", 1, strategies=["basic", "search:worlds=2"], players=2)
    with pytest.raises(simkit.RuleError, match=r"at move 1 of game 0, seed 0\.") as fault:
        Simulator(table, 0).play(0, 1)
    assert_names(fault.value, "illegal", 0)


def test_an_uncompiled_rule_that_never_returns_is_stopped_at_its_loop():
    play = Playthrough(table_with("loop", 1))
    with pytest.raises(watchdog.RuleHung, match=r"while rules.flaw_loop"):
        watchdog.run_uncompiled(lambda: play.apply(0), seconds=0.5)


def test_many_quick_rules_may_take_any_time():
    tables, end = repeat(table_with("none")), time.monotonic() + 1
    games = map(Playthrough, takewhile(lambda _: time.monotonic() < end, tables))
    assert len(watchdog.run_uncompiled(partial(list, games), seconds=0.5)) > 1


def start_hanging(tmp_path, *settings):
    Simulator(table_with("none"), 0).prepare(lanes=False)
    command = [sys.executable, "-m", "simkit", "run", MARKET, "--set", "rules.flaw=long_loop", *settings]
    hearing = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    extra = {} if sys.platform == "win32" else {"preexec_fn": hearing}
    return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **extra)


def test_a_kernel_that_cannot_be_stopped_is_reported_and_left_behind(tmp_path, first_unlucky):
    process = start_hanging(tmp_path)
    complaint = process.communicate(timeout=120)[1]
    assert process.returncode == 1 and "never returns" in complaint
    assert_names(complaint, "long_loop", first_unlucky)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_one_ctrl_c_stops_a_kernel_that_hangs(tmp_path):
    process = start_hanging(tmp_path, "--set", "rules.one_in=30000", "--set", "detail=0", "--out", "run")
    while not (tmp_path / "run" / "manifest.json").exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.1)
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    complaint = process.communicate(timeout=8)[1]
    assert process.returncode == 130 and complaint.count("interrupted") == 1
