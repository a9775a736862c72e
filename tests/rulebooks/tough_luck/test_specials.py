import pytest

from tests.rulebooks.tough_luck.stacked import stacked


def test_reverse_turns_the_direction_and_keeps_the_value():
    game = stacked("reverse 2", pile="7").play("reverse")
    assert (game.turn, game.offered()) == ((2, 3), {"12"})
    assert game.play("12").turn == (3, 2)


def test_a_second_reverse_turns_it_back():
    assert stacked("reverse 2", "2", "reverse 2", players=3, pile="7").play("reverse reverse").turn == (3, 0)


def test_with_two_players_reverse_gives_another_counted_turn():
    game = stacked("reverse 2", players=2, pile="7").play("reverse")
    assert (game.turn, game.offered()) == ((2, 0), {"pick_up"})
    assert game.play("pick_up").turn == (3, 1)


@pytest.mark.parametrize(("cards", "move"), [("clear 2", "clear"), ("| | 2 clear", "flip")])
@pytest.mark.parametrize("after_burn", ["next", "same"])
def test_clear_leaves_with_the_pile_and_the_next_player_leads(cards, move, after_burn):
    game = stacked(cards, pile="5 7", after_burn=after_burn).play(move)
    assert (game.pile, game.state.burnt.size, game.turn, game.offered()) == ("", 3, (2, 1), {"2"})


def test_restart_is_covered_in_the_same_turn_by_any_one_card():
    game = stacked("restart 3 3 6 6 clear skip", "2 5 6", pile="9", voluntary_pickup=True).play("restart")
    assert (game.turn, game.offered()) == ((1, 0), {"3", "6", "clear", "skip>1", "skip>2", "skip>3"})
    game.play("6")
    assert (game.pile, game.turn, game.offered()) == ("6 9 restart", (2, 1), {"6", "pick_up"})


def test_the_cover_comes_from_the_zone_now_played_from():
    assert stacked("restart | 3 3 8 | 2", pile="9").play("restart").offered() == {"3", "8"}
    game = stacked("| restart | 12 2", pile="9").play("restart")
    assert game.offered() == {"flip"}
    assert (game.play("flip").pile, game.turn) == ("2 9 restart", (2, 1))


def test_a_flipped_restart_is_covered_blind_and_the_cover_can_win():
    game = stacked("| | 2 restart", pile="9").play("flip flip")
    assert (game.winners, game.state.turns) == ([0], 1)


@pytest.mark.parametrize("breaks", [True, False])
def test_a_cover_starts_a_run_of_one(breaks):
    game = stacked("restart 5 9", "5 5 9", "5 9", pile="5 5 5", specials_break_run=breaks)
    assert game.play("restart 5 5x2").state.pile.size == 7
    assert game.play("5").pile == ""


def test_a_restart_may_cover_a_restart():
    game = stacked("restart restart 3 4", pile="9").play("restart restart")
    assert (game.turn, game.offered()) == ((1, 0), {"3", "4"})


@pytest.mark.parametrize(
    ("cover", "seat", "lead"),
    [("reverse", 3, "2"), ("clear", 1, "2"), ("skip>1", 2, "2"), ("trade>1", 1, "4")],
)
def test_a_special_cover_takes_effect_and_leaves_the_pile_open(cover, seat, lead):
    game = stacked("restart 4 10 reverse clear skip trade", pile="9").play(f"restart {cover}")
    assert (game.turn, game.offered()) == ((2, seat), {lead})
    assert (game.pile == "") == (cover == "clear")


def test_a_skipped_player_loses_one_uncounted_turn_and_the_value_stays():
    game = stacked("skip 9 2", "2 7 10 11", "12 2", "8 2", pile="7").play("skip>2")
    assert game.offered() == {"7", "10", "11"}
    assert game.play("7").turn == (3, 3)
    assert game.play("8 9 10").turn == (6, 2)


def test_a_skip_costs_even_a_lead():
    game = stacked("skip 2", "3", pile="7").play("skip>2 pick_up")
    assert (game.turn, game.offered()) == ((3, 3), {"2"})


def test_skips_add_up():
    game = stacked("skip 7 9 2", "skip 8 10 2", players=3, pile="7")
    seats = [game.play(move).state.seat for move in ["skip>2", "skip>2", "7", "8", "9", "10"]]
    assert seats == [1, 0, 1, 0, 1, 2]


def test_a_skip_waits_while_the_other_player_goes_again():
    game = stacked("skip reverse 8 2", players=2, pile="7")
    assert [game.play(move).turn for move in ["skip>1", "reverse", "8"]] == [(2, 0), (3, 0), (4, 1)]


def test_trade_swaps_only_hands_and_the_value_stays():
    game = stacked("trade 3 4 | 5 | 6 6", "2 8", "9 | 10 10 10 | 11", pile="7").play("trade>2")
    assert (game.hand(0), game.hand(2)) == ("9", "3 4")
    assert (game.sizes()[0], game.sizes()[2]) == ((1, 1, 2), (2, 3, 1))
    assert (game.turn, game.offered()) == ((2, 1), {"8"})


@pytest.mark.parametrize(
    ("mine", "theirs", "hands", "winners"),
    [
        ("trade 3 | 5", "| 9", ("", "3"), []),
        ("trade | 5", "8 | 9", ("8", ""), []),
        ("| trade 5", "| 9", ("", ""), []),
        ("trade 3", "| 9", ("", "3"), [0]),
        ("trade | 5", "8", ("8", ""), [1]),
    ],
)
def test_a_trade_with_an_empty_hand(mine, theirs, hands, winners):
    game = stacked(mine, theirs, pile="7").play("trade>1")
    assert ((game.hand(0), game.hand(1)), game.winners) == (hands, winners)


def test_a_flipped_skip_is_aimed_after_it_is_seen():
    game = stacked("| | 2 skip", pile="7").play("flip")
    assert (game.turn, game.offered()) == ((1, 0), {"aim>1", "aim>2", "aim>3"})
    assert (game.play("aim>1").turn, game.offered()) == ((2, 2), {"12"})


def test_a_flipped_trade_is_aimed_after_it_is_seen():
    game = stacked("| | 2 trade", "3", "8 9 | 4", pile="7").play("flip aim>2")
    assert (game.hand(0), game.hand(2), game.turn) == ("8 9", "", (2, 1))


def test_a_flipped_special_never_fails():
    game = stacked("| | 2 reverse", pile="12", blind_must_beat=True).play("flip")
    assert (game.pile, game.turn) == ("12 reverse", (2, 3))


@pytest.mark.parametrize("special", ["reverse", "skip>2", "trade>2"])
@pytest.mark.parametrize("breaks", [True, False])
def test_specials_break_a_run_unless_told_not_to(special, breaks):
    game = stacked("reverse skip trade", "5 9", "2", "5 9", pile="5 5 5", specials_break_run=breaks)
    assert game.play(f"{special} 5").state.pile.size == (5 if breaks else 0)
