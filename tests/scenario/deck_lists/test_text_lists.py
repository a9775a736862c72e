import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simkit.errors import InputError
from simkit.scenario.deck_lists.writing import deck_csv
from tests.scenario.deck_lists.lists import NAMES, names_of, read

DECK = {"2": 6, "10": 4, "skip": 3}
SEEDED = settings(max_examples=200, derandomize=True, deadline=None, database=None)
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-be",
    "cp1252",
    "mac_roman",
]


@pytest.mark.parametrize(
    "text",
    [
        "Card,Count\r\n2,6\r\n10,4\r\n\r\nSKIP, 1\r\nskip a turn,2\r\n",
        "sep=;\nName;Qty\n2,0;6,0\n10;4,00\nSkip\xa0a\xa0Turn;\xa03\n",
        'Draft 3\nVersion,3\n\n,Copies,Title,Text\n,6,2,"a,\nb"\n,4,10\n,3,"Skip" \n,13,Total\n',
        "card,count\nValue cards\n2,6\n10,4\nSubtotal,10\n# later\ncard,count\nskip,3\n,13\n\nPrinted in May",
        "| Card | Count |\n|---|---|\n| 2 | 6 |\n| 10 | 4 |\n| skip | 3 |",
        'card\tqty\ttext\n2\t6\t"Go" on\n10\t4\nskip\t3',
        "id,name,cost\n"
        + "".join(f"{n},{c},1\n" for n, c in enumerate(["2"] * 6 + ["10"] * 4 + ["skip"] * 3)),
        "Card\n" + "2\n" * 6 + "10\n" * 4 + "Skip\n" * 3,
        "```csv\ncard,count,notes\n2,6E+00\n,,ask the printer\n10,4\nskip,3\n```",
        "6,2\n4,10\n3,skip",
        "My deck\n- 6x 2\n10 x4 # or five\nSkip a Turn, 3\nTotal: 13",
        "Card Count\n2 6\n10 4\nskip 3",
    ],
)
def test_ordinary_lists_give_the_deck(text):
    assert read(text).copies == DECK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("card,count\n", "no cards"),
        ("card,count\n2,6\nclaer,1\n", "row 3: .*did you mean `clear`"),
        ("card,count\n2,6\nwizard,\n", "row 3: .*no card `wizard`"),
        ("card,count\n2,\n", "row 2: .*blank"),
        ("card,count\n,2\n", "row 2: .*blank"),
        ("card,count\n-2,2\n", "row 2: .*no card `-2`"),
        *(
            (f"card;count\n2;{n}\n", "row 2: .*whole number")
            for n in ("-1", "251", "2,5", "1.000", "6²", "six")
        ),
        ("card,count\n2,#REF!\n", "row 2: .*error #REF!"),
        ("card,count\n2,6\n#N/A,#N/A\n", "row 3: .*error #N/A"),
        ("card,count\nclear,2,5\n", "row 2: .*more cells"),
        ("card,count\n2,6\nTotal,7\n", "row 3: the total says 7.* 6"),
        ("Total cards: 7\ncard,count\n2,6\n", "row 1: the total says 7"),
        ("skip,1\ncard,count\n2,6\n", "row 1: .*above the header"),
        ("3x Skip\ncard,count\n2,6\n", "row 1: .*above the header"),
        ("card,qty,copies\n2,6,7\n", "row 1: .*`qty` or `copies`.*#count=qty"),
        ("card,qty,,card,qty\n2,6,,2,6\n", "row 1: more than one column"),
        ("card,in box\n2,6\n", "row 1: .*#count=none.*#count=in box"),
        ("thing,cost\nskip,6\n", "row 1: .*could hold the counts"),
        ("2,6\n3,6\n13,6\n", "row 1: more than one column"),
        ("2 6\n3 6\n", "row 1: .*which number is the count"),
        ("3 Skip\n6 13\n", "row 2: .*no card `13`"),
        ("1 Skip\n2 Clear\n3 Trade\n4 Reverse\n", "row 1: .*number the lines"),
        ("6x Revrse\n2x Skip\n", "row 1: .*did you mean `reverse`"),
        ("Revrse\n2x Skip\n", "row 1: .*did you mean `reverse`"),
        ("2x Skip\nClear\n", "row 2: .*blank"),
        ('card,count\n"2,1\n', "row 2: .*quotation mark"),
        ('card,count,text\n2,1,"a\n3,1,b"\n', "row 2: .*quotation mark"),
        ("{\\rtf1 6x Skip}", "RTF"),
        pytest.param("card,count\n" + "2,0\n" * 100_001, "100,000 rows", id="long"),
    ],
)
def test_a_doubtful_list_is_refused_with_cause_and_row(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "selection", "deck"),
    [
        ("card,qty,copies\n2,6,7\n", "#count=Copies", {"2": 7}),
        ("card,in box\n2,6\n", "#count=none", {"2": 1}),
        ("2,6\n3,6\n", "#name=A", {"2": 6, "3": 6}),
        ('Was,"a, b"\n2,6\n', "#name=Was&count=a%2C b", {"2": 6}),
        ("Was,Wie\n2,6\n", "#name=B&count=A", {"6": 2}),
    ],
)
def test_naming_columns_settles_it(text, selection, deck):
    assert read(text, selection).copies == deck


