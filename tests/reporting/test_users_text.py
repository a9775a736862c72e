"""Users' text stays text in every output, and nothing is written outside `--out`."""

import csv
import io
import re
import shutil
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import pandas as pd
import pytest
import tomli_w
from markdown_it import MarkdownIt

from simkit.cli.commands import app
from simkit.reporting.charts.drawing import canvas, to_png, wrapped
from simkit.reporting.charts.fonts import drawable
from tests.reporting.awkward_game import ALL, NAMES

SHOWN = [*NAMES[:-1], r"a\x1b[31m\x07\nb"]
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")
SCENARIO = {
    "name": f"../x {ALL}",
    "game": "game.py",
    "games": 600,
    "players": 4,
    "strategies": ["None", "=1+1", "Ca$$h", NAMES[-1]],
    "rotate": True,
    "targets": {"龍_mean": {"max": 1000}, "move_use": {"of": "Ca$$h", "max": 100}},
    "tune": {"cards.Ca$$h": [3, 4], "cards.龍": [4, 5]},
}
COMMANDS = {
    "games": ["games", "game.py"],
    "init": ["init", "game.py"],
    "template": ["show", "x.toml"],
    "run": ["run", "a.toml", "--out", "out/run"],
    "unnamed": ["run", "a.toml"],
    "report": ["report", "out/run"],
    "replay": ["replay", "out/run", "longest", "--game", "game.py"],
    "compare": ["compare", "a.toml", "b.toml", "--out", "out/compare"],
    "sweep": ["sweep", "b.toml", "--out", "out/sweep"],
    "cards": ["cards", "b.toml", "--out", "out/cards"],
    "check": ["check", "a.toml", "--games", "600", "--out", "out/check"],
    "tune": ["tune", "a.toml", "--games", "2000", "--budget", "100k", "--out", "out/tune"],
    "best": ["show", "out/tune/best.toml"],
}
REPORTS = ["run", "compare", "sweep", "cards", "check", "tune"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text") / "home"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("awkward_game.py"), folder / "game.py")
    sweep = {"cards.Ca$$h": [3, 4], "strategies": [[name] for name in NAMES[1:]]}
    other = {"extends": "a.toml", "name": f"=1+1 {ALL}", "strategies": "../x", "sweep": sweep}
    for name, settings in (("a.toml", SCENARIO), ("b.toml", other)):
        (folder / name).write_text(tomli_w.dumps(settings), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def printed(home):
    """In one process, to load the game once. A glyph that is missing from a chart is an error."""
    said = {}
    with chdir(home), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        for name, arguments in COMMANDS.items():
            with redirect_stdout(io.StringIO()) as sink, redirect_stderr(sink):
                assert not app(arguments, standalone_mode=False)
            said[name] = sink.getvalue()
    return said


def test_the_terminal_gets_the_names_and_no_control_codes(printed):
    assert not CONTROL.search("".join(printed.values()))
    for command in ("games", "run", "best"):
        assert " ".join(SHOWN) in printed[command]
    assert any(f"plays {name}." in printed["replay"] for name in SHOWN)


def test_nothing_is_written_elsewhere_or_under_an_odd_name(home, printed):
    assert list(home.parent.iterdir()) == [home]
    own = {"a.toml", "b.toml", "game.py", "x.toml", "x.schema.json", "out", "runs"}
    assert {path.name for path in home.iterdir()} == own
    assert {path.name for path in (home / "out").iterdir()} == set(REPORTS)
    assert [path.name[:8] for path in (home / "runs").iterdir()] == ["x-script"]
    assert all(re.fullmatch(r"[\w.-]+", path.name) for path in home.rglob("*"))


@pytest.mark.parametrize("report", REPORTS)
def test_pages_show_the_names_as_text(home, printed, report):
    folder = home / "out" / report
    markdown = MarkdownIt("commonmark").enable("table").render((folder / "report.md").read_text("utf-8"))
    for page in ((folder / "report.html").read_text("utf-8"), markdown):
        assert "<script" not in page
        assert "<em>" not in page
        assert not CONTROL.search(page)
        assert " ".join(SHOWN).replace("<", "&lt;").replace(">", "&gt;") in page


def test_spreadsheets_get_no_formula_and_pandas_gets_the_names_back(home, printed):
    for file in home.rglob("*.csv"):
        with file.open(encoding="utf-8-sig", newline="") as rows:
            cells = [cell for row in csv.reader(rows) for cell in row]
        assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell) or CONTROL.search(cell)]
    estimates = pd.read_csv(home / "out/run/estimates.csv", keep_default_na=False, na_values=[""])
    assert set(estimates.query("metric == 'move_use'")["of"]) == {*SHOWN, "'=1+1"} - {"=1+1"}
    assert set(pd.read_parquet(home / "out/run/seats")["strategy"]) == set(SCENARIO["strategies"])
    assert "龍" in pd.read_parquet(home / "out/run/games")


@pytest.mark.filterwarnings("error:Glyph")
def test_charts_borrow_a_font_or_else_give_the_code():
    elsewhere, nowhere = "\N{SCRIPT SMALL G}", "\U0003fffd"  # matplotlib's STIX has the first
    assert drawable(f"{elsewhere}{nowhere}") == f"{elsewhere} U+3FFFD"
    figure, axes = canvas(2)
    axes.set_yticks([0, 1], [wrapped(elsewhere), wrapped(nowhere)])
    axes.set_title("$$")
    assert to_png(figure).startswith(b"\x89PNG")
