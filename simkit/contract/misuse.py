"""What to write instead, for a designer who takes a zone, a pile or the legal moves for a Python list."""

from collections.abc import Sequence

_SHAPES = {("kinds", "size", "count"): "Zone", ("size", "cards"): "Pile", ("size", "move"): "Moves"}
_INSTEAD = {
    "Zone": {
        "len": "write `zone.size`",
        "truth": "write `zone.size > 0`",
        "index": "it has no order, so use `zone.count[card]`, `kit.lowest(zone)` or `kit.highest(zone)`",
        "loop": "write `for card in range(len(zone.count)):`, and within it `if zone.count[card]:`",
        "in": "write `kit.count(zone, card) > 0`",
        "change": "it has `size` and `count[card]`, and changes through `kit.add`, `kit.remove` and the like",
    },
    "Pile": {
        "len": "write `pile.size`",
        "truth": "write `pile.size > 0`",
        "index": "write `pile.cards[position]`, from 0 at the bottom, or `kit.top(pile)`",
        "loop": "write `for position in range(pile.size):`, and read `pile.cards[position]`",
        "in": "write `kit.count(pile, card) > 0`",
        "change": "it has `size` and `cards[position]`, and changes through `kit.add` and the like",
    },
    "Moves": {
        "len": "write `moves.size`",
        "truth": "write `moves.size > 0`",
        "index": "write `moves.move[index]`",
        "loop": "write `for index in range(moves.size):`, and read `moves.move[index]`",
        "in": "write `move in moves.move[: moves.size]`",
        "change": "it has `size` and `move[index]`, and grows through `kit.offer(moves, move)`",
    },
}
LEFTOVERS = {
    "Pile": "Use `kit.top(pile)` for the top card, `pile.size` for how many, and `pile.cards[: pile.size]` "
    "for all.",
    "Moves": "Use `moves.move[moves.size - 1]` for the last, `moves.size` for how many, and "
    "`moves.move[: moves.size]` for all.",
}


def shape_of(fields: Sequence[str]) -> str | None:
    """The kit's name for a record with just these fields, if it holds cards or moves."""
    return _SHAPES.get(tuple(name for name in fields if name not in ("viewers", "known", "lacks")))


def square_brackets(name: str) -> str:
    return f"`{name}` is not a function: write `{name}[...]`, with square brackets."


def not_a_list(shape: str | None, use: str) -> str:
    if shape is None:
        return "This is a record, not a list: name one of its fields, as in `state.score[seat]`."
    return f"A `{shape}` is not a list: {_INSTEAD[shape][use]}."
