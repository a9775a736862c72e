import json
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simkit.errors import DealError, InputError
from simkit.scenario.loading import load_scenario, vary
from simkit.scenario.restore import restore_scenario

GAME = 'game = "tough-luck"\n'


def test_a_game_alone_has_the_documented_defaults():
    scenario = load_scenario("tough-luck")
    assert (scenario.name, scenario.games, scenario.seed, scenario.detail) == (
        "tough-luck",
        100_000,
        0,
        50_000,
    )
    assert scenario.strategies == ("basic",) * 4
    assert sum(scenario.cards.values()) == 100


def test_every_key_of_a_file_is_read(write):
    text = """name = "Mixed"
        players = 2
        games = 1e6
        seed = 7
        strategies = ["basic", "random"]
        rotate = true
        decks = ["tough-luck", "tough-luck-2"]
        seconds_per_turn = 2.5
        detail = 0
        [rules]
        face_down = 6
        points.trade = 30
        "points.value" = 1
        [cards]
        Clear = 2"""
    found = load_scenario(write("a.toml", "\ufeff" + GAME + text)).to_dict()
    rules, cards = found.pop("rules"), found.pop("cards")
    assert found == {
        "name": "Mixed",
        "game": "tough-luck",
        "players": 2,
        "games": 1_000_000,
        "seed": 7,
        "strategies": ["basic", "random"],
        "rotate": True,
        "decks": ["tough-luck", "tough-luck-2"],
        "seconds_per_turn": 2.5,
        "setup_minutes": 0,
        "detail": 0,
    }
    assert (rules["face_down"], rules["points.trade"], rules["points.value"]) == (6, 30, 1)
    assert (cards["clear"], cards["skip"], cards["7"]) == (2, 4, 16)


def test_extends_merges_by_key_and_paths_follow_the_file_that_names_them(write):
    write("base/deck.csv", "card,count\n2,40\n3,40\n")
    write("base/b.toml", GAME + 'name = "B"\ndecks = "deck.csv"\n[rules]\nface_down = 5\nlead = "any"')
    scenario = load_scenario(write("mine/six.toml", 'extends = "../base/b.toml"\nrules.face_down = 6'))
    assert (scenario.name, scenario.rules["face_down"], scenario.rules["lead"]) == ("six", 6, "any")
    assert sum(scenario.cards.values()) == 80


def test_extends_goes_twenty_deep_and_no_further(write):
    write("0.toml", GAME)
    for depth in range(1, 22):
        write(f"{depth}.toml", f'extends = "{depth - 1}.toml"')
    assert load_scenario("20.toml").game == "tough-luck"
    with pytest.raises(InputError, match="at most 20"):
        load_scenario("21.toml")


def test_a_fault_in_a_base_names_that_file(write):
    write("base.toml", GAME + "playrs = 3")
    with pytest.raises(InputError, match=r"^base.toml: unknown key `playrs`"):
        load_scenario(write("a.toml", 'extends = "base.toml"'))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "`game` is missing"),
        ('gaem = "tough-luck"', "did you mean `game`?"),
        ('game = "tough-lack"', "did you mean `tough-luck`?"),
        ("game = tough-luck", "Words need quotes"),
        (GAME + "face_down = 6", "did you mean `rules.face_down`?"),
        (GAME + "[rule]\nface_down = 6", "did you mean `rules`?"),
        (GAME + "[rules]\nface_dwon = 6", "did you mean `face_down`?"),
        (GAME + "[rules]\nplayers = 3", "put it above the first table"),
        (GAME + "rules = 3", "`rules` must be a table"),
        (GAME + "rules.face_down = 13", 'from 0 to 12 or "dealer", not 13'),
        (GAME + "rules.face_down = true", "not true"),
        (GAME + "rules.face_down = 4.5", "not 4.5"),
        (GAME + 'rules.lead = "any"\n"rules.lead" = "any"', "given twice"),
        (GAME + "players = 13", "from 2 to 12"),
        (GAME + "games = 0", "`games` must be"),
        (GAME + "games = 1_000_000_000_001", "1,000,000,000,000"),
        (GAME + "seed = -1", "`seed` must be"),
        (GAME + "seconds_per_turn = nan", "not nan"),
        (GAME + 'rotate = "yes"', "true or false"),
        (GAME + "name = 3", "`name` must be"),
        (GAME + 'strategies = "basci"', "did you mean `basic`?"),
        (GAME + 'strategies = ["basic", "random"]', "set `players` to 2"),
        (GAME + "strategies = []", "names 0"),
        (GAME + 'decks = ["tough-lack-2"]', "did you mean `tough-luck-2`?"),
        (GAME + 'decks = ["gone.csv"]', "no such deck list"),
        (GAME + "cards.claer = 1", "did you mean `clear`?"),
        (GAME + "cards.clear = 251", "from 0 to 250"),
        (GAME + "cards.clear = 1\ncards.CLEAR = 2", "the same card"),
        (GAME + "decks = [" + '"tough-luck",' * 11 + "]", "1,100 cards"),
        ('extends = "bad.toml"', "circle"),
        ('extends = "gone.toml"', "no such scenario file"),
        pytest.param(GAME + "#" * 1_000_000, "at most 1 MB", id="large"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep list"),
        pytest.param("a." * 5000 + "a = 1", "nested too deeply", id="deep key"),
        pytest.param(GAME + "seed = 0x" + "f" * 9000, "`seed` must be", id="long number"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(write, text, message):
    with pytest.raises(InputError, match=rf"^bad\.toml: .*{re.escape(message)}"):
        load_scenario(write("bad.toml", text))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("tough-lack", "did you mean `tough-luck`"),
        ("mien.toml", "did you mean `mine.toml`"),
        ("folder", "is a folder"),
        ("binary.toml", "as UTF-8"),
        ("", "neither a game nor|is a folder"),
        (3, "not 3"),
    ],
)
def test_a_bad_source_is_refused(write, source, message):
    write("mine.toml", GAME)
    write("folder/a.toml", GAME)
    Path("binary.toml").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    with pytest.raises(InputError, match=message):
        load_scenario(source)


