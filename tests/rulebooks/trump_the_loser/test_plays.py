import pytest

from tests.rulebooks.tables import names_in
from tests.rulebooks.trump_the_loser.stacked import after_drawing


def test_take_moves_one_copy_of_the_named_card():
    game = after_drawing("take", "", "trump stop stop").play("take>2:stop")
    assert (game.hand(0), game.hand(2), game.discards, game.turn) == ("stop", "trump stop", "take", (2, 1))


@pytest.mark.parametrize(("card", "hand"), [("pick_two", "trump stop"), ("pick_three", "trump stop take")])
def test_a_pick_makes_the_target_draw_without_playing(card, hand):
    game = after_drawing(card, deck="trump stop take loser").play(f"{card}>3")
    assert (game.hand(3), game.turn) == (hand, (2, 1))


def test_picked_cards_come_one_at_a_time_and_go_on_after_a_counter():
    game = after_drawing("pick_three", deck="trump loser stop").play("pick_three>1")
    assert (game.hand(1), game.discards) == ("stop", "trump pick_three loser")


@pytest.mark.parametrize(("card", "name"), [("pick_two", "Pick Two"), ("pick_three", "Pick Three")])
def test_a_pick_stops_when_its_target_is_out(card, name):
    game = after_drawing(card, deck="loser trump trump").play(f"{card}>1")
    assert (game.cards("deck"), game.by_seat("out_turn"), game.turn) == ({"trump": 2}, [0, 1, 0, 0], (2, 2))
    assert game.causes == {f"Loser from a {name}": 1}


def test_knocking_out_the_last_opponent_wins_at_once():
    assert after_drawing("pick_two", deck="loser", players=2).play("pick_two>1").winners == [0]


def test_a_played_card_is_discarded_before_its_effect():
    assert after_drawing("pick_three", deck="").play("pick_three>1").hand(1) == "pick_three"


def test_the_target_of_an_insert_chooses_the_card():
    game = after_drawing("insert", "", "trump stop stop", deck="loser").play("insert>2")
    assert (game.turn, game.offered()) == ((1, 2), {"give_up:trump", "give_up:stop"})
    game.play("give_up:stop")
    assert (game.hand(2), game.cards("deck"), game.turn) == ("trump stop", {"loser": 1, "stop": 1}, (2, 1))


def test_an_inserted_card_may_land_anywhere():
    games = [after_drawing("insert", "stop", deck="loser loser", seed=seed) for seed in range(30)]
    decks = {names_in(game.play("insert>1 give_up:stop"), game.state.deck) for game in games}
    assert decks == {"stop loser loser", "loser stop loser", "loser loser stop"}


@pytest.mark.parametrize("challenge", ["take>2:trump", "pick_two>2", "pick_three>2", "insert>2"])
def test_a_reject_cancels_a_challenge_and_cannot_be_rejected(challenge):
    card = challenge.partition(">")[0]
    game = after_drawing(f"{card} reject", "", "trump reject").play(challenge)
    assert (game.turn, game.offered()) == ((1, 2), {"reject", "accept"})
    game.play("reject")
    assert (game.hand(0), game.hand(2), game.discards) == ("reject", "trump", f"reject {card}")
    assert game.turn == (2, 1)


def test_a_reject_that_is_not_used_can_be_taken_or_inserted():
    assert after_drawing("take", "reject").play("take>1:reject accept").hand(0) == "reject"
    assert after_drawing("insert", "reject").play("insert>1 accept").offered() == {"give_up:reject"}


def test_a_peek_takes_one_of_three_and_no_play_follows():
    game = after_drawing("peek_pick", deck="take loser loser trump", discards="stop").play("peek_pick")
    assert game.offered() == {"pick_peeked:take", "pick_peeked:loser"}
    game.play("pick_peeked:take")
    assert (game.hand(0), game.cards("deck"), game.turn) == ("take", {"loser": 2, "trump": 1}, (2, 1))
    assert game.discards == "stop peek_pick"


def test_a_peeked_loser_counts_as_drawn():
    moves, deck = "peek_pick pick_peeked:loser", "loser loser loser"
    game = after_drawing("peek_pick trump take", deck=deck, counter_ends_turn=False).play(moves)
    assert (game.hand(0), game.turn) == ("take", (2, 1))
    assert after_drawing("peek_pick", deck=deck).play(moves).causes == {"Loser from a Peek & Pick": 1}


@pytest.mark.parametrize(
    ("deck", "discards", "seen"),
    [
        ("trump", "stop", "trump stop peek_pick"),
        ("trump stop", "", "trump stop peek_pick"),
        ("", "", "peek_pick"),
    ],
)
def test_a_peek_into_a_short_deck_shuffles_the_discards_in(deck, discards, seen):
    game = after_drawing("peek_pick", deck=deck, discards=discards).play("peek_pick")
    assert game.offered() == {f"pick_peeked:{card}" for card in seen.split()}
