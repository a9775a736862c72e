"""A learned player at the table: what it may know, and that its moves never depend on the machine."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import simkit
import simkit.testing
from simkit.compiler.primitives.neurons import NEURONS
from simkit.engine.results import MOVE
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit.randomness import new_stream
from simkit.players.learned.network import RECKONING
from simkit.players.learned.senses import KINDS, senses_dtype
from simkit.players.learned.slots import slots_of
from simkit.players.learned.weights import Facts, Weights
from simkit.players.resampling.worlds import make_redeal
from simkit.scenario.loading import load_scenario
from tests.learning.conftest import DOORS, QUICK

KUHN = Path(__file__).with_name("kuhn.npz")
ROWS_OF_KUHN = 11780, 17026  # in 5,000 games: the sums of the turns, and of the squared scores
pytestmark = pytest.mark.usefixtures("write")


def heeding_everything(game):
    """A table of players with random weights, whose odds depend on every slot and every effect."""
    scenario = load_scenario(game, set={"strategies": "learned"})
    book, slots = scenario.book, len(slots_of(scenario.book, scenario.players))
    senses, first, chance = (
        np.zeros(1, senses_dtype(book)),
        KINDS + 2 * len(book.moves),
        np.random.default_rng(0),
    )
    senses["blocks"], senses["first_nibble"] = -(-slots // NEURONS), slots
    for name in ("imagines", "advised", "outlook", "tried"):
        senses[name] = 1
    senses["heeded"] = senses["effects"] = -1
    for name in ("seen", "outcome", "change"):
        senses[name]["first"], senses[name]["top"] = first + chance.integers(500, size=senses[name].shape), 60
    table = chance.integers(-60, 60, (first + 600, NEURONS)).astype(np.int16)
    facts = Facts(game=book.name, players=scenario.players, shape="", goal="win", decisions=0)
    weights = Weights(facts, table, {name: senses[name] for name in senses.dtype.names})
    return replace(scenario, lineup=tuple(replace(p, weights=weights) for p in scenario.lineup)).table


@pytest.mark.parametrize(
    "game",
    ["tough-luck", "trump-the-loser", "royal-hush", "goofspiel", "werewolf", "liars-dice", "leduc-poker"],
)
def test_changing_only_what_a_seat_cannot_know_changes_nothing_that_it_works_out(game):
    table = heeding_everything(game)
    redeal, stream, chance = make_redeal(table.book), new_stream(1), np.random.default_rng(2)
    odds_seen = []
    for number in range(20):
        play = Playthrough(table, seed=3, game=number)
        for _ in range(number % 5 * 3):
            if not play.state.over:
                play.apply(int(chance.choice(play.legal_moves())))
        if play.state.over or not 1 < (moves := len(play.legal_moves())) < 14 or len(odds_seen) == 3:
            continue
        twin = play.copy()
        redeal(twin.state, twin.rules, twin.state.seat, stream, table.card_pools.plan.copy(), play._legal)
        assert twin.state.records.tobytes() != play.state.records.tobytes()
        weighed = [
            (each.choose(), each.arrays[-2][RECKONING]["odds"][0, :moves].tolist()) for each in (play, twin)
        ]
        assert weighed[0] == weighed[1]
        odds_seen.append(tuple(weighed[0][1]))
    assert len(set(odds_seen)) > 1


def test_the_kernel_makes_the_moves_that_numpy_does():
    table = heeding_everything("kuhn-poker")
    _, trace = Simulator(table, 5).play_traced(0, 100)
    made = []
    for game in range(100):
        play = Playthrough(table, 5, game)
        while not play.state.over:
            made.append(play.choose())
            play.apply(made[-1])
    assert made == trace.moves[:, MOVE].tolist() and len(set(made)) == 4


def test_saved_weights_give_the_rows_that_they_gave_when_they_were_saved():
    """If this fails and the change is meant, raise the player's `version` and the weights' format."""
    run = simkit.run("kuhn-poker", set={"strategies": f"learned:file={KUHN}"}, games=5000)
    assert (run.table("games")["turns"].sum(), (run.table("seats")["score"] ** 2).sum()) == ROWS_OF_KUHN


def test_a_match_trains_the_player_that_it_is_asked_for():
    for game in range(5):
        match = simkit.Match(DOORS, game=game)
        assert match.suggest(QUICK) == f"open {match.view(1)['seats'][0]['prize'][0]}"


def test_search_can_start_from_the_learned_player():
    lineup = ["search:guide=learned,worlds=8,effort=0.02", QUICK]
    run = simkit.run(DOORS, set={"strategies": lineup}, games=500)
    assert run.estimates.query("metric == 'score_mean' and of == '0'")["estimate"].item() > 0.97


def test_a_stacked_game_says_that_it_trains_nobody():
    with pytest.raises(simkit.InputError, match="trained first"):
        simkit.testing.StackedGame(DOORS, set={"strategies": "learned"}).choice()
