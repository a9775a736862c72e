"""Goofspiel, both pokers and Liar's Dice against OpenSpiel: move by move, and in random play's figures."""

import math
import random

import numpy as np
import pytest

from simkit.engine.results import GAME, OPTIONS
from simkit.engine.simulator import Simulator
from simkit.testing import StackedGame
from tests.rulebooks.tables import assert_mean_matches, lay_dice, table_of, win_shares

pytestmark = pytest.mark.slow

RANKS = ["jack", "queen", "king"]
DEALS, THEIR_GAMES, OUR_GAMES = 500, 40_000, 100_000


def load_their_game(name):
    import pyspiel  # only `make cross-check` installs it

    return pyspiel.load_game(name)


def settle_chance(theirs, chance):
    """The outcomes, up to the next decision. Chance is uniform in all these games."""
    outcomes = []
    while theirs.is_chance_node():
        outcomes.append(chance.choice(theirs.chance_outcomes())[0])
        theirs.apply_action(outcomes[-1])
    return outcomes


def play_alike(ours, theirs, chance, in_our_words, before_our_move=lambda outcomes: None):
    """Random moves in both games, until both end together. Returns how many there were."""
    moves = 0
    while not theirs.is_terminal():
        actions = {in_our_words(action): action for action in theirs.legal_actions()}
        assert ours.state.seat == theirs.current_player()
        assert sorted(ours.legal_moves()) == sorted(actions)
        move = chance.choice(list(actions))
        theirs.apply_action(actions[move])
        before_our_move(settle_chance(theirs, chance))
        ours.play(move)
        moves += 1
    assert ours.state.over
    return moves


def best_seats(theirs):
    return [seat for seat, result in enumerate(theirs.returns()) if result == max(theirs.returns())]


def kuhn_deal(theirs, chance):
    ours = StackedGame("kuhn-poker")
    for seat, card in enumerate(settle_chance(theirs, chance)):
        ours.put(ours.state.hand[seat], RANKS[card])

    def in_our_words(action):
        was_bet = 1 in theirs.history()[2:]
        return (["fold", "call"] if was_bet else ["check", "bet"])[action]

    moves = play_alike(ours, theirs, chance, in_our_words)
    assert list(ours.state.score) == theirs.returns()
    return ours, moves


