"""Names for the files and folders that a scenario gets by default."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any

_LONGEST_NAME = 50  # characters of up to four bytes, within a file system's 255
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def safe_name(name: str) -> str:
    """Letters, digits and hyphens: one part of a path, which needs no quotes in a shell."""
    safe = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:_LONGEST_NAME].rstrip("-")
    return f"{safe}-scenario".lstrip("-") if not safe or _WINDOWS_DEVICE.fullmatch(safe) else safe


def fingerprint(settings: Mapping[str, Any], game_digest: str) -> str:
    """The same for two runs only if the longer one starts with the shorter."""
    fixed = {key: value for key, value in settings.items() if key not in ("name", "games")}
    fixed["seconds_per_turn"] = float(fixed["seconds_per_turn"])
    return hashlib.sha256(json.dumps([fixed, game_digest], sort_keys=True).encode()).hexdigest()[:8]
