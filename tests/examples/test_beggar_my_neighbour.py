"""The record deals are collected at github.com/matthewmayer/beggarmypython."""

from pathlib import Path

import pytest

from simkit.engine.stepping import Playthrough
from tests.rulebooks.tables import names_in, stack, table_of

GAME = Path(__file__).parents[2] / "examples" / "beggar_my_neighbour.py"
NAMES = {"-": "plain", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
LAY = 0


def dealt(*hands):
    """The leftmost card of a hand is on top."""
    play = Playthrough(table_of(str(GAME)))
    for seat, hand in enumerate(hands):
        stack(play, play.state.hand[seat], " ".join(NAMES[card] for card in reversed(hand)))
    return play


@pytest.mark.parametrize(
    ("first", "second", "cards_laid", "tricks"),
    [
        ("------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--", 4791, 670),
        ("-J------Q------AAA-----QQ-", "K----JA-----------KQ-K-JJK", 7959, 1122),
        ("---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---", 8344, 1164),
    ],
    ids=["Paulhus", "Rucklidge", "Nessler"],
)
def test_record_deals_last_exactly_as_long_as_published(first, second, cards_laid, tricks):
    play = dealt(first, second)
    while not play.state.over:
        play.apply(LAY)
    assert (play.state.cards_laid, play.state.tricks, len(play.winners)) == (cards_laid, tricks, 1)


def test_casellas_deal_comes_back_to_a_position_and_so_never_ends():
    play = dealt("---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA")
    seen = set()
    while not play.state.over:
        if play.state.pile.size == 0:
            position = (play.state.seat, *(names_in(play, play.state.hand[seat]) for seat in (0, 1)))
            if position in seen:
                break
            seen.add(position)
        play.apply(LAY)
    assert not play.state.over
