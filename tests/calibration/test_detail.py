from dataclasses import replace
from pathlib import Path

import pytest

from simkit.analysis.differences import differences, side_of
from simkit.analysis.traced.detail import Detail
from simkit.scenario.loading import load_scenario
from tests.calibration.gauntlet_truth import true_dealt_edges, true_ratios
from tests.calibration.playing import SEEDS, TracedRun

pytestmark = pytest.mark.slow

GAMES = 500


def gauntlet(**rules):
    game = str(Path(__file__).with_name("gauntlet.py"))
    return load_scenario({"game": game, "rules": {"max_turns": 8, **rules}})


def test_no_card_has_an_edge_where_the_deal_cannot_matter(ledger):
    scenario, found, alarms = gauntlet(), [], []
    for seed in SEEDS:
        detail = Detail(TracedRun(scenario, seed, GAMES))
        found.append(detail.estimates())
        alarms.append(any(edge.low > 0 or edge.high < 0 for edge in detail.joint_dealt_edges()))
    ledger.false_alarms("knock-outs", "a card has an edge", alarms)
    ledger.coverage("knock-outs", found, true_ratios(scenario.rules) | true_dealt_edges(scenario.rules))


def test_a_planted_card_is_found_at_its_true_size(ledger):
    scenario = gauntlet(crowning=0.5, risk=2)
    found = [Detail(TracedRun(scenario, seed, GAMES)).estimates() for seed in SEEDS]
    truth = true_ratios(scenario.rules) | true_dealt_edges(scenario.rules)
    crown = [row.estimate for rows in found for row in rows if row.of == "crown"]
    ledger.true_size("planted card", "dealt_edge", crown, truth["dealt_edge", "crown"])
    ledger.coverage("planted card", found, truth)


def test_differences_in_the_detail_sample(ledger):
    base, other = gauntlet(), gauntlet(risk=2)

    def side(scenario, seed):
        whole = side_of(TracedRun(scenario, seed, GAMES))
        return replace(whole, sources=[list(source()).copy for source in whole.sources])  # read them once

    found = [differences(side(base, seed), [side(other, seed)])[0] for seed in SEEDS]
    before, after = true_ratios(base.rules), true_ratios(other.rules)
    compared = {(difference.row.metric, difference.row.of) for difference in found[0]}
    truth = {key: after[key] - before[key] for key in before if key in compared}
    assert {"lead_changes", "comeback", "real_choices", "sitting_out"} <= {metric for metric, _ in truth}
    rows = [[difference.row for difference in each] for each in found]
    # These vary little from game to game, so the two imagined games that differ wholly still weigh much.
    ledger.coverage("detail, paired", rows, truth, conservative={"real_choices", "sitting_out"})
