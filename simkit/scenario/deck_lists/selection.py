"""`cards.xlsx#sheet=Deck&name=Title&count=Qty`: a file, and where in it the deck is."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from simkit.errors import InputError, suggest
from simkit.scenario.reading.written import clipped

NO_COLUMN = "none"
_ESCAPED = str.maketrans({"%": "%25", ",": "%2C", "&": "%26"})


class Selection(NamedTuple):
    sheet: str = ""
    name: str = ""
    count_column: str = ""
    encoding: str = ""


def split_selection(text: str) -> tuple[str, Selection]:
    file, *rest = re.split(r"#(?=\w+=)", text, maxsplit=1)
    chosen = dict.fromkeys(("sheet", "name", "count", "encoding"), "")
    for part in re.split(r"[&#](?=\w+=)", rest[0]) if rest else ():
        key, _, value = part.partition("=")
        if key not in chosen:
            raise InputError(f"{file}: `{clipped(key)}=` cannot follow a deck list; {suggest(key, chosen)}")
        if chosen[key] or not value.strip():
            raise InputError(f"{file}: `{key}=` must be given one value.")
        chosen[key] = unquote(value).strip()
    return file, Selection(*chosen.values())


def how_to_select(**choices: str) -> str:
    """The end of a message, for `choices` that would settle it."""
    parts = (f"{key}={clipped(value).translate(_ESCAPED)}" for key, value in choices.items())
    return f"put `#{'&'.join(parts)}` after the file's name"
