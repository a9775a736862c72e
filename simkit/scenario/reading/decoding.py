"""The text in a file's bytes, whichever way an editor or a spreadsheet saved it."""

import codecs
import re
import unicodedata

from simkit.errors import InputError

_MARKS = (  # UTF-32's little-endian mark starts with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CODE_PAGES = ("cp1252", "mac_roman")
_SAMPLE = 20_000
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_EVERYDAY = "àáâãäåæçèéêëìíîïñòóôõöøùúûüß\N{NO-BREAK SPACE}\N{MULTIPLICATION SIGN}"


def decode_text(data: bytes) -> str:
    """Line ends stay as they are. The caller puts the file's name before an InputError's message."""
    try:
        text = _decoded(data)
    except UnicodeDecodeError:
        raise InputError("the text is damaged or cut short; save it again as UTF-8.") from None
    if "\0" in text:
        raise InputError("this is not plain text; save it as UTF-8.")
    return text.lstrip("\ufeff")


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data:
        return data.decode(max(_WIDE, key=lambda encoding: _ascii_bytes(data[:_SAMPLE], encoding)))
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        page = max(_CODE_PAGES, key=lambda page: _likeness(data[:_SAMPLE].decode(page, "replace")))
        return data.decode(page, "replace")


def _ascii_bytes(sample: bytes, encoding: str) -> int:
    """Digits, separators and line ends are ASCII in any language, but only in the right encoding."""
    text = sample.decode(encoding, "ignore")
    return len("".join(char for char in text if "\t" <= char <= "~").encode(encoding))


def _likeness(text: str) -> int:
    """How much this looks like writing: the wrong code page puts capitals and symbols inside words."""
    score = 0
    for found in _NOT_ASCII.finditer(text):
        char, start = found[0], found.start()
        before, after = text[start - 1 : start], text[start + 1 : start + 2]
        if char == "\ufffd":
            score -= 5
        elif char.isupper() and before.islower():
            score -= 1
        elif char in _EVERYDAY or char == "\N{RIGHT SINGLE QUOTATION MARK}":
            score += 1
        elif unicodedata.category(char) in ("Pi", "Pf", "Pd") or char.isupper():
            score += not (before.isalpha() and after.isalpha())
    return score
