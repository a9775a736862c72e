"""Tables where every seat plays alike have loops of their own, which must play as the traced loop does."""

import threading

import pytest

from simkit.engine.fast_loop import NO_FAST_LOOP
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.engine.watchdog import Stopped
from simkit.errors import RuleError
from tests.engine import dice
from tests.engine.scenarios import scenario_of
from tests.rulebooks.tables import table_of

TABLES = [
    ("tough-luck", {}),
    ("tough-luck", {"rules": {"max_turns": 75}}),
    ("tough-luck", {"rules": {"scoring": "points", "max_turns": 95, "face_down": "dealer"}}),
    ("tough-luck", {"players": 12, "decks": ["tough-luck-2"] * 3, "rules": {"timer": "pass_hands"}}),
    ("trump-the-loser", {"players": 7}),
    ("royal-hush", {}),
]


@pytest.mark.parametrize("strategy", ["basic", "random"])
@pytest.mark.parametrize(("game", "settings"), TABLES)
def test_a_fast_loop_gives_the_rows_of_traced_play(game, settings, strategy):
    table = table_of(game, strategies=strategy, **settings)
    assert table.fast_loop != NO_FAST_LOOP
    simulator = Simulator(table, 3)
    assert simulator.play(10, 400) == simulator.play_traced(10, 400)[0]


@pytest.mark.parametrize(
    "strategies", [["basic", "random", "basic", "basic"], "basic:mistakes=0.1", "search"]
)
def test_other_tables_have_no_fast_loop(strategies):
    assert table_of("tough-luck", strategies=strategies).fast_loop == NO_FAST_LOOP


def test_a_turn_that_never_ends_is_reported():
    simulator = Simulator(scenario_of(dice.GAME, rules={"dawdle": 1}).table, 0)
    with pytest.raises(RuleError, match="100,000 moves"):
        simulator.play(0, 1)


def test_a_designers_slow_strategy_can_be_stopped():
    table = scenario_of(dice.GAME, rules={"dawdle": 1_000_000}).table
    simulator = Simulator(table, 0)
    simulator.prepare(lanes=False)
    threading.Timer(0.02, simulator.stop).start()
    with pytest.raises(Stopped):
        simulator.play(0, 1)


def test_a_games_own_streams_differ_between_games_and_from_each_other():
    table = scenario_of(dice.GAME).table
    states = [Playthrough(table, seed, game).state for seed in range(3) for game in range(3)]
    words = [stream.next_word for s in states for stream in (s.deal, s.chance, s.weather, *s.dice)]
    assert len(set(words)) == len(words)
