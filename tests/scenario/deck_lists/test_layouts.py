"""Sheets that are not one list with a row for each card."""

import pytest

import simkit
from simkit.errors import InputError
from simkit.loading.finder import find_rulebook
from simkit.scenario.card_names import CardNames
from tests.scenario.deck_lists.lists import read, xlsx

DECK = {"2": 6, "10": 4, "skip": 3, "clear": 1}
SIDE_BY_SIDE = "Card,Qty,,Special,How many\n2,6,,Skip,3\n10,4,,Clear,1\n"
SUITED = CardNames(find_rulebook("royal-hush"))
PACK = {"2H": 1, "2S": 2, "JH": 3, "JS": 4, "wild": 6}


@pytest.mark.parametrize(
    ("text", "selection"),
    [
        (SIDE_BY_SIDE, ""),
        (SIDE_BY_SIDE, "#count=Qty"),
        (SIDE_BY_SIDE + "Total,10,,Total,4", ""),
        (SIDE_BY_SIDE + "Total,14", ""),
        ("Draft\nCard,Qty,Card,Qty\n2,6,Skip,3\n10,4\n,,Clear,1", ""),
        ("Qty,Special,,Qty,Value\n3,Skip,,6,2\n1,Clear,,4,10", ""),
        ("Card,2,10,Skip,Clear,Total\nQty,6,4,3,1,14\nCost,1,1,2,2", ""),
        ("2,10,Skip,Clear\n6,4,3,1", ""),
    ],
)
def test_lists_side_by_side_or_across_are_read_whole(text, selection):
    assert read(text, selection).copies == DECK


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Suit,Qty\n2,Hearts,1\n2,Spades,2\nJack,Hearts,3\nJ,♠,4\nWild,,6\nTotal,,16",
        "Name,Rank,Suit,Qty\n2H,2,Hearts,1\n2S,2,Spades,2\nJH,J,Hearts,3\nJS,J,Spades,4\nWild,,,6",
        "Rank,Suit,Qty,,Rank,Suit,Qty\n2,Hearts,1,,2,Spades,2\nJ,Hearts,3,,J,Spades,4\nWild,,6",
        "Rank,Hearts,Spades,Total\n2,1,2,3\nJack,3,4,7\nWild,,,6\nTotal,4,6,16",
        "Pack\n,2,Jack\nHearts,1,3\nSpades,2,4\nWild,6",
    ],
)
def test_ranks_and_suits_make_cards(text):
    assert read(text, names=SUITED).copies == PACK


def test_ranks_and_suits_with_no_counts_are_one_card_a_row():
    assert read("Rank,Suit\n2,Hearts\n2,Hearts\nWild", names=SUITED).copies == {"2H": 2, "wild": 1}


def test_a_grid_is_found_as_text_and_among_sheets():
    assert read("Rank;Hearts;Spades\n2;1;2", names=SUITED).copies == {"2H": 1, "2S": 2}
    book = xlsx(Notes=[["To do"]], Deck=[["Rank", "Hearts", "Spades"], [2, 1, 2]])
    assert read(book, names=SUITED).copies == {"2H": 1, "2S": 2}


@pytest.mark.parametrize(("count", "each"), [("2", 2), ("9 each", 9)])
def test_a_range_is_read_where_its_count_must_be_of_each(count, each):
    assert read(f"Card,Qty\n2-4,{count}\nSkip,1").copies == {"2": each, "3": each, "4": each, "skip": 1}


@pytest.mark.parametrize(
    ("text", "selection", "message"),
    [
        ("Card,Qty,,Card,Qty\n2,6,,2,5\n,,,Skip,3", "", "row 1: .*two decks.*leaves out `skip`"),
        (
            "Card,Qty,,Special,In box\n2,6,,Skip,3\n3,6,,Clear,1",
            "",
            "row 2: `Skip`, `Clear` would be left out",
        ),
        ("Card,Qty,,Special,In box\n2,6,,Skip,3", "#count=Qty", "row 2: `Skip` would be left out"),
        (SIDE_BY_SIDE + "Total,11", "", "row 4: the total says 11"),
        (SIDE_BY_SIDE, "#count=none", "side by side"),
        ("Card,Qty,Cost,Copies\nSkip,1,2,3", "", "more than one column could hold the counts"),
        ("Card,2,Skip,Clear\nv1,6,3,1\nv2,5,3,1", "", "row 1: the cards run across"),
        ("Card,2,Skip\nQty,6,3\nCard,Clear\n", "", "row 3: .*Clear.* would be left out"),
        ("Card,Qty\n2-12,88", "", "row 2: `2-12` stands for 11 cards.*each or of them all"),
        ("Card,Notes\n2,8 copies\nSkip,4 copies", "", "#count=Notes"),
    ],
)
def test_a_doubtful_layout_is_refused_with_its_real_cause(text, selection, message):
    with pytest.raises(InputError, match=message):
        read(text, selection)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rank,Suit,Qty\n2,Hearts,1\nJoker,Hearts,1", "row 3: .*no card `Joker of Hearts`"),
        ("Rank,Hearts,Spades,Clbs\n2,1,1,1", "row 2: .*no card `2 of Clbs`"),
        ("Rank,Hearts,Spades,,Rank,Hearts,Spades\n2,1,1,,3,1,1", "row 1: two grids"),
        ("Rank,Hearts,Spades\n2,1,1\n3,1,", "row 3: .*blank"),
        ("Rank,Hearts,Spades\n2,1,1\nWild,3,3", "row 3: `Wild` has no suit"),
    ],
)
def test_a_doubtful_pack_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text, names=SUITED)


def test_choosing_one_list_names_the_cards_of_the_other_as_skipped():
    reading = read(SIDE_BY_SIDE, "#name=Special&count=How many")
    assert reading.copies == {"skip": 3, "clear": 1}
    assert [text for _, _, text in reading.skipped] == ["2", "10"]


def test_a_deck_that_is_too_small_says_that_its_list_had_no_counts(write):
    write("deck.csv", "Card,Notes\n2,eight\nSkip,four")
    with pytest.raises(InputError, match=r"too few.*each of its 2 rows was read as one card"):
        simkit.show("tough-luck", set={"decks": "deck.csv"})
