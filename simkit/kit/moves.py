"""A move is one integer: its kind, and up to two details such as a card, a seat or a number of copies."""

from simkit.compiler.primitives.hints import rarely
from simkit.compiler.primitives.integers import count_bits, is_below, lowest_bit, require
from simkit.compiler.primitives.rows import RUN_LENGTH, write_run
from simkit.compiler.rule import compiled_as, large_rule, rule
from simkit.contract.limits import MAX_LEGAL_MOVES, MAX_MOVE_KINDS
from simkit.contract.state import KINDS_IN_MASK, Moves

_KIND_BITS = (MAX_MOVE_KINDS - 1).bit_length()
_DETAIL_BITS = 10
_BAD_DETAILS = "the details of a move must be from 0 to 1,023"
_TOO_MANY = "a decision has more than 4,096 legal moves: split it into steps"
_NO_SET_OF_CARDS = "a set of cards has a bit for each of at most 62 kinds, and cannot be negative"


@rule
def make_move(kind: int, detail: int = 0, extra: int = 0) -> int:
    """A move of this `kind`. `detail` and `extra` are from 0 to 1,023; with neither, it is just its kind."""
    require((detail | extra) >> _DETAIL_BITS == 0, _BAD_DETAILS)
    return kind | detail << _KIND_BITS | extra << (_KIND_BITS + _DETAIL_BITS)


@rule
def kind_of(move: int) -> int:
    """The kind that `move` was made with."""
    return move & (MAX_MOVE_KINDS - 1)


@rule
def detail_of(move: int) -> int:
    """The first detail that `move` was made with."""
    return (move >> _KIND_BITS) & ((1 << _DETAIL_BITS) - 1)


@rule
def extra_of(move: int) -> int:
    """The second detail that `move` was made with."""
    return move >> (_KIND_BITS + _DETAIL_BITS)


@rule
def offer(moves: Moves, move: int) -> None:
    """Add `move` to the legal `moves`."""
    size = moves.size
    require(0 <= size < MAX_LEGAL_MOVES, _TOO_MANY)
    moves.move[size] = move
    moves.size = size + 1


@rule
def offer_range(moves: Moves, kind: int, first: int, last: int) -> None:
    """Add to `moves` one of this `kind` for each detail from `first` to `last`."""
    size, added = moves.size, last - first + 1
    fits = is_below(size, MAX_LEGAL_MOVES - RUN_LENGTH) & is_below(first, (1 << _DETAIL_BITS) - RUN_LENGTH)
    if rarely(not fits) or rarely(not is_below(added, RUN_LENGTH + 1)):
        _offer_each(moves, kind, first, last)
    else:
        # A fixed few are written whether wanted or not, which spares the processor a guess at how many.
        write_run(moves.move, size, kind | first << _KIND_BITS, 1 << _KIND_BITS)
        moves.size = size + added


@large_rule
def _offer_each(moves: Moves, kind: int, first: int, last: int) -> None:
    for detail in range(first, last + 1):
        offer(moves, make_move(kind, detail))


def _offer_in_runs(moves: Moves, kind: int, cards: int) -> None:
    size, end = moves.size, moves.size + count_bits(cards)
    require(is_below(cards, 1 << KINDS_IN_MASK), _NO_SET_OF_CARDS)
    if rarely(not is_below(size, MAX_LEGAL_MOVES - KINDS_IN_MASK - RUN_LENGTH)):
        _offer_one_by_one(moves, kind, cards)
        return
    while True:  # whole runs are written, as in `offer_range`
        for place in range(RUN_LENGTH):
            moves.move[size + place] = kind | lowest_bit(cards) << _KIND_BITS
            cards &= cards - 1
        size += RUN_LENGTH
        if not cards:
            break
    moves.size = end


@rule
def _offer_one_by_one(moves: Moves, kind: int, cards: int) -> None:
    while cards:
        offer(moves, make_move(kind, lowest_bit(cards)))
        cards &= cards - 1


@compiled_as(lambda *_, **__: _offer_in_runs)
def offer_cards(moves: Moves, kind: int, cards: int) -> None:
    """Add to `moves` one of this `kind` for each of `cards`, a set of bits such as a zone's `kinds`."""
    require(is_below(cards, 1 << KINDS_IN_MASK), _NO_SET_OF_CARDS)
    _offer_one_by_one(moves, kind, cards)
