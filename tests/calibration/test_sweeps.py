"""`seat_ratio`, and a sweep's claims, which must be seldom wrong although they are picked from many."""

from types import SimpleNamespace

import numpy as np
import pytest

from simkit.analysis.differences import Change
from simkit.analysis.verdicts import Verdict
from simkit.runs.storage.study_manifest import Notes
from simkit.scenario.axes import cell_label
from simkit.studies.sweep.estimates import read_sweep
from simkit.studies.sweep.fairness import across_player_counts, who_is_favoured
from simkit.studies.sweep.measures import GAP, MINUTES, RATIO, Question
from simkit.studies.sweep.trends import movement
from tests.calibration.playing import SEEDS, PlainRun
from tests.calibration.raffle_truth import true_figures
from tests.calibration.test_headline import GAMES, ROTATED, compared, estimates, raffle, rows_of

pytestmark = pytest.mark.slow

SWEEP_SEEDS = SEEDS[:1000]
REDRAWS = [0.0, 0.7, 0.9, 1.0]  # they change the games, but no odds


def true_ratio(scenario):
    shares = [share for (metric, _), share in true_figures(scenario).items() if metric == "win_share"]
    return max(shares) / min(shares)


def sweeps(key, scenarios):
    """One for each seed. `scenarios` are by the key's value, the base first."""
    variants = [SimpleNamespace(label=cell_label({key: value}), refusal=None) for value in scenarios]
    manifest = SimpleNamespace(question={"axes": [[key, list(scenarios)]]}, variants=variants, notes=Notes())
    for seed in SWEEP_SEEDS:
        played = list(
            zip(variants, (PlainRun(each, seed, GAMES) for each in scenarios.values()), strict=True)
        )
        yield read_sweep(SimpleNamespace(manifest=manifest, played=played.copy))


@pytest.mark.parametrize(
    ("case", "settings", "rules"),
    [
        ("fair, 2 seats", {"players": 2}, {}),
        ("planted seat", {"players": 2}, {"favour": 0.2}),
        ("fair, 6 seats", {"players": 6}, {}),
        ("rotated", ROTATED, {"skill": 0.6, "favour": 0.3, "tie": 0.4, "max_turns": 70}),
    ],
)
def test_the_ratio_of_the_best_seat_to_the_worst(ledger, case, settings, rules):
    scenario = raffle(settings, **rules)
    truth = {("seat_ratio", ""): true_ratio(scenario)}
    ledger.coverage(case, estimates(scenario), truth, ["seat_ratio"] * (scenario.players > 2))


def test_a_change_in_that_ratio(ledger):
    base, other = raffle(favour=0.1), raffle(favour=0.3)
    truth = {("seat_ratio", ""): true_ratio(other) - true_ratio(base)}
    ledger.coverage("large effect, paired", rows_of(compared(base, other)[0]), truth, ["seat_ratio"])


def test_a_sweep_of_a_rule_that_does_nothing_seldom_finds_anything(ledger):
    alarms = [
        (
            any(movement(sweep, measure) is Change.CHANGED for measure in (GAP, MINUTES)),
            "no seat is measurably ahead" not in who_is_favoured(sweep, Question("", "", GAP), True).sentence,
            sweep.is_untested,
        )
        for sweep in sweeps("rules.redraw", {redraw: raffle(redraw=redraw) for redraw in REDRAWS})
    ]
    moved, favoured, untested = zip(*alarms, strict=True)
    ledger.false_alarms("sweep of a null rule", "a figure moves", moved)
    ledger.false_alarms("sweep of a null rule", "a seat is favoured", favoured)
    assert not any(untested)


@pytest.mark.parametrize(("hair", "wrong"), [(-1e-4, Verdict.MET), (1e-4, Verdict.MISSED)])
def test_settings_a_hair_from_the_limit_seldom_get_the_wrong_verdict(ledger, hair, wrong):
    truth = true_figures(raffle({"players": 2}, favour=0.2))
    targets = {metric: {"max": float(truth[metric, ""]) + hair} for metric in ("seat_gap", "unfinished")}
    scenarios = {n: raffle({"players": 2, "targets": targets}, favour=0.2, redraw=n) for n in REDRAWS}
    verdicts = [[cell.verdicts for cell in sweep.cells] for sweep in sweeps("rules.redraw", scenarios)]
    for metric in targets:
        alarms = [any(cell[metric] is wrong for cell in cells) for cells in verdicts]
        ledger.false_alarms("sweep at the limit", f"{metric} {wrong}", alarms)


def test_a_sweep_of_fair_tables_seldom_names_a_seat(ledger):
    found = sweeps("players", {players: raffle({"players": players}) for players in (2, 3, 4, 6)})
    sentences = [across_player_counts(sweep, Question("", "", RATIO), True).sentence for sweep in found]
    ledger.false_alarms("sweep of fair tables", "a seat is favoured", ["favoured" in s for s in sentences])


def test_the_fairest_table_is_not_the_one_whose_shares_are_smallest(ledger):
    """The largest table has the smallest gap, but the largest ratio."""
    scenarios = {n: raffle({"players": n}, favour=favour) for n, favour in {8: 0.16, 4: 0.18, 2: 0.2}.items()}
    truths = [true_ratio(scenario) for scenario in scenarios.values()]
    right, uncovered = [], []
    for sweep in sweeps("players", scenarios):
        right.append(sweep.fairest_cell.values == {"players": 2})
        rows = map(RATIO.joint, sweep.cells)
        uncovered.append(
            any(not row.low <= truth <= row.high for row, truth in zip(rows, truths, strict=True))
        )
    ledger.note("sweep of unfair tables", "the fairest is found", f"{np.mean(right):.2%}")
    ledger.false_alarms("sweep of unfair tables", "a quoted ratio", uncovered)
    assert np.mean(right) >= 0.95
