"""A state as a row of numbers, from one seat's place at the table. Each number is a slot.

The row is the same for any game: some facts about the turn, the fields of the table, and then each seat's
fields, starting with the viewer's. It holds secrets too; `Slot.secret` says which they are.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from simkit.compiler.codegen import Function, generated_rule
from simkit.compiler.primitives.integers import count_bits, highest_bit, is_below
from simkit.compiler.primitives.neurons import NEURONS
from simkit.compiler.rule import compiled_as, large_rule, rule
from simkit.contract.layout import FieldInfo
from simkit.contract.names import Names
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import KINDS_IN_MASK, Dice, PerCard, Pile, State, Stream, Zone
from simkit.kit.moves import detail_of, kind_of
from simkit.kit.zones import lowest

# A "number" was declared with no meaning, and may turn out to be a set of bits. A "word" has no order.
Sort = Literal["amount", "number", "word", "card", "bits"]

MOST_NIBBLES = 64  # slots at the end of a view, for the parts of those numbers that are sets of bits
WORD_BITS = 30  # of a number, in one slot
_LONGEST_ARRAY = 1024
_FLOAT_STEPS = 16  # to one whole number


class Slot(NamedTuple):
    group: str  # slots that are alike, such as the counts of one zone
    entry: str  # which of them it is
    sort: Sort
    secret: bool = False
    field: str = ""
    card: int | None = None  # that it is about

    @property
    def name(self) -> str:
        return f"{self.group}[{self.entry}]"


class _Piece(NamedTuple):
    """One slot, or with `entries` one for each `k`."""

    name: str
    code: str
    sort: Sort = "amount"
    entries: int = 0
    by_card: bool = False
    shows: bool = False  # even where its field is hidden
    counted: str = ""  # the pile whose cards it counts
    condition: str = ""  # without which it is 0


# An outlook is how things would stand at the viewer's next turn. It is 0 until `look_ahead` fills it in.
NEXT_CHOICES, NEXT_RESULT = range(2)
NEXT_STANDING = 2  # after a seat's standing
_TURN = (
    _Piece("outlook choices", "0"),
    _Piece("outlook result", "0", "word"),
    _Piece("seat", "seat", "word"),
    _Piece("turn_seat", "from_seat(state.turn_seat, seat, players)", "word"),
    _Piece("to_move", "from_seat(state.seat, seat, players)", "word"),
    _Piece("choices", "choices"),
    _Piece("turns", "state.turns - state.turns_before_round"),
    _Piece("rounds", "state.rounds"),
    _Piece("result", "state.over * (1 + (state.winners >> seat & 1))", "word"),
)


# Worked out from the game's own standing, or else from the scores. The first of each seat's slots.
_STANDING = (
    _Piece("standing", "standing(state, rules, owner)"),
    _Piece("lead", "0"),  # over the best rival, once every standing is known
    _Piece("outlook", "0"),
)


def standing_slots(book: Rulebook) -> tuple[int, int]:
    """Where the viewer's standing lies in a view, and how far apart the seats' are."""
    table, seat = (sum(piece.entries or 1 for _, piece in part) for part in _parts(book))
    return table, seat


def view_length(book: Rulebook, players: int) -> int:
    """In whole blocks, with room for the nibbles."""
    table, seat = standing_slots(book)
    return -(-(table + players * seat + MOST_NIBBLES) // NEURONS) * NEURONS


def slots_of(book: Rulebook, players: int) -> list[Slot]:
    table, seat = _parts(book)
    slots = []
    for offset, part in [(None, table), *((offset, seat) for offset in range(players))]:
        for info, piece in part:
            group = piece.name if offset is None else f"seat+{offset} {piece.name}"
            secret = bool(info) and not piece.shows and _may_be_hidden(info, offset)
            secret |= piece in _STANDING  # it may be worked out from anything
            for k in range(piece.entries or 1):
                card = k if piece.by_card and k < len(book.card_names) else None
                entry = str(k) if card is None else book.card_names[card]
                slots.append(Slot(group, entry, piece.sort, secret, info.name if info else "", card))
    return slots


def _may_be_hidden(info: Any, offset: int | None) -> bool:
    audience = info.declared.seen_by
    return not (
        audience == "all"
        or (audience in ("owner", "side") and offset == 0)
        or (audience == "others" and offset != 0)
    )


@lru_cache(maxsize=64)
def make_standing(book: Rulebook) -> Function:
    """standing(state, rules, seat), as a slot holds it."""
    own = (
        "own(state, rules, seat)"
        if book.game.standing
        else "-" * book.game.low_score_wins + "state.score[seat]"
    )
    names: dict[str, Any] = {"own": book.game.standing, "as_slot": _as_slot}
    return generated_rule("standing", "state, rules, seat", [f"return as_slot({own})"], **names)


@lru_cache(maxsize=64)
def make_look(book: Rulebook) -> Function:
    """look(state, rules, seat, choices, view), where the seat to move has this many `choices`."""
    table, seat = _parts(book)
    table_lines, table_slots = _writing(table, "0")
    seat_lines, seat_slots = _writing(seat, "block")
    rivals = "False" if book.game.cooperative else "other != offset"
    if book.sides:
        rivals = "state.side[(seat + other) % players] != state.side[(seat + offset) % players]"
    lines = [
        "players, slots = rules.players, view.slots",
        *table_lines,
        "for offset in range(players):",
        "    owner = seat + offset - players * (seat + offset >= players)",
        f"    block = {table_slots} + offset * {seat_slots}",
        *(f"    {line}" for line in seat_lines),
        "for offset in range(players):",
        f"    best, block = -(1 << WORD_BITS), {table_slots} + offset * {seat_slots}",
        "    for other in range(players):",
        f"        if {rivals}: best = max(best, slots[{table_slots} + other * {seat_slots}])",
        "    slots[block + 1] = slots[block] - best if best > -(1 << WORD_BITS) else 0",
    ]
    rules = (from_seat, low_word, high_word, from_float, card_at, count_bits, highest_bit, lowest, is_below)
    names = {function.__name__: function for function in (*rules, kind_of, detail_of)}
    names["standing"] = make_standing(book)
    lines = [line.replace("WORD_BITS", str(WORD_BITS)) for line in lines]
    return generated_rule("look", "state, rules, seat, choices, view", lines, large_rule, **names)


_Part = list[tuple[FieldInfo | None, _Piece]]


def _writing(part: _Part, start: str) -> tuple[list[str], int]:
    lines, used = [], 0
    for _, piece in part:
        at = f"{start} + {used}"
        code = f"({piece.code}) * ({piece.condition})" if piece.condition else piece.code
        lines.append(f"for k in range({piece.entries}): " * bool(piece.entries))
        lines[-1] += f"slots[{at}{' + k' * bool(piece.entries)}] = {code}"
        if pile := piece.counted:
            lines += [
                f"for k in range({pile}.size * ({piece.condition or 1})):",
                f"    if is_below({pile}.cards[k], {piece.entries}): slots[{at} + {pile}.cards[k]] += 1",
            ]
        used += piece.entries or 1
    return lines, used


@lru_cache(maxsize=64)
def _parts(book: Rulebook) -> tuple[_Part, _Part]:
    table: _Part = [(None, piece) for piece in _TURN]
    seat: _Part = [(None, piece) for piece in _STANDING]
    for info in filter(_is_in_play, book.state.fields):
        pieces = list(_field_pieces(book, info))
        declared = info.declared
        if declared.seen_by == "side" or isinstance(declared.seen_by, int) or info.remembers_entries:
            # Who sees it changes from game to game, so it is also given as the viewer sees it.
            seen = f"not ({info.hidden_if})"
            pieces += [
                piece._replace(name=f"{piece.name} if seen", shows=True, condition=seen)
                for piece in pieces
                if not piece.shows
            ]
            pieces.append(_Piece(f"{info.name} is seen", seen, shows=True))
        (seat if info.per_seat else table).extend((info, piece) for piece in pieces)
    return table, seat


def _is_in_play(info: FieldInfo) -> bool:
    """A tally is kept for reports, and a hidden memo for the game's own `resample`."""
    declared = info.declared
    return not (
        (info.name in State.__annotations__ and info.name not in ("score", "out"))
        or info.name[0] == "_"
        or info.item is Stream
        or declared.labels
        or (declared.memo and declared.seen_by == "nobody")
    )


