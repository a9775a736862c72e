"""What the tests of every game's rules share: tables, stacked cards, and checks on whole games."""

import copy
import math
from dataclasses import replace
from functools import cache

import numpy as np
from hypothesis import HealthCheck, settings

from simkit.contract.rulebook import Rulebook
from simkit.engine.results import MOVE, SEAT, TURN, End
from simkit.engine.simulator import Simulator
from simkit.kit import rule
from simkit.scenario.loading import load_scenario


def seeded(examples):
    """Settings for a property test that tries the same examples every time."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def table_of(game, **scenario):
    return load_scenario({"game": game, **scenario}).table


def stack(play, place, names):
    """Replace the cards in a zone or pile with `names`, parted by spaces. A pile's top card comes last."""
    play.put(place, names.split())


def names_in(play, place):
    return " ".join(play.names_in(place))


def play_out(play):
    """Let the strategies finish the game, yielding (turn, seat, move) after each move."""
    while not play.state.over:
        turn, seat, move = play.state.turns, play.state.seat, play.choose()
        assert move in play.legal_moves()
        play.apply(move)
        yield turn, seat, move


def assert_compiled_game_is_the_same(play, moves, seed, game):
    """`play` is a finished Playthrough, and `moves` is what `play_out` yielded for it."""
    results, trace = Simulator(play.table, seed).play_traced(game, 1)
    assert list(map(tuple, trace.moves[:, [TURN, SEAT, MOVE]].tolist())) == moves
    assert results.winners[0] == play.state.winners
    assert (results.end[0] == End.TURN_CAP) == play.was_cut_off
    for name, values in results.game_values.items():
        assert values[0] == getattr(play.state, name), name
    for name, values in results.seat_values.items():
        assert values[:, 0].tolist() == list(getattr(play.state, name))[: results.players], name


def checked_after_every_move(table, check):
    """The same table, but its game calls the rule `check(state, rules)` after every move."""
    checked = copy.copy(table)
    checked.book = _checked_book(table.book.game, check)
    return checked


@cache
def _checked_book(game, check):
    apply = game.apply

    @rule
    def apply_and_check(state, rules, move):
        apply(state, rules, move)
        check(state, rules)

    return Rulebook(replace(game, apply=apply_and_check))


def win_shares(results):
    """Each seat's share of each game's win, by seat and then game."""
    won = results.winners >> np.arange(results.players)[:, None] & 1
    return won / np.maximum(won.sum(axis=0), 1)


def assert_mean_matches(name, values, reference, reference_error):
    """Within four standard errors, the sample's and the reference's combined."""
    error = math.hypot(values.std(ddof=1) / math.sqrt(len(values)), reference_error)
    distance = (values.mean() - reference) / error
    assert abs(distance) <= 4, f"{name} is {values.mean():.6g}, {distance:+.1f} errors from {reference}"


def lay_dice(dice, faces):
    """Make a pool show just these faces."""
    for face in range(len(dice.showing)):
        dice.showing[face] = list(faces).count(face)
    dice.size = len(faces)


def scores_of(game, games, **scenario):
    """By seat and then game."""
    return Simulator(table_of(game, **scenario), 0).play(0, games).seat_values["score"]
