"""Numbers, paths and punctuation as people type them."""

import os
import re
import unicodedata
from decimal import Decimal
from pathlib import Path

COUNT_KEYS = ("games", "detail", "seed")

_GROUPED = re.compile(r"[1-9]\d{0,2}([,_' \xa0\u202f])\d{3}(?:\1\d{3})*")
_SCALED = re.compile(r"(\d{1,30}(?:\.\d{1,30})?(?:[eE]\+?\d{1,2})?) ?([kKM]?)")
_POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_SCALES = {"": 1, "k": 1000, "K": 1000, "M": 1_000_000}
_LOOKALIKES = (
    (
        re.compile("[\u2018-\u201f\xab\xbb\xb4\u2032\u2033\uff02\uff07]"),
        "a curly quote",
        'a straight one (")',
    ),
    (re.compile("[\u2010-\u2015\u2212]"), "a typographic dash", "a hyphen (-)"),
    (re.compile("[\xa0\u2007\u202f]"), "a non-breaking space", "an ordinary space"),
    (re.compile("[\u2000-\u200a\u3000]"), "a typographic space", "an ordinary space"),
    (re.compile("[\uff01-\uff5e]"), "a full-width character", "the ordinary one"),
)


def whole_number_in(text: str, key: str) -> int | None:
    """From `1,000,000`, `1e6`, `1M` or `50k`. None for `1.000`, which is 1 in some countries only."""
    # Outside the counts, a small `m` could stand for minutes.
    text = text.strip().upper() if key in COUNT_KEYS else text.strip()
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    scaled = _SCALED.fullmatch(text.replace("_", ""))
    if not scaled or _POINT_OR_THOUSANDS.fullmatch(text):
        return None
    number, divisor = Decimal(scaled[1]).as_integer_ratio()
    whole, rest = divmod(number * _SCALES[scaled[2]], divisor)
    return None if rest else whole


def local_path(text: str, folder: Path) -> str:
    """A backslash parts folders on any system, unless a file really has one in its name."""
    return text if "\\" not in text or os.path.lexists(folder / text) else text.replace("\\", "/")


def lookalike_in(text: str) -> str | None:
    """Names the first character that passes for plain punctuation or cannot be seen, and the cure."""
    for letter in text:
        if letter.isascii() and (letter.isprintable() or letter in "\t\n"):
            continue
        code = f"U+{ord(letter):04X}"
        for pattern, noun, cure in _LOOKALIKES:
            if pattern.match(letter):
                return f"{noun} ({letter if letter.isprintable() else code}); type {cure} instead"
        if unicodedata.category(letter) in ("Cc", "Cf", "Zl", "Zp"):
            return f"an invisible character ({code}); delete it"
    return None
