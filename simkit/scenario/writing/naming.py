"""Names for the files and folders that a scenario gets by default."""

import re

_LONGEST_NAME = 50  # characters of up to four bytes, within a file system's 255
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def safe_name(name: str) -> str:
    """Letters, digits and hyphens: one part of a path, which needs no quotes in a shell."""
    safe = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:_LONGEST_NAME].rstrip("-")
    return f"{safe}-scenario".lstrip("-") if not safe or _WINDOWS_DEVICE.fullmatch(safe) else safe
