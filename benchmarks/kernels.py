"""Contestants that play games on one core and write nothing."""

from typing import Any

from benchmarks.measuring import Contestant
from simkit.engine.simulator import Simulator
from simkit.engine.spot_checks import CHECKED_FIRST
from simkit.scenario.loading import load_scenario


def simulator_for(game: str, lanes: bool = False, **settings: Any) -> Simulator:
    scenario = load_scenario({"game": game, **settings})
    simulator = Simulator(scenario.table, scenario.seed)
    simulator.prepare(lanes)
    return simulator


def games_played(game: str, games: int, lanes: bool = False, **settings: Any) -> Contestant:
    simulator = simulator_for(game, lanes, **settings)
    play = simulator.play_in_lanes if lanes else simulator.play
    return lambda: play(CHECKED_FIRST, games).count  # as most of a long run is played
