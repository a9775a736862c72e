"""`cards` gives advice that a designer can follow, and charges no random move to a card."""

from pathlib import Path

import pytest

import simkit
from simkit.studies.cards.estimates import read_cards
from simkit.studies.cards.findings import cards_findings
from simkit.studies.shared.stored import open_stored
from tests.studies.bazaar import DIE

BAZAAR = str(Path(__file__).with_name("bazaar.py"))

pytestmark = pytest.mark.usefixtures("write", "blank_charts")


def win_share(lead):
    rolls = [lead + own - other for own in range(DIE) for other in range(DIE)]
    return sum((margin > 0) + (margin == 0) / 2 for margin in rolls) / len(rolls)


def value_of(report, name):
    (row,) = report.estimates.query("metric == 'move_value' and of == @name").itertuples()
    return row


def test_a_card_that_the_bot_is_better_without_is_not_praised_for_beating_a_random_move():
    as_released = simkit.run(BAZAAR, games=2000, set={"strategies": "basic:avoid=trap,basic"})
    assert as_released.estimates.query("metric == 'win_share'").high.iloc[0] < 0.3

    report = simkit.cards(BAZAAR, games=3000)
    trap = value_of(report, "trap")
    assert trap.estimate == pytest.approx(0.5 - win_share(3), abs=trap.high - trap.low)  # three gems instead
    assert "Make “trap” stronger or cheaper" in report.findings[0]


def test_a_card_with_no_next_best_in_sight_is_not_tested_and_the_study_goes_on():
    report = simkit.cards(BAZAAR, games=200, set={"rules.shares_out": True})
    assert report.to_dict()["advice"]["trap"]["action"] == "not tested"
    assert any("the game's code failed" in text and "bazaar.py, line" in text for text in report.findings)


@pytest.mark.slow
@pytest.mark.parametrize("low_wins", [False, True])
def test_a_solo_game_for_score_is_judged_in_points(write, low_wins):
    source = Path(__file__).with_name("planted_cards.py").read_text("utf-8")
    goal = f'name="planted", goal="score", low_score_wins={low_wins},'
    game, sign = write("scored.py", source.replace('name="planted",', goal)), -1 if low_wins else 1
    report = simkit.cards(game, games=2000, set={"players": 1})
    # Three cards of 20 are dealt, and all are played. A crown scores 12, and the average other card 20/19.
    crown = value_of(report, "crown")
    assert crown.estimate == pytest.approx(sign * 12 * 3 / 20, abs=crown.high - crown.low)
    (edge,) = report.estimates.query("metric == 'dealt_edge' and of == 'crown'").itertuples()
    assert edge.estimate == pytest.approx(sign * (12 - 20 / 19), abs=edge.high - edge.low)
    assert report.to_dict()["dead"] == ([] if low_wins else ["blank"])  # there, a blank is good to hold
    assert "percentage" not in " ".join(report.findings)
    assert report.to_dict()["advice"]["crown"]["action"] == ("change" if low_wins else "keep")


def test_the_best_card_to_be_dealt_is_never_one_to_avoid_nor_the_worst_a_good_one():
    facts = simkit.cards("tough-luck", games=4000, set={"detail": 4000}).to_dict()
    best, *_, worst = (facts["advice"][card] for card in facts["ranking"])
    assert "raises" in best["reason"] and best["advice"] in ("Keep it.", "Weaken it.")
    assert "lowers" in worst["reason"] and worst["advice"] != "Keep it."


def test_an_older_study_warns_of_its_random_moves():
    study = open_stored(simkit.cards(BAZAAR, games=50).folder)
    assert not any("random move" in finding.text for finding in cards_findings(read_cards(study)))
    for variant in study.manifest.variants:
        variant.role = type(variant.role)(**variant.role.model_dump(exclude={"next_best", "is_bought"}))
    assert any("random move" in finding.text for finding in cards_findings(read_cards(study)))
