import pytest

from tests.rulebooks.tough_luck.stacked import stacked


@pytest.mark.parametrize(
    ("cards", "pile", "rules", "moves"),
    [
        ("4 5 5 9 clear | 12 | 12", "5", {}, "5 5x2 9 clear"),
        ("| 4 5 5 9 clear | 12", "5", {}, "5 5x2 9 clear"),
        ("| | 2 12", "5", {}, "flip"),
        ("4 | 12 | 12", "5", {}, "pick_up"),
        ("| 4 | 12", "5", {}, "pick_up"),
        ("4 reverse", "5", {}, "reverse"),
        ("reverse reverse clear clear restart restart", "5", {}, "reverse clear restart"),
        ("skip skip trade trade", "5", {}, "skip>1 skip>2 skip>3 trade>1 trade>2 trade>3"),
        ("3 3 3 7 clear | 2", "", {}, "3 3x2 3x3"),
        ("| 3 3 7 clear", "", {}, "3 3x2"),
        ("reverse clear | 2", "", {}, "reverse clear"),
        ("3 3 7 clear", "", {"lead": "any"}, "3 3x2 7 clear"),
        ("| 5 5 9 9", "5", {"face_up_multiples": False}, "5 9"),
        ("5 5 | 9 9", "5", {"face_up_multiples": False}, "5 5x2"),
        ("9 clear", "5", {"voluntary_pickup": True}, "9 clear pick_up"),
        ("4", "5", {"voluntary_pickup": True}, "pick_up"),
        ("| | 9", "5", {"voluntary_pickup": True}, "flip pick_up"),
        ("9", "", {"voluntary_pickup": True}, "9"),
    ],
)
def test_the_legal_moves(cards, pile, rules, moves):
    assert stacked(cards, pile=pile, **rules).offered() == set(moves.split())


def test_play_goes_to_rising_seats_and_round_again():
    game = stacked("3 12", "4 12", "5 12", "6 12")
    assert [game.play(move).turn for move in "3456"] == [(2, 1), (3, 2), (4, 3), (5, 0)]


def test_a_pile_of_specials_is_open_and_may_be_picked_up_by_choice():
    seats = "skip | 2", "3 7 clear"
    assert stacked(*seats).play("skip>2").offered() == {"3"}
    assert stacked(*seats, voluntary_pickup=True).play("skip>2").offered() == {"3", "pick_up"}


def test_a_pick_up_takes_specials_too_and_the_next_player_leads():
    game = stacked("skip 2", "3", "4 11", pile="5 9").play("skip>3 pick_up")
    assert (game.hand(1), game.pile, game.state.pickups) == ("3 5 9 skip", "", 1)
    assert (game.turn, game.offered()) == ((3, 2), {"4"})


@pytest.mark.parametrize(("cards", "move"), [("3", "pick_up"), ("| | 3", "flip")])
def test_whoever_picked_up_may_lead_in_a_new_turn(cards, move):
    game = stacked(cards, pile="9", after_pickup="same").play(move)
    assert (game.turn, game.offered()) == ((2, 0), {"3"})


def test_picked_up_cards_come_before_face_up_cards():
    game = stacked("| 2 3 | 4", pile="9", after_pickup="same").play("pick_up")
    assert (game.offered(), game.sizes()[0]) == ({"9"}, (1, 2, 1))


@pytest.mark.parametrize(
    ("card", "must_beat", "hand", "pile"),
    [
        ("6", False, "6 7", ""),
        ("7", False, "", "7 7"),
        ("8", False, "", "7 8"),
        ("6", True, "6 7", ""),
        ("7", True, "7 7", ""),
        ("8", True, "", "7 8"),
    ],
)
def test_a_flip(card, must_beat, hand, pile):
    game = stacked(f"| | 2 {card}", pile="7", blind_must_beat=must_beat).play("flip")
    assert (game.hand(0), game.pile, game.turn) == (hand, pile, (2, 1))
    assert game.state.pickups == bool(hand)


def test_any_flip_stands_on_an_open_pile():
    assert stacked("| | 3 2", blind_must_beat=True).play("flip").pile == "2"


def test_a_failed_last_flip_does_not_win():
    game = stacked("| | 3", pile="7").play("flip")
    assert (game.state.over, game.hand(0)) == (False, "3 7")


@pytest.mark.parametrize("card", ["7", "reverse", "clear", "restart", "skip", "trade"])
@pytest.mark.parametrize("zone", ["", "|", "| |"])
def test_the_last_card_wins_before_its_effect(card, zone):
    game = stacked(f"{zone} {card}", pile="7 7 7")
    game.play(min(game.offered()))
    assert (game.state.over, game.winners, game.state.turns) == (True, [0], 1)
    assert game.scores == [0, 20, 20, 20]
    assert game.state.pile.size == 4


@pytest.mark.parametrize(
    ("cards", "pile", "move", "rules", "burns"),
    [
        ("5 5 5 5 9", "", "5x4", {}, True),
        ("5 9", "3 5 5 5", "5", {}, True),
        ("5 5 5 9", "5 5", "5x3", {}, True),
        ("| | 9 5", "5 5 5", "flip", {}, True),
        ("5 9", "3 5 5", "5", {}, False),
        ("6 9", "5 5 5", "6", {}, False),
        ("5 9", "5", "5", {"burn_run": 2}, True),
        ("5 9", "5 5 5", "5", {"burn_run": 5}, False),
        ("5 5 9", "5 5 5", "5x2", {"burn_run": 5}, True),
        ("5 5 5 5 9", "5 5 5 5", "5x4", {"burn_run": 0}, False),
    ],
)
def test_a_run_burns_the_pile(cards, pile, move, rules, burns):
    game = stacked(cards, pile=pile, **rules).play(move)
    assert (game.pile == "", game.state.burnt.size > 0) == (burns, burns)
    assert (game.turn, game.offered()) == ((2, 1), {"2"} if burns else {"12"})
    assert game.state.pickups == 0


def test_a_run_builds_across_players():
    game = stacked("5 5 9", "5 9", "5 9").play("5x2 5")
    assert game.pile == "5 5 5"
    assert game.play("5").pile == ""


@pytest.mark.parametrize(("cards", "move"), [("5 9", "5"), ("2", "pick_up"), ("clear 2", "clear")])
def test_a_run_does_not_outlive_its_pile(cards, move):
    game = stacked(cards, "5 9", pile="5 5 5", specials_break_run=False).play(f"{move} 5")
    assert game.pile == "5"


def test_whoever_burns_may_lead_in_a_new_turn():
    game = stacked("2 5 9", pile="5 5 5", after_burn="same").play("5")
    assert (game.turn, game.offered()) == ((2, 0), {"2"})


def test_a_round_is_cut_off_after_max_turns():
    game = stacked("3 12", "4 12", "5 12", max_turns=3).play("3 4")
    assert not game.state.over
    game.play("5")
    assert (game.was_cut_off, game.winners, game.state.turns) == (True, [], 3)


def test_the_last_allowed_turn_can_win():
    game = stacked("3 12", "4", max_turns=2).play("3 4")
    assert (game.was_cut_off, game.winners) == (False, [1])


def test_the_cap_is_2000_turns_by_default():
    assert stacked().rules.max_turns == 2000
