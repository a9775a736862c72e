"""A setting as a sentence names it: "4 players" for `players=4`."""

from collections.abc import Mapping, Sequence
from typing import Any

from simkit.plurals import counted
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.strategy_names import strategy_name
from simkit.reporting.wording import listed, printable, some_of
from simkit.runs.storage.manifest import GameFacts


def key_name(key: str, game: GameFacts) -> str:
    if key == "players":
        return "the number of players"
    if not key.startswith("cards."):
        return printable(key.removeprefix("rules."))
    typed = key.removeprefix("cards.")
    card = max(
        (name for name in game.cards if f"{typed.lower()}.".startswith(f"{name.lower()}.")),
        key=len,
        default="",
    )
    card = card or typed.partition(".")[0]
    attribute = typed[len(card) + 1 :].replace(".", " ") or "copies"
    return printable(f"the {attribute} of “{game.cards.get(card, card)}”")


def value_text(key: str, value: Any) -> str:
    if key == "strategies" and isinstance(value, str):
        return " + ".join(map(strategy_name, value.split("+")))
    return printable(setting_text(value))


def settings_in_words(values: Mapping[str, Any], game: GameFacts) -> str:
    """To follow "with"."""

    def told(key: str, value: Any) -> str:
        if key == "players":
            return counted(value, "player")
        if key == "strategies":
            return f"{value_text(key, value)} players"
        return f"{key_name(key, game)} at {value_text(key, value)}"

    return listed([told(key, value) for key, value in values.items()])


def several_settings(settings: Sequence[Mapping[str, Any]], game: GameFacts) -> str:
    """To follow "with". Values of one key share its name."""
    if len(keys := {key for values in settings for key in values}) > 1:
        return f"{counted(len(settings), 'setting')}, such as {settings_in_words(settings[0], game)}"
    (key,) = keys
    return (
        f"{key_name(key, game)} at {some_of([*dict.fromkeys(value_text(key, s[key]) for s in settings)], 6)}"
    )
