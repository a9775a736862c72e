import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simkit
from simkit import InputError
from tests.rulebooks.tables import seeded
from tests.sheets import market


@pytest.fixture
def read(write):
    def read_sheet(text, selectors="", game=market.GAME):
        return simkit.show({"game": game, "decks": [write("cards.csv", text) + selectors]}).to_dict()

    return read_sheet


def column(shown, name):
    return [values[name] for values in shown["attributes"].values()]


def skipped(shown):
    return [(row["row"], row["reason"]) for row in shown["deck_lists"][0]["rows_skipped"]]


@pytest.mark.parametrize(
    ("name", "cell", "value"),
    [
        *(("cost", cell, 3) for cell in ("3", "+3", "$3", "3 €", "+$3", "3.0", "3,00", "'3", "3E+00")),
        *(("cost", cell, 0) for cell in ("", "-", "N/A", "n/a", "\u2014")),
        *(("cost", cell, -2) for cell in ("-2", "\u22122", "-$2")),
        ("cost", "1 500", 1500),
        ("weight", "\uff18\uff0e\uff15", 8.5),
        ("weight", "2,5", 2.5),
        ("weight", ".5", 0.5),
        ("weight", "0,125", 0.125),
        ("weight", "1.234,5", 1234.5),
        ("weight", "-", None),
        *(("rare", cell, True) for cell in ("TRUE", "yes", "1", "x")),
        *(("rare", cell, False) for cell in ("False", "0", "", "-")),
        ("colour", "Sea  Green", "sea green"),
        ("colour", "", "red"),
        *(("tags", cell, ["bird", "fish"]) for cell in ("Fish-Bird", "bird / fish", "bird,fish")),
        ("tags", "fish,fish,half-grown", ["fish", "fish", "half-grown"]),
        ("tags", "-", []),
        ("effect", "EARN +2, earn 1.", "earn 2; earn 1"),
    ],
)
def test_a_cell_reads_as_a_designer_means_it(read, name, cell, value):
    assert column(read(f"name;{name}\nOtter;{cell}\n"), name) == [value]


@pytest.mark.parametrize(
    ("name", "cell", "words"),
    [
        *(
            ("cost", cell, "whole number from -5 to 2,000")
            for cell in ("3+", "$4*", "5 Guard", "2,5", "2001")
        ),
        *(
            ("weight", cell, "a number")
            for cell in ("50%", "1,1,4", "1/2", "nan", "inf", "2024-01-02", "1 5")
        ),
        *(("weight", cell, "thousands mark") for cell in ("1,500", "1.500")),
        ("cost", "#REF!", "spreadsheet error"),
        ("rare", "2", "true or false"),
        ("colour", "green", '"red", "blue", "sea green"'),
        ("tags", "bird / frog", '"bird", "fish"'),
        ("effect", "ern 2", "did you mean `earn N`.* `set CARD off`"),
        ("effect", "earn 21", "from 1 to 20"),
    ],
)
def test_any_other_cell_is_refused_by_row_and_column(read, name, cell, words):
    with pytest.raises(InputError, match=f"cards.csv, row 3, column `{name.title()}`: .*{words}"):
        read(f"Name;{name.title()}\nOtter;\nHeron;{cell}\n")


def test_another_cell_or_the_format_settles_which_mark_is_decimal(read):
    assert column(read("name;weight\na;1,500\nb;2,5\n"), "weight") == [1.5, 2.5]
    assert column(read("name,weight\na,1.500\n"), "weight") == [1.5]


def test_a_workbook_reads_alike_and_a_refusal_names_its_sheet(tmp_path):
    def show(effect):
        book = openpyxl.Workbook()
        book.active.append(["Ideas for later"])
        cards = book.create_sheet("Cards")
        for row in (["Name", "Qty", "Weight", "Rare", "Effect"], ["Otter", 2, 1.125, True, effect]):
            cards.append(row)
        book.save(tmp_path / "cards.xlsx")
        return simkit.show({"game": market.GAME, "decks": [tmp_path / "cards.xlsx"]}).to_dict()

    shown = show("earn 2")
    assert (shown["cards"], column(shown, "weight"), column(shown, "rare")) == ({"Otter": 2}, [1.125], [True])
    with pytest.raises(InputError, match=r"cards.xlsx, sheet `Cards`, row 2, column `Effect`: .*`earn N`"):
        show("earn two")


