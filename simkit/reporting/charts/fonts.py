"""Letters that the charts' own font lacks: another installed font draws them, or their codes stand in."""

from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

from simkit.reporting.wording import printable

_OWN_FAMILY = "DejaVu Sans"  # it comes with matplotlib
_NO_REAL_LETTERS = ("Last Resort", "LastResort", "cm", "STIXNonUnicode")


def drawable(text: str) -> str:
    """With `U+9F8D` for a letter that no font has, since empty boxes all look alike."""
    letters = (letter if _family_with(letter) else f" U+{ord(letter):04X} " for letter in printable(text))
    return " ".join("".join(letters).split())


def set_as_plain_text(figure: Figure) -> None:
    """Dollar signs open no formula, and each text gets the fonts that its letters need."""
    for text in figure.findobj(Text):
        text.set_parse_math(False)
        others = set(map(_family_with, text.get_text())) - {_OWN_FAMILY, ""}
        text.set_fontfamily([_OWN_FAMILY, *sorted(others)])
        if not text.get_text().isascii():
            text.set_fontweight("normal")  # a family's bold has fewer letters than the face that was checked


@cache
def _family_with(letter: str) -> str:
    if letter.isascii():
        return _OWN_FAMILY
    return next((family for family in _families() if ord(letter) in _letters_of(family)), "")


@cache
def _families() -> list[str]:
    names = {font.name for font in font_manager.fontManager.ttflist if 300 <= _weight(font.weight) <= 500}
    usable = (name for name in names if not name.startswith(_NO_REAL_LETTERS))
    return sorted(usable, key=lambda name: (name != _OWN_FAMILY, "Sans" not in name, name))


def _weight(weight: str | int) -> int:
    return font_manager.weight_dict.get(weight, 400) if isinstance(weight, str) else weight


@cache
def _letters_of(family: str) -> frozenset[int]:
    try:
        file = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        return frozenset(font_manager.get_font(file).get_charmap())
    except (OSError, RuntimeError, ValueError):  # removed or damaged since matplotlib listed it
        return frozenset()
