"""A game of Royal Hush with every card placed, played in words."""

from simkit.engine.stepping import Playthrough
from simkit.kit import detail_of, kind_of
from simkit.rulebooks.royal_hush.knowledge import UNSEEN, note
from tests.rulebooks.tables import names_in, stack, table_of

LONG_DECK = "2S 3S 4D 6S 7D 8S 9D JS QD KS 2D 3D 4S 6D"


class Worded(Playthrough):
    """A dealt game whose moves read `draw`, `buy:2C`, `cash:joker_1`, `lay_pair`, `bluff:2C`."""

    def __init__(self, seed=0, **scenario):
        super().__init__(table_of("royal-hush", **scenario), seed)
        self.told = []

    def word(self, move):
        name = self.table.book.move_names[kind_of(move)]
        verb = name.split("_")[0]
        return (
            f"{verb}:{self.table.book.card_names[detail_of(move)]}"
            if verb in ("buy", "cash", "bluff")
            else name
        )

    def offered(self, prefix=""):
        words = [self.word(move) for move in self.legal_moves()]
        assert len(set(words)) == len(words), "a move offered twice would bias `random`"
        return {word for word in words if word.startswith(prefix)}

    def play(self, words):
        for word in words.split():
            assert not self.state.over
            self.told += self.apply({self.word(move): move for move in self.legal_moves()}[word])
        return self

    def chosen_turn(self):
        turn, words = self.state.turns, []
        while self.state.turns == turn and not self.state.over:
            words.append(self.word(self.choose()))
            self.play(words[-1])
        return " ".join(words)

    def cards(self, place, seat=None):
        zone = getattr(self.state, place)
        return names_in(self, zone if seat is None else zone[seat])

    def each(self, field):
        return list(getattr(self.state, field))[: self.rules.players]


def stacked(*hands, market="2H 7S QC", deck=LONG_DECK, purses=(), players=2, strategies="basic", **rules):
    """Seat 0 is to play turn 1. `deck` lists its cards from the top."""
    game = Worded(players=players, strategies=strategies, rules=rules, cards={"AS": 2})
    state = game.state
    state._events = 0
    state.bank = game.rules.coins
    for seat in range(players):
        stack(game, state.hand[seat], hands[seat] if seat < len(hands) else "5D")
        for _ in range(state.hand[seat].size):
            note(state, seat, UNSEEN)
        state.coins[seat] = purses[seat] if purses else game.rules.start_coins
        state.bank -= state.coins[seat]
    stack(game, state.market, market)
    stack(game, state.discards, "")
    stack(game, state.deck, " ".join(reversed(deck.split())))
    return game
