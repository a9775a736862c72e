"""Any text is a scenario or is refused, and any scenario that is accepted plays within its arrays."""

import os
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import assume, given, reject
from hypothesis import strategies as st

from simkit.engine.checked_play import CheckedPlay
from simkit.engine.results import MOVE, SEAT, TURN
from simkit.engine.simulator import Simulator
from simkit.errors import DealError, InputError
from simkit.loading.finder import find_rulebook, installed_games
from simkit.scenario.loading import load_scenario
from tests.rulebooks.tables import assert_compiled_game_is_the_same, play_out, seeded

GAMES = ["tough-luck", "trump-the-loser", "royal-hush"]
LIBRARY = [game for game in installed_games() if game not in GAMES]
MOVE_CAP = 120

KEYS = ["name", "game", "players", "games", "seed", "strategies", "decks", "extends", "rules", "cards.2"]
KEYS += ["rules.face_down", "rules.points", "seconds_per_turn", "sweep.players", "sweep.decks", "sweep.game"]
KEYS += ["targets.players", "targets.win_share", "tune.players", "tune.cards.skip", "tune.deck_size", '""']
ATOMS = ["0", "3", "-1", "1e400", "nan", "1,000", "5k", "true", "1979-05-27", "07:32:00", "0x" + "f" * 4000]
ATOMS += ['""', '"2..4"', '"basic"', '"Tough Luck"', '"a\\b.csv"', '"\\u0000"', '"search:worlds=1k"', "{}"]
VALUES = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.builds("{{ {} = {}, max = {} }}".format, st.sampled_from(["min", "of", "players"]), inner, inner)
    ),
    max_leaves=4,
)
LINES = st.builds("{} = {}".format, st.sampled_from(KEYS), VALUES)


@seeded(300)
@given(st.lists(LINES, max_size=2), st.just("") | st.text(max_size=20))
def test_any_text_is_a_scenario_or_is_refused(tmp_path_factory, lines, noise):
    file = tmp_path_factory.getbasetemp() / "any.toml"
    file.write_bytes("\n".join(['game = "tough-luck"', *lines, noise]).encode())
    try:
        assert load_scenario(file).game == "tough-luck"
    except InputError as fault:
        assert "any.toml" in str(fault)


def values_of(info):
    numbers = [info.min, info.min + 1, info.min + 2, info.max] if info.number else []
    return st.sampled_from([*info.choices, *numbers])


@st.composite
def scenarios(draw, game):
    book = find_rulebook(game)
    players = draw(st.sampled_from([book.game.min_players, book.game.max_players, book.default_players, 3]))
    players = min(max(players, book.game.min_players), book.game.max_players)
    keys = draw(st.lists(st.sampled_from(list(book.options)), max_size=6))
    rules = {key: draw(values_of(book.options[key])) for key in keys}
    cards = st.dictionaries(st.sampled_from(book.card_names), st.sampled_from([0, 1, 4, 250]), max_size=4)
    strategies = st.sampled_from([*book.strategies, "random", f"{book.default_strategy}:mistakes=0.5"])
    return {
        "game": game,
        "players": players,
        "rules": rules | {"max_turns": draw(st.sampled_from([1, 40, 300]))},
        "cards": draw(cards) if book.cards else {},
        "strategies": [draw(strategies) for _ in range(players)],
        "seconds_per_turn": draw(st.sampled_from([0.01, 6, 3600])),
        **draw(st.sampled_from([{}, {"decks": []}])),
    }


def assert_plays_alike_checked_and_compiled(table, seed):
    play = CheckedPlay(table, seed)
    moves = list(islice(play_out(play), MOVE_CAP))
    if play.state.over:
        assert_compiled_game_is_the_same(play, moves, seed, 0)
    else:
        _, trace = Simulator(table, seed).play_traced(0, 1)
        assert list(map(tuple, trace.moves[:MOVE_CAP, [TURN, SEAT, MOVE]].tolist())) == moves


@pytest.mark.parametrize("game", GAMES)
@seeded(60)
@given(data=st.data(), seed=st.integers(0, 2**63 - 1))
def test_any_accepted_scenario_plays(game, data, seed):
    try:
        table = load_scenario(data.draw(scenarios(game))).table
    except DealError:
        assume(False)
    assert_plays_alike_checked_and_compiled(table, seed)


@pytest.mark.parametrize("game", LIBRARY)
@seeded(12)
@given(data=st.data(), seed=st.integers(0, 2**63 - 1))
def test_any_accepted_scenario_of_a_library_game_keeps_the_contract(game, data, seed):
    """Uncompiled, since their kernels keep a designer's checks."""
    try:
        table = load_scenario(data.draw(scenarios(game))).table
    except DealError:
        reject()
    play = CheckedPlay(table, seed)
    assert len(list(islice(play_out(play), MOVE_CAP))) == MOVE_CAP or play.state.over


def only(**cards):
    return {"decks": [], "cards": cards}


def all_at_most(game, *keys):
    options = find_rulebook(game).options
    return {key: info.max for key, info in options.items() if info.number and key.startswith(keys)}


EXTREMES = {
    "no value cards": ("tough-luck", only(skip=30, reverse=30, trade=30, clear=30)),
    "only Trades": ("tough-luck", {"players": 12, **only(trade=250)}),
    "1,000 cards": ("tough-luck", {"players": 2, **only(**dict.fromkeys("2345", 250))}),
    "one card each": ("tough-luck", {"players": 12, "rules.face_down": 0, **only(skip=12)}),
    "an empty hand": ("tough-luck", {"players": 2, "rules.face_down": 12, **only(**{"2": 24, "3": 24})}),
    "a long match": (
        "tough-luck",
        {"rules.scoring": "points", "rules": all_at_most("tough-luck", "points", "target", "burn", "timer")},
    ),
    "no Losers": ("trump-the-loser", {"cards": {"loser": 0, "big_loser": 0}}),
    "only Losers": ("trump-the-loser", {"rules.hand_size": 0, **only(loser=250, big_loser=250)}),
    "no cards": ("trump-the-loser", {"rules.hand_size": 0, **only()}),
    "huge hands": (
        "trump-the-loser",
        {"players": 1, "rules.hand_size": 750, **only(trump=250, stop=250, do_nothing=250, loser=250)},
    ),
    "nothing dealt": ("royal-hush", {"rules": {"hand_size": 0, "market_size": 0, "draw": 0}, **only()}),
    "250 Wilds": ("royal-hush", {"players": 2, "rules.hand_size": 100, "cards.wild": 250}),
    "huge sums": ("royal-hush", {"rules": all_at_most("royal-hush", "points", "c", "draw", "hands_per")}),
}


@pytest.mark.parametrize("strategy", ["basic", "random"])
@pytest.mark.parametrize("extreme", EXTREMES)
def test_the_extremes_play(extreme, strategy):
    game, settings = EXTREMES[extreme]
    scenario = load_scenario({"game": game, "strategies": strategy, "rules.max_turns": 300, **settings})
    assert_plays_alike_checked_and_compiled(scenario.table, 0)
    assert Simulator(scenario.table, 1).play(0, 20).winners.max() < 1 << scenario.players


@pytest.mark.slow
def test_all_of_them_play_in_kernels_that_check_their_bounds():
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", __file__, "-m", "not slow", "-k", "play"],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
