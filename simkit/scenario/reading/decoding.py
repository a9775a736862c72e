"""The text in a file's bytes, whichever way an editor or a spreadsheet saved it."""

import codecs
from typing import NamedTuple

import chardet

from simkit.errors import InputError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16le", "utf-16be", "utf-32", "utf-32le", "utf-32be")
_CODE_PAGES = ("cp1252", "mac-roman")  # each further one garbles more short files in these two
_PYTHON_ESCAPES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined")


class Decoded(NamedTuple):
    text: str  # with its line ends as they were
    encoding: str
    assumed: bool  # the file is not Unicode, and nobody named its encoding


def decode_text(data: bytes, named: str = "") -> Decoded:
    """The caller puts the file's name before an InputError's message."""
    encoding = named or _detected(data)
    try:
        if codecs.lookup(encoding).name in _PYTHON_ESCAPES:
            raise LookupError
        text = data.decode(encoding)
    except UnicodeError:
        cure = f"it is not {named}; correct `encoding=`, or" if named else "it is not text;"
        raise InputError(f"the file is damaged or cut short, or {cure} save it again as UTF-8.") from None
    except (LookupError, ValueError):
        raise InputError("`encoding=` must name a text encoding, such as cp1250, cp1251 or cp932.") from None
    if "\0" in text:
        raise InputError("this is not plain text; save it as UTF-8.")
    assumed = not named and encoding in _CODE_PAGES and not text.isascii()
    return Decoded(text.lstrip("\ufeff"), encoding, assumed)


def _detected(data: bytes) -> str:
    """chardet names none for what looks binary, which includes a list that starts with `BM`."""
    found = chardet.detect(
        data.translate(bytes.maketrans(b"#<", b"  ")),  # or it obeys a remark such as `# encoding=cp1252`
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + _CODE_PAGES,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"
