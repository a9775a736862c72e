import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.engine.results import End
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.rulebooks.trump_the_loser.cards import DECKS, Card
from tests.rulebooks.tables import (
    assert_compiled_game_is_the_same,
    assert_mean_matches,
    play_out,
    seeded,
    table_of,
    win_shares,
)

DECK = DECKS["trump-the-loser"]
SWITCHES = ["must_play", "counter_ends_turn", "super_trump_counters_loser", "trump_counters_big_loser"]
SEEDS = st.integers(0, 2**63 - 1)
RULES = st.fixed_dictionaries(
    {
        **{name: st.booleans() for name in SWITCHES},
        "spent_losers": st.sampled_from(["discard", "deck", "removed"]),
        "solo_turns": st.integers(1, 30),
        "max_turns": st.sampled_from([120, 10]),
    }
)
CARDS = st.one_of(
    st.just(DECK),
    st.fixed_dictionaries({name: st.integers(0, 2) for name in DECK}).filter(
        lambda cards: any(cards.values())
    ),
    st.just({**dict.fromkeys(DECK, 0), "stop": 250, "ditch": 250, "pick_three": 250, "loser": 250}),
)


@st.composite
def tables(draw):
    players, cards = draw(st.integers(1, 8)), draw(CARDS)
    most = (sum(cards.values()) - cards["loser"] - cards["big_loser"]) // players
    rules = {**draw(RULES), "hand_size": draw(st.integers(0, min(most, 5)) | st.just(most))}
    strategies = draw(st.lists(st.sampled_from(["basic", "random"]), min_size=players, max_size=players))
    return table_of("trump-the-loser", players=players, cards=cards, rules=rules, strategies=strategies)


@seeded(100)
@given(tables(), SEEDS, st.integers(0, 10**9))
def test_every_card_is_accounted_for_and_the_compiled_game_is_the_same(table, seed, game):
    play = Playthrough(table, seed, game)
    deck, moves = list(play.rules.copies), []
    for move in play_out(play):
        assert play.card_counts() == deck
        for seat in range(table.players):
            hand, held = play.state.hand[seat], play.state.held[seat]
            assert held.size == 2 * held.count[Card.STOP]
            assert not (held.size and hand.count[Card.DITCH])
            assert hand.kinds >> Card.LOSER == 0
        moves.append(move)
    assert sum(play.state.eliminations) == sum(turn > 0 for turn in play.state.out_turn)
    assert_compiled_game_is_the_same(play, moves, seed, game)


@seeded(100)
@given(tables(), SEEDS)
def test_scores_and_winners_follow_from_the_order_of_going_out(table, seed):
    results = Simulator(table, seed).play(0, 200)
    out = results.seat_values["out_turn"]
    lasted = out + (out == 0) * (results.game_values["turns"] + 1)
    assert (results.seat_values["score"] == (lasted[None, :] < lasted[:, None]).sum(axis=1)).all()
    finished = results.end != End.TURN_CAP
    assert (win_shares(results) == ((out == 0) & finished)).all()


# Means, with their standard errors, from a separate simulator of the same rules, for four players.
@pytest.mark.parametrize(
    ("strategies", "turns", "shares", "error"),
    [
        ("basic", (28.790, 0.005), [0.2479, 0.2464, 0.2511, 0.2546], 0.0002),
        ("random", (24.895, 0.008), [0.2386, 0.2456, 0.2537, 0.2620], 0.0003),
    ],
)
def test_the_reference_figures_are_reproduced(strategies, turns, shares, error):
    results = Simulator(table_of("trump-the-loser", strategies=strategies), 0).play(0, 1_000_000)
    assert_mean_matches("turns", results.game_values["turns"], *turns)
    for seat, (values, share) in enumerate(zip(win_shares(results), shares, strict=True)):
        assert_mean_matches(f"seat {seat}'s win share", values, share, error)
