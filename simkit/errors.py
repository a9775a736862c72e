"""The errors that simkit raises on purpose. Each message is written to be read by a designer."""

import difflib
from collections.abc import Iterable

_MOST_NAMES_LISTED = 20


class SimkitError(Exception):
    """The base of every error below. Only a `multiline` message means its line breaks."""

    def __init__(self, message: str, multiline: bool = False) -> None:
        super().__init__(message)
        self.multiline = multiline


class InputError(SimkitError):
    """A scenario, file or argument that cannot be used. Nothing was written."""


class DealError(InputError):
    """Settings that are each valid, but with which the game cannot be dealt."""


class RunError(SimkitError):
    """A run that could not go on. What was finished is kept."""


class RuleError(SimkitError):
    """A game's rules did something impossible, such as drawing from an empty pile."""

    in_the_deal = False  # the set-up ran out of cards, so other settings may well be playable


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else the choices."""
    names = list(known)
    by_folded = {candidate.casefold(): candidate for candidate in names}
    nearest = difflib.get_close_matches(name[:100].casefold(), by_folded, n=1)
    if nearest:
        return f"did you mean `{by_folded[nearest[0]]}`?"
    if not names:
        return "there are none to choose from."
    listed = ", ".join(f"`{candidate}`" for candidate in names[:_MOST_NAMES_LISTED])
    unlisted = len(names) - _MOST_NAMES_LISTED
    return f"choose from {listed}" + (f" and {unlisted} more." if unlisted > 0 else ".")