def test_cards_may_be_called_none_or_total():
    names = names_of("None", "Total")
    assert read("card,count\nNone,2\nTotal,3", names=names).copies == {"None": 2, "Total": 3}
    with pytest.raises(InputError, match=r"row 3: .*card of that name or the list's total"):
        read("card,count\nNone,2\nTotal,2", names=names)


decks = st.dictionaries(st.sampled_from([card for card, _ in NAMES.cards]), st.integers(1, 250), min_size=1)


@SEEDED
@given(
    decks,
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(ENCODINGS),
    st.data(),
)
def test_a_table_saved_in_any_ordinary_way_reads_back(deck, separator, line_end, encoding, data):
    def pick(*choices):
        return data.draw(st.sampled_from(choices))

    case, number, order = (
        pick(str, str.upper),
        pick("{}", "{}.0", "{},0", " {} "),
        pick(*([0, 1, 2], [2, 1, 0])),
    )
    rows = [(pick("card", "Name", "Card Name"), pick("Qty", "#count", "COPIES"), "Notes")]
    rows += [(case(card), number.format(n), pick("", "é; a, b\nc", "7")) for card, n in deck.items()]
    rows += pick([], [("", "", "")], [("Total", sum(deck.values()), "")])
    sink = io.StringIO()
    writer = csv.writer(
        sink, delimiter=separator, lineterminator=line_end, quoting=1 if line_end == "\r" else pick(0, 1)
    )
    writer.writerows(pick([], [["Deck, draft 3"], []]) + [[row[n] for n in order] for row in rows])
    assert read(sink.getvalue().encode(encoding)).copies == deck


@SEEDED
@given(
    decks,
    st.sampled_from(["{n}x {c}", "{c} x{n}", "{c} ({n})", "{c}, {n}", "{n} {c}", "{c}: {n}", "{n} x {c}"]),
)
def test_a_typed_list_reads_back_or_is_all_numbers(deck, form):
    text = "\n".join(form.format(c=card, n=n) for card, n in deck.items())
    try:
        assert read(text).copies == deck
    except InputError as fault:
        assert all(map(str.isdigit, deck)) or "1, 2, 3" in str(fault)


awkward = [
    "<script>",
    "=1+1",
    "None",
    "Total",
    "card",
    "count",
    "龍",
    "007",
    "7",
    "# a",
    "a",
    "A",
    "'a",
    " ",
    "a;=1",
]


@SEEDED
@given(st.dictionaries(st.sampled_from(awkward) | st.text(min_size=1), st.integers(1, 3), min_size=1))
def test_a_written_deck_reads_back_and_holds_no_formula(deck):
    data = deck_csv(deck)
    assert read(data, names=names_of(*deck)).copies == deck
    assert not any(row[0].lstrip()[0] in "=+-@" for row in csv.reader(data.decode("utf-8-sig").splitlines()))


pieces = ["card", "count", "skip", "2", "6", "x", "Total", "sep=", "# ", *',;\t|"\n\r .']


@SEEDED
@given(st.binary() | st.text() | st.lists(st.sampled_from(pieces), max_size=40).map("".join))
def test_anything_gives_a_deck_or_a_refusal(data):
    try:
        assert sum(read(data).copies.values()) > 0
    except InputError as fault:
        assert str(fault).endswith((".", "?"))
