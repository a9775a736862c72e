"""Scenario files and arguments as people save and type them."""

import codecs
import re
from pathlib import Path

import pytest

from simkit.errors import InputError
from simkit.scenario.loading import load_draft, load_scenario
from simkit.scenario.space import read_space
from tests.released.using import PIG_FILE

GAME = 'game = "tough-luck"\n'
SAMPLE = f'# Mine\nname = "Café"\n{GAME}players = 3\n\n[rules]\nface_down = 6\n'
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "cp1252"),
    ],
)
def test_any_encoding_and_line_end_gives_the_same(tmp_path, mark, encoding, line_end):
    (tmp_path / "a.toml").write_bytes(mark + SAMPLE.replace("\n", line_end).encode(encoding))
    scenario = load_scenario(tmp_path / "a.toml")
    assert (scenario.name, scenario.players, scenario.rules["face_down"]) == ("Café", 3, 6)


@pytest.mark.parametrize("form", ['"{}\\{}"', "'{}\\{}'", '"{}\\\\{}"', '".\\{}\\{}"', '"""{}\\{}"""'])
def test_windows_paths_are_never_read_as_escapes(write, form):
    write("Users/new.csv", "card,count\n2,40\n3,40\n")
    write("Users\new.csv", "card,count\n2,50\n3,50\n")
    write("bases/table.toml", GAME + "players = 3")
    write("own/first.py", (EXAMPLES / "strategies/first_move.py").read_text())
    write("own/pig.py", PIG_FILE.read_text())
    base, deck = form.format("bases", "table.toml"), form.format("Users", "new.csv")
    text = f"extends = {base}\ndecks = [{deck}]\nstrategies = {form.format('own', 'first.py')}"
    scenario = load_scenario(write("a.toml", text))
    assert (sum(scenario.cards.values()), scenario.strategies) == (80, ("first.py",) * 3)
    assert load_scenario(write("b.toml", f"game = {form.format('own', 'pig.py')}")).game == "pig"


def test_windows_paths_work_as_arguments(write):
    write("my/new.csv", "card,count\n2,40\n3,40\n")
    write("my/table.toml", GAME)
    for decks in (r"decks=my\new.csv", r'decks=["my\new.csv"]'):
        assert sum(load_scenario(r"my\table.toml", set=decks).cards.values()) == 80


def test_other_text_is_left_as_toml_reads_it(write):
    write("é.csv", "card,count\n2,40\n3,40\n")
    text = GAME + 'name = "a\\tb.csv = 1,000, 5k" # "\ndecks = "\\u00e9.csv"'
    scenario = load_scenario(write("a.toml", text))
    assert (scenario.name, scenario.decks) == ("a\tb.csv = 1,000, 5k", ("é.csv",))


@pytest.mark.parametrize(
    "name", ["Tough Luck", "TOUGH_LUCK", "ToughLuck", "tough\u2013luck", "Tough\xa0Luck "]
)
def test_games_and_decks_go_by_their_titles(name):
    scenario = load_scenario({"game": name, "decks": [name, f"{name} 2"], "strategies": "Basic"})
    assert (scenario.game, scenario.decks) == ("tough-luck", ("tough-luck", "tough-luck-2"))
    assert load_scenario(name).to_dict() == load_scenario("tough-luck").to_dict()


def test_words_in_capitals_and_numbers_in_quotes_are_understood():
    source = {"game": "tough-luck", "rules.lead": "ANY", "seconds_per_turn": "2.5", "players": "3"}
    source["tune"] = {"rules.lead": ["Lowest", "Any"]}
    scenario = load_scenario(source)
    assert (scenario.rules["lead"], scenario.seconds_per_turn, scenario.players) == ("any", 2.5, 3)
    assert read_space(load_draft(source), scenario).changes((1,)) == {}


@pytest.mark.parametrize("typed", ["1,500,000", "1_500_000", "1 500 000", "1.5e6", "1.5M", "1.5m", "1500k"])
def test_counts_may_be_spelt_in_many_ways(write, typed):
    for text in (f"games = {typed}", f"games={typed} # many\n", f'games = "{typed}"'):
        assert load_scenario(write("a.toml", GAME + text)).games == 1_500_000
    assert load_scenario("tough-luck", games=typed).games == 1_500_000
    assert load_scenario("tough-luck", set=f"games={typed}").games == 1_500_000


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("games", "100.000"),
        ("games", "1,5M"),
        ("games", "1,00"),
        ("games", "1.0005k"),
        ("seconds_per_turn", "1,500"),
        ("rules.timer_seconds", "1m"),
        ("rules.target_score", "1m"),
    ],
)
def test_a_number_that_could_mean_two_things_is_refused(write, key, typed):
    with pytest.raises(InputError, match=f"line 2|{key}"):
        load_scenario(write("a.toml", f"{GAME}{key} = {typed}"))
    with pytest.raises(InputError, match=key):
        load_scenario("tough-luck", set=f"{key}={typed}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("name = \u201cMine\u201d", "line 2 has a curly quote (\u201c)"),
        ('name = "Mine\u201d', "line 2 has a curly quote (\u201d)"),
        ('name\xa0= "Bob\u2019s"', "line 2 has a non-breaking space (U+00A0)"),
        ("players = 3\u200b", "line 2 has an invisible character (U+200B)"),
        ("seed = \u22121", "line 2 has a typographic dash"),
        ("players \uff1d 3", "line 2 has a full-width character"),
        ('rotate = "true\xa0"', "It has a non-breaking space"),
        ("seconds_per_turn = 2,5", "with a point"),
        ("targets.seat_gap.max = 2%", "0.02 for 2%"),
        ("rotate = True", "small letters"),
    ],
)
def test_a_slip_of_the_keyboard_is_named(write, line, message):
    for ending in ("", "\n\n"):
        with pytest.raises(InputError, match=rf"^a\.toml: .*{re.escape(message)}"):
            load_scenario(write("a.toml", GAME + line + ending))
