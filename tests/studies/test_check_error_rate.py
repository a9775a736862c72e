"""Looking again and again must not let luck pass a target that is truly missed."""

import numpy as np
import pytest
from scipy.stats import binomtest

from simkit.analysis.headline import tally_estimates
from simkit.analysis.targets import judge_rows, overall
from simkit.analysis.verdicts import Verdict
from simkit.engine.simulator import Simulator
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.tally import Tally, tally_results
from simkit.scenario.loading import load_scenario
from simkit.scenario.target import Target
from simkit.studies.check.playing import decide, looks_up_to

SEEDS = 1000
# Each limit is a hair on the wrong side of Tough Luck's reference figure, beyond that figure's own error.
JUST_MISSED = [Target("win_share", max=0.2722, of="0"), Target("seat_gap", max=0.0365)]


@pytest.mark.slow
def test_a_target_that_is_just_missed_is_seldom_called_met():
    scenario, looks = load_scenario("tough-luck"), looks_up_to(64_000)
    manifest, met = new_manifest(scenario), np.zeros(len(JUST_MISSED), int)
    for seed in range(SEEDS):
        simulator, tally, rows = Simulator(scenario.table, seed), Tally(), {}
        for games in looks:
            tally.add(tally_results(simulator.play_in_lanes(tally.games, games - tally.games), False, True))
            rows[games] = tally_estimates(tally, manifest, len(looks))
        for number, target in enumerate(JUST_MISSED):
            results = decide(lambda games, t=target, rows=rows: judge_rows(rows[games], [t], 4), looks)
            met[number] += overall(results) is Verdict.MET
    print(
        f"\ncalled met in {SEEDS} seeds:",
        dict(zip((t.metric for t in JUST_MISSED), met.tolist(), strict=True)),
    )
    assert all(binomtest(int(count), SEEDS, 0.05, "greater").pvalue >= 0.001 for count in met)
