"""What a player learns, and that the same seed always teaches the same."""

import numpy as np
import pytest

import simkit
import simkit.kit
from simkit.learning import cache
from simkit.learning.coaching import Coach
from simkit.learning.features import card_traits, ramps, under
from simkit.learning.wiring import WiringBuilder
from simkit.scenario.loading import load_scenario
from tests.learning.conftest import DOORS, QUICK
from tests.learning.exploitability import exploitability

pytestmark = pytest.mark.usefixtures("write", "own_cache")


def weights_of(strategy=QUICK, threads=1, progress=None):
    return (
        Coach(threads, progress).seated(load_scenario(DOORS, set={"strategies": strategy})).lineup[0].weights
    )


def scores(run):
    return run.estimates.query("metric == 'score_mean'")["estimate"].tolist()


def test_a_seat_learns_what_it_can_see_and_nothing_from_a_column_that_counts_a_secret():
    told, guessing = scores(simkit.run(DOORS, set={"strategies": QUICK}, games=6000))
    assert told > 0.97
    # The first seat's score is open, but not its door.
    assert guessing == pytest.approx(1 / 3, abs=4 * np.sqrt(2 / 9 / 6000))


def test_it_mixes_its_moves_at_kuhn_poker():
    scenario = Coach(1).seated(
        load_scenario("kuhn-poker", set={"strategies": "learned:effort=0.1,start=nothing"})
    )
    # No player that always makes the same move is less exploitable than a sixth of a chip.
    assert exploitability(scenario)[0] < 1 / 12


def test_the_weights_depend_on_the_seed_and_not_on_the_threads(own_cache):
    one = weights_of(threads=1)
    own_cache("another")
    assert weights_of(threads=3).digest == one.digest
    assert weights_of(f"{QUICK},seed=1").digest != one.digest


def test_a_training_that_is_cut_short_goes_on_to_the_same_weights(own_cache, monkeypatch):
    whole, reached = weights_of(), []
    folder = own_cache("interrupted")
    monkeypatch.setattr(cache, "_SECONDS_BETWEEN_CHECKPOINTS", 0)

    def interrupt(label, done, wanted):
        if done > wanted / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        weights_of(progress=interrupt)
    resumed = weights_of(progress=lambda label, done, wanted: reached.append(done / wanted))
    assert reached[0] > 0.5 and resumed.digest == whole.digest
    assert [file.suffix for file in folder.iterdir()] == [".npz"]


def test_a_damaged_cache_is_trained_again(own_cache):
    folder, digest = own_cache(), weights_of().digest
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-40])
    file.with_suffix(".unfinished").write_bytes(b"PK")
    cache._recent.clear()
    assert weights_of().digest == digest


@pytest.mark.usefixtures("blank_charts")
def test_a_sweep_adapts_its_players_to_a_rule_that_they_had_never_met(trainings):
    sweep = simkit.sweep(
        DOORS, vary="rules.may_pass=false,true", set={"strategies": "learned:effort=0.1"}, games=2000
    )
    guessing = sweep.estimates.query("metric == 'score_mean' and of == '1'").set_index("variant")["estimate"]
    assert guessing.filter(like="false").iloc[0] < 0.4 and guessing.filter(like="true").iloc[0] > 1.9
    first, adapted = trainings
    assert adapted.parent is not None and adapted.decisions == first.decisions / 8


def test_a_rule_that_fails_in_training_is_named_with_its_line():
    with pytest.raises(simkit.RuleError, match=r"(?s)while it was training.*doors\.py, line \d+.*0 // "):
        simkit.run(DOORS, set={"strategies": QUICK, "rules.brittle": 60_000})


def test_wiring_gives_each_row_the_sum_of_its_features():
    features, builder = ramps(np.arange(-5, 70)), WiringBuilder()
    builder.add(features, 75, 1.0)
    wiring, rows = builder.finished(), np.zeros((76, len(features)))
    for row in range(75):
        terms = slice(*wiring.starts[row : row + 2])
        rows[row] = rows[row - 1] * wiring.chained[row]
        rows[row, wiring.parameters[terms]] += wiring.factors[terms]
    assert wiring.chained[1:].all()
    np.testing.assert_allclose(rows[:75], np.array([features[name] for name in wiring.names]).T, atol=1e-6)


@pytest.mark.parametrize(("threads", "sections"), [(1, 1), (2, 2), (50, 4)])
def test_threads_update_sections_that_share_no_parameter(threads, sections):
    builder, values = WiringBuilder(), np.arange(20)
    for name in ("a", "b", "c", "b", "d", "e"):  # so the second to the fourth must stay together
        builder.add(under(name, ramps(values)), len(values), 1.0)
    wiring = builder.finished()
    parts = wiring.sections(threads)
    assert len(parts) == sections
    assert [row for part in parts for row in range(*part[:2])] == list(range(wiring.rows))
    assert [each for part in parts for each in range(*part[2:])] == list(range(len(wiring.names)))
    for first, end, *parameters in parts:
        assert not wiring.chained[first]
        assert set(wiring.parameters[wiring.starts[first] : wiring.starts[end]]) == set(range(*parameters))


def test_cards_share_their_suit_and_their_order_within_it():
    names = simkit.kit.StandardCard.words
    traits = card_traits(names, [{"kind": "rare"}, *[{}] * 50, {"cost": 3, "kind": "rare trump"}])
    assert traits["has hearts"].sum() == 13 and traits["has queen"].sum() == 4
    assert traits["order"][names.index("Ace of Clubs")] == traits["order"][names.index("Ace of Hearts")] == 1
    assert traits["cost per 4"].max() == 0.75 and traits["kind has rare"].sum() == 2
