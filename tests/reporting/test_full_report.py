"""What the report says of real games, and what it leaves out."""

import math
import re

import pandas as pd
import pytest

import simkit
from simkit.analysis.estimates import Estimate
from simkit.analysis.verdicts import Verdict
from simkit.reporting.run_report.cards import card_findings
from simkit.reporting.run_report.lead import lead_sections
from tests.analysis.made_up import manifest_of, rows_of, won_by_seat

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("game", "settings", "said", "unsaid"),
    [
        ("tough-luck", {}, ["fewest cards left", "Which cards", "The longest game"], ["spent out"]),
        ("tough-luck", {"games": 1}, ["too few games"], ["Which cards", "The longest game"]),
        ("tough-luck", {"games": 10}, ["No card that is dealt"], ["Each extra “"]),
        ("tough-luck", {"detail": 0}, ["--set detail=50000"], ["Which cards", "When is it decided"]),
        ("trump-the-loser", {}, ["of the game knocked out", "by cause"], ["Winner's lead"]),
        ("trump-the-loser", {"players": 1}, ["Which cards"], ["Is it close", "spent out", "fair share"]),
        ("pig", {}, ["highest score so far", "Every move in 200 games"], ["Which cards"]),
    ],
)
def test_the_report_fits_the_game(tmp_path, game, settings, said, unsaid):
    simkit.run(game, set={"games": 200} | settings, out=tmp_path)
    report = simkit.report(tmp_path)
    text = report.markdown.read_text("utf-8")
    assert [words for words in said + unsaid if words in text] == said
    assert report._contents.document.findings[-1].is_next_step
    assert len(report.findings[:-1]) <= 6 and not re.search(r"\b(nan|inf|unknown)\b", text)
    assert all(f'id="{anchor}"' in text for anchor in re.findall(r"\]\(#(\w+)\)", text))
    stored = pd.read_csv(tmp_path / "estimates.csv")
    finite = report.estimates.estimate.replace(math.inf, math.nan)  # the ratio to a seat that never won
    assert list(stored.estimate) == pytest.approx(list(finite), nan_ok=True)
    assert not (tmp_path / "differences.csv").exists()


@pytest.mark.parametrize(
    ("low", "high", "verdict", "named"),
    [
        (0.07, 0.09, Verdict.MISSED, True),
        (0.01, 0.05, Verdict.MET, True),
        (-0.01, 0.09, Verdict.UNDECIDED, False),
    ],
)
def test_a_card_is_named_only_for_a_sure_edge(low, high, verdict, named):
    edge = Estimate("", "dealt_edge", "ace", (low + high) / 2, low, high, 1000)
    (finding,) = card_findings(manifest_of(4, 1000, text="Ace"), [edge])
    assert (finding.verdict, "“Ace”" in finding.sentence) == (verdict, named)


def test_a_game_that_never_has_a_leader_is_told_what_to_add():
    tally = won_by_seat([5, 5])
    rows = rows_of(tally, 2) | {"leader_wins": [Estimate("", "leader_wins", "5", float("nan"), 0, 1, 0)]}
    (section,) = lead_sections(manifest_of(2, 10), tally, rows)
    assert "gives a standing" in section.blocks[0].text
