"""`cards.xlsx#sheet=Deck&name=Title&count=Qty`: a file, and where in it the deck is."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from simkit.errors import InputError, suggest
from simkit.scenario.reading.written import clipped

NO_COLUMN = "none"
_ESCAPED = str.maketrans({"%": "%25", ",": "%2C", "&": "%26", "|": "%7C"})


class Selection(NamedTuple):
    sheet: str = ""
    name: str = ""
    count_column: str = ""
    encoding: str = ""
    blank: str = ""  # the count that a blank cell stands for
    where: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a row must have one of the values in each column


def split_selection(text: str) -> tuple[str, Selection]:
    file, *rest = re.split(r"#(?=\w+=)", text, maxsplit=1)
    chosen = dict.fromkeys(("sheet", "name", "count", "encoding", "blank"), "")
    filters = []
    for part in re.split(r"[&#](?=\w+=)", rest[0]) if rest else ():
        key, _, value = part.partition("=")
        if key == "where":
            filters.append(_filter(value, file))
            continue
        if key not in chosen:
            advice = suggest(key, [*chosen, "where"])
            raise InputError(f"{file}: `{clipped(key)}=` cannot follow a deck list; {advice}")
        if chosen[key] or not value.strip():
            raise InputError(f"{file}: `{key}=` must be given one value.")
        chosen[key] = unquote(value).strip()
    if chosen["blank"] not in ("", "0", "1"):
        raise InputError(f"{file}: `blank=` says whether a blank count is 0 or 1, and takes nothing else.")
    sheet, name, count, encoding, blank = chosen.values()
    return file, Selection(sheet, name, count, encoding, blank, tuple(filters))


def _filter(text: str, file: str) -> tuple[str, tuple[str, ...]]:
    column, colon, values = text.partition(":")
    if not (colon and column.strip()):
        raise InputError(f"{file}: write `where=COLUMN:VALUE`, as in `where=Set:Base`.")
    return unquote(column).strip(), tuple(unquote(value).strip() for value in values.split("|"))


def selectors(**choices: str) -> str:
    return "#" + "&".join(f"{key}={clipped(value).translate(_ESCAPED)}" for key, value in choices.items())


def how_to_select(**choices: str) -> str:
    """The end of a message, for `choices` that would settle it."""
    return f"put `{selectors(**choices)}` after the file's name"
