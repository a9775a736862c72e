"""Which cards a move uses, in a game whose moves name them."""

from functools import lru_cache

from simkit.compiler.codegen import Function, generated_rule
from simkit.contract.rulebook import Rulebook
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.kit.zones import NO_CARD

_DETAILS = ("detail_of(move)", "extra_of(move)")


@lru_cache(maxsize=64)
def card_reader(book: Rulebook) -> Function:
    """card_used(move, place), for place 0 and 1: a card or NO_CARD. Without `card_details` it finds none."""
    lines = []
    for kind, move in enumerate(book.moves if book.card_details else ()):
        cards = [_DETAILS[place] for place in book.card_details.get(move.name, ())]
        for place, card in enumerate([str(book.card_names.index(move.card))] if move.card else cards):
            lines.append(f"if kind_of(move) == {kind} and place == {place}: return {card}")
    names = {function.__name__: function for function in (kind_of, detail_of, extra_of)}
    return generated_rule("card_used", "move, place", [*lines, f"return {NO_CARD}"], **names)


@lru_cache(maxsize=64)
def card_namer(book: Rulebook) -> Function:
    """card_named(move): the card that it is about, even if it does not use it, or NO_CARD."""
    lines = []
    for kind, move in enumerate(book.moves):
        if move.card:
            lines.append(f"if kind_of(move) == {kind}: return {book.card_names.index(move.card)}")
        elif move.card_place is not None:
            lines.append(f"if kind_of(move) == {kind}: return {_DETAILS[move.card_place]}")
    names = {function.__name__: function for function in (kind_of, detail_of, extra_of)}
    return generated_rule("card_named", "move", [*lines, f"return {NO_CARD}"], **names)
