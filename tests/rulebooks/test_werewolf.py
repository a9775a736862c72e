from fractions import Fraction

import pytest

import simkit
from simkit import DealError, kit
from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit import was_shown
from simkit.rulebooks.werewolf.game import Role, Side
from simkit.testing import StackedGame
from tests.engine.test_knowledge import worlds
from tests.rulebooks.tables import assert_mean_matches, table_of


def village(roles, **rules):
    game = StackedGame("werewolf", set={"players": len(roles), **{f"rules.{k}": v for k, v in rules.items()}})
    for seat, letter in enumerate(roles):
        game.state.role[seat] = "vws".index(letter)
        game.state.side[seat] = Side.WOLVES if letter == "w" else Side.VILLAGE
    return game


def vote(game, *seats):
    return game.play(*(f"vote for seat {seat}" for seat in seats))


def test_the_most_named_is_out_and_shows_a_side():
    game = village("wwvvvvv")
    assert vote(game, 3, 3, 1, 1, 1, 2, 4)[-1] == "Seat 1 is voted out, and was of the wolves."
    assert game.state.out[0] and was_shown(game.state.side, 0, 4) and not was_shown(game.state.side, 1, 4)
    assert list(game.state.suspicion) == [0, 0, -1, -1, -1, 0, 0]


def test_everyone_moves_at_night_and_only_the_seer_learns_a_side():
    game = village("wwsvvvv", seer=True)
    vote(game, 7, 7, 7, 7, 7, 7, 1)
    assert game.legal_moves() == [f"attack seat {seat}" for seat in (3, 4, 5, 6)]
    game.play("attack seat 4", "attack seat 4", "look at seat 2")
    assert game.legal_moves() == ["sleep"]
    game.play("sleep", "sleep", "sleep")
    assert [seat for seat in range(7) if was_shown(game.state.side, 1, seat)] == [2]
    assert [seat for seat in range(7) if game.state.out[seat]] == [3, 6]


def test_wolves_win_once_they_are_as_many_as_the_rest():
    game = village("wwvvv")
    vote(game, 3, 3, 1, 3, 3)
    assert game.winners == [0, 1]


def test_the_village_wins_with_those_who_are_out():
    game = village("vvvvvw", wolves=1)
    vote(game, 2, 1, 1, 1, 1, 1)
    game.play(*["sleep"] * 4, "attack seat 2")
    vote(game, 6, 6, 6, 3)
    assert game.winners == [0, 1, 2, 3, 4]


def test_basic_uses_what_its_seat_knows():
    game = village("svvvvvww", seer=True)
    vote(game, 2, 1, 2, 2, 2, 2, 2, 2)
    game.play("look at seat 8", *["sleep"] * 4, "attack seat 3", "attack seat 3")
    assert game.choice() == "vote for seat 8"
    game.state.seat, game.state.suspicion[7], game.state.suspicion[4] = 6, 9, 5
    assert game.choice() == "vote for seat 5"


def test_too_many_wolves_are_refused():
    with pytest.raises(DealError, match="need 7 players or more"):
        village("wwwvvv", wolves=3)


def test_a_villager_cannot_tell_whether_the_seer_is_out():
    play = Playthrough(table_of("werewolf", rules={"seer": True}))
    roles = list(play.state.role)
    seer, villager = roles.index(Role.SEER), roles.index(Role.VILLAGER)
    while not play.state.out[seer]:
        play.apply(next((m for m in play.legal_moves() if kit.detail_of(m) == seer), play.legal_moves()[0]))
    assert {world.state.role[seer] for world in worlds(play, villager)} == {Role.SEER, Role.VILLAGER}


def village_chance(wolves, others, is_day=True):
    if not 0 < wolves < others:
        return Fraction(wolves == 0)
    if not is_day:
        return village_chance(wolves, others - 1)
    caught = Fraction(wolves, wolves + others)
    return caught * village_chance(wolves - 1, others, False) + (1 - caught) * village_chance(
        wolves, others - 1, False
    )


def village_wins(games, **scenario):
    results = Simulator(table_of("werewolf", **scenario), 0).play(0, games)
    return (results.seat_values["side"][0] == Side.VILLAGE) == (results.winners & 1 == 1)


@pytest.mark.parametrize(("players", "wolves", "seer"), [(9, 2, False), (5, 1, False), (12, 3, True)])
def test_compiled_random_play_has_the_exact_chances(players, wolves, seer):
    wins = village_wins(50_000, players=players, strategies="random", rules={"wolves": wolves, "seer": seer})
    assert_mean_matches("the village's wins", wins, float(village_chance(wolves, players - wolves)), 0)


def test_compiled_a_seer_helps_the_village():
    assert village_wins(20_000, rules={"seer": True}).mean() > village_wins(20_000).mean() + 0.02


def test_compiled_only_the_first_to_be_voted_out_has_no_second_turn(tmp_path, blank_charts):
    run = simkit.run("werewolf", games=200, set={"players": 7}, out=tmp_path / "run")
    assert simkit.report(run.folder).estimates.set_index("metric").estimate["early_out"] == pytest.approx(
        1 / 7
    )
