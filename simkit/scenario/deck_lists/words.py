"""What a cell says: a count, a heading, a total or a remark."""

import re
from decimal import Decimal

from simkit.scenario.deck_lists.rows import NO_VALUE


def _words(text: str) -> frozenset[str]:
    return frozenset(word.strip() for word in text.split(","))


_NAMES = _words(
    "card, cards, name, names, card name, card names, cardname, name of card, title, card title, cardtitle,"
    "karte, karten, kartenname, titel, carte, nom, carta, nombre de la carta, nome, kaart, naam"
)
_COUNTS = _words(
    "count, counts, card count, cardcount, deck count, amount, how many, number of cards, no of cards,"
    "of cards, num cards, in deck, number in deck, anzahl, menge, stück, quantité, qté, cantidad, quantità,"
    "quantidade, aantal, antal"
)
_SURE_COUNTS = _words("qty, quantity, quantities, copies")  # even within a longer heading
_NEVER_COUNTS = _words(
    "id, index, row, cost, price, value, points, point, vp, score, rank, level, tier, power, strength,"
    "attack, defense, defence, health, hp, damage, mana, version, year, page, width, height,"
    "note, notes, comment, comments, text, description, effect, art, image, back, colour, color"
)
_COUNT = re.compile(r"""(?:'|=")?[x×+]?\s*(\d{1,9})(?:[.,](?!000\b)0+)?\s*(?:[x×]|copy|copies)?"?""", re.I)  # noqa: RUF001
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+0?[0-9]")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,/]{0,30}")
_TOTAL = re.compile(
    r"(?:(?:grand|deck|cards?) )?(?:totals?|sum|in all|deck size|summe|gesamt|totale|totaal)"
    r"(?: (?:of )?(?:cards|count|copies|qty|quantity))?(?: in deck)?"
)
_ERROR = re.compile(rf"#[A-Z/0]+[!?]|#N/A|#NV|#{{4,}}|Err:\d+|{NO_VALUE}")
_REMARK = re.compile(r"#+\s|#\Z|//|```")
_RULE = re.compile(r"[-=_*:+ ]{3,}")
_RANKS = _words("rank, ranks, value, values, number, numbers, face")
_SUITS = _words("suit, suits, colour, color")
_RANGE = re.compile(r"(\d{1,3}) ?(?:[-\u2013\u2014]|to|\.\.) ?(\d{1,3})", re.I)
_EACH = re.compile(r" ?(?:of )?each\Z", re.I)
_LONGEST_LABEL = 100
HEADER_WITHIN = 50  # rows of the top


def count_in(cell: str) -> int | None:
    """`6`, `6.0`, `6,0` and `6x` are 6. `6.000` is not, as it is six thousand in half of the world."""
    if len(cell) > _LONGEST_LABEL:
        return None
    if _EXPONENT.fullmatch(cell):
        number = Decimal(cell.replace(",", "."))
        return int(number) if number == int(number) else None
    found = _COUNT.fullmatch(cell)
    return int(found[1]) if found else None


def is_number(cell: str) -> bool:
    return count_in(cell) is not None or bool(_NUMBER.fullmatch(cell))


def says_copies(cell: str) -> bool:
    """`6 copies` is a count under any heading."""
    return count_in(cell) is not None and cell.casefold().endswith(("copy", "copies"))


def range_in(cell: str) -> list[str]:
    """The numbers that `2-12` stands for."""
    found = _RANGE.fullmatch(cell)
    return [str(number) for number in range(int(found[1]), int(found[2]) + 1)] if found else []


def without_each(cell: str) -> str:
    return _EACH.sub("", cell)


def heads_ranks(cell: str) -> bool:
    return _label(cell) in _RANKS or heads_names(cell)


def heads_suits(cell: str) -> bool:
    return _label(cell) in _SUITS


def heads_names(cell: str) -> bool:
    return _label(cell) in _NAMES


def heads_counts(cell: str) -> bool:
    label = _label(cell)
    return label in _COUNTS or not _SURE_COUNTS.isdisjoint(label.split())


def hints_at_counts(cell: str) -> bool:
    return not _COUNTS.isdisjoint(_label(cell).split())


def heads_other_numbers(cell: str) -> bool:
    words = _label(cell).split()
    return bool(words) and words[-1] in _NEVER_COUNTS and not hints_at_counts(cell)


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(_label(cell)))


def is_subtotal(cell: str) -> bool:
    return _label(cell) in ("subtotal", "sub total")


def is_section(cell: str) -> bool:
    """`Action cards` or `Actions:`."""
    return cell.endswith(":") or _label(cell).endswith(" cards")


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def is_remark(cell: str) -> bool:
    return bool(_REMARK.match(cell))


def is_rule(cell: str) -> bool:
    return bool(_RULE.fullmatch(cell))


def _label(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.casefold())) if len(cell) <= _LONGEST_LABEL else ""