def leduc_deal(theirs, chance):
    ours = StackedGame("leduc-poker")
    for seat, card in enumerate(settle_chance(theirs, chance)):
        ours.put(ours.state.hand[seat], RANKS[card // 2])

    def in_our_words(action):
        return ["fold", "call" if 0 in theirs.legal_actions() else "check", "raise"][action]

    def stack_the_board(cards):
        # The deck is left empty otherwise, so a board that is turned up too early is an error.
        ours.put(ours.state.deck, *(RANKS[card // 2] for card in cards))

    moves = play_alike(ours, theirs, chance, in_our_words, stack_the_board)
    assert list(ours.state.score) == theirs.returns()
    return ours, moves


def liars_dice_deal(theirs, chance):
    faces = [outcome + 1 for outcome in settle_chance(theirs, chance)]
    each = len(faces) // 2
    ours = StackedGame("liars-dice", set={"rules.dice": each})
    lay_dice(ours.state.cup[0], faces[:each])
    lay_dice(ours.state.cup[1], faces[each:])

    def in_our_words(action):
        name = theirs.action_to_string(action)
        return "call liar" if name == "Liar" else f"bid {name.replace('-', ' showing ')}"

    return ours, play_alike(ours, theirs, chance, in_our_words)


def goofspiel_deal(theirs, chance):
    """OpenSpiel takes all the bids as one step, and makes the last ones, which are forced, by itself."""
    seats = range(theirs.num_players())
    ours, prizes = StackedGame("goofspiel", set={"players": len(seats)}), chance.sample(range(13), 13)
    ours.put(ours.state.prizes, str(prizes[0] + 1))
    ours.put(ours.state.deck, *(str(prize + 1) for prize in reversed(prizes[1:])))
    for prize in prizes[:-1]:
        theirs.apply_action(prize)
        bids = [chance.choice(theirs.legal_actions(seat)) for seat in seats]
        for seat in seats:
            assert ours.state.seat == seat
            assert ours.legal_moves() == [f"bid {card + 1}" for card in theirs.legal_actions(seat)]
            ours.play(f"bid {bids[seat] + 1}")
        theirs.apply_actions(bids)
    for _ in seats:
        [forced] = ours.legal_moves()
        ours.play(forced)
    assert theirs.is_terminal() and ours.state.over
    assert list(ours.state.score) == theirs.returns()
    return ours, 13 * len(seats)


@pytest.mark.parametrize(
    ("name", "play"),
    [
        ("kuhn_poker", kuhn_deal),
        ("leduc_poker", leduc_deal),
        ("liars_dice(numdice=1)", liars_dice_deal),
        ("liars_dice(numdice=5)", liars_dice_deal),
        ("goofspiel(returns_type=total_points)", goofspiel_deal),
        ("goofspiel(returns_type=total_points,players=3)", goofspiel_deal),
    ],
)
def test_the_same_deals_go_the_same_way(name, play):
    game, chance, moves = load_their_game(name), random.Random(0), 0
    for _ in range(DEALS):
        theirs = game.new_initial_state()
        ours, made = play(theirs, chance)
        assert ours.winners == best_seats(theirs)
        moves += made
    print(f"\n{name}: {DEALS} deals and {moves:,} moves alike")


def their_random_game(game, chance):
    theirs, legal = game.new_initial_state(), []
    settle_chance(theirs, chance)
    while not theirs.is_terminal():
        movers = range(2) if theirs.is_simultaneous_node() else [theirs.current_player()]
        options = [theirs.legal_actions(seat) for seat in movers]
        legal += map(len, options)
        if theirs.is_simultaneous_node():
            theirs.apply_actions([chance.choice(actions) for actions in options])
        else:
            theirs.apply_action(chance.choice(options[0]))
        settle_chance(theirs, chance)
    winners = best_seats(theirs)
    return (
        theirs.returns()[0],
        (0 in winners) / len(winners),
        sum(n > 1 for n in legal),
        sum(n for n in legal if n > 1),
    )


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("kuhn-poker", "kuhn_poker"),
        ("leduc-poker", "leduc_poker"),
        ("liars-dice", "liars_dice(numdice=5)"),
        ("goofspiel", "goofspiel(returns_type=total_points)"),
    ],
)
def test_random_play_gives_the_same_figures(ours, theirs):
    game, chance = load_their_game(theirs), random.Random(0)
    reference = np.array([their_random_game(game, chance) for _ in range(THEIR_GAMES)]).T
    results, trace = Simulator(table_of(ours, strategies="random"), 0).play_traced(0, OUR_GAMES)
    wins, choices = win_shares(results)[0], trace.moves[trace.moves[:, OPTIONS] > 1]
    figures = {
        # Liar's Dice has no score, and OpenSpiel gives 1 for a win and -1 for a loss.
        "first seat's result": 2 * wins - 1 if ours == "liars-dice" else results.seat_values["score"][0],
        "first seat's win share": wins,
        "choices in a game": np.bincount(choices[:, GAME], minlength=OUR_GAMES),
        "legal moves in them": np.bincount(choices[:, GAME], choices[:, OPTIONS], OUR_GAMES),
    }
    for (name, values), known in zip(figures.items(), reference, strict=True):
        error = known.std(ddof=1) / math.sqrt(THEIR_GAMES)
        print(
            f"\n{ours}, {name}: {values.mean():.4f}, and OpenSpiel {known.mean():.4f} ± {error:.4f}", end=""
        )
        if error:
            assert_mean_matches(name, values, known.mean(), error)
        else:
            assert set(values) == set(known)
