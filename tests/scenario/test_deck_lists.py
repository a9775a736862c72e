from pathlib import Path

import pytest

from simkit.errors import InputError
from simkit.rulebooks.finder import find_rulebook
from simkit.scenario.deck_lists import read_deck_list


def read(write, text):
    return read_deck_list(Path(write("deck.csv", text)), find_rulebook("tough-luck"))


def test_cards_go_by_any_of_their_names_and_rows_add_up(write):
    text = "\ufeffCard,Count\r\n10,6\r\n\r\nSKIP, 1\r\nskip a turn,2\r\n"
    assert read(write, text) == {"10": 6, "skip": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2,6\n", "first row"),
        ("card,count\n", "no cards"),
        ("card,count\n2,6\nclaer,1\n", "row 3: .*did you mean `clear`"),
        ("card,count\n2,\n", "row 2: the count"),
        ("card,count\n2,-1\n", "row 2: the count"),
        ("card,count\n2,251\n", "row 2: the count"),
        ("card,count\n2,1,1\n", "row 2: .*two cells"),
        ('card,count\n"2,1\n', "not valid CSV"),
        pytest.param("card,count\n" + "2,0\n" * 100_001, "100,000 rows", id="long"),
    ],
)
def test_a_bad_list_is_refused(write, text, message):
    with pytest.raises(InputError, match=f"^deck.csv.*{message}"):
        read(write, text)