@pytest.mark.parametrize(
    ("text", "selectors", "cards"),
    [
        ("Times,Title\n,Vole\n4,Newt\n", "#count=Times&blank=1", {"Vole": 1, "Newt": 4}),
        ("Qty,Title\n,Vole\n4,Newt\n", "#blank=0", {"Vole": 0, "Newt": 4}),
        ("Box,Qty,Name\nA,3,Vole\nB,2,Vole\nC,1,Newt\n", "#where=box:a", {"Vole": 3}),
        ("Box,Qty,Name\nA,3,Vole\nB,2,Vole\nC,1,Newt\n", "#where=Box:A|C&where=Qty:1", {"Newt": 1}),
        ("Box,Qty,Name\nA,3,Vole\nB,2,vole\n", "", {"Vole": 5}),
        ("Age,Name\n1,Vole\n2,Newt\n1,Toad\n", "#where=Age:1", {"Vole": 1, "Toad": 1}),
        ("cost,colour\n1,red\n1,red\n2,blue\n", "", {"row 2": 1, "row 3": 1, "row 4": 1}),
        ("ID,cost\n7,1\n9,1\n", "", {"7": 1, "9": 1}),
        ("Beast,Hint\nVole,digs\nVole,digs\nNewt,swims\n", "", {"Vole": 2, "Newt": 1}),
        ("Name,Amount\nVole,5\nNewt,2\n", "", {"Vole": 1, "Newt": 1}),
        ("Name,Back,cost\nVole,Newt,1\nNewt,Toad,2\nEel\n", "", {"Vole": 1, "Newt": 1, "Eel": 1}),
        ("Name,Qty,Speed,Speed\nVole,2,#REF!,3+\n", "", {"Vole": 2}),
        ("Name,Ratio\nVole,0.5\nNewt,1.5\n", "", {"Vole": 1, "Newt": 1}),
        ("#,Name,cost\n1,Vole,1\n2,Newt,1\n", "", {"Vole": 1, "Newt": 1}),
        ("Name,cost\nCafe\u0301,1\nCaf\xe9,1\n", "", {"Caf\xe9": 2}),
        ("Vole,3\nNewt,2\n", "", {"Vole": 3, "Newt": 2}),
        ("3x Vole\n2x Newt\n", "", {"Vole": 3, "Newt": 2}),
        ("Name\nFish 1\nFish 2\n", "", {"Fish 1": 1, "Fish 2": 1}),
    ],
)
def test_the_rows_that_are_cards(read, text, selectors, cards):
    shown = read(text, selectors)
    assert (shown["cards"], skipped(shown)) == (cards, [])


def test_a_row_of_dashes_is_no_card_even_without_names(read):
    shown = read("cost,weight\n-,-\n1,-\n")
    assert (shown["cards"], skipped(shown)) == ({"row 3": 1}, [(2, "rule")])


def test_rows_that_are_not_cards_are_listed(read):
    shown = read("My game,\n\nName,Qty,Cost\nAction cards\nVole,2,1\n,5,1\n# Newt,1,1\nTotal,2,\n\nAsk Sam\n")
    assert shown["cards"] == {"Vole": 2}
    reasons = ["title", "heading", "5 cards with no name", "remark", "total, checked", "footnote"]
    assert skipped(shown) == list(zip([1, 4, 6, 7, 8, 10], reasons, strict=True))


