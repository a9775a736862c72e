"""The interface for players, tried with one that simkit does not have."""

import dataclasses

import numpy as np

from simkit.engine.simulator import Simulator
from simkit.engine.stepping import Playthrough
from simkit.kit import Group, option, rule
from simkit.players.agent import Agent
from simkit.players.registry import GENERAL_AGENTS
from tests.engine import dice
from tests.engine.scenarios import scenario_of
from tests.rulebooks.tables import assert_compiled_game_is_the_same, play_out


class Habit(Group):
    rests: bool = option(False, "Whether it rests instead of rolling")


@rule
def by_the_table(state, rules, player, moves, arrays, job):
    return moves.move[arrays[0][player.lineup_index]]


class Creature(Agent):
    description, parameters = "Looks its move up in a table.", Habit

    def chooser(self, book):
        return by_the_table

    def arrays(self, table):
        return (np.array([spec.agent is self and spec.parameters.rests for spec in table.lineup], np.int64),)


def test_an_agent_has_arrays_of_its_own_that_follow_it_round_the_table(monkeypatch):
    monkeypatch.setitem(GENERAL_AGENTS, "creature", Creature())
    lineup = ["creature:rests=true", "creature", "eager"]
    table = scenario_of(dataclasses.replace(dice.GAME), players=3, strategies=lineup, rotate=True).table
    rests = Simulator(table, 0).play(0, 30).seat_values["rests"]
    assert [np.flatnonzero(game).tolist() for game in rests.T] == [[game % 3] for game in range(30)]
    play = Playthrough(table, 0, 1)
    assert_compiled_game_is_the_same(play, list(play_out(play)), 0, 1)


def test_a_game_keeps_a_strategy_whose_name_simkit_takes_later(monkeypatch):
    monkeypatch.setitem(GENERAL_AGENTS, "eager", Creature())
    assert scenario_of(dataclasses.replace(dice.GAME)).lineup[0].agent.script is dice.eager
