from collections import Counter
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from simkit.rulebooks.yacht.play import Box, points_for
from simkit.testing import StackedGame
from tests.rulebooks.tables import lay_dice, scores_of


def stacked(dice, **settings):
    game = StackedGame("yacht", set=settings)
    lay_dice(game.state.dice, [int(face) for face in dice])
    return game


def rerolls(game):
    return [move.removeprefix("reroll ") for move in game.legal_moves() if move.startswith("reroll")]


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("13336", "threes", 9),
        ("22555", "full house", 19),
        ("55555", "full house", 0),
        ("25555", "full house", 0),
        ("25555", "four alike", 20),
        ("55555", "four alike", 20),
        ("12345", "little straight", 30),
        ("12345", "big straight", 0),
        ("23456", "big straight", 30),
        ("12346", "little straight", 0),
        ("12346", "choice", 16),
        ("11111", "yacht", 50),
        ("11112", "yacht", 0),
    ],
)
def test_a_box_scores(dice, box, points):
    game = stacked(dice)
    game.play(f"score {box}")
    assert (game.state.score[0], game.state.seat) == (points, 1)


def test_any_dice_may_be_rerolled_twice_and_the_rest_stay():
    game = stacked("44446")
    assert rerolls(game)[:4] == ["4", "4, 4", "4, 4, 4", "4, 4, 4, 4"]
    assert len(rerolls(game)) == 9
    game.play("reroll 6")
    assert (game.state.dice.size, game.state.dice.showing[4] >= 4) == (5, True)
    game.play("reroll 4")
    assert not rerolls(game)


@pytest.mark.parametrize("players", [1, 6])
def test_each_box_is_filled_once_and_the_highest_score_wins(players):
    game = StackedGame("yacht", set={"players": players})
    for number, box in enumerate(Box.words):
        assert game.legal_moves()[0] == f"score {box}", number
        game.play(*[f"score {box}"] * players)
    scores = list(game.state.score)
    assert game.winners == [seat for seat in range(players) if scores[seat] == max(scores)]


@pytest.mark.parametrize(
    ("dice", "move"), [("23456", "score big straight"), ("23455", "reroll 5"), ("12666", "reroll 1, 2")]
)
def test_basic(dice, move):
    assert stacked(dice).choice() == move


def test_the_best_mean_score_is_the_known_one():
    """Dynamic programming over the sets of empty boxes, with the game's own points and rerolls."""
    rolls = {dice: row for row, dice in enumerate(combinations_with_replacement(range(1, 7), 5))}
    game, points, kept, may_keep = StackedGame("yacht"), [], {}, []
    for dice in rolls:
        lay_dice(game.state.dice, dice)
        points.append([points_for(game.state.dice, box) for box in range(Box.size)])
        handfuls = [Counter(map(int, faces.split(", "))) for faces in rerolls(game)]
        keeps = [tuple(sorted((Counter(dice) - handful).elements())) for handful in handfuls]
        may_keep.append([kept.setdefault(keep, len(kept)) for keep in keeps])
    leads_to = np.zeros((len(kept), len(rolls)))
    for keep, row in kept.items():
        for new in product(range(1, 7), repeat=5 - len(keep)):
            leads_to[row, rolls[tuple(sorted(keep + new))]] += 6.0 ** -len(new)

    points, choices = np.array(points), np.array([np.resize(rows, 31) for rows in may_keep])
    to_come = np.zeros(1 << Box.size)
    for empty in range(1, len(to_come)):
        boxes = np.flatnonzero(empty >> np.arange(Box.size) & 1)
        worth = scored = (points[:, boxes] + to_come[empty - (1 << boxes)]).max(axis=1)
        for _ in range(2):
            worth = np.maximum(scored, (leads_to @ worth)[choices].max(axis=1))
        to_come[empty] = leads_to[kept[()]] @ worth
    assert to_come[-1] == pytest.approx(166.955, abs=5e-4)


def test_many_games_put_basic_within_a_sixth_of_the_best_score():
    assert 166.955 * 5 / 6 < scores_of("yacht", 5000, players=1).mean() < 166.955
