"""Lanes give exactly the general engine's rows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.compiler.primitives.vectors import WIDTH
from simkit.contract.limits import MAX_ROUNDS
from simkit.engine.results import End
from simkit.engine.simulator import Simulator
from simkit.rulebooks.tough_luck.cards import DECKS, VALUES
from simkit.rulebooks.tough_luck.lanes.board import MOST_TURNS
from tests.rulebooks.tables import seeded, table_of
from tests.rulebooks.tough_luck.any_table import SEEDS

CARDS = list(DECKS["tough-luck-2"])
RULES = st.fixed_dictionaries(
    {
        "scoring": st.sampled_from(["none", "points"]),
        "target_score": st.integers(1, 400),
        "points": st.fixed_dictionaries({name: st.integers(1, 30) for name in ("value", "special", "trade")}),
        "lead": st.sampled_from(["lowest", "any"]),
        "burn_run": st.sampled_from([4, 0, 2, 3, 6, 15, 16, 17, 1000]),
        "after_burn": st.sampled_from(["next", "same"]),
        "after_pickup": st.sampled_from(["next", "same"]),
        "specials_break_run": st.booleans(),
        "face_up_multiples": st.booleans(),
        "blind_must_beat": st.booleans(),
        "voluntary_pickup": st.booleans(),
        "max_turns": st.sampled_from([600, 600, 600, 100, 30, 2, 1]),
    }
)


@st.composite
def lane_tables(draw):
    players = draw(st.integers(2, 12))
    decks = draw(st.lists(st.sampled_from(list(DECKS)), min_size=1, max_size=3))
    cards = {card: sum(DECKS[deck].get(card, 0) for deck in decks) for card in CARDS}
    if draw(st.booleans()):
        cards = {card: draw(st.integers(card in CARDS[:VALUES], 32)) for card in CARDS}
        cards["2"] = max(cards["2"], 2)  # a card each for twelve
    each = sum(cards.values()) // players
    rules = draw(RULES)
    counts = st.integers(0, min(12, each))
    down = rules["face_down"] = draw(counts | st.just("dealer") if each >= 4 else counts)
    fewest_down = 4 if down == "dealer" else down
    if 2 * fewest_down > each or draw(st.booleans()):
        rules["face_up"] = draw(st.integers(0, min(12, each - fewest_down)))
    return table_of("tough-luck", players=players, decks=decks, cards=cards, rules=rules)


def assert_same_rows(table, seed=0, first=0, count=200):
    assert table.why_not_lanes() is None
    simulator = Simulator(table, seed)
    general = simulator.play(first, count)
    assert simulator.play_in_lanes(first, count) == general
    return general


@seeded(300)
@given(lane_tables(), SEEDS, st.integers(0, 10**12))
def test_any_table_that_lanes_accept(table, seed, first):
    assert_same_rows(table, seed, first, 100)


@pytest.mark.parametrize("count", [0, 1, WIDTH - 1, WIDTH, WIDTH + 1, 20_000])
def test_any_number_of_games(count):
    assert assert_same_rows(table_of("tough-luck"), count=count).count == count


@pytest.mark.parametrize(
    ("players", "cards"),
    [
        pytest.param(2, {"2": 32, "12": 32}, id="in the deal"),
        pytest.param(6, {"5": 32, "6": 32}, id="in the pile"),
        pytest.param(3, {"restart": 32, "reverse": 32, "clear": 32}, id="of specials"),
        pytest.param(12, {"skip": 32, "trade": 32}, id="of skips and trades"),
        pytest.param(12, dict.fromkeys(CARDS, 32), id="everywhere"),
    ],
)
def test_counts_that_outgrow_four_bits(players, cards):
    rules = {"burn_run": 0, "max_turns": 500}
    assert_same_rows(table_of("tough-luck", players=players, decks=["tough-luck"], cards=cards, rules=rules))


@pytest.mark.parametrize(("down", "up"), [(4, 4), (10, 10), (8, 12)])
def test_a_match_whose_deals_leave_no_card_over(down, up):
    rules = {"scoring": "points", "face_down": down, "face_up": up}
    assert_same_rows(table_of("tough-luck", players=5, decks=["tough-luck"], rules=rules))


def test_a_match_that_reaches_the_cap_on_rounds():
    cards = {**dict.fromkeys(CARDS, 0), "2": 2, "3": 2}
    rules = {"scoring": "points", "target_score": 1_000_000, "face_down": 0}
    results = assert_same_rows(table_of("tough-luck", players=2, cards=cards, rules=rules), count=3)
    assert set(results.end) == {End.TURN_CAP}
    assert set(results.game_values["rounds"]) == {MAX_ROUNDS}


@pytest.mark.parametrize("max_turns", [MOST_TURNS, MOST_TURNS + 1, 100_000])
def test_a_round_that_outlasts_what_a_lane_can_count(max_turns):
    # About 58 deals in a million go round for ever.
    results = assert_same_rows(table_of("tough-luck", rules={"max_turns": max_turns}), count=200_000)
    assert results.game_values["turns"].max() == max_turns


def test_the_usual_game_needs_no_help_from_the_general_engine(monkeypatch):
    monkeypatch.setattr(Simulator, "_play_general", lambda *_: pytest.fail("lanes gave a game up"))
    assert Simulator(table_of("tough-luck"), 0).play_in_lanes(0, 1000).winners.all()


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"strategies": ["basic", "basic", "basic", "random"]}, "`basic` in every seat"),
        ({"rules": {"timer": "pass_hands"}}, "no timer"),
        ({"cards": {"7": 33}}, "32 copies"),
    ],
)
def test_lanes_say_why_they_refuse(settings, reason):
    assert reason in table_of("tough-luck", **settings).why_not_lanes()
