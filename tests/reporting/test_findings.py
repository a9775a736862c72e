import re
import subprocess
import sys

import pytest

from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import tally_estimates
from simkit.analysis.intervals import proportion
from simkit.reporting.findings import headline_findings
from simkit.reporting.metric_names import shown
from simkit.reporting.run_report.cards import card_findings
from simkit.reporting.sections.targets import wanted
from simkit.reporting.wording import Shown, number, percent
from simkit.scenario.target import Target
from simkit.studies.cards.estimates import CardEffect, Cards
from simkit.studies.cards.findings import cards_findings
from tests.analysis.made_up import manifest_of, won_by_seat


def findings_of(wins, cut_off=0, games=None, **settings):
    tally = won_by_seat(wins, cut_off=cut_off)
    manifest = manifest_of(len(wins), games or tally.games, **settings)
    return {
        found.section: found for found in headline_findings(manifest, tally_estimates(tally, manifest), tally)
    }


def test_a_real_gap_is_named_with_its_size():
    found = findings_of([273_000, 250_000, 242_000, 235_000])["fairness"]
    assert found.sentence.startswith("Seat 1 wins 27.3% of games and seat 4 wins 23.5%; fair is 25%.")
    assert found.verdict == "missed"


def test_noise_names_no_seat():
    found = findings_of([5, 2, 2, 1])["fairness"]
    assert "Seat 1" not in found.sentence
    assert "games should settle it" in found.sentence
    assert found.verdict == "undecided"


def test_strategies_in_fixed_seats_give_no_verdict_on_fairness():
    found = findings_of([9000, 1000], strategies=["basic", "random\x1b[2J"])
    assert found["fairness"].verdict is None
    assert "rotate" in found["fairness"].sentence
    assert "\x1b" not in found["strategies"].sentence


def test_a_solo_game_has_no_gap():
    assert findings_of([10])["fairness"].sentence == "The player wins 100% of games (72% to 100%)."


def test_a_partial_run_says_so_first():
    assert "10 of its 500 games" in next(iter(findings_of([5, 5], games=500).values())).sentence


def test_no_finished_game_supports_no_other_finding():
    assert {name: found.verdict for name, found in findings_of([0, 0], cut_off=9).items()} == {
        "endings": "missed"
    }


@pytest.mark.parametrize(
    ("count", "games", "text"),
    [
        (3, 10, "30% (10% to 61%)"),
        (273_120, 10**6, "27.3% (27.2% to 27.4%)"),
        (1, 250, "0.4% (0% to 2.3%)"),
        (430, 10**6, "0.043% (0.039% to 0.048%)"),
        (499_680, 500_000, "99.94% (99.92% to 99.95%)"),
        (99_999, 10**5, "99.999% (99.994% to 100.000%)"),
    ],
)
def test_digits_follow_the_interval_and_rare_is_not_never(count, games, text):
    assert str(percent(Estimate("", "", "", *proportion(count, games), games))) == text


def test_findings_import_nothing_slow():
    slow = "{'scipy.stats', 'matplotlib', 'jinja2', 'pandas'}"
    code = (
        f"import sys, simkit.reporting.findings, simkit.analysis.headline; print({slow} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_value_is_not_repeated_as_its_own_interval():
    assert str(Shown("8.6", "8.6", "8.6")) == "8.6"
    assert Shown("+30", "+30", "+30").followed_by(" points") == "+30 points"
    assert Shown("+30", "+30", "+31").followed_by(" points") == "+30 points (+30 to +31)"
    assert str(Shown("3", "", "")) == "3 (too few games)"


def test_a_game_of_fixed_length_gives_that_length_once():
    sentence = findings_of([500, 500])["length"].sentence
    assert sentence.count("30 turns") == 1
    assert sentence.startswith("Every game took") and "Nine in ten" not in sentence


@pytest.mark.parametrize(
    ("target", "text"),
    [
        (Target("win_share", min=0.2475, max=0.2525), "24.75% to 25.25%"),
        (Target("real_choices", min=0.9995), "at least 99.95%"),
        (Target("unfinished", max=1e-7), "at most 0.00001%"),
        (Target("seat_gap", max=0.07), "at most 7 percentage points"),
        (Target("score_mean", min=0.0, max=1_234_567.0), "0 to 1,234,567"),
    ],
)
def test_a_limit_is_printed_as_it_was_set(target, text):
    assert wanted(target) == text


@pytest.mark.parametrize(("value", "text"), [(0.0137, "0.014"), (0.5, "0.5"), (6.833, "6.8"), (10.02, "10")])
def test_a_figure_that_is_known_exactly_never_reads_as_zero(value, text):
    assert str(number(Estimate("", "minutes_median", "", value, value, value, 100))) == text


def test_the_printed_shares_add_up_to_the_printed_gap():
    for lead in range(560, 600):
        sentence = findings_of([lead, 500, 480, 1011 - lead])["fairness"].sentence
        if figures := re.search(r"wins (\S+)% of games.* wins (\S+)%;.* is (\S+) percentage", sentence):
            most, least, gap = map(float, figures.groups())
            assert abs(most - least - gap) < 0.5, sentence
    assert figures


def test_a_tolerance_says_whose_it_is():
    assert (
        "simkit's default tolerance of 2 percentage points" in findings_of([6000, 4000])["fairness"].sentence
    )
    own = findings_of([6000, 4000], targets=[Target("seat_gap", max=0.01)])
    assert "your tolerance of 1 percentage point." in own["fairness"].sentence


def test_a_gap_is_in_points_and_one_point_is_singular():
    assert (
        str(shown(Estimate("", "seat_gap", "", 0.037, 0.035, 0.039, 10**6)))
        == "3.7 percentage points (3.5 to 3.9)"
    )
    assert Shown("+1", "0", "+3").followed_by(" points") == "+1 point (0 to +3)"


def test_cards_that_cannot_be_tested_come_with_the_reason():
    cards = Cards(manifest_of(4, 1000), [CardEffect("ace", None, None, None)])
    answer, reason = (finding.sentence for finding in cards_findings(cards)[:2])
    assert "1 was not tested" in answer and "No run went without it" in reason


@pytest.mark.parametrize(("copies", "opening"), [(1, "Being dealt “demo” adds"), (4, "Each extra “demo”")])
def test_only_a_card_with_several_copies_has_an_extra_one(copies, opening):
    edge = Estimate("", "dealt_edge", "ace", 0.03, 0.02, 0.04, 1000)
    assert card_findings(manifest_of(4, 1000, cards={"ace": copies}), [edge])[0].sentence.startswith(opening)
