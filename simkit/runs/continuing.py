"""A scenario as it must be played to go on with what the first release stored."""

from dataclasses import replace

from simkit.runs.storage.first_release import STEADY_PACE, has_timer_option, needs_steady_pace
from simkit.scenario.model import Scenario


def with_steady_timer(scenario: Scenario) -> Scenario:
    """Unless the scenario itself says otherwise."""
    game = {"name": scenario.book.name, "installed": scenario.book.installed}
    is_open = has_timer_option(game) and f"rules.{STEADY_PACE}" not in scenario.written
    if not (is_open and STEADY_PACE in scenario.rules and needs_steady_pace(scenario.rules)):
        return scenario
    return replace(scenario, options=scenario.options.model_copy(update={STEADY_PACE: True}))
