import pytest

from tests.rulebooks.royal_hush.stacked import stacked

TURNS = {
    "buys a Hand and lays it": ("5C 5D 5H", {"market": "5S 9C"}, "buy:5S stop lay_four_kind"),
    "prefers the first card on a tie": ("5C 6D 7H 8C", {"market": "4H 9C wild"}, "buy:4H stop lay_straight"),
    "buys again for more": (
        "5C 5D 5H",
        {"market": "5S wild", "purses": (6, 0)},
        "buy:5S buy:wild lay_five_kind",
    ),
    "buys only what it can afford": ("5C 5D 5H", {"market": "wild", "purses": (3, 0)}, "draw pass"),
    "buys nothing below hold": ("5C 5D", {"market": "5S"}, "draw pass"),
    "follows hold": ("5C 5D", {"market": "5S", "strategies": "basic:hold=4"}, "buy:5S stop lay_three_kind"),
    "buys any gain once the deck is empty": ("5C", {"market": "5S", "deck": ""}, "buy:5S lay_pair"),
    "buys nothing without a gain": ("5C 5D 5H 5S", {}, "draw lay_four_kind"),
    "cashes Jokers to afford a card": (
        "5C joker_1 joker_2",
        {"purses": (1, 0)},
        "cash:joker_1 cash:joker_2 stop pass",
    ),
    "cashes what the bank can pay": ("5C joker_1 joker_2", {"purses": (0, 31)}, "cash:joker_1 pass"),
    "keeps Jokers when the bank is empty": ("joker_1", {"purses": (1, 31)}, "draw pass"),
    "keeps Jokers that would not be enough": ("joker_1", {"purses": (0, 0)}, "draw pass"),
    "keeps Jokers when it has coins": ("joker_1", {}, "draw pass"),
    "cashes Jokers once the deck is empty": ("5C joker_1", {"deck": ""}, "cash:joker_1 stop pass"),
    "holds a pair above the last draws": ("5C 5D", {"deck": "2C 3D 8S 9S JS QS KS"}, "draw pass"),
    "lays a pair within them": ("5C 5D", {"deck": "2C 3D 8S 9S JS QS"}, "draw lay_pair"),
    "never bluffs": ("5C", {"strategies": "basic:hold=0"}, "draw pass"),
    "lays again": ("5C 5D 5H 5S AC AD", {"deck": "", "hands_per_turn": 3}, "draw lay_four_kind lay_pair"),
}


@pytest.mark.parametrize(("hand", "table", "moves"), TURNS.values(), ids=TURNS)
def test_basic(hand, table, moves):
    assert stacked(hand, **table).chosen_turn() == moves
