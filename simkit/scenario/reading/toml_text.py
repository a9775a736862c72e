"""TOML as people type it: with any line ends, Windows paths, and numbers such as 1,000,000 or 50k."""

import re
import tomllib
from typing import Any

from simkit.errors import InputError
from simkit.scenario.reading.spelling import COUNT_KEYS, lookalike_in

# The parser's work grows with the square of a key's length, and each dot in a key costs it a kilobyte.
_ENDLESS_KEY = re.compile(r"(?:\.[\w \t-]*+){30}")
_MOST_DOTS = 100_000

# A string that is never closed matches too, so that no text is scanned twice.
_STRING_OR_COMMENT = (
    r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|\#.*"""
)
_VALUE_ENDS = r"(?=[ \t]*+(?:[,\]}\#]|$))"
_PIECE = re.compile(
    rf"""(?P<title>^[ \t]*+name[ \t]*+=[ \t]*+)?(?P<text>{_STRING_OR_COMMENT})
    | (?P<count_key>^[ \t]*+(?:{"|".join(COUNT_KEYS)})[ \t]*+=[ \t]*+)
        (?P<count>\d{{1,3}}(?:[ .]\d{{3}})++){_VALUE_ENDS}
    | (?P<equals>=[ \t]*+)(?P<grouped>\d{{1,3}}(?:,\d{{3}})++){_VALUE_ENDS}
    | (?<=[=\[,\s])(?P<scaled>\d++(?:\.\d++)?[ ]?[kKmM]){_VALUE_ENDS}""",
    re.MULTILINE | re.VERBOSE,
)
_FILE_ENDING = re.compile(r"\.[A-Za-z]{2,4}\b")
_BACKSLASH = re.compile(r'(\\(?:[\\"]|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}))|\\')
_LINE_NUMBER = re.compile(r"at line (\d+),")


def parse_toml(text: str) -> dict[str, Any]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    too_deep = InputError("this is nested too deeply to be a scenario.")
    outline = re.sub(_STRING_OR_COMMENT, "_", text)
    if outline.count(".") > _MOST_DOTS or _ENDLESS_KEY.search(outline):
        raise too_deep
    try:
        return tomllib.loads(_PIECE.sub(_as_meant, text))
    except RecursionError:
        raise too_deep from None
    except ValueError as fault:
        raise InputError(_explained(str(fault), text.split("\n"))) from None


def _as_meant(piece: re.Match[str]) -> str:
    """Numbers go into quotes, for their key to judge. In a path, `\\n` is a backslash and an n."""
    if not (text := piece["text"]):
        number = piece["count"] or piece["grouped"] or piece["scaled"]
        return f'{piece["count_key"] or piece["equals"] or ""}"{number}"'
    if piece["title"] or not text.startswith('"') or not _FILE_ENDING.search(text):
        return piece[0]
    return _BACKSLASH.sub(lambda found: found[1] or "\\\\", text)


def _explained(fault: str, lines: list[str]) -> str:
    place = _LINE_NUMBER.search(fault)
    number = int(place[1]) if place else len(lines)
    line = lines[min(number, len(lines)) - 1]
    # What stands within a closed string or a comment is not to blame.
    bare = re.sub(r""""[^"]*"|'[^']*'|#.*""", "", line)
    if lookalike := lookalike_in(bare):
        return f"line {number} has {lookalike}."
    hint = ""
    if re.search(r"=\s*+\d++,\d", bare):
        hint = " Write a fraction with a point, as in 2.5, and a list in brackets, as in [2, 5]."
    elif re.search(r"\d\s?%", bare):
        hint = " Write a share as a fraction, such as 0.02 for 2%."
    elif re.search(r"=\s*+(True|False|TRUE|FALSE)\b", bare):
        hint = " Write true and false in small letters."
    elif "Invalid value" in fault:
        hint = ' Words need quotes, as in key = "word".'
    elif "Cannot overwrite" in fault:
        hint = " That key is given twice."
    return f"this is not valid TOML: {fault}.{hint}"
