"""The pace behind a figure in minutes, in words. Every run prints it, so imports here stay light."""

from simkit.reporting.wording import listed
from simkit.scenario.pace import Pace


def at_pace(pace: Pace) -> str:
    """To follow a number of minutes."""
    if not pace.is_by_move:
        return f"at {pace.seconds_per_turn:g} s a turn" + ", with set-up" * bool(pace.setup_minutes)
    whose = "a guessed" if pace.is_default else "your"
    return "with set-up, " * bool(pace.setup_minutes) + f"at {whose} pace"


def if_guessed(*paces: Pace) -> str:
    """To follow a sentence that gives minutes."""
    return " The pace is a guess." * all(pace.is_default for pace in paces)


def pace_in_words(pace: Pace) -> str:
    times = [f"{pace.seconds_per_turn:g} s a turn"]
    if pace.is_by_move:
        times = [
            f"{pace.seconds_per_choice:g} s for a real choice",
            f"{pace.seconds_per_forced_move:g} s for a forced move",
        ]
    return listed([f"{pace.setup_minutes:g} min to set up"] * bool(pace.setup_minutes) + times)


def pace_note(pace: Pace) -> str:
    return f"Minutes assume {pace_in_words(pace)}. To fit them to real games, use simkit box --playtests."
