"""Minutes that are counted move by move, where a sample of the games gives the length of a turn."""

from pathlib import Path

import numpy as np
import pytest

from simkit.analysis.differences import differences, side_of
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import QUANTILES, headline_estimates
from simkit.runs.timing_sample import sample_mix
from simkit.scenario.loading import load_scenario
from simkit.studies.box.estimates import TableFigures
from simkit.studies.box.timing import TimedGames
from tests.calibration.gauntlet_truth import true_times
from tests.calibration.playing import SEEDS, PlainRun, TracedRun, simulator_of

pytestmark = pytest.mark.slow

MEAN = "minutes_mean", ""


def gauntlet(**rules):
    game = str(Path(__file__).with_name("gauntlet.py"))
    return load_scenario({"game": game, "rules": rules, "detail": 0, "seconds_per_choice": 20})


def true_mean(scenario):
    return true_times(scenario.rules, scenario.pace)[1][MEAN]


def sampled_run(scenario, seed):
    run = PlainRun(scenario, seed, 2000)
    run.manifest.move_mix = sample_mix(simulator_of(scenario, seed), run.manifest)
    return run


def test_a_run_that_is_timed_by_a_sample_and_its_paired_difference(ledger):
    base, riskier = gauntlet(), gauntlet(risk=2)
    found, changes = [], []
    for seed in SEEDS:
        sides = [side_of(sampled_run(scenario, seed)) for scenario in (base, riskier)]
        found.append(sides[0].estimates)
        changes.append([difference.row for difference in differences(sides[0], sides[1:])[0]])
    ledger.coverage("timed by a sample", found, {MEAN: true_mean(base)})
    ledger.coverage(
        "timed by a sample, paired", changes, {MEAN: true_mean(riskier) - true_mean(base)}, {MEAN[0]}
    )


def test_the_times_on_a_box_page(ledger):
    scenario = gauntlet()
    lengths, truth = true_times(scenario.rules, scenario.pace)
    for name, level in QUANTILES.items():
        place = np.searchsorted(np.cumsum(list(lengths.values())), level)
        truth[f"minutes_{name}", ""] = scenario.pace.setup_minutes + list(lengths)[place]
    found = []
    for seed in SEEDS:
        run = TracedRun(scenario, seed, 500)
        figures = TableFigures(run, TimedGames(run), None).on_the_clock()
        rows = [Estimate("", metric, "", *figure, games) for metric, figure, games in figures]
        found.append(rows + [row for row in headline_estimates(run) if row.metric == MEAN[0]])
    ledger.coverage("every game timed", found, truth, {f"minutes_{name}" for name in QUANTILES})