def _field_pieces(book: Rulebook, info: FieldInfo) -> Iterator[_Piece]:
    field = f"state.{info.name}"
    if info.row is None or info.per_seat:
        yield from _item_pieces(book, info, info.name, field + "[owner]" * info.per_seat)
        return
    length = min(book.state.dtype[info.name].shape[0], _LONGEST_ARRAY)
    if info.item in (Zone, Pile, Dice):
        for index in range(length):
            yield from _item_pieces(book, info, f"{info.name}[{index}]", f"{field}[{index}]")
    else:
        entry = next(_item_pieces(book, info, info.name, f"{field}[k]"))
        yield entry._replace(entries=length, by_card=info.row is PerCard)


def _item_pieces(book: Rulebook, info: FieldInfo, name: str, item: str) -> Iterator[_Piece]:
    kinds, means = book.sizes.kinds, info.declared.means
    if info.item in (Zone, Pile, Dice):
        yield _Piece(f"{name} size", f"{item}.size", shows=True)
    if info.item is Zone:
        yield _Piece(name, f"{item}.count[k]", entries=kinds, by_card=True)
        if 1 < kinds <= KINDS_IN_MASK:
            yield _Piece(f"{name} kinds", f"count_bits({item}.kinds)")
            yield _Piece(f"{name} lowest", f"lowest({item})", "card")
            yield _Piece(f"{name} highest", f"highest_bit({item}.kinds)", "card")
        if info.declared.remembered:
            known = f"{item}.known[seat * {kinds} + k]"
            yield _Piece(f"{name} known", known, entries=kinds, by_card=True, shows=True)
            yield _Piece(f"{name} lacks", f"{item}.lacks[k]", entries=kinds, by_card=True, shows=True)
    elif info.item is Pile:
        sort: Sort = "card" if book.cards else "amount"
        yield _Piece(f"{name} top", f"card_at({item}, {item}.size - 1)", sort)
        if info.declared.seen_by != "nobody":
            yield _Piece(f"{name} second", f"card_at({item}, {item}.size - 2)", sort)
            yield _Piece(f"{name} bottom", f"card_at({item}, 0)", sort)
            yield _Piece(name, "0", entries=kinds, by_card=True, counted=item)
    elif info.item is Dice:
        yield _Piece(name, f"{item}.showing[k + 1]", entries=info.declared.faces)
    elif info.item is float:
        yield _Piece(name, f"from_float({item})")
    elif info.item is bool or info.name == "out":
        yield _Piece(name, f"{item} != 0")
    elif info.declared.purpose == "chosen":
        waiting = "state._have_chosen >> owner & 1"
        yield _Piece(name, f"(1 + kind_of({item})) * ({waiting})", "word")
        yield _Piece(f"{name} detail", f"(1 + detail_of({item})) * ({waiting})")
    elif means == "seat":
        yield _Piece(name, f"from_seat({item}, seat, players)", "word")
    elif means is not None:
        yield _Piece(name, f"low_word({item})", "word" if isinstance(means, Names) else "card")
    else:
        yield _Piece(name, f"low_word({item})", "number")
        if info.name != "score":
            yield _Piece(f"{name} high", f"high_word({item})", "number")


@rule
def from_seat(other: int, seat: int, players: int) -> int:
    """How many places after `seat` the other sits, or -1 if it is no seat."""
    return other - seat + players * (other < seat) if is_below(other, players) else -1


@rule
def low_word(number: int) -> int:
    return number & (1 << WORD_BITS) - 1 if number > 0 else max(number, -(1 << WORD_BITS))


@rule
def high_word(number: int) -> int:
    return max(number, 0) >> WORD_BITS & (1 << WORD_BITS) - 1


@rule
def from_float(number: float) -> int:
    return int(number * _FLOAT_STEPS) if abs(number) * _FLOAT_STEPS < 1 << WORD_BITS - 1 else 0


def _from_whole(number: int) -> int:
    return min(max(number + 0, 1 - (1 << WORD_BITS - 1)), 1 << WORD_BITS - 1)


@compiled_as(lambda kind: from_float if str(kind).startswith("float") else _from_whole)
def _as_slot(number: Any) -> int:
    return from_float(number) if isinstance(number, float) else _from_whole(number)


@rule
def card_at(pile: Pile, position: int) -> int:
    return pile.cards[position] + 0 if is_below(position, pile.size) else -1
