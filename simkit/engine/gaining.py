"""Which kinds of move buy or draft the card that they name: as declared, as worded, or as seen in play."""

import random
import re
from collections import Counter
from typing import TYPE_CHECKING

from simkit.contract.game import Move
from simkit.engine.stepping import Playthrough
from simkit.engine.watchdog import run_uncompiled
from simkit.kit.moves import kind_of
from simkit.players.card_use import card_namer
from simkit.players.resampling.cards import places_of

if TYPE_CHECKING:
    from simkit.engine.table import Table

_BUYING = {"buy", "purchase", "draft", "gain", "recruit", "hire", "acquire"}
_TAKING = {"take", "pick", "claim", "build", "keep"}  # which only count where the move uses its card
_GAMES, _MOVES_A_GAME = 8, 150
_NEARLY_ALWAYS = 0.9

NOTHING_IS_GAINED = (
    "none of its moves buys or drafts a card. If one does, have it name the card and say so, as in "
    'Move("enlist", reads="enlist {card}", gains=True)'
)


def infer_gaining_kinds(table: "Table") -> tuple[int, ...]:
    moves = dict(enumerate(table.book.moves))
    naming = {kind: move for kind, move in moves.items() if move.card or move.card_place is not None}
    unsaid = {kind: move for kind, move in naming.items() if move.gains is None}
    found = {kind for kind, move in naming.items() if move.gains}
    found |= {kind for kind, move in unsaid.items() if _is_worded_so(move)}
    if unsaid and not found:
        found = {kind for kind in run_uncompiled(lambda: _seen_to_gain(table)) if unsaid[kind].by_card}
    return tuple(sorted(found))


def _is_worded_so(move: Move) -> bool:
    """A move that is named after a card, such as one called Take, plays it."""
    texts = [move.reads, move.name * (move.name != move.card)]
    verbs = {re.split(r"[\W_]+", text.strip().lower())[0] for text in texts}
    return bool(verbs & (_BUYING | _TAKING if move.by_card else _BUYING))


def _seen_to_gain(table: "Table") -> list[int]:
    """Those after which, in random games, the mover nearly always has more of that card."""
    book, chance, card_named = table.book, random.Random(0), card_namer(table.book)
    made, gained = Counter[int](), Counter[int]()
    for game in range(_GAMES):
        try:
            play = Playthrough(table, 0, game)
            for _ in range(_MOVES_A_GAME):
                if play.state.over:
                    break
                move, seat = chance.choice(play.legal_moves()), play.state.seat
                own = [
                    n for n, (info, owner) in enumerate(places_of(book)) if info.per_seat and owner == seat
                ]
                before, kind, card = play.cards_by_place(), kind_of(move), card_named(move)
                play.apply(move)
                if card >= 0 and book.moves[kind].gains is None:
                    made[kind] += 1
                    gained[kind] += int((play.cards_by_place() - before)[own, card].sum() > 0)
        except Exception:  # a game's faults are reported where it is played in earnest
            pass
    return [kind for kind in made if gained[kind] >= _NEARLY_ALWAYS * made[kind]]
