import pytest

import simkit

GAME = {"game": "tough-luck", "detail": 0}

pytestmark = pytest.mark.usefixtures("write")


def widest(result, metric):
    rows = result.estimates.query("metric == @metric")
    return ((rows.high - rows.low) / 2).max()


def test_a_run_stops_soon_after_the_half_width_is_reached():
    run = simkit.run(GAME, precision={"win_share": 0.005, "turns_mean": 1})
    assert 0.004 < widest(run, "win_share") <= 0.005
    assert run.to_dict()["complete"]
    assert len(run.table("games")) == run.games_played
    assert simkit.run(GAME, precision="win_share=0.005").games_played == 0


def test_games_is_the_most_to_play_and_a_shortfall_is_told():
    run = simkit.run(GAME, precision="win_share=0.0001", games=3000)
    assert run.games_played == 3000
    assert "too few to measure win_share" in run.findings[-2]


@pytest.mark.parametrize("asked", [["win_share=0.01"], ["win_share=0.01", "unfinished=0.01"]])
def test_it_gives_up_when_no_game_ends(asked):
    run = simkit.run({**GAME, "rules": {"max_turns": 2}}, precision=asked, games=50_000)
    assert run.games_played == 1000
    assert "too few to measure" in run.findings[-2]


@pytest.mark.usefixtures("blank_charts")
def test_a_comparison_plays_every_scenario_as_long_as_the_noisiest_needs():
    result = simkit.compare(GAME, {**GAME, "players": 2}, precision="win_share=0.01")
    assert widest(result, "win_share") <= 0.01
    assert result.estimates.query("metric == 'unfinished'").games.nunique() == 1


@pytest.mark.parametrize(
    ("asked", "words"),
    [("win_shar=0.1", "did you mean `win_share`"), ("win_share", "HALF_WIDTH"), ("win_share=0", "above 0")],
)
def test_bad_precision_is_refused_with_nothing_written(tmp_path, asked, words):
    with pytest.raises(simkit.InputError, match=words):
        simkit.run(GAME, precision=asked)
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("blank_charts")
def test_a_study_that_stops_short_says_so():
    options = {"precision": "win_share=0.0001", "games": 200}
    for result in (simkit.compare(GAME, GAME, **options), simkit.sweep(GAME, vary="players=2,3", **options)):
        assert result.findings[-2].startswith("2 runs stopped with too few games to measure win_share")
