import pandas as pd
import pytest

import simkit

SCENARIO = {"game": "tough-luck", "detail": 200, "rotate": True, "strategies": ["random"] + ["basic"] * 3}

pytestmark = pytest.mark.usefixtures("write")


def test_counts_give_the_same_report_as_rows(tmp_path):
    simkit.run(SCENARIO, games=3000, out="counts", tallies_only=True)
    counts = simkit.run(SCENARIO, games=9000, out="counts", tallies_only=True)
    rows = simkit.run(SCENARIO, games=9000, out="rows")
    assert counts.games_played == 6000
    pd.testing.assert_frame_equal(simkit.report(counts).estimates, simkit.report(rows).estimates)
    assert simkit.replay(counts, "longest") == simkit.replay(rows, "longest")
    assert len(pd.read_parquet(tmp_path / "counts/games")) == 200
    assert len(list((tmp_path / "counts/tallies").iterdir())) == 1


def test_the_rows_that_it_lacks_are_never_passed_off_as_all_of_them():
    run = simkit.run(SCENARIO, games=500, tallies_only=True)
    for ask in (lambda: run.table("games"), lambda: simkit.compare(run, SCENARIO)):
        with pytest.raises(simkit.InputError, match="--tallies-only"):
            ask()
    with pytest.raises(simkit.InputError, match="other settings"):
        simkit.run(SCENARIO, games=600, out=run.folder)


def test_damaged_counts_are_noticed_and_played_again(tmp_path):
    whole = simkit.run(SCENARIO, games=500, out="run", tallies_only=True).estimates
    (counts,) = (tmp_path / "run/tallies").iterdir()
    counts.write_text(counts.read_text().replace("1", "2", 1))
    with pytest.raises(simkit.RunError, match="damaged"):
        simkit.report("run")
    pd.testing.assert_frame_equal(
        simkit.run(SCENARIO, games=500, out="run", tallies_only=True).estimates, whole
    )


def test_it_can_play_to_a_precision():
    first, again = (simkit.run(SCENARIO, precision="win_share=0.01", tallies_only=True) for _ in range(2))
    assert first.games_played > 1000
    assert again.games_played == 0
