"""Hearts and Crazy Eights against OpenSpiel's: `make cross-check`."""

import random

import numpy as np
import pytest

from simkit import kit
from simkit.engine.results import GAME, OPTIONS
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit import StandardCard, Suit
from simkit.kit.narration import cards_in
from simkit.rulebooks.crazy_eights.game import Do, cost_of
from simkit.rulebooks.hearts.game import ALL_POINTS, Way
from tests.rulebooks.tables import assert_mean_matches, table_of

pytestmark = pytest.mark.slow

SAME_DEALS, THEIR_GAMES, OUR_GAMES = 200, 10_000, 50_000
THEIR_DRAW, THEIR_PASS, THEIR_FIRST_SUIT = 52, 53, 54
THEIR_FIRST_DEALER = 52


def their_game(name, **parameters):
    import pyspiel  # only `make cross-check` installs it

    return pyspiel.load_game(name, parameters)


def their_card(card):
    return kit.rank_of(card) * Suit.size + kit.suit_of(card)


def deal_as_ours(theirs, state):
    for cards in zip(*map(cards_in, state.hand), strict=True):
        for card in cards:
            theirs.apply_action(their_card(card))


def play_in_step(ours, theirs, their_action, chance):
    """Make the same random moves in both. Any card that they then ask chance for is the one that we drew."""
    moves = 0
    while not ours.state.over:
        legal = ours.legal_moves()
        assert theirs.current_player() == ours.state.seat
        assert theirs.legal_actions() == sorted(map(their_action, legal))
        move, next_card = chance.choice(legal), kit.top(ours.state.deck)
        ours.apply(move)
        theirs.apply_action(their_action(move))
        if theirs.is_chance_node():
            theirs.apply_action(their_card(next_card))
        moves += 1
    assert theirs.is_terminal()
    return moves


def finish_at_random(theirs, chance):
    """The number of legal moves at each decision."""
    options = []
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            theirs.apply_action(chance.choices(*zip(*theirs.chance_outcomes(), strict=True))[0])
        else:
            options.append(len(legal := theirs.legal_actions()))
            theirs.apply_action(chance.choice(legal))
    return options


def assert_figures_agree(title, ours, theirs):
    def error(values):
        return np.std(values, ddof=1) / np.sqrt(len(values))

    for (name, own), other in zip(ours.items(), np.transpose(theirs), strict=True):
        both = (f"{np.mean(values):.4f} +- {error(values):.4f}" for values in (own, other))
        print(f"\n{title}, {name}:", " here, and in OpenSpiel ".join(both), end="")
        assert_mean_matches(name, own, other.mean(), error(other))


@pytest.mark.parametrize("passing", [False, True])
def test_hearts_move_by_move(passing):
    table, game = table_of("hearts", rules={"passing": passing}), their_game("hearts", pass_cards=passing)
    chance, ways, moves, moons = random.Random(0), set(), 0, 0
    for number in range(SAME_DEALS):
        ours, theirs = Playthrough(table, 0, number), game.new_initial_state()
        ways.add(ours.state.way)
        theirs.apply_action(ours.state.way)
        deal_as_ours(theirs, ours.state)
        moves += play_in_step(ours, theirs, lambda move: their_card(kit.detail_of(move)), chance)
        assert [ALL_POINTS - score for score in ours.state.score] == theirs.returns()
        moons += ours.state.moons
    assert len(ways) == (Way.size if passing else 1)
    print(f"\nHearts, passing={passing}: {SAME_DEALS} deals, {moves:,} moves and {moons} moons alike", end="")


@pytest.mark.parametrize("passing", [False, True])
def test_hearts_random_play(passing):
    game, chance, theirs = their_game("hearts", pass_cards=passing), random.Random(1), []
    for _ in range(THEIR_GAMES):
        state = game.new_initial_state()
        state.apply_action(chance.choice(state.legal_actions()))  # its chance outcomes ignore `pass_cards`
        options = finish_at_random(state, chance)
        points = ALL_POINTS - np.array(state.returns())
        theirs.append((np.mean(options), points.sum() > ALL_POINTS, points.max(), points[0]))
    table = table_of("hearts", strategies="random", rules={"passing": passing})
    results, trace = Simulator(table, 1).play_traced(0, OUR_GAMES)
    games, scores = trace.moves[:, GAME], results.seat_values["score"]
    ours = {
        "legal moves": np.bincount(games, trace.moves[:, OPTIONS]) / np.bincount(games),
        "moons": results.game_values["moons"],
        "worst score": scores.max(axis=0),
        "score of seat 1": scores[0],
    }
    assert_figures_agree(f"Hearts, passing={passing}", ours, theirs)


def their_eights_action(move):
    kind, detail = kit.kind_of(move), kit.detail_of(move)
    actions = {Do.DRAW: THEIR_DRAW, Do.PASS: THEIR_PASS, Do.NAME: THEIR_FIRST_SUIT + detail}
    return actions.get(kind, their_card(detail))


def their_eights(game, players):
    state = game.new_initial_state()
    state.apply_action(THEIR_FIRST_DEALER + players - 1)  # so that their first seat starts, as ours does
    return state


def their_hand(state, seat):
    """The copies of each card. Their observation starts with these, as a row of flags for each card."""
    decks = 1 if state.num_players() <= 5 else 2
    flags = np.reshape(state.observation_tensor(seat)[: StandardCard.size * (decks + 1)], (-1, decks + 1))
    return [flags[their_card(card)].argmax() for card in range(StandardCard.size)]


@pytest.mark.parametrize("players", [2, 4, 5, 7])
def test_crazy_eights_move_by_move(players):
    table, game = table_of("crazy-eights", players=players), their_game("crazy_eights", players=players)
    chance, moves, blocked = random.Random(0), 0, 0
    for number in range(SAME_DEALS):
        ours, theirs = Playthrough(table, 0, number), their_eights(game, players)
        deal_as_ours(theirs, ours.state)
        theirs.apply_action(their_card(kit.top(ours.state.pile)))
        moves += play_in_step(ours, theirs, their_eights_action, chance)
        # OpenSpiel 2.0.2 charges the wrong amounts for cards left in hand, so the cards are compared instead.
        costs = list(map(cost_of, range(StandardCard.size)))
        for seat, hand in enumerate(ours.state.hand):
            assert list(hand.count) == (left := their_hand(theirs, seat))
            assert ours.state.score[seat] == np.dot(left, costs)
        assert ours.state.blocked == all(theirs.returns())
        blocked += ours.state.blocked
    print(
        f"\nCrazy Eights for {players}: {SAME_DEALS} games, {blocked} blocked, {moves:,} moves alike", end=""
    )


def test_crazy_eights_random_play():
    game, chance, theirs = their_game("crazy_eights", players=4), random.Random(1), []
    for _ in range(THEIR_GAMES):
        options = finish_at_random(state := their_eights(game, 4), chance)
        theirs.append((len(options), np.mean(options), all(state.returns()), state.returns()[0] == 0))
    table = table_of("crazy-eights", players=4, strategies="random")
    results, trace = Simulator(table, 1).play_traced(0, OUR_GAMES)
    moves = np.bincount(trace.moves[:, GAME])
    ours = {
        "moves": moves,
        "legal moves": np.bincount(trace.moves[:, GAME], trace.moves[:, OPTIONS]) / moves,
        "nobody goes out": results.game_values["blocked"],
        "seat 1 goes out": results.seat_values["score"][0] == 0,
    }
    assert_figures_agree("Crazy Eights for 4", ours, theirs)
