import json

import pytest

import simkit
from simkit.analysis.headline import headline_estimates
from simkit.analysis.intervals import critical_value
from simkit.analysis.traced.detail import Detail
from simkit.loading.finder import installed_games
from simkit.runs.storage.stored import open_run
from simkit.scenario.targets import metrics_of

pytestmark = pytest.mark.usefixtures("write")


def tough_luck(**targets):
    return {"game": "tough-luck", "targets": targets}


@pytest.mark.parametrize(
    ("limit", "options", "code", "verdict"),
    [(0.06, [], 0, "met"), (0.02, [], 1, "missed"), (0.038, ["--games", 2000], 3, "undecided")],
)
@pytest.mark.usefixtures("blank_charts")
def test_the_exit_code_is_the_verdict(cli, write, limit, options, code, verdict):
    write("s.toml", f'game = "tough-luck"\n[targets]\nseat_gap = {{ max = {limit} }}')
    printed = json.loads(cli("check", "s.toml", "--json", *options, code=code).stdout)
    (target,) = printed["targets"]
    assert printed["verdict"] == target["verdict"] == verdict
    assert (target["games_to_settle"] is not None) == (verdict == "undecided")


@pytest.mark.usefixtures("blank_charts")
def test_it_plays_no_more_than_it_needs_and_no_more_than_the_cap():
    assert simkit.check(tough_luck(minutes_median={"min": 5, "max": 15})).to_dict()["games"] == 1000
    capped = simkit.check(tough_luck(seat_gap={"max": 0.038}), max_games="2e4")
    assert (capped.verdict, capped.to_dict()["games"]) == ("undecided", 20_000)


def test_a_target_can_be_asked_at_several_player_counts():
    result = simkit.check(
        tough_luck(players=[2, 4, 8], turns_mean={"max": 100}, shared={"max": 0.1, "players": 3})
    )
    verdicts = {(row.metric, row.players): row.verdict for row in result.targets.itertuples()}
    assert verdicts == {
        ("turns_mean", 2): "met",
        ("turns_mean", 4): "met",
        ("turns_mean", 8): "missed",
        ("shared", 3): "met",
    }
    assert result.verdict == "missed"
    assert "8 players" in result.findings[0]


@pytest.mark.usefixtures("blank_charts")
def test_a_target_holds_for_every_seat_unless_it_names_one():
    assert simkit.check(tough_luck(win_share={"max": 0.26})).verdict == "missed"
    assert simkit.check(tough_luck(win_share={"max": 0.26, "of": 3})).verdict == "met"


def test_a_metric_of_the_detail_sample_can_be_a_target():
    assert simkit.check(tough_luck(real_choices={"min": 0.5})).verdict == "met"


def test_a_figure_that_cannot_be_measured_is_never_met():
    nothing_ends = {**tough_luck(turns_mean={"max": 500}), "rules": {"max_turns": 2}}
    assert simkit.check(nothing_ends, max_games=2000).verdict == "undecided"


@pytest.mark.parametrize("metric", ["turns_mean", "real_choices"])
def test_it_gives_up_when_no_game_ends(metric):
    nothing_ends = {**tough_luck(**{metric: {"max": 0.5}}), "rules": {"max_turns": 2}}
    result = simkit.check(nothing_ends, max_games=20_000)
    assert (result.verdict, result.to_dict()["games"]) == ("undecided", 1000)
    assert "Every game was cut off" in result.findings[-2]


def test_a_target_for_every_card_is_undecided_when_no_game_ends():
    nothing_ends = {**tough_luck(dealt_edge={"max": 0.1}), "rules": {"max_turns": 2}}
    assert (
        simkit.check(nothing_ends, games=50).findings[0].startswith("Edge from the cards dealt: not measured")
    )


def test_without_targets_the_default_tolerances_apply():
    assert dict(simkit.check("tough-luck").targets[["metric", "verdict"]].values) == {
        "seat_gap": "missed",
        "unfinished": "met",
    }


def test_runs_and_reports_judge_by_the_scenarios_targets():
    run = simkit.run(tough_luck(seat_gap={"max": 0.1}, minutes_median={"max": 5}), games=5000)
    for result in (run, simkit.report(run)):
        verdicts = {found["sentence"]: found["verdict"] for found in result.to_dict()["findings"]}
        assert [
            verdict for told, verdict in verdicts.items() if "tolerance of 10 percentage points" in told
        ] == ["met"]
        assert [verdict for told, verdict in verdicts.items() if "at most 5" in told] == ["missed"]


