"""Attributes: the columns of a card sheet that a game reads."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args, get_origin, get_type_hints

from simkit.contract.complaints import WrongDeclaration
from simkit.contract.limits import MAX_OPTION
from simkit.contract.state import Array, PerCard

NO_VALUE = -1_000_000_000  # so far out of range that a rule which forgets to test for it cannot look right
COPIES = "copies"
_RESERVED_FIELDS = ("records",)  # by the views through which uncompiled rules read a record

Values = dict[str, Any]  # one card's, by attribute


class Attributes:
    """The columns that a game reads, each a `PerCard` field set to `attribute(...)`.

    Give the class to `Game` as `attributes`. Rules then read `rules.cards.cost[card]`.
    """


class Words:
    """A card's list of words: `size` in all, and `count[word]` of each."""

    size: int
    count: Array[int]


class Effect:
    """A card's effect. `amount[verb]` adds up what it surely does: 1 for a verb that takes no amount.

    Whatever lies within a choice, or is done for each of something, is left out of that sum.
    """

    first_step: int  # 0 where there is nothing to carry out
    amount: Array[int]


@dataclass(frozen=True)
class AttributeInfo:
    default: Any
    description: str
    min: float
    max: float
    words: tuple[str, ...]
    name: str = ""  # as sheets and scenarios call it
    field: str = ""  # as rules do
    item: type = int

    @property
    def type(self) -> Literal["number", "flag", "word", "words", "effect"]:
        if self.item in (int, float):
            return "word" if self.words else "number"
        return "flag" if self.item is bool else "words" if self.item is Words else "effect"

    @property
    def allowed(self) -> str:
        """The values that would work, in words."""
        listed = ", ".join(f'"{word}"' for word in self.words)
        return {
            "number": f"a {'whole ' * (self.item is int)}number from {self.min:,} to {self.max:,}",
            "flag": "true or false",
            "word": f"one of {listed}",
            "words": f"any of {listed}",
            "effect": "an effect",
        }[self.type]

    @property
    def blank(self) -> Any:
        """The value of a card that gives none."""
        return list(self.default) if self.type == "words" else self.default


def attribute(
    default: Any,
    description: str,
    *,
    min: float = 0,
    max: float = MAX_OPTION,
    words: Sequence[Any] = (),
    name: str = "",
) -> Any:
    """Declare one column of the card sheet, as a `PerCard` of `int`, `float`, `bool`, `Words` or `Effect`.

    Args:
        default: The value of a blank cell. With None, rules read `NO_VALUE` for a number or a word.
        description: What it means, for `simkit games` and reports.
        min, max: The bounds of a number.
        words: `Names`, or a list of text. A `PerCard[int]` then holds one of them, and `Words` any number.
        name: What sheets and scenarios call it, where that cannot be the field's name, as "class" cannot.
    """
    return AttributeInfo(default, description, min, max, tuple(getattr(words, "words", words)), name)


def attribute_name(heading: str) -> str:
    """`Gem colour` and `gem-colour` are both `gem_colour`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFC", heading).lower()).strip("_")


def describe_attributes(declaration: type) -> dict[str, AttributeInfo]:
    """Every attribute by its name, in the order declared."""
    described: dict[str, AttributeInfo] = {}
    for field, hint in get_type_hints(declaration).items():
        declared = getattr(declaration, field, None)
        item = get_args(hint)[0] if get_origin(hint) is PerCard else None
        if not isinstance(declared, AttributeInfo) or item not in (int, float, bool, Words, Effect):
            raise WrongDeclaration(
                f"write `{field}: PerCard[int] = kit.attribute(default, description)`, "
                "or the same with float, bool, kit.Words or kit.Effect",
                declaration,
                field,
            )
        info = replace(declared, name=attribute_name(declared.name or field), field=field, item=item)
        if problem := "is declared twice" if info.name in described else _fault_in(info):
            raise WrongDeclaration(f"the attribute `{info.name}` {problem}", declaration, field)
        described[info.name] = info
    for field, declared in vars(declaration).items():
        if isinstance(declared, AttributeInfo) and all(field != info.field for info in described.values()):
            raise WrongDeclaration(
                f"`{field}` needs a type, as in `{field}: PerCard[int]`", declaration, field
            )
    return described


def _fault_in(info: AttributeInfo) -> str | None:
    if info.name in ("", COPIES) or info.field in _RESERVED_FIELDS or info.field.startswith("_"):
        return "has a name that simkit has its own use for; rename it"
    if bool(info.words) != (info.type in ("word", "words")) or (info.words and info.item is float):
        return "must be a PerCard[int] or a PerCard[kit.Words] to take `words`, and the latter needs them"
    if not all(isinstance(word, str) and word.strip() for word in info.words):
        return "has `words` that are not text"
    if len({word.casefold() for word in info.words}) < len(info.words):
        return "lists one of its `words` twice"
    if not NO_VALUE < info.min <= info.max < -NO_VALUE:
        return "needs `min` and `max` in order, and each under a billion"
    if not _allows_default(info):
        wanted = {"words": "a list of its `words`, such as []", "effect": '""'}.get(info.type, info.allowed)
        return f"needs a default that is {wanted}"
    return None


def _allows_default(info: AttributeInfo) -> bool:
    default = info.default
    match info.type:
        case "number":
            return default is None or (type(default) in (int, info.item) and info.min <= default <= info.max)
        case "flag":
            return type(default) is bool
        case "word":
            return default is None or default in info.words
        case "words":
            return isinstance(default, list | tuple) and all(word in info.words for word in default)
    return bool(default == "")
