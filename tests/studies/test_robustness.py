import pytest

import simkit
from simkit.runs.stored import open_run
from simkit.runs.study_manifest import Variant
from simkit.studies.robustness import Headline


@pytest.mark.parametrize(("limit", "verdict"), [(0.2, "met"), (0.001, "missed")])
def test_an_audit_judges_seats_by_the_designers_own_limit(tmp_path, limit, verdict):
    scenario = {"game": "tough-luck", "detail": 0, "targets": {"seat_gap": {"max": limit}}}
    run = open_run(simkit.run(scenario, games=50_000, out=tmp_path / "run").folder)
    assert Headline(Variant(label="as written"), run, 1).fairness == verdict
