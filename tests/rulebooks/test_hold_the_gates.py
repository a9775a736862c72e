from itertools import pairwise

import pytest

from simkit.engine.simulator import Simulator
from simkit.rulebooks.hold_the_gates.game import Gate
from simkit.testing import StackedGame
from tests.rulebooks.tables import table_of


def keep(hero, raids=("west", "west")):
    """The hero stands at the north gate, every gate is full, and four walls are down."""
    game = StackedGame("hold-the-gates", set={"roles": [hero, "knight"]})
    game.put(game.state.raids_to_come, *raids)
    game.state.raiders[:], game.state.walls = [3, 3, 3, 3], 8
    return game


@pytest.mark.parametrize(
    ("hero", "move", "told"),
    [
        ("mason", "fight", "beats 2 raiders at the north gate"),
        ("knight", "fight", "beats 3 raiders at the north gate"),
        ("mason", "charge to the east gate", "beats 1 raider at the east gate"),
        ("knight", "charge to the east gate", "beats 2 raiders at the east gate"),
        ("archer", "shoot at the east gate", "beats 2 raiders at the east gate"),
        ("archer", "mend", "mends 1 wall"),
        ("mason", "mend", "mends 2 walls"),
    ],
)
def test_each_hero_has_a_gift(hero, move, told):
    game = keep(hero)
    assert f"Seat 1 {told}." in game.play(move)
    assert game.state.post[0] == (Gate.EAST if "charge" in move else Gate.NORTH)


def test_only_the_archer_shoots_and_only_the_trapper_sets_traps():
    kinds = {
        hero: {move.split()[0] for move in keep(hero).legal_moves()}
        for hero in ("mason", "archer", "trapper")
    }
    assert kinds["mason"] == {"fight", "mend", "charge"}
    assert (kinds["archer"] - kinds["mason"], kinds["trapper"] - kinds["mason"]) == ({"shoot"}, {"set"})


def test_raiders_at_a_full_gate_cost_walls_and_a_trap_catches_two_once():
    open_gate, trapped = keep("trapper"), keep("trapper")
    open_gate.play("set a trap at the east gate")
    trapped.play("set a trap at the west gate")
    raiders = 8 - open_gate.state.walls
    assert f"A raid of {raiders} comes to the west gate." in open_gate.told
    assert trapped.state.walls == 8 - max(raiders - 2, 0)
    assert not trapped.state.trapped[Gate.WEST] and open_gate.state.trapped[Gate.EAST]


@pytest.mark.parametrize(("walls", "winners"), [(8, [0, 1]), (1, [])])
def test_all_win_if_a_wall_stands_after_the_last_raid(walls, winners):
    game = keep("mason", raids=["west"])
    game.state.walls = walls
    game.play("fight")
    assert game.state.over and game.winners == winners


def test_basic_leaves_a_gate_where_no_raid_is_to_come():
    game = keep("knight")
    assert game.choice() == "fight"
    game.put(game.state.raids_past, *["north"] * 5, "east", "south")
    assert game.choice() == "charge to the west gate"


def table_wins(**scenario):
    return (Simulator(table_of("hold-the-gates", **scenario), 0).play(0, 10_000).winners > 0).mean()


def test_compiled_difficulty_goes_from_easy_to_hard_and_choices_matter():
    wins = [table_wins(rules={"difficulty": level}) for level in range(1, 6)]
    assert wins[0] > 0.8 and wins[-1] < 0.25
    assert all(easier > harder + 0.05 for easier, harder in pairwise(wins))
    assert wins[2] > table_wins(strategies="random") + 0.2
