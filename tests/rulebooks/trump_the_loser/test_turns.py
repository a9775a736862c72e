from tests.rulebooks.trump_the_loser.stacked import after_drawing, stacked


def test_a_turn_is_a_draw_and_then_a_play():
    game = stacked("trump", deck="stop loser")
    assert game.offered() == {"draw"}
    assert game.play("draw").turn == (1, 0)
    assert game.offered() == {"discard:trump", "discard:stop"}
    game.play("discard:trump")
    assert (game.hand(0), game.discards, game.turn) == ("stop", "trump", (2, 1))


def test_do_nothing_replaces_the_draw_and_the_play():
    game = stacked("do_nothing do_nothing shuffle", deck="loser")
    assert game.offered() == {"draw", "do_nothing", "shuffle"}
    game.play("do_nothing")
    assert (game.discards, game.cards("deck"), game.turn) == ("do_nothing", {"loser": 1}, (2, 1))


def test_shuffle_returns_the_discards_but_not_itself():
    game = stacked("shuffle", deck="loser", discards="trump stop").play("shuffle")
    assert game.cards("deck") == {"loser": 1, "trump": 1, "stop": 1}
    assert (game.discards, game.turn) == ("shuffle", (2, 1))


def test_shuffle_mixes_the_whole_deck():
    games = [stacked("shuffle", deck="take", discards="trump stop", seed=seed) for seed in range(30)]
    assert {game.play("shuffle draw").hand(1) for game in games} == {"take", "trump", "stop"}


def test_after_drawing_every_distinct_play_is_offered_once():
    hand = "take take pick_two pick_three peek_pick insert do_nothing shuffle reject"
    game = after_drawing(hand, "trump trump stop", "", "ditch").without(3)
    assert game.offered() == {
        *(f"discard:{card}" for card in hand.split()),
        *("take>1:trump", "take>1:stop", "insert>1", "peek_pick"),
        *("pick_two>1", "pick_two>2", "pick_three>1", "pick_three>2"),
    }


def test_a_discarded_card_has_no_effect():
    game = after_drawing("shuffle", discards="loser").play("discard:shuffle")
    assert (game.discards, game.turn) == ("shuffle loser", (2, 1))


def test_without_must_play_everything_may_be_kept():
    game = after_drawing("trump", must_play=False)
    assert game.offered() == {"discard:trump", "keep_all"}
    assert (game.play("keep_all").hand(0), game.turn) == ("trump", (2, 1))


def test_an_empty_deck_is_refilled_from_the_discards():
    game = stacked(deck="", discards="stop stop").play("draw")
    assert (game.hand(0), game.discards, game.cards("deck")) == ("stop", "", {"stop": 1})


def test_with_nothing_to_draw_a_card_must_still_be_played():
    assert stacked("stop", deck="").play("draw").offered() == {"discard:stop"}


def test_a_player_with_no_cards_is_still_in():
    game = stacked(deck="").play("draw")
    assert (game.turn, game.by_seat("out_turn")) == ((2, 1), [0, 0, 0, 0])


def test_play_passes_those_who_are_out_until_one_is_left():
    game = stacked("trump", "", "trump", "trump trump", deck="loser " * 8).play("draw " * 5)
    assert game.turn == (6, 2)
    game.play("draw")
    assert (game.winners, game.state.turns) == ([3], 6)
    assert (game.by_seat("out_turn"), game.by_seat("score")) == ([5, 2, 6, 0], [1, 0, 2, 3])


def test_the_turn_cap_ends_the_game_without_a_winner():
    game = stacked(deck="loser", spent_losers="removed", max_turns=3).play("draw draw draw")
    assert (game.was_cut_off, game.winners, game.state.turns) == (True, [], 3)
    assert game.by_seat("score") == [0, 1, 1, 1]


def test_a_win_in_the_last_turn_allowed_counts():
    game = stacked(deck="loser", players=2, max_turns=1).play("draw")
    assert (game.was_cut_off, game.winners) == (False, [1])


def test_a_lone_player_wins_at_the_end_of_the_last_solo_turn():
    game = stacked("trump", deck="loser stop", players=1, solo_turns=2, max_turns=2).play("draw draw")
    assert not game.state.over
    assert (game.play("discard:stop").winners, game.state.turns) == ([0], 2)


def test_a_lone_player_who_goes_out_loses_even_in_the_last_turn():
    game = stacked(deck="loser", players=1, solo_turns=1).play("draw")
    assert (game.state.over, game.was_cut_off, game.winners) == (True, False, [])


def test_a_lone_player_has_nobody_to_challenge():
    game = after_drawing("take pick_two insert", players=1)
    assert game.offered() == {"discard:take", "discard:pick_two", "discard:insert"}


def test_a_turn_is_told_in_sentences():
    game = after_drawing("pick_two", "trump", deck="loser big_loser").play("pick_two>1")
    assert game.told == [
        "Seat 1 draws Pick Two.",
        "Seat 1 plays Pick Two on seat 2.",
        "Seat 2 draws Loser.",
        "Seat 2 counters it with a Trump.",
        "Seat 2 draws Big Loser.",
        "Seat 2 cannot counter it, and is out.",
    ]
