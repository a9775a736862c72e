"""How the three first games' moves read, and who hears their secrets."""

import pytest

from simkit.engine.stepping import Playthrough
from simkit.kit.narration import move_in_numbers, move_in_words
from simkit.testing import StackedGame
from tests.rulebooks.tables import table_of

GAMES = {"tough-luck": {"decks": "tough-luck-2"}, "trump-the-loser": {}, "royal-hush": {}}


@pytest.mark.parametrize("game", GAMES)
def test_a_move_can_be_played_in_words_or_in_numbers(game):
    settings = {"strategies": "random", **GAMES[game]}
    in_words, in_numbers = (StackedGame(game, set=settings, seed=3) for _ in range(2))
    play = Playthrough(table_of(game, **settings), 3)
    assert all(move.reads for move in play.table.book.moves)
    while not play.state.over and play.state.turns < 100:
        move = play.choose()
        words = move_in_words(play.table.book, move)
        assert move_in_numbers(play.table.book, move) in in_words.legal_moves()  # as it was released
        assert (
            play.apply(move)
            == in_words.play(words)
            == in_numbers.play(move_in_numbers(play.table.book, move))
        )


class Overheard(Playthrough):
    def can_see(self, place, seat):
        return True  # so that only a sentence's own audience keeps a secret


@pytest.mark.parametrize(
    ("game", "secret"),
    [
        ("trump-the-loser", " sees "),
        ("royal-hush", " draws "),
        ("royal-hush", " lays "),
        ("royal-hush", "A bluff"),
        ("royal-hush", ", for "),
    ],
)
def test_only_the_mover_hears_a_secret(game, secret):
    told = 0
    for number in range(3):
        play = Overheard(table_of(game, strategies="random"), game=number)
        while not play.state.over:
            mover = play.state.seat
            for sentence in play.apply(play.choose()):
                if secret in sentence and not sentence.endswith("nothing."):
                    told += 1
                    assert [seat for seat, heard in enumerate(sentence.heard) if heard == sentence] == [mover]
    assert told
