import pytest

from simkit.engine.simulator import Simulator
from simkit.errors import InputError, RunError
from simkit.runs.storage.parquet import TABLES
from simkit.runs.storage.stored import open_run
from tests.runs.folders import assert_same_run, store


@pytest.mark.parametrize(
    ("threads", "engine", "chunk_games"),
    [(1, "lanes", None), (2, "auto", 7), (5, "general", 33), (3, "lanes", 299), (None, "general", None)],
)
def test_rows_do_not_depend_on_how_they_are_played(tmp_path, reference, threads, engine, chunk_games):
    run = store(tmp_path, {"threads": threads, "engine": engine, "chunk_games": chunk_games})
    assert_same_run(tmp_path, reference)
    assert run.manifest.engines == ["general" if engine == "general" else "lanes"]
    assert run.tally == open_run(tmp_path).tally


@pytest.mark.parametrize("detail", [0, 1, 150, 1000])
def test_detail_changes_only_how_many_games_are_traced(tmp_path, reference, detail):
    run = store(tmp_path, detail=detail)
    assert_same_run(tmp_path, reference, TABLES)
    if detail:
        assert run.table("detail_games")["game"].tolist() == list(range(min(detail, 300)))
    else:
        with pytest.raises(InputError, match="no rows in `moves`"):
            run.table("moves")


def test_random_players_do_not_depend_on_chunks_or_tracing(tmp_path):
    settings = {"strategies": ["random", "basic", "basic", "random"], "rotate": True, "games": 60}
    store(tmp_path / "one", {"threads": 1}, detail=0, **settings)
    store(tmp_path / "other", {"threads": 3, "chunk_games": 7}, **settings)
    assert_same_run(tmp_path / "one", tmp_path / "other", TABLES)


def test_rotation_moves_each_strategy_on_a_seat_with_each_game(tmp_path):
    settings = {"players": 3, "games": 30, "how": {"chunk_games": 7}}
    rotated = store(tmp_path / "rotated", strategies=["random", "basic", "basic"], rotate=True, **settings)
    seats = rotated.table("seats")
    assert ((seats["strategy"] == "random") == (seats["seat"] == seats["game"] % 3)).all()
    for seat in range(3):
        strategies = ["random" if other == seat else "basic" for other in range(3)]
        fixed = store(tmp_path / str(seat), strategies=strategies, **settings).table("seats")
        same_lineup = seats["game"] % 3 == seat
        assert seats[same_lineup].to_numpy().tolist() == fixed[same_lineup].to_numpy().tolist()


def test_progress_counts_up_to_the_games_wanted(tmp_path):
    heard = []
    store(tmp_path, {"chunk_games": 100, "progress": lambda *told: heard.append(told)}, name="mine")
    assert heard == [("mine", done, 300) for done in (0, 40, 140, 240, 300)]


def test_lanes_that_stray_from_the_rules_stop_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(Simulator, "play_in_lanes", lambda self, first, count: self.play(first + 1, count))
    with pytest.raises(RunError, match="no longer plays by its rules"):
        store(tmp_path)
    assert open_run(tmp_path).manifest.games_stored == 0


def test_games_that_tracing_changes_stop_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(
        Simulator, "play", lambda self, first, count, **_: self.play_traced(first + 1, count)[0]
    )
    with pytest.raises(RunError, match="differently when they are not traced"):
        store(tmp_path, {"engine": "general"})
    assert open_run(tmp_path).manifest.games_stored == 0


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"engine": "lane"}, "did you mean `lanes`"),
        ({"engine": "lanes"}, "lanes cannot play"),
        ({"threads": 0}, "`threads` must be"),
    ],
)
def test_a_bad_way_to_play_writes_nothing(tmp_path, how, message):
    with pytest.raises(InputError, match=message):
        store(tmp_path / "run", how, strategies="random")
    assert not (tmp_path / "run").exists()