def test_an_impossible_deal_is_a_deal_error_that_names_the_file(write):
    with pytest.raises(DealError, match=r"^a\.toml: "):
        load_scenario(write("a.toml", GAME + 'players = 12\ndecks = "tough-luck"\nrules.face_down = 8'))


@pytest.mark.parametrize(
    ("assignment", "key", "value"),
    [
        ("players = 3", "players", 3),
        ("games=1e6", "games", 10**6),
        ("games=2,000", "games", 2000),
        ("seed=9223372036854775807", "seed", 2**63 - 1),
        ("rotate=True", "rotate", True),
        ("name=2024", "name", "2024"),
        ("name=a=b, c", "name", "a=b, c"),
        ("rules.scoring=none", "scoring", "none"),
        ('rules.lead="any"', "lead", "any"),
        ("rules.face_down=dealer", "face_down", "dealer"),
        ("decks=tough-luck, tough-luck-2", "decks", ["tough-luck", "tough-luck-2"]),
        ('decks=["tough-luck-2"]', "decks", ["tough-luck-2"]),
        ("decks=[tough-luck-2]", "decks", ["tough-luck-2"]),
        ("strategies=random,basic,basic,basic", "strategies", ["random", "basic", "basic", "basic"]),
    ],
)
def test_set_types_values_as_users_expect(assignment, key, value):
    scenario = load_scenario("tough-luck", set=[assignment])
    found = {**scenario.to_dict(), **scenario.rules}[key]
    assert (found, type(found)) == (value, type(value))


def test_later_settings_win():
    source = {"game": "tough-luck", "games": 1, "seed": 1, "cards": {"clear": 1}}
    scenario = load_scenario(source, set=["games=2", "seed=2", "cards.CLEAR=2", "cards.clear=3"], games=3)
    assert (scenario.games, scenario.seed, scenario.cards["clear"]) == (3, 2, 3)


KEYS = ["players", "games", "decks", "strategies", "name", "game", "rules", "rules.face_down", "cards.2"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(KEYS), st.text(alphabet="0129-_e,:=[]\"'x龍\0 ", max_size=8))
def test_any_override_is_refused_or_survives_storage(key, value):
    try:
        scenario = load_scenario("tough-luck", set=[f"{key}={value}"])
    except InputError as fault:
        assert str(fault).startswith(("--set", "tough-luck"))
    else:
        assert restore_scenario(scenario.to_dict(), scenario.book).to_dict() == scenario.to_dict()


def test_vary_lets_defaults_follow_but_keeps_what_was_written():
    base = load_scenario("tough-luck", set={"cards.clear": 1})
    varied = vary(base, {"players": np.int64(9), "rules.face_down": 6})
    assert (varied.decks, varied.cards["clear"], varied.rules["face_down"]) == (("tough-luck",) * 3, 1, 6)
    assert (varied.players, base.players) == (9, 4)
    assert vary(vary(base, {"decks": "tough-luck"}), {"players": 9}).decks == ("tough-luck",)


def test_restoring_reads_no_files(write):
    write("deck.csv", "card,count\nskip,3\n")
    scenario = load_scenario("tough-luck", set=["decks=tough-luck,deck.csv", "cards.clear=0"])
    Path("deck.csv").unlink()
    restored = restore_scenario(json.loads(json.dumps(scenario.to_dict())), scenario.book)
    assert restored.to_dict() == scenario.to_dict()
    assert restored.table.rules.tobytes() == scenario.table.rules.tobytes()


def test_restoring_checks_the_settings_again():
    scenario = load_scenario("tough-luck")
    with pytest.raises(InputError, match="face_down"):
        restore_scenario({**scenario.to_dict(), "rules": {"face_down": 99}}, scenario.book)
