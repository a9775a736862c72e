"""A game of Tough Luck with every card placed, played in words."""

from itertools import takewhile

from simkit.engine.stepping import Playthrough
from simkit.kit import detail_of, kind_of
from simkit.rulebooks.tough_luck.knowledge import note_dealt_hand
from tests.rulebooks.tables import names_in, stack, table_of

BYSTANDER = "2 12 | 3 | 4"


class Worded(Playthrough):
    """A dealt game whose moves read `5`, `5x2`, `clear`, `skip>2`, `flip`, `aim>1`, `pick_up`, `deal>6`."""

    def __init__(self, seed=0, **scenario):
        super().__init__(table_of("tough-luck", **scenario), seed)

    def word(self, move):
        name, detail = self.table.book.move_names[kind_of(move)], detail_of(move)
        if name in ("skip", "trade", "aim", "deal"):
            return f"{name}>{detail}"
        return f"{name}x{detail}" if detail > 1 else name

    def offered(self):
        words = [self.word(move) for move in self.legal_moves()]
        assert len(set(words)) == len(words), "a move offered twice would bias `random`"
        return set(words)

    def chosen(self):
        return self.word(self.choose())

    def play(self, words):
        for word in words.split():
            assert not self.state.over
            self.apply({self.word(move): move for move in self.legal_moves()}[word])
        return self

    def place(self, *seats):
        """Each seat is `hand | face up | face down`, and the last face-down card is flipped first."""
        for seat, cards in enumerate([*seats, *[BYSTANDER] * (self.rules.players - len(seats))]):
            for zone, names in zip(self.zones(seat), f"{cards}||".split("|"), strict=False):
                stack(self, zone, names)
            note_dealt_hand(self.state, seat)
        return self

    def zones(self, seat):
        return self.state.hand[seat], self.state.face_up[seat], self.state.face_down[seat]

    def sizes(self):
        return [tuple(zone.size for zone in self.zones(seat)) for seat in range(self.rules.players)]

    def hand(self, seat):
        return names_in(self, self.state.hand[seat])

    @property
    def pile(self):
        return names_in(self, self.state.pile)

    @property
    def scores(self):
        return list(self.state.score)[: self.rules.players]

    @property
    def turn(self):
        """The turn's number, and the seat that decides."""
        return self.state.turns, self.state.seat


def stacked(*seats, pile="", players=4, strategies="basic", seconds_per_turn=6, **rules):
    """Seat 0 is to play turn 1 on `pile`, which lists value cards from the bottom up."""
    game = Worded(
        players=players,
        strategies=strategies,
        seconds_per_turn=seconds_per_turn,
        decks=["tough-luck-2"],
        rules={"steady_pace": True, **rules},
    ).place(*seats)
    if values := pile.split():
        stack(game, game.state.pile, pile)
        game.state.to_beat = game.table.book.card_names.index(values[-1])
        game.state.run = len(list(takewhile(values[-1].__eq__, reversed(values))))
    return game
