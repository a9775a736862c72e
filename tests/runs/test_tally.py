from collections import Counter, defaultdict

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from simkit.engine.results import CUT_OFF, FINISHED, Results
from simkit.runs.tally import Tally, tally_results
from tests.rulebooks.tables import seeded

LARGEST = 2**31 - 1
NUMBERS = st.integers(-3, 3) | st.integers(-LARGEST, LARGEST) | st.sampled_from([LARGEST, -LARGEST])


@st.composite
def made_up_games(draw):
    """Each is (winners, or None if it was cut off; turns; scores)."""
    players = draw(st.sampled_from([1, 2, 3, 5, 30]))
    winners = st.none() | st.sets(st.integers(0, players - 1), max_size=3)
    turns = st.integers(0, 6) | st.integers(0, 10**9)
    scores = st.lists(NUMBERS, min_size=players, max_size=players)
    return draw(st.lists(st.tuples(winners, turns, scores), min_size=1, max_size=12))


def bits(winners):
    return sum(1 << seat for seat in winners or ())


def results_of(games, first):
    rows = [(CUT_OFF if won is None else FINISHED, bits(won), turns, 1) for won, turns, _ in games]
    seats = np.array([[scores for *_, scores in games]], np.int32)
    return Results.from_kernel(first, np.array(rows, np.int32).T.copy(), seats, [], [])


def counted_one_by_one(games, first, rotate, low_score_wins):
    tally = Tally(values=defaultdict(Counter))
    for game, (won, turns, scores) in enumerate(games, first):
        tally.ends["turn_cap" if won is None else ["loss", "win", "shared"][min(len(won), 2)]] += 1
        if won is None:
            tally.first_unfinished = game if tally.first_unfinished is None else tally.first_unfinished
            continue
        tally.outcomes[game % len(scores) if rotate else 0, bits(won)] += 1
        tally.first_with_turns.setdefault(turns, game)
        tally.values["turns", None][turns] += 1
        tally.values["rounds", None][1] += 1
        for seat, score in enumerate(scores):
            tally.values["score", seat][score] += 1
        if won and len(scores) > 1:
            merits = [-score if low_score_wins else score for score in scores]
            margin = merits.pop(min(won)) - max(merits)
            tally.values["margin", None][margin if len(won) == 1 else 0] += 1
    return tally


@seeded(150)
@given(made_up_games(), st.integers(0, 10**12), st.booleans(), st.booleans(), st.integers(1, 12))
def test_chunks_merged_in_any_order_match_a_naive_count(games, first, rotate, low_score_wins, size):
    merged = Tally()
    for start in reversed(range(0, len(games), size)):
        chunk = results_of(games[start : start + size], first + start)
        merged.add(tally_results(chunk, rotate, low_score_wins))
    merged.values = {key: histogram for key, histogram in merged.values.items() if histogram}
    assert merged == counted_one_by_one(games, first, rotate, low_score_wins)


def test_examples_are_the_first_finished_games_of_their_length():
    games = [(won, turns, [0, 0]) for won, turns in [(None, 99), *(({0}, n) for n in (9, 2, 5, 5, 9, 2))]]
    examples = tally_results(results_of(games, 10), False, False).examples()
    assert examples == {"unfinished": 10, "longest": 11, "shortest": 12, "typical": 13}
    assert tally_results(results_of(games[:1], 0), False, False).examples() == {"unfinished": 0}
