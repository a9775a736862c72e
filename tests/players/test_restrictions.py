"""`ban` and `without`: a restricted player makes its own next best move."""

from pathlib import Path

import pytest

import simkit
from simkit.engine.stepping import Playthrough
from simkit.kit.moves import kind_of
from simkit.scenario.loading import load_scenario
from simkit.testing import StackedGame

BAZAAR = str(Path(__file__).parents[1] / "studies" / "bazaar.py")
_MOVES = 60


def choices(game, strategy):
    return {StackedGame(game, set={"strategies": strategy}, seed=seed).choice() for seed in range(25)}


@pytest.mark.parametrize("restriction", ["ban=trap", "without=trap"])
def test_a_bot_that_goes_by_its_coins_buys_its_second_choice(restriction):
    assert choices(BAZAAR, f"basic:{restriction}") == {"buy gem"}


def test_avoid_still_falls_back_on_a_random_move():
    assert {"burn", "pass"} <= choices(BAZAAR, "basic:avoid=trap")


def test_a_ban_may_name_several_cards_and_binds_mistakes_too():
    assert choices(BAZAAR, "basic:ban=trap+gem") == {"pass"}
    assert choices(BAZAAR, "basic:ban=trap+gem,mistakes=1") == {"buy rock", "buy mask", "pass", "burn"}


@pytest.mark.parametrize(
    ("game", "strategy", "message"),
    [
        ("deck-builder", "basic:ban=crwn", "did you mean `crown`"),
        ("deck-builder", "basic:ban=crown,avoid=farm", "only one of"),
        ("tough-luck", "basic:ban=clear", "buys or drafts"),
    ],
)
def test_a_ban_that_cannot_work_is_refused(game, strategy, message):
    with pytest.raises(simkit.InputError, match=message):
        load_scenario({"game": game, "strategies": strategy})


@pytest.mark.parametrize("game", simkit.games().games.game)
def test_every_game_survives_being_asked_for_a_second_choice(game):
    """Uncompiled, where an index out of bounds is an error. Compiled, these games are not checked."""
    scenario = load_scenario(game)
    book, play = scenario.book, Playthrough(scenario.table)
    made = set()
    while not play.state.over and len(made) < _MOVES and play.state.turns < _MOVES:
        made.add(move := play.choose())
        play.apply(move)
    for name in sorted({book.moves[kind_of(move)].name for move in made})[:3]:
        strategy = f"{book.own_strategy}:without={name}"
        play = Playthrough(load_scenario({"game": game, "strategies": strategy}).table)
        for _ in range(_MOVES):
            if not play.state.over:
                move = play.choose()
                assert move in play.legal_moves()
                play.apply(move)
