import json
import shlex
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simkit
from simkit.studies.matchups.equilibrium import equilibrium, weight_ranges
from simkit.studies.matchups.estimates import Tournament
from simkit.studies.matchups.outcome import outcome_of

DUEL = str(Path(__file__).with_name("duel.py"))
ROCK, PAPER, SCISSORS = SHAPES = [f"basic:shape={shape}" for shape in range(3)]
pytestmark = pytest.mark.usefixtures("write", "blank_charts")


def rows_of(report, metric):
    return report.estimates.query("metric == @metric").set_index("of")


def assert_covers(row, truth):
    """Twice the interval's reach is four standard errors."""
    assert abs(row.estimate - truth) < row.high - row.low < 0.07


def table_of(size, edges):
    table = np.zeros((size, size))
    table[np.triu_indices(size, 1)] = edges
    return 0.5 + table - table.T


def tournament(*shares, deals=20_000):
    """Each pair in order, with exactly these shares."""
    names = "abcd"[: {1: 2, 3: 3, 6: 4}[len(shares)]]
    won = [np.tile(np.arange(deals) < share * deals, (2, 1)).astype(float) for share in shares]
    return Tournament("", names, dict(zip(combinations(names, 2), won, strict=True)))


def test_three_strategies_in_a_circle_get_a_third_each(cli):
    found = json.loads(cli("matchups", DUEL, "--vary", "strategies=basic:shape=0..2", "--json").stdout)
    assert (found["shape"], found["leaders"]) == ("circle", [ROCK, SCISSORS, PAPER])
    assert found["table"] == pytest.approx(table_of(3, [-0.2, 0.2, -0.2]), abs=0.015)
    weights = [row for row in found["estimates"] if row["metric"] == "nash_weight"]
    assert [row["estimate"] for row in weights] == pytest.approx([1 / 3] * 3, abs=0.02)
    assert all(0.25 < row["low"] < 1 / 3 < row["high"] < 0.42 for row in weights)
    first, *_, last = (finding["sentence"] for finding in found["findings"])
    assert "go round in a circle: basic (shape 0) beats basic (shape 2)," in first
    command = shlex.split(last[last.index("simkit matchups") :])
    assert command[3:] == [w for name in (ROCK, SCISSORS, PAPER, "learned") for w in ("--entrant", name)]


@pytest.mark.parametrize(("players", "share"), [(2, 0.9), (3, 0.6 + 1 / 6), (4, 0.6 + 1 / 6)])
def test_neither_gains_from_its_seats(players, share):
    changes = {"players": players, "rules.margin": 40, "rules.head_start": 50}
    report = simkit.matchups(DUEL, entrant=[ROCK, PAPER], games=6000, set=changes)
    assert_covers(rows_of(report, "matchup").loc[f"{PAPER} vs {ROCK}"], (0.5 + share) / 2)
    assert report.mix == pytest.approx({ROCK: 0, PAPER: 1})
    assert report.findings[0].startswith("One strategy dominates: basic (shape 1) beats basic (shape 0).")


@pytest.mark.parametrize(("players", "share"), [(2, 0.8), (3, 0.7)])
def test_a_planted_role_dominates(players, share):
    report = simkit.matchups(DUEL, by="clan", games=4000, set={"players": players, "rules.boost": 30})
    rows = rows_of(report, "matchup")
    assert_covers(rows.loc["bear vs owl"], share)
    assert_covers(rows.loc["fox vs owl"], 0.5)
    assert report.table.loc["fox", "bear"] == rows.estimate["fox vs bear"]
    assert report.findings[0].startswith("One clan dominates: “bear” beats each of the other 2.")
    assert report.findings[-1].startswith("Weaken “bear”")


def test_a_game_for_score_is_judged_by_points(write):
    game = write("stakes.py", Path(DUEL).read_text().replace('name="duel",', 'name="duel", goal="score",'))
    report = simkit.matchups(game, entrant=[ROCK, SCISSORS], games=4000, set={"rules.prize": 5})
    assert_covers(rows_of(report, "matchup").loc[f"{ROCK} vs {SCISSORS}"], 0.7)
    lead = rows_of(report, "matchup_score").loc[f"{SCISSORS} vs {ROCK}"]
    assert lead.estimate == pytest.approx(0.3 * 5 - 0.7, abs=lead.high - lead.low)
    assert report.findings[0].startswith("One strategy dominates: basic (shape 2) beats")
    assert report.mix == pytest.approx({ROCK: 0, SCISSORS: 1})


