"""`price`, without training: its ladders, verdicts, ranges and refusals. `test_planted_prices.py` trains."""

from dataclasses import replace
from pathlib import Path

import pytest

import simkit
from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import Interval
from simkit.scenario.loading import load_scenario
from simkit.studies.price.estimates import PricedCard
from simkit.studies.price.findings import _doubt_after_checking
from simkit.studies.price.pairs import Shift, substitute_for
from simkit.studies.price.plan import make_plan
from simkit.studies.price.verdicts import Limits, Obstacle, Point, sound_range, suggestion, values_to_try

STALL = str(Path(__file__).with_name("stall.py"))

pytestmark = pytest.mark.usefixtures("write")


def point(value, taken, ban, reach=0.005, obstacle=None):
    def row(estimate):
        return Estimate("", "", "", estimate, estimate - reach, estimate + reach, 1000)

    return Point(value, row(taken), row(taken), row(0.5), row(ban), Limits(0.01, 0.125), obstacle)


@pytest.mark.parametrize(
    ("figures", "verdict"),
    [
        ((1, 0.2), "mandatory"),
        ((1, 0.127), "undecided"),
        ((0.6, 0.05), "sound"),
        ((0.6, 0), "sound"),  # another card does its job
        ((0.5, -0.03), "undecided"),  # they take it, and would do better not to
        ((0.02, 0.03), "sound"),
        ((0.02, 0), "ignored"),
        ((0.02, 0, 0.02), "undecided"),
        ((0, 0, 0.005, Obstacle.NOT_OFFERED), "undecided"),
    ],
)
def test_a_verdict_needs_its_whole_interval(figures, verdict):
    assert point(3, *figures).verdict == verdict


@pytest.mark.parametrize("is_dearer_weaker", [True, False])
def test_the_search_finds_both_edges_whichever_way_is_stronger(is_dearer_weaker):
    def measure(value):
        rank = value if is_dearer_weaker else 15 - value
        return point(value, *((1, 0.3) if rank < 5 else (0.5, 0.04) if rank < 9 else (0, 0)))

    ladder, points = list(range(16)), [now := measure(2 if is_dearer_weaker else 13)]
    while values := values_to_try(ladder, points):
        points += map(measure, values)
    assert len(points) < 12
    assert sound_range(points, now.value) == ((5, 8) if is_dearer_weaker else (7, 10))
    assert suggestion(points, now) == (5 if is_dearer_weaker else 10)


@pytest.mark.parametrize("ban", [0.11, 0.13])
def test_a_lone_value_near_the_limit_is_still_offered(ban):
    points = [point(2, 1, 0.5), point(6, 1, 0.24), point(7, 0.7, ban, 0.03), point(8, 0, 0)]
    assert (sound_range(points, 2), suggestion(points, points[0])) == ((7, 7), 7)
    del points[2]
    assert (sound_range(points, 2), suggestion(points, points[0])) == (None, None)


def test_a_twin_is_sound_whichever_of_the_two_each_training_favours():
    split, shunned = replace(point(3, 0.5, 0), taken=point(3, 0.5, 0, 0.5).taken), point(3, 0, 0)
    assert (split.verdict, shunned.verdict) == ("undecided", "ignored")
    assert replace(split, is_taken_by_most=True).verdict == "sound"
    assert replace(shunned, stands_in_for="shilling").verdict == "sound"
    assert point(3, 1, 0.005).is_cheap_to_ban and not point(3, 1, 0.08).is_cheap_to_ban


@pytest.mark.parametrize(
    ("checked", "words"), [((0.6, 0.05), ""), ((1, 0.3), "not enough"), ((0.02, 0), "may go too far")]
)
def test_a_suggestion_that_fails_its_check_says_so(checked, words):
    card = PricedCard("crown", 6, point(6, 1, 0.3), [], [], None, 8, point(8, *checked))
    doubt = _doubt_after_checking(card)
    assert words in doubt and bool(doubt) == bool(words)


def test_a_sound_card_gets_no_suggestion():
    points = [point(3, 0.1, 0.1), point(4, 0.5, 0.04)]
    assert suggestion(points, points[0]) is None


def test_a_substitute_makes_up_for_much_of_what_is_missed():
    def shifts(twin):
        changes = [{"card": -2, "twin": twin + n / 50, "other": 0.1} for n in range(5)]
        return [Shift({}, {k: Interval(v, v - 0.05, v + 0.05) for k, v in each.items()}) for each in changes]

    assert substitute_for("card", shifts(1.8)) == "twin"
    assert substitute_for("card", shifts(0.3)) is None


def test_any_number_can_be_the_lever_and_fixed_cards_are_left_alone():
    plan = make_plan(load_scenario("deck-builder"), "Points", ["farm", "castle"], [], None, 100)
    assert (plan.attribute, plan.cards, plan.fixed) == ("points", ["farm"], ["castle"])
    ladder = plan.variations().ladders["farm"]
    assert min(ladder) < 3 < max(ladder)
    assert all(scenario.attributes["farm"]["points"] == value for value, scenario in ladder.items())


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        ("pig", [], "it has no cards"),
        ("deck-builder", ["--card", "libary"], "did you mean `library`"),
        ("deck-builder", ["--card", "castle"], "marked as fixed"),
        ("deck-builder", ["--attribute", "effect"], "no numeric attribute `effect`"),
        (STALL, ["--effort", "lots"], "effort"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(cli, game, flags, message):
    assert message in cli("price", game, *flags, code=2).stderr
    assert not Path("runs").exists()


def test_the_function_is_public():
    with pytest.raises(simkit.InputError, match="simkit cards"):
        simkit.price("pig")
