"""Contestants that play games on one core and write nothing."""

from typing import Any

from benchmarks.measuring import Contestant
from simkit.engine.machine import Machine
from simkit.scenario.loading import load_scenario


def machine_for(game: str, lanes: bool = False, **settings: Any) -> Machine:
    scenario = load_scenario({"game": game, **settings})
    machine = Machine(scenario.table, scenario.seed)
    machine.prepare(lanes)
    return machine


def games_played(game: str, games: int, lanes: bool = False, **settings: Any) -> Contestant:
    machine = machine_for(game, lanes, **settings)
    play = machine.play_in_lanes if lanes else machine.play
    return lambda: play(0, games).count
