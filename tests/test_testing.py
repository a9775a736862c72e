from dataclasses import replace
from pathlib import Path

import pytest

from simkit import InputError
from simkit.rulebooks import whist
from simkit.testing import StackedGame

WHIST = "whist"


def test_the_manuals_example_passes():
    manual = (Path(__file__).parents[1] / "docs" / "own-games.md").read_text("utf-8")
    names = {}
    exec(manual.partition("## Testing a rule")[2].split("```")[1].removeprefix("python"), names)
    names["test_a_low_trump_beats_an_ace"]()


def test_settings_and_seed_decide_the_deal():
    def hand(seed):
        game = StackedGame(WHIST, set={"rules.hand_size": 5}, seed=seed)
        return game.cards(game.state.hand[0])

    assert len(hand(1)) == 5
    assert hand(1) == hand(1) != hand(2)


def test_a_pile_keeps_its_order_and_a_zone_has_none():
    game, cards = StackedGame(WHIST), ["Ace of Spades", "2 of Clubs"]
    game.put(game.state.deck, *cards)
    game.put(game.state.taken, *cards)
    assert (game.cards(game.state.deck), game.cards(game.state.taken)) == (cards, cards[::-1])


def test_without_wording_a_move_reads_as_its_kind_and_details():
    game = StackedGame(replace(whist.GAME, moves=["play"]))
    game.put(game.state.hand[0], "2 of Clubs", "5 of Clubs")
    assert game.legal_moves() == ["play", "play 3"]
    assert game.play("play 3") == game.told[1:] == ["Seat 1 plays 5 of Clubs."]


def test_asking_for_the_choice_changes_nothing():
    game = StackedGame(WHIST, set={"strategies": "random"})
    assert len({game.choice() for _ in range(10)}) == 1


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda game: game.put(game.state.hand[0], "Ace of Spade"), "did you mean `Ace of Spades`"),
        (lambda game: game.put(game.state.hand, "Ace of Spades"), r"state.hand\[0\]"),
        (lambda game: game.cards("deck"), "state.deck"),
        (lambda game: game.play("pass"), r"the legal moves are \['play"),
        (lambda _: StackedGame(WHIST, wording={"ply": ""}), "did you mean `play`"),
        (lambda _: StackedGame(WHIST, wording={"play": "{n} {n} {n}"}), "too many blanks"),
        (lambda _: StackedGame(WHIST, wording={"play": "play"}).legal_moves(), "two moves read `play`"),
    ],
)
def test_a_mistake_in_a_test_is_explained(mistake, advice):
    game = StackedGame(WHIST)
    with pytest.raises(InputError, match=advice):
        mistake(game)
    assert game.state.hand[0].size == 13


def test_mistakes_in_wording_and_playing_are_explained():
    with pytest.raises(InputError, match="cannot be filled"):
        StackedGame("tough-luck", wording={"skip": "{cards}"})
    game = StackedGame("tough-luck")
    with pytest.raises(InputError, match="each move as text"):
        game.play(game.legal_moves())
