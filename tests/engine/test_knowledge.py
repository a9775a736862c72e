"""Who knows what, and that the default resample keeps to it."""

from collections import Counter

import pytest

import simkit
from simkit import kit
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit.narration import listening
from simkit.kit.randomness import new_stream
from simkit.players.resampling.worlds import make_redeal
from simkit.testing import StackedGame
from tests.engine import spies
from tests.engine.scenarios import scenario_of
from tests.engine.spies import Card, Role, Side
from tests.rulebooks.tables import assert_compiled_game_is_the_same, lay_dice, play_out


@pytest.fixture
def game():
    game = StackedGame(spies.GAME)
    game.put(game.state.hand[0], "key", "map")
    game.put(game.state.hand[1], "lamp", "lamp", "rope")
    return game


def known(game, owner, seat):
    zone = game.state.hand[owner]
    return [word for card, word in enumerate(Card.words) for _ in range(kit.known_copies(zone, card, seat))]


def worlds(play, seat, count=60):
    redeal, stream = make_redeal(play.table.book), new_stream(0)
    for _ in range(count):
        twin = play.copy()
        redeal(twin.state, twin.rules, seat, stream, play.table.card_pools.plan.copy(), play._legal)
        yield twin


def test_names_are_numbered_in_order_and_a_slip_gets_a_suggestion():
    assert (Card.KEY, Card.COIN, Card.size, spies.Do.PASS_ALL) == (0, 4, 5, 5)
    with pytest.raises(AttributeError, match="did you mean `LAMP`"):
        Card.LAMB  # noqa: B018


def test_a_hand_that_was_seen_is_known_until_a_card_leaves_unseen(game):
    game.play("look at seat 2")
    assert (known(game, 1, 0), known(game, 1, 2)) == (["lamp", "lamp", "rope"], [])
    game.play("give rope to seat 3")
    assert (known(game, 1, 0), known(game, 2, 0), known(game, 2, 1)) == (["lamp"], [], ["rope"])


def test_a_card_played_in_the_open_leaves_the_rest_known(game):
    game.play("look at seat 2", "play lamp")
    assert known(game, 1, 0) == ["lamp", "rope"]


def test_whoever_passes_a_hand_on_knows_it_and_no_other(game):
    game.play("pass_all")
    assert game.cards(game.state.hand[1]) == known(game, 1, 0) == ["key", "map"]
    assert [known(game, owner, 0) for owner in (2, 3, 4)] == [[], [], []]


def test_worlds_keep_what_was_seen_and_what_is_lacked_and_vary_the_rest(game):
    game.play("look at seat 2", "play lamp")
    game.put(game.state.hand[2], "key", "key", "rope")
    game.play("own up to having no map")
    hands = [
        (world.names_in(world.state.hand[1]), world.names_in(world.state.hand[2]))
        for world in worlds(game._play, 0)
    ]
    assert all(Counter(seen) >= Counter(["lamp", "rope"]) and "map" not in lacking for seen, lacking in hands)
    assert len({tuple(seen) for seen, _ in hands}) > 2 < len({tuple(lacking) for _, lacking in hands})


def test_a_lack_is_forgotten_once_a_card_comes_unseen(game):
    game.play("own up to having no coin")
    kit.add(game.state.hand[0], Card.KEY)
    assert any("coin" in world.names_in(world.state.hand[0]) for world in worlds(game._play, 1))


def test_spies_know_each_other_and_a_guard_knows_only_whom_it_vetted():
    play = Playthrough(scenario_of(spies.GAME).table, 3)
    state, sides = play.state, list(play.state.side)
    spy, guard = sides.index(Side.SPIES), sides.index(Side.GUARDS)
    kit.show_entry(state.side, spy, guard)
    assert all(list(world.state.side) == sides for world in worlds(play, spy))
    assert all(world.names_in(world.state.safe) == play.names_in(state.safe) for world in worlds(play, spy))
    guesses = [world.state for world in worlds(play, guard)]
    assert {(guess.side[spy], guess.side[guard]) for guess in guesses} == {(Side.SPIES, Side.GUARDS)}
    assert len({tuple(guess.side) for guess in guesses}) == 3
    assert all(guess.side[list(guess.role).index(Role.MOLE)] == Side.SPIES for guess in guesses)
    assert len({tuple(guess.cup[spy].showing) for guess in guesses}) > 3


def test_a_world_owes_nothing_to_the_secrets_of_the_real_one():
    table = scenario_of(spies.GAME).table
    for number in range(6):
        play = Playthrough(table, 1, number)
        for _ in play_out(play):
            if not play.state.over:
                [other] = worlds(play, play.state.seat, 1)
                [one], [two] = (worlds(start, play.state.seat, 1) for start in (play, other))
                assert one.state.records == two.state.records


def test_a_side_wins_whole_and_compiled_games_are_the_same():
    assert simkit.verify(spies.GAME, games=6)
    table = scenario_of(spies.GAME).table
    for number in range(10):
        play = Playthrough(table, 2, number)
        assert_compiled_game_is_the_same(play, list(play_out(play)), 2, number)
        assert len(play.winners) in (2, 3) and len({play.state.side[seat] for seat in play.winners}) == 1


def test_search_votes_for_its_own_side_at_compiled_speed():
    table = scenario_of(spies.GAME, strategies="search:worlds=200").table
    play, simulator = Playthrough(table), Simulator(table, 0)
    while play.state.phase != spies.Phase.VOTE:
        play.apply(play.legal_moves()[0])
    for _ in range(2):
        move = simulator.decide(play.state.records, play.players)
        assert kit.detail_of(move) == play.state.side[play.state.seat]
        play.apply(move)


def test_dice_are_told_to_those_who_see_them_and_counted_for_the_rest(game):
    lay_dice(cup := game.state.cup[0], [4, 1])
    with listening(game._book, game.state, lambda place, seat: seat == 0) as told:
        kit.tell("{seat} has {dice}.", 0, cup)
        with pytest.raises(simkit.RuleError, match="blank for one face"):
            kit.tell("{dice}", 3)
    assert told[0].heard[:2] == ["Seat 1 has 1, 4.", "Seat 1 has 2 dice."]
