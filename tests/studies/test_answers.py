"""A report's first sentence answers what was asked, from its best evidence, and its last says what to do."""

import re
import shlex

import pytest

import simkit

pytestmark = pytest.mark.usefixtures("write", "blank_charts")

UNTRACED = {"detail": 0}


def test_a_sweep_of_a_cooperative_game_leads_with_the_tables_wins():
    swept = simkit.sweep("hold-the-gates", vary="rules.difficulty=1,3,5", games=1500, set=UNTRACED)
    first, heroes, *_, last = swept.findings
    assert re.match(r"Games won by the table: 9\d.* difficulty at 1, falling to .* difficulty at 5\.", first)
    assert "seat" not in " ".join(swept.findings).lower()
    # Every hero wins less as the game gets harder, which is no news about any one of them.
    rates = swept.estimates.query("metric == 'role_win' and variant == 'rules.difficulty=3'").set_index("of")
    assert heroes.startswith(f"With difficulty at 3, “{rates.estimate.idxmax()}” helps most")
    assert last.endswith("It is nearest to half with difficulty at 3.")


def test_seats_that_change_places_are_told_although_their_gap_stays():
    swept = simkit.sweep("royal-hush", vary="rules.later_seat_coins=0,2", games=8000, set=UNTRACED)
    assert swept.findings[0].startswith("Seat 1 goes from best to worst: it wins 2")
    assert "much the same" not in swept.findings[0]


def test_the_fairest_number_of_players_goes_by_the_ratio():
    swept = simkit.sweep("tough-luck", vary="players=4,8", games=100_000, set=UNTRACED)
    cells = swept.cells.set_index("players")
    assert cells.seat_gap[8] < cells.seat_gap[4] and cells.seat_ratio[8] > cells.seat_ratio[4]
    assert swept.to_dict()["fairest"]["variant"] == "players=4"
    assert swept.findings[0].startswith("With 8 players, seat 1 is favoured")
    shares = swept.estimates.query("metric == 'win_share' and variant == 'players=8'").estimate
    assert cells.seat_ratio[8] == pytest.approx(shares.max() / shares.min())


def test_a_figure_that_turns_is_not_said_to_rise_or_fall():
    swept = simkit.sweep(
        "tough-luck", vary="rules.face_down=4,2,6", metric="turns_mean", games=300, set=UNTRACED
    )
    assert re.match(r"Average turns: at its lowest .* at 2, and at its highest .* at 6\.", swept.findings[0])


def test_a_fairest_setting_that_is_only_noise_is_called_a_guess():
    swept = simkit.sweep("tough-luck", vary="seed=0..2", games=300, set=UNTRACED)
    assert any(
        finding.startswith("No setting is clearly fairer than the rest.") for finding in swept.findings
    )


@pytest.mark.parametrize(
    ("metric", "opening"),
    [
        ("win_share:3", "Seat 4"),
        ("real_choices", "Moves with a real choice"),
        ("seat_ratio", "With face_down"),
    ],
)
def test_a_sweep_is_about_the_metric_that_is_asked_for(metric, opening):
    swept = simkit.sweep(
        "tough-luck", vary="rules.face_down=2,6", metric=metric, games=2000, set={"detail": 100}
    )
    assert swept.findings[0].startswith(opening)
    facts = swept.to_dict()
    assert (facts["metric"], facts["of"]) == metric.partition(":")[::2]
    assert swept.cells[metric].notna().all()
    assert simkit.report(swept.folder).findings == swept.findings


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        ("", "NAME or NAME:OF"),
        ("turn_mean", "did you mean `turns_mean`"),
        ("turns_mean:1", "takes nothing after a colon"),
        ("win_share:4", "Seats count from 0"),
        ("comeback", "`detail` must be above 0"),
    ],
)
def test_a_bad_metric_is_refused_with_nothing_written(metric, message, tmp_path):
    with pytest.raises(simkit.InputError, match=message):
        simkit.sweep("tough-luck", vary="players=3,4", metric=metric, set=UNTRACED)
    assert not list(tmp_path.iterdir())


def test_the_command_that_a_sweep_suggests_works_for_a_mix_of_decks(cli):
    settings = ["players=2", "strategies=basic,random", "rotate=true", "detail=0"]
    vary = ["decks=tough-luck+tough-luck-2", "rules.face_down=0,12"]
    _, (command,) = simkit.sweep("tough-luck", vary=vary, set=settings, games=3000).outline()[-1]
    assert "decks=tough-luck,tough-luck-2" in command
    cli(*shlex.split(command)[1:], "--games", 10)


def test_skill_rests_on_its_largest_match_and_not_on_the_48_games_of_its_top_rung():
    report = simkit.skill("tough-luck", games=8000, effort=0)
    assert report.findings[0].startswith("Skill counts: one basic player against 3 random players wins 5")
    text = " ".join(report.findings)
    assert "Looking ahead pays: one 16-guess search player" in text
    assert "just 48 games" in text and "too few games to tell those apart" in text
    assert not re.search("No gain|worlds=", text)


@pytest.mark.parametrize("budget", [None, 120_000])
def test_tune_measures_the_rules_before_its_change_on_enough_games(budget):
    """With two players the gap is about 9 percentage points, which a few thousand games can make 6."""
    scenario = {"game": "tough-luck", "players": 2, "tune": {"cards.skip": {"min": 0, "max": 12}}}
    tuned = simkit.tune({**scenario, "targets": {"seat_gap": {"max": 0.02}}}, budget=budget, games=100_000)
    before = tuned.estimates.iloc[0]
    assert before.variant == "before" and before.games >= 10_000
    assert before.low > 0.06 and before.high - before.low < 0.04