@pytest.mark.parametrize("game", installed_games())
def test_every_metric_of_a_run_can_be_a_target(game):
    run = open_run(simkit.run(game, games=50).folder)
    measured = dict.fromkeys((row.metric for row in headline_estimates(run)), False)
    measured |= dict.fromkeys((row.metric for row in Detail(run).estimates()), True)
    known = metrics_of(simkit.show(game).scenario.book)
    assert measured.items() <= known.items()
    # Some are measured only at another number of players, or where the cards dealt vary.
    of_rivals = {"seat_gap", "seat_ratio", "margin", "lead_changes", "comeback", "leader_wins"}
    elsewhere = {"table_wins"} if run.manifest.has_rivals else of_rivals
    assert known.keys() - measured.keys() <= {*elsewhere, "dealt_edge"}


@pytest.mark.parametrize(
    ("targets", "words"),
    [
        ({"seat_gapp": {"max": 0.02}}, "did you mean `seat_gap`"),
        ({"seat_gap": 0.02}, "{ max = 0.02 }"),
        ({"seat_gap": {}}, "needs a `min`"),
        ({"seat_gap": {"max": 2}}, "0.02 for 2%"),
        ({"seat_gap": {"maximum": 0.02}}, "did you mean `max`"),
        ({"turns_mean": {"min": 90, "max": 60}}, "is empty"),
        ({"turns_mean": {"max": float("nan")}}, "a number"),
        ({"turns_mean": {"max": 90, "players": [1]}}, "from 2 to 12"),
        ({"dealt_edge": {"max": 0.1, "of": "clera"}}, "did you mean `clear`"),
        ({"win_share": {"max": 0.3, "of": 4}}, "no `4` at a table of 4"),
        ({"strategy_win_share": {"max": 0.3, "of": "basci"}}, "did you mean `basic`"),
    ],
)
def test_a_bad_target_is_refused_before_any_game(tmp_path, targets, words):
    with pytest.raises(simkit.InputError) as refusal:
        simkit.check(tough_luck(**targets))
    assert words in str(refusal.value)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["check", "tune", "compare"])
def test_a_report_opens_with_the_games_that_its_figures_leave_out(command):
    half_stall = {**tough_luck(turns_mean={"max": 90}), "rules": {"max_turns": 70}, "detail": 0}
    half_stall["tune"] = {"rules.face_down": [4, 5]}
    result = getattr(simkit, command)(*[half_stall] * (1 + (command == "compare")), games=300)
    assert any("cut off at the turn cap are left out" in finding for finding in result.findings)


def test_a_gap_between_unlike_players_is_not_passed_off_as_unfair_seats():
    result = simkit.check("tough-luck", set="strategies=random,basic,basic,basic", games=300)
    assert "does not show whether the game is fair" in result.findings[-2]
    assert result.findings[-1].endswith("--set rotate=true") and "help" not in result.findings[-1]


def test_a_figure_of_the_detail_sample_asks_for_traced_games():
    run = simkit.run("tough-luck", games=100, out="run")
    seen = simkit.report(run).estimates.query("metric == 'lead_changes'").estimate.item()
    result = simkit.check(tough_luck(lead_changes={"max": seen + 0.1}), games=100)
    assert "traced games should settle it" in result.findings[0]


@pytest.mark.usefixtures("blank_charts")
def test_games_given_with_set_replace_a_commands_own_default():
    assert simkit.check("tough-luck", set=["games=300"]).to_dict()["games"] == 300
    assert simkit.run("tough-luck", set={"games": 200}, precision="win_share=0.01").games_played == 200
    with pytest.raises(simkit.InputError, match="not both"):
        simkit.check("tough-luck", set=["games=300"], max_games=1000)


@pytest.mark.usefixtures("blank_charts")
def test_a_target_over_several_figures_allows_for_their_number():
    def width(**target):
        scenario = tough_luck(win_share={"max": 0.3, **target})
        row = simkit.check(scenario, games=2000).targets.query("players == 4 and of == '0'").iloc[0]
        return row.high - row.low

    one = width(of=0)
    assert width() / one == pytest.approx(critical_value(4) / critical_value(), rel=0.01)
    assert width(of=0, players=[3, 4]) / one == pytest.approx(critical_value(2) / critical_value(), rel=0.01)


@pytest.mark.usefixtures("blank_charts")
def test_targets_that_nobody_set_are_called_defaults():
    assert "simkit's defaults" in simkit.check("tough-luck", games=300).findings[-2]
    assert "default" not in " ".join(simkit.check(tough_luck(seat_gap={"max": 0.02}), games=300).findings)
