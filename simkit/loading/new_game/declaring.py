"""The starter for a sheet, with that sheet's columns declared in its source."""

import keyword
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from simkit.contract.attributes import AttributeInfo
from simkit.contract.complaints import WrongDeclaration
from simkit.contract.limits import MAX_OPTION
from simkit.contract.names import Names

_WIDTH = 110
_CLASS, _NO_FIELDS = "class Cards(", "    pass\n"
_SCORING = re.compile(r"    return 1 \+ kit\.count.*\n")
_SCORES_BEST = (
    r"(?:^|_)(?:points?|vps?|victory|score)(?:_|$)",
    r"(?:^|_)(?:value|rank|power|strength)(?:_|$)",
    "",
)
# Within the class, a field of one of these names would hide what the next line needs.
_TAKEN_FIELDS = ("int", "float", "bool", "kit", "records")


@dataclass(frozen=True)
class SheetColumns:
    """What a sheet's columns hold."""

    attributes: dict[str, AttributeInfo]
    remarks: dict[str, str]  # on any attribute whose type may surprise
    left_out: dict[str, str]  # by heading: why no attribute reads it


def with_columns(source: str, columns: SheetColumns) -> str:
    taken, lines, constants = set(re.findall(r"\b[A-Z]\w*", source)), [], []
    attributes = _with_fields(columns.attributes.values())
    for info in attributes:
        words = ""
        if info.words:
            words = _unused(info.field.title().replace("_", ""), taken)
            constants.append(_words_declared(words, info.words))
        if info.name in columns.remarks:
            lines.append(_comment(f"{columns.remarks[info.name]}."))
        lines.append(_declared(info, words))
    lines += [
        _comment(f"The column `{heading}` is not read: {why}.") for heading, why in columns.left_out.items()
    ]
    source = _SCORING.sub(lambda found: _scoring(attributes) or found[0], source)
    start, _, rest = source.partition(_CLASS)
    rest = rest.replace(_NO_FIELDS, "".join(lines) + _NO_FIELDS * (not attributes), 1)
    return start + "".join(constants) + "\n\n" * bool(constants) + _CLASS + rest


def literal(value: object) -> str:
    """As Python source, which keeps a user's text as text."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(key)}: {literal(each)}" for key, each in value.items()) + "}"
    text = repr(value)
    return f'"{text[1:-1]}"' if text.startswith("'") and '"' not in text else text


def _with_fields(attributes: Iterable[AttributeInfo]) -> list[AttributeInfo]:
    taken, named = {*_TAKEN_FIELDS, *keyword.kwlist}, []
    for info in attributes:
        plain = unicodedata.normalize("NFKC", info.name)  # as Python would read it
        field = next(text for text in (plain, f"column_{plain}", "column") if text.isidentifier())
        named.append(replace(info, field=_unused(field, taken)))
    return named


def _unused(name: str, taken: set[str]) -> str:
    while name in taken or keyword.iskeyword(name):
        name += "_"
    taken.add(name)
    return name


def _words_declared(constant: str, words: tuple[str, ...]) -> str:
    try:
        Names(*words)
        start, end = f"{constant} = Names(", ")"
    except WrongDeclaration:  # such as signs, which no constant could be named after
        start, end = f"{constant} = [", "]"
    return _wrapped(start, [*map(literal, words)], end, "")


def _declared(info: AttributeInfo, words: str) -> str:
    item = "kit.Words" if info.type == "words" else info.item.__name__
    arguments = [literal(info.default), literal(info.description)]
    arguments += [f"min={info.min:_}"] * (info.min != 0) + [f"max={info.max:_}"] * (info.max != MAX_OPTION)
    arguments += [f"words={words}"] * bool(words) + [f"name={literal(info.name)}"] * (info.field != info.name)
    return _wrapped(f"{info.field}: kit.PerCard[{item}] = kit.attribute(", arguments, ")", "    ")


def _wrapped(start: str, items: list[str], end: str, indent: str) -> str:
    line = f"{indent}{start}{', '.join(items)}{end}\n"
    if len(line) <= _WIDTH:
        return line
    return "".join([f"{indent}{start}\n", *(f"{indent}    {item},\n" for item in items), f"{indent}{end}\n"])


def _comment(text: str) -> str:
    return f"    # {''.join(letter if letter.isprintable() else ' ' for letter in text)}\n"


def _scoring(attributes: list[AttributeInfo]) -> str | None:
    """By the column that most looks like points, if any holds a number for every card."""
    numbers = [i for i in attributes if i.type == "number" and i.default is not None and i.max == MAX_OPTION]
    found = next(
        (info for pattern in _SCORES_BEST for info in numbers if re.search(pattern, info.name)), None
    )
    if not found:
        return None
    value = f"rules.cards.{found.field}[card]"
    return f"    return {value if found.item is int else f'round({value})'}\n"
