"""Commands that the user can paste into their own shell."""

import os
import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")
_POWERSHELL_READS_IN_DOUBLE_QUOTES = re.compile("[$`\u201c-\u201e]")
_POWERSHELL_SINGLE_QUOTE = re.compile("['\u2018-\u201b]")


def command_line(words: Iterable[str]) -> str:
    if sys.platform != "win32" or "MSYSTEM" in os.environ:  # Git Bash sets it
        return shlex.join(words)
    return " ".join(map(_windows_word, words))


def path_word(path: object) -> str:
    """So that it is not taken for an option."""
    text = str(path)
    return f"./{text}" if text.startswith("-") else text


def requoted(stored: str) -> str:
    """A stored command has a POSIX shell's quotes, on whichever system it was given."""
    try:
        return command_line(shlex.split(stored))
    except ValueError:  # edited by hand
        return stored


def _windows_word(word: str) -> str:
    """Double quotes suit cmd.exe and PowerShell alike, but for the signs that each takes for a variable."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if "PSMODULEPATH" not in os.environ or "PROMPT" in os.environ:  # only cmd.exe sets the latter
        return "^%".join(map(_double_quoted, word.split("%") if word.count("%") > 1 else [word]))
    if _POWERSHELL_READS_IN_DOUBLE_QUOTES.search(word):
        return "'" + _POWERSHELL_SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
    return _double_quoted(word)


def _double_quoted(text: str) -> str:
    """A program reads a backslash before a quote as an escape. Neither shell does, so quotes are doubled."""
    return '"' + re.sub(r'\\+(?="|\Z)', r"\g<0>\g<0>", text).replace('"', '""') + '"'
