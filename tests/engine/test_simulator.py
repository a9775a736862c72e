import numpy as np
import pytest

from simkit.engine.results import DEALT, GAME, OUT_TURN, TURNS_TAKEN, End
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.engine.watchdog import Stopped
from simkit.errors import RuleError
from tests.engine import dice
from tests.engine.scenarios import scenario_of
from tests.rulebooks.tables import assert_compiled_game_is_the_same, play_out, table_of


def dice_table(**settings):
    return scenario_of(dice.GAME, **settings).table


def deals(seed, games=300, **settings):
    _, trace = Simulator(table_of("tough-luck", **settings), seed).play_traced(0, games)
    return [deal.tobytes() for deal in trace.seats[:, :, DEALT:]]


def test_compiled_and_plain_games_agree_however_they_end():
    table = dice_table(players=3, strategies=["eager", "random", "random"], rules={"max_turns": 22})
    assert set(Simulator(table, 1).play(0, 150).end) == set(End)
    for game in range(150):
        play = Playthrough(table, 1, game)
        assert_compiled_game_is_the_same(play, list(play_out(play)), 1, game)


@pytest.mark.parametrize("first", [0, 10**12 - 20])
def test_a_game_does_not_depend_on_those_played_before_it(first):
    simulator = Simulator(dice_table(strategies="random"), 2**63 - 1)
    together = simulator.play(first, 20)
    for game in range(first, first + 20):
        assert simulator.play(game, 1) == together.of_games(game, 1)


def test_a_trace_that_outgrows_its_room_counts_nothing_twice():
    simulator = Simulator(table_of("tough-luck", strategies="random", rules={"scoring": "points"}), 3)
    results, trace = simulator.play_traced(5, 10)
    assert len(trace.moves) > 10 * 512
    assert results == simulator.play(5, 10)
    assert trace.seats[:, :, TURNS_TAKEN].sum(axis=1).tolist() == results.game_values["turns"].tolist()
    for index in range(10):
        _, alone = simulator.play_traced(5 + index, 1)
        assert np.array_equal(alone.moves, trace.moves[trace.moves[:, GAME] == 5 + index])
        assert np.array_equal(alone.games[0], trace.games[index])


def test_a_trace_holds_legal_moves_tallies_and_who_went_out():
    table = dice_table(strategies="random")
    _, trace = Simulator(table, 4).play_traced(0, 30)
    for game in range(30):
        play = Playthrough(table, 4, game)
        moves = len(list(play_out(play)))
        assert trace.games[game].tolist() == [moves, moves, *play.state.rolls]
        assert trace.seats[game, :, OUT_TURN].tolist() == list(play.state.out)[:4]


def test_neighbouring_seeds_share_no_games():
    assert len({deal for seed in range(4) for deal in deals(seed)}) == 4 * 300


def test_changing_a_player_leaves_the_deal_alone():
    assert deals(7) == deals(7, strategies=["basic", "random", "basic", "random"], rotate=True)


def test_the_turn_cap_leaves_no_winner():
    results = Simulator(dice_table(rules={"max_turns": 3, "target": 100}), 0).play(0, 50)
    assert set(results.end) == {End.TURN_CAP}
    assert set(results.game_values["turns"]) == {3}
    assert not results.winners.any()


def test_a_fault_in_the_rules_names_its_line_and_its_game():
    with pytest.raises(RuleError) as fault:
        Simulator(dice_table(rules={"flaw": True}), 5).play(0, 100)
    for words in ("dice.py, line", "state.sixes //= face - 1", "ZeroDivisionError", "seed 5"):
        assert words in str(fault.value)


def test_a_stopped_simulator_returns_no_half_played_rows():
    simulator = Simulator(dice_table(), 0)
    simulator.stop()
    for play in (simulator.play, simulator.play_traced):
        with pytest.raises(Stopped):
            play(0, 10)
