"""The first release took every turn to last the same time. What it stored keeps that steady pace.

Its manifests have no `timing`, and lack the option that Tough Luck's timer has gained since.
"""

from typing import Any

STEADY, BY_MOVE = 1, 2  # the editions of `timing`
STEADY_PACE = "steady_pace"
_OPTION = {"description": "Every turn takes the same time", "default": False, "assumed": False}


def has_timer_option(game: dict[str, Any]) -> bool:
    return bool(game["installed"] and game["name"] == "tough-luck")


def needs_steady_pace(rules: dict[str, Any]) -> bool:
    return bool(rules.get("timer", "off") != "off")


def add_timer_option(manifest: dict[str, Any]) -> None:
    """Gives a stored run the value that plays its games. Without a timer, that is the default."""
    rules = manifest["scenario"]["rules"]
    if has_timer_option(manifest["game"]) and STEADY_PACE not in rules:
        rules[STEADY_PACE] = needs_steady_pace(rules)
        manifest["game"]["options"][STEADY_PACE] = _OPTION