def test_few_games_decide_nothing_and_the_same_folder_takes_more_entrants():
    few = simkit.matchups(DUEL, entrant=[ROCK, PAPER], games=20, set={"rules.margin": 0})
    assert few.findings[0].startswith("These games do not show")
    assert few.findings[-1].endswith("--games 80")
    assert "charts/mix" not in few.markdown.read_text("utf-8")
    parts = {path: path.stat().st_mtime_ns for path in few.folder.glob("runs/*/games/*.parquet")}
    more = simkit.matchups(DUEL, entrant=SHAPES, games=20, set={"rules.margin": 0}, out=few.folder)
    assert list(more.table) == SHAPES
    assert parts and all(path.stat().st_mtime_ns == time for path, time in parts.items())
    assert simkit.report(more.folder).findings == more.findings


def test_every_strategy_is_checked_but_not_every_pair(monkeypatch):
    checked = set()
    monkeypatch.setattr(
        "simkit.runs.execution.verify_before_running", lambda each, meanwhile: checked.add(each.strategies)
    )
    simkit.matchups(DUEL, entrant=[*SHAPES, "random"], games=20)
    assert len(checked) == 6
    assert {name for pair in checked for name in pair} == {*SHAPES, "random"}


def test_pairs_that_finish_no_game_give_no_mix():
    report = simkit.matchups("tough-luck", games=20, set={"rules.max_turns": 2})
    assert "1 pair finished no game" in " ".join(report.findings)
    assert np.isnan(list(report.mix.values())).all()
    assert report.to_dict()["table"] == [[0.5, None], [None, 0.5]]


@pytest.mark.parametrize(
    ("shares", "shape", "leaders"),
    [
        ([0.6], "dominant", "a"),
        ([0.51], "level", "ab"),  # a sure lead, but a tiny one
        ([0.509, 0.491, 0.509], "level", "abc"),
        ([0.5, 0.7, 0.7], "level", "ab"),
        ([0.7, 0.5, 0.7], "level", "ac"),  # nothing beats a, but b beats its equal
        ([0.7, 0.3, 0.9, 0.7, 0.9, 0.9], "circle", "abc"),
        ([0.9, 0.9, 0.9, 0.7, 0.3, 0.7], "dominant", "a"),  # over a circle
    ],
)
def test_the_shape_of_a_table(shares, shape, leaders):
    outcome = outcome_of(tournament(*shares))
    assert (outcome.shape, outcome.leaders) == (shape, list(leaders))


@pytest.mark.parametrize(
    ("size", "edges", "mix"),
    [
        (3, [0.2, -0.2, 0.2], [1 / 3] * 3),
        (3, [0.1, -0.2, 0.3], [3 / 6, 2 / 6, 1 / 6]),
        (3, [0, 0, 0], [1 / 3] * 3),
        (3, [0.1, 0.2, 0.3], [1, 0, 0]),
        (4, [0.2, -0.2, -0.2, 0.2, 0.2, 0], [1 / 3, 1 / 3, 1 / 6, 1 / 6]),  # twins share one's weight
        (3, [0, 0.3, -0.1], [1 / 2, 1 / 2, 0]),
        (3, [0, 0.1, -0.3], [3 / 4, 1 / 4, 0]),  # any more of the second, and the third would gain
    ],
)
def test_the_mix_is_the_equilibrium_of_most_entropy(size, edges, mix):
    assert equilibrium(table_of(size, edges)) == pytest.approx(mix, abs=1e-5)


@settings(max_examples=25, deadline=None)
@given(st.lists(st.integers(-3, 3), min_size=10, max_size=10))
def test_nothing_beats_the_mix_and_its_ranges_hold_it(edges):
    table = table_of(5, np.array(edges) / 10)
    mix = equilibrium(table)
    assert mix.sum() == pytest.approx(1) and mix.min() >= 0 and (table @ mix).max() < 0.5 + 1e-6
    least, most = weight_ranges(table - 0.5 - 0.02 * (1 - np.eye(5))).T
    assert np.all(least < mix + 1e-6) and np.all(mix < most + 1e-6)


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("tough-luck", {"entrant": "basic"}, "needs two entrants"),
        ("tough-luck", {"entrant": ["basic", "basic+random"]}, "an entrant is one name"),
        ("tough-luck", {"entrant": ["basic", "randon"]}, "random"),
        ("tough-luck", {"by": "role"}, "gives its seats no roles"),
        ("tough-luck", {"by": "colour"}, "--by cannot be"),
        ("tough-luck", {"vary": "players=2,3"}, "takes only `strategies`"),
        ("pig", {"entrant": "basic:hold_at=1..50"}, "at most 30 entrants"),
        ("werewolf", {"by": "role"}, "by its own rules"),
        ("hold-the-gates", {}, "nobody has an opponent"),
    ],
)
def test_a_field_that_cannot_play_is_refused_and_nothing_is_written(scenario, options, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        simkit.matchups(scenario, **options)
    assert not list(tmp_path.iterdir())