@pytest.mark.parametrize(
    ("text", "selectors", "words"),
    [
        ("Qty,Name\n,Vole\n", "", "row 2: .*blank.*`blank=1`"),
        ("Name,Reeds\nVole,5\nNewt,2\n", "", "If each row is one card, put `#count=none`.*`#count=Reeds`"),
        ("Box,Name,Cost\nA,Vole,2\nB,Vole,5\n", "", "row 3: .*`cost` both 2 and 5.*#where=Box:A"),
        ("Box,Name\nBase,Vole\n", "#where=Box:Bass", "did you mean `Base`"),
        ("Box,Name\nBase,Vole\n", "#where=Bax:Base", "no column `Bax`"),
        ("Box,Name\nBase,Vole\n", "#where=Base", "where=COLUMN:VALUE"),
        ("Box,Name,Qty\nA,Vole,1\n,Newt,1\nB,Eel,1\n", "#where=Box:A", "row 3: .*same as above"),
        ("Name,Qty\nVole,1\n", "#blank=2", "0 or 1"),
        ("Name,Cost,Cost\nVole,1,2\n", "", "more than one column could hold `cost`"),
        ("Name,Qty,Name,Qty\nVole,1,Newt,1\n", "", "more than one column could hold the cards' names"),
        ("Name,Weight,Notes\nVole,2,5,small\n", "", "row 2: there are more cells than headings"),
        ('Name,Cost,Notes\nVole,1,"big\nNewt,2,small"\n', "", "row 2: a quotation mark"),
        ("Name,Qty,Cost\nVole,2,1\nTotal,3,1\n", "", "row 3: the total says 3"),
        ("Name,Cost\nVole,1\n\nNewt\n", "", "row 4: .*a card or a note"),
        ("Vole,2,1\nNewt,1,3\n", "", "no header"),
        ("3 Vole\n2 Newt\n", "", "count or part of the name"),
        ("name\n" + "".join(f"c{n}\n" for n in range(1001)), "", "row 1002: .*1,000 kinds"),
    ],
    ids=lambda value: value[:30],
)
def test_what_could_be_read_in_two_ways_is_refused(read, text, selectors, words):
    with pytest.raises(InputError, match=words):
        read(text, selectors)


def test_headings_are_matched_in_any_spelling_and_the_rest_are_listed(read):
    shown = read("Name,COST (coins),Effects,Artist\nVole,2,earn 1,Kim\n")
    assert (column(shown, "cost"), column(shown, "effect")) == ([2], ["earn 1"])
    assert shown["deck_lists"][0]["columns_not_read"] == ["Artist"]


def test_a_game_that_lists_its_cards_takes_values_but_no_new_card(read):
    shown = read("Name,Qty,Cost\nGrey Heron,2,4\n", game=market.WITH_FIXED_CARDS)
    assert (shown["cards"], column(shown, "cost")) == ({"otter": 0, "heron": 2}, [0, 4])
    assert read("2x otter\n", game=market.WITH_FIXED_CARDS)["cards"] == {"otter": 2, "heron": 0}
    with pytest.raises(InputError, match=r"row 2: .*no card `Pike`"):
        read("Name,Qty,Cost\nPike,2,4\n", game=market.WITH_FIXED_CARDS)


def test_a_game_without_attributes_takes_filters_and_blanks_and_ignores_other_columns(read):
    text = "Box,Qty,Name,Cost,Back\nA,,clear,2,2\nA,60,2,3+,clear\nB,9,clear,5,\nC,1,unheard of,,\n"
    shown = read(text, "#where=Box:A|B&blank=1", "tough-luck")
    assert {card: n for card, n in shown["cards"].items() if n} == {"2": 60, "clear": 10}
    assert (skipped(shown), shown["deck_lists"][0]["rows_filtered_out"], shown["attributes"]) == ([], 1, {})


NAMES = st.text(min_size=1, max_size=12).filter(str.strip) | st.sampled_from(["Total", "=1", "007", "a.cost"])
CARDS = st.fixed_dictionaries(
    {
        "copies": st.integers(1, 250),
        "cost": st.integers(-5, 2000),
        "weight": st.just("") | st.floats(0, 5000) | st.just(1.125),
        "rare": st.booleans(),
        "colour": st.sampled_from(market.Colour.words),
        "tags": st.lists(st.sampled_from(market.Tag.words), max_size=3),
        "amount": st.just(3),
        "effect": st.sampled_from(["", "earn 1; shiny", "(earn 1; earn 2) or nothing"]),
    }
)


@seeded(40)
@given(st.lists(st.tuples(NAMES, CARDS), min_size=1, max_size=3, unique_by=lambda card: card[0].casefold()))
def test_a_written_deck_reads_back_the_same(tmp_path_factory, cards):
    file = tmp_path_factory.mktemp("decks") / "deck.csv"
    written = simkit.show({"game": market.GAME, "cards": dict(cards)}, write_deck=file).scenario
    again = simkit.show({"game": market.GAME, "decks": [file]}).scenario
    assert list(again.cards.items()) == list(written.cards.items()) == [(n, c["copies"]) for n, c in cards]
    assert again.attributes == written.attributes
