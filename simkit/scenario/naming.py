"""Names for the files and folders that a scenario gets by default."""

import hashlib
import json
import re

from simkit.scenario.model import Scenario

_LONGEST_NAME = 50  # characters of up to four bytes, within a file system's 255
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def safe_name(name: str) -> str:
    """Letters, digits and hyphens: one part of a path, which needs no quotes in a shell."""
    safe = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:_LONGEST_NAME].rstrip("-")
    return f"{safe}-scenario".lstrip("-") if not safe or _WINDOWS_DEVICE.fullmatch(safe) else safe


def fingerprint(scenario: Scenario) -> str:
    """A short hash of all that decides what a game's rows are."""
    fixed = {key: value for key, value in scenario.to_dict().items() if key not in ("name", "games", "decks")}
    return hashlib.sha256(json.dumps([fixed, scenario.book.digest]).encode()).hexdigest()[:8]
