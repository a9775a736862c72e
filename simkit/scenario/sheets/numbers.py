"""Numbers as designers type them, and as spreadsheets show them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

_LONGEST = 40
_SIGNS = str.maketrans("\u2212\u2013\u2010\u2011\xa0\u202f\u2019", "----  '")
_SIGNS |= {code: code - 0xFEE0 for code in range(0xFF0B, 0xFF1A)}  # full-width digits and signs
_WRAPPED = re.compile(r"""'(.*)|="(.*)\"""")  # so that a spreadsheet leaves it as text
_SIGNED = re.compile(r"(?P<sign>[-+]?) ?(?P<digits>[0-9.,][0-9.,' ]*?)(?P<power>[eE][-+]?[0-9]{1,3})?")
_PLAIN = re.compile(r"[0-9]+|[0-9]*(?P<mark>[.,])[0-9]+")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}(?P<gap>[.,' ])[0-9]{3}(?:(?P=gap)[0-9]{3})*(?:(?!(?P=gap))[.,][0-9]+)?"
)


class TwoReadings(ValueError):
    """`1,500` is fifteen hundred in some countries, and one and a half in others."""


def number_in(cell: str, decimal_marks: str = "") -> Decimal | None:
    """`+2`, `$3` and `2,5` are numbers, and `3+` is not. `decimal_marks` are those known to be in use."""
    if not (found := _SIGNED.fullmatch(_bare(cell))):
        return None
    digits = found["digits"]
    if _EITHER_WAY.fullmatch(digits) and digits[-4] not in decimal_marks and not found["power"]:
        raise TwoReadings(cell)
    if not _PLAIN.fullmatch(digits):
        if not (grouped := _GROUPED.fullmatch(digits)):
            return None
        digits = digits.replace(grouped["gap"], "")
    return Decimal(found["sign"] + digits.replace(",", ".") + (found["power"] or ""))


def looks_like_number(cell: str) -> bool:
    return number_in(cell, ".,") is not None


def decimal_marks_in(cells: Iterable[str]) -> str:
    """The marks that some cell of a column uses as nothing but a decimal mark, as `2,5` does."""
    found = (_SIGNED.fullmatch(_bare(cell)) for cell in cells)
    sure = (
        _PLAIN.fullmatch(each["digits"])
        for each in found
        if each and not _EITHER_WAY.fullmatch(each["digits"])
    )
    return "".join({plain["mark"] for plain in sure if plain and plain["mark"]})


def _bare(cell: str) -> str:
    """Without the one currency sign that may stand at either end, or next to the sign."""
    if len(cell) > _LONGEST:
        return ""
    wrapped = _WRAPPED.fullmatch(cell)
    text = (wrapped[1] or wrapped[2] or "" if wrapped else cell).translate(_SIGNS).strip()
    for place in (0, len(text) - 1, int(text[:1] in "+-")):
        if 0 <= place < len(text) and unicodedata.category(text[place]) == "Sc":
            return (text[:place] + text[place + 1 :]).strip()
    return text
