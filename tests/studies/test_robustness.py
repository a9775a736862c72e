import pytest

import simkit
from simkit.reporting.findings import headline_findings
from simkit.runs.storage.stored import StoredRun, open_run
from simkit.runs.storage.study_manifest import Variant
from simkit.studies.audit.estimates import Headline
from simkit.studies.audit.report import _headline_finding
from tests.analysis.made_up import manifest_of, won_by_seat


@pytest.mark.parametrize(("limit", "verdict"), [(0.2, "met"), (0.001, "missed")])
def test_an_audit_judges_seats_by_the_designers_own_limit(tmp_path, limit, verdict):
    scenario = {"game": "tough-luck", "detail": 0, "targets": {"seat_gap": {"max": limit}}}
    run = open_run(simkit.run(scenario, games=50_000, out=tmp_path / "run").folder)
    assert Headline(Variant(label="as written"), run, 1).fairness == verdict


def test_a_headline_is_not_met_while_its_unfinished_games_are_undecided(tmp_path):
    run = StoredRun(tmp_path, manifest_of(2, 100_100))
    run.tally = won_by_seat([50_000, 50_000], cut_off=100)
    base = Headline(Variant(label="as written"), run, 1)
    headline = headline_findings(run.manifest, base.estimates, run.tally)
    assert [finding.verdict for finding in headline] == ["met", None, "undecided"]
    assert _headline_finding(base.estimates, headline, "2 players").verdict == "undecided"
