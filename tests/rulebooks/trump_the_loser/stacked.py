"""A game of Trump the Loser with every card placed, played in words."""

from collections import Counter

from simkit.engine.stepping import Playthrough
from simkit.kit import detail_of, extra_of, kind_of, knock_out
from tests.rulebooks.tables import names_in, stack, table_of

FILLER = "ditch " * 10


class Worded(Playthrough):
    """A dealt game whose moves read `draw`, `discard:stop`, `pick_two>1`, `take>2:trump`, `reject`."""

    def __init__(self, seed=0, **scenario):
        super().__init__(table_of("trump-the-loser", **scenario), seed)
        self.told = []

    def word(self, move):
        name, cards = self.table.book.move_names[kind_of(move)], self.table.book.card_names
        if name == "take":
            return f"take>{detail_of(move)}:{cards[extra_of(move)]}"
        if name in ("pick_two", "pick_three", "insert"):
            return f"{name}>{detail_of(move)}"
        return f"{name}:{cards[detail_of(move)]}" if name in ("discard", "give_up", "pick_peeked") else name

    def offered(self):
        words = [self.word(move) for move in self.legal_moves()]
        assert len(set(words)) == len(words), "a move offered twice would bias `random`"
        return set(words)

    def chosen(self):
        return self.word(self.choose())

    def play(self, words):
        for word in words.split():
            assert not self.state.over
            self.told += self.apply({self.word(move): move for move in self.legal_moves()}[word])
        return self

    def holding(self, seat, names):
        stack(self, self.state.held[seat], names)
        return self

    def without(self, seat):
        knock_out(self.state, seat)
        return self

    def hand(self, seat):
        return names_in(self, self.state.hand[seat])

    def held(self, seat):
        return names_in(self, self.state.held[seat])

    def cards(self, place):
        return Counter(names_in(self, getattr(self.state, place)).split())

    def by_seat(self, name):
        return list(getattr(self.state, name))[: self.rules.players]

    @property
    def discards(self):
        return names_in(self, self.state.discards)

    @property
    def causes(self):
        labels = self.table.book.tallies[0].declared.labels
        return {label: times for label, times in zip(labels, self.state.eliminations, strict=True) if times}

    @property
    def turn(self):
        """The turn's number, and the seat that decides."""
        return self.state.turns, self.state.seat


def stacked(*hands, deck=FILLER, discards="", players=4, seed=0, **rules):
    """Seat 0 is to play turn 1. The deck is listed from the top, and hands left out are empty."""
    game = Worded(seed, players=players, rules=rules)
    for seat in range(players):
        stack(game, game.state.hand[seat], hands[seat] if seat < len(hands) else "")
    stack(game, game.state.deck, " ".join(reversed(deck.split())))
    stack(game, game.state.discards, discards)
    return game


def after_drawing(*hands, deck=FILLER, **settings):
    """Seat 0 has just drawn the first card listed in its hand, and is to play."""
    drawn, _, rest = hands[0].partition(" ")
    return stacked(rest, *hands[1:], deck=f"{drawn} {deck}", **settings).play("draw")
