from simkit.kit.randomness import new_stream
from simkit.players.resampling.worlds import make_redeal
from tests.rulebooks.tables import names_in
from tests.rulebooks.trump_the_loser.stacked import after_drawing


def peeking(deck):
    return after_drawing("peek_pick trump", "stop reject", deck=deck, discards="loser").play("peek_pick")


def guesses(game, seat):
    """The peeked cards and the deck in each of several redeals, which must leave the open cards alone."""
    redeal, stream = make_redeal(game.table.book), new_stream(0)
    worlds = []
    for _ in range(30):
        twin = game.copy()
        redeal(twin.state, twin.rules, seat, stream, game.table.card_pools.plan.copy(), game._legal)
        assert twin.card_counts() == game.card_counts()
        assert (twin.hand(0), twin.hand(1), twin.discards) == (game.hand(0), game.hand(1), game.discards)
        worlds.append((names_in(twin, twin.state.peeked[0]), names_in(twin, twin.state.deck)))
    return worlds


def test_a_peeker_knows_the_three_cards_but_not_the_order_of_the_rest():
    worlds = set(guesses(peeking("take insert ditch trump loser"), 0))
    assert worlds == {("take insert ditch", "trump loser"), ("take insert ditch", "loser trump")}


def test_the_others_learn_nothing_from_a_peek():
    one, other = peeking("take insert ditch trump loser"), peeking("loser trump take ditch insert")
    assert guesses(one, 1) == guesses(other, 1)
    assert len({peeked for peeked, _ in guesses(one, 1)}) > 1
