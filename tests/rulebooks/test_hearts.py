import numpy as np
import pytest

from simkit import InputError, kit
from simkit.engine.results import OPTIONS
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit import StandardCard, Suit
from simkit.kit.narration import cards_in
from simkit.rulebooks.hearts.game import Way
from simkit.testing import StackedGame
from tests.engine.test_knowledge import worlds
from tests.rulebooks.tables import assert_compiled_game_is_the_same, assert_mean_matches, play_out, table_of


def stacked(*hands, taken=(), **rules):
    """Seat 1 is to lead. With nothing `taken`, it is the first trick."""
    settings = {f"rules.{key}": value for key, value in {"passing": False, **rules}.items()}
    game = StackedGame("hearts", set=settings, wording={"play": "{card}"})
    game.state.seat = game.state.turn_seat = 0
    game.put(game.state.taken, *taken)
    for seat, cards in enumerate(hands):
        game.put(game.state.hand[seat], *cards.split(", "))
    return game


def test_the_two_of_clubs_opens():
    game = StackedGame("hearts", set={"rules.passing": False})
    assert game.legal_moves() == ["play 2 of Clubs"]


@pytest.mark.parametrize(
    ("hand", "legal"),
    [
        ("Ace of Clubs, 3 of Spades", ["Ace of Clubs"]),
        ("2 of Hearts, 3 of Spades, Queen of Spades", ["3 of Spades"]),
        ("2 of Hearts, Queen of Spades", ["2 of Hearts", "Queen of Spades"]),
    ],
)
def test_points_go_on_the_first_trick_only_for_want_of_anything_else(hand, legal):
    game = stacked("2 of Clubs", hand)
    game.play("2 of Clubs")
    assert game.legal_moves() == legal


@pytest.mark.parametrize(
    ("taken", "hand", "legal"),
    [
        ("2 of Clubs", "5 of Hearts, Queen of Spades", ["Queen of Spades"]),
        ("2 of Clubs", "5 of Hearts", ["5 of Hearts"]),
        ("2 of Hearts", "5 of Hearts, 3 of Spades", ["5 of Hearts", "3 of Spades"]),
        ("Queen of Spades", "5 of Hearts, 3 of Spades", ["5 of Hearts", "3 of Spades"]),
    ],
)
def test_a_heart_is_led_only_once_points_have_been_taken_or_as_a_last_resort(taken, hand, legal):
    assert stacked(hand, taken=[taken]).legal_moves() == legal


LAST_TRICK = ("5 of Spades", "King of Spades", "Ace of Hearts", "Queen of Spades")


@pytest.mark.parametrize(
    ("before", "scores", "winners"), [(11, [0, 25, 0, 0], [0, 2, 3]), (12, [26, 0, 26, 26], [1])]
)
def test_points_count_against_their_taker_unless_it_takes_them_all(before, scores, winners):
    game = stacked(*LAST_TRICK, taken=["2 of Clubs"])
    game.state.points[1] = game.state.score[1] = before
    game.play(*LAST_TRICK)
    assert (list(game.state.score), game.winners, game.state.moons) == (scores, winners, before == 12)


@pytest.mark.parametrize(("target", "is_over"), [(14, True), (15, False)])
def test_a_match_goes_on_until_someone_reaches_the_target(target, is_over):
    game = stacked(*LAST_TRICK, taken=["2 of Clubs"], target_score=target)
    game.play(*LAST_TRICK)
    assert (game.state.over, game.state.rounds, game.state.score[1]) == (is_over, 2 - is_over, 14)
    assert is_over or (game.state.hand[1].size, game.state.points[1]) == (13, 0)


def test_the_pass_goes_round_from_deal_to_deal():
    play = Playthrough(table_of("hearts", rules={"target_score": 100}))
    ways = [way for _, way in sorted({(play.state.rounds, play.state.way) for _ in play_out(play)})]
    assert len(ways) > 3 and set(np.diff(ways) % Way.size) == {1}


@pytest.mark.parametrize("way", [Way.LEFT, Way.ACROSS, Way.RIGHT])
def test_nobody_gets_cards_until_all_have_passed_and_only_the_giver_remembers_them(way):
    play = Playthrough(table_of("hearts"))
    state, given = play.state, [set() for _ in range(4)]
    state.way, state.is_passing = way, True
    state.seat = state.turn_seat = 0
    for passed in range(12):
        assert sum(hand.size for hand in state.hand) == 52 - passed
        given[state.seat].add(kit.detail_of(move := play.choose()))
        play.apply(move)
    for giver, cards in enumerate(given):
        taker = (giver + way) % 4
        for seat in {0, 1, 2, 3} - {taker}:
            known = {card for card in range(52) if kit.known_copies(state.hand[taker], card, seat)}
            assert known == (cards if seat == giver else set())
        assert all(cards <= set(cards_in(world.state.hand[taker])) for world in worlds(play, giver, 3))
    assert kit.count(state.hand[state.seat], StandardCard.TWO_OF_CLUBS)


def test_no_imagined_hand_has_a_suit_that_it_failed_to_follow():
    play, voids = Playthrough(table_of("hearts", strategies="random")), set()
    state = play.state
    while not state.over:
        for world in worlds(play, state.seat, 2) if voids else ():
            assert not any(kit.count_suit(world.state.hand[seat], suit) for seat, suit in voids)
        move = play.choose()
        if state.trick.size and (led := kit.suit_of(state.trick.cards[0])) != kit.suit_of(
            kit.detail_of(move)
        ):
            voids.add((state.seat, led))
        play.apply(move)
    assert len(voids) > Suit.size


@pytest.mark.parametrize(
    ("hand", "choice"),
    [
        ("2 of Spades, Queen of Spades, Ace of Spades", "Queen of Spades"),
        ("3 of Clubs, Ace of Hearts", "Ace of Hearts"),
    ],
)
def test_basic_sheds_its_worst_card_under_a_higher_one(hand, choice):
    game = stacked("King of Spades", hand, taken=["2 of Clubs"])
    game.play("King of Spades")
    assert game.choice() == choice


def test_another_deck_is_refused():
    with pytest.raises(InputError, match="one of each"):
        StackedGame("hearts", set={"cards.2C": 0})


def test_compiled_matches_are_the_same():
    play = Playthrough(table_of("hearts", rules={"target_score": 50}), 1)
    assert_compiled_game_is_the_same(play, list(play_out(play)), 1, 0)


def test_compiled_random_play_gives_the_figures_of_open_spiel():
    simulator = Simulator(table_of("hearts", strategies="random", rules={"passing": False}), 1)
    results, trace = simulator.play_traced(0, 20_000)
    assert set(results.game_values["turns"]) == {52}
    assert_mean_matches("legal moves", trace.moves[:, OPTIONS].reshape(-1, 52).mean(axis=1), 3.470, 0.002)
    assert_mean_matches("moons", results.game_values["moons"], 0.0106, 0.0006)
