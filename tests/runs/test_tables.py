"""The stored format, as other programs see it."""

import re
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from simkit.engine.simulator import Simulator
from simkit.errors import InputError
from simkit.runs.execution import Execution, execute
from simkit.runs.storage.parquet import DETAIL_TABLES, TABLES
from simkit.runs.storage.stored import open_run
from tests.engine import dice
from tests.engine.scenarios import scenario_of
from tests.runs.folders import store

MANUAL = (Path(__file__).parents[2] / "docs" / "runs.md").read_text("utf-8")


@pytest.mark.parametrize("name", TABLES + DETAIL_TABLES)
def test_pandas_and_duckdb_read_every_table(tmp_path, name):
    ours = store(tmp_path, {"chunk_games": 30}).table(name)
    assert_frame_equal(pd.read_parquet(tmp_path / name), ours)
    theirs = duckdb.read_parquet(str(tmp_path / name / "*.parquet")).df()
    assert theirs.to_dict("list") == ours.to_dict("list")


def test_every_ending_and_column_survives_storing(tmp_path):
    scenario = scenario_of(dice.GAME, games=500, players=3, strategies="random", rules={"max_turns": 25})
    run = execute(scenario, tmp_path, Execution(chunk_games=170))
    for chunk in run.manifest.chunks:
        assert run.results_of(chunk) == Simulator(scenario.table, 0).play(chunk.first, chunk.count)
    games, seats = run.table("games"), run.table("seats")
    assert list(games) == ["game", "end", "turns", "rounds", "sixes"]
    assert list(seats) == ["game", "seat", "strategy", "win", "score", "rests"]
    assert list(run.table("detail_games")) == ["game", "legal:roll", "legal:rest", "rolls:even", "rolls:odd"]
    wins = seats.groupby("game")["win"]
    endings = set(zip(games["end"], wins.sum().round(9), wins.max() == 1, strict=True))
    assert endings == {("win", 1, True), ("shared", 1, False), ("loss", 0, False), ("turn_cap", 0, False)}


def test_an_unknown_column_is_refused_with_a_suggestion(reference):
    run = open_run(reference)
    assert list(run.table("games", ["turns", "game"])) == ["turns", "game"]
    with pytest.raises(InputError, match="`games` has no column `turnz`; did you mean `turns`"):
        run.table("games", ["game", "turnz"])


def test_the_detail_tables_agree_with_the_games(reference):
    run = open_run(reference)
    games, moves, seats = run.table("games")[:40], run.table("moves"), run.table("detail_seats")
    assert moves.groupby("game")["turn"].max().tolist() == games["turns"].tolist()
    assert seats.groupby("game")["turns_taken"].sum().tolist() == games["turns"].tolist()
    assert set(seats.filter(like="dealt:").sum(axis=1)) == {25}
    winners = run.table("seats").query("win == 1 and game < 40")["seat"]
    assert moves.groupby("game")["leader"].last().tolist() == winners.tolist()
    assert [list(run.manifest.game.moves)[code % 1024] for code in moves["code"]] == moves["move"].tolist()


def test_the_manual_names_every_column_and_key(reference):
    run = open_run(reference)
    columns = [re.sub(":.*", ":", column) for name in TABLES + DETAIL_TABLES for column in run.table(name)]
    manifest = run.manifest.model_dump()
    names = {*columns, *manifest, *manifest["game"], *manifest["chunks"][0]}
    assert not {name for name in names if f"`{name}" not in MANUAL}


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch, capsys):
    store(tmp_path / "runs" / "tough-luck")
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(example, {})
    assert capsys.readouterr().out.count("seat") >= 2
