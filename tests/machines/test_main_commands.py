"""The main commands, on few games and few kernels. `make compat` runs this in other environments."""

import json
import os

import openpyxl
import pandas as pd
import pytest
import xlwt

from benchmarks.loopback import LoopbackCluster
from tests.released.test_transcripts import assert_as_recorded
from tests.released.transcripts import play

pytestmark = pytest.mark.slow

TUNING = """
game = "tough-luck"
targets = { turns_mean = { min = 100, max = 130 } }
tune = { "rules.face_down" = { min = 0, max = 12 }, "cards.reverse" = { min = 3, max = 5 } }
"""


@pytest.fixture
def quietly(cli_process):
    """Runs a command, which must print no warning."""

    def run(*arguments):
        done = cli_process(*arguments)
        assert done.stderr == ""
        return done.stdout

    return run


def assert_has_charts(folder):
    assert "data:image/png" in (folder / "report.html").read_text("utf-8")


@pytest.mark.parametrize("engine", ["general", "auto"])
def test_the_rows_are_those_of_the_release(tmp_path, engine):
    assert_as_recorded("tough-luck/basic", play("tough-luck/basic", tmp_path, engine)[1])


def test_run_report_and_replay(quietly, tmp_path):
    assert "2,000 games" in quietly("run", "tough-luck", "--games", 2000, "--out", "run")
    assert "report.html" in quietly("report", "run")
    assert_has_charts(tmp_path / "run")
    assert quietly("replay", "run", 5).startswith("Game 5,")


def test_a_new_game_is_verified(quietly):
    quietly("new-game", "mine")
    assert json.loads(quietly("verify", "mine.py", "--games", 50, "--json"))["passed"]


def test_sweep(quietly, tmp_path):
    axes = ["--vary", "players=3,4", "--vary", "rules.face_down=4,5"]
    quietly("sweep", "tough-luck", *axes, "--games", 300, "--out", "sweep")
    assert len(pd.read_csv(tmp_path / "sweep/cells.csv")) == 4
    assert_has_charts(tmp_path / "sweep")


def test_compare(quietly, write, tmp_path):
    write("more.toml", 'game = "tough-luck"\nrules.face_down = 8')
    quietly("compare", "tough-luck", "more.toml", "--games", 500, "--out", "compare")
    assert pd.read_csv(tmp_path / "compare/differences.csv").query("metric == 'turns_mean'").low.item() > 0


def test_tune(quietly, write):
    tuned = json.loads(quietly("tune", write("tuning.toml", TUNING), "--json"))
    assert tuned["changes"] == {"rules.face_down": 6}


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_show_reads_a_workbook(quietly, tmp_path, kind):
    rows = [("Card", "Copies"), ("clear", 97), ("reverse", 89)]
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
    else:
        book = xlwt.Workbook()
        sheet = book.add_sheet("Deck")
        for number, (card, copies) in enumerate(rows):
            sheet.write(number, 0, card)
            sheet.write(number, 1, copies)
    book.save(os.fspath(tmp_path / f"deck.{kind}"))
    shown = quietly("show", "tough-luck", "--set", f"decks=deck.{kind}", "--json")
    assert json.loads(shown)["cards"].items() >= dict(rows[1:]).items()


def test_a_cluster_gives_the_same_rows(quietly, tmp_path):
    with LoopbackCluster(tmp_path / "cluster") as cluster:
        cluster.add_worker("one")
        quietly("run", "tough-luck", "--games", 2000, "--out", "far", "--scheduler", cluster.address)
    quietly("run", "tough-luck", "--games", 2000, "--out", "near")
    assert pd.read_parquet(tmp_path / "far/seats").equals(pd.read_parquet(tmp_path / "near/seats"))
