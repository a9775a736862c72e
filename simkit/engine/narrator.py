"""A game in words, a line for each turn."""

from simkit.engine.stepping import Playthrough
from simkit.kit.moves import kind_of
from simkit.kit.narration import move_in_words

_LONGEST_LINE = 600


class Narrator:
    """Collects what the rules tell, as a line for each turn."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._turn = 0

    def begin(self, play: Playthrough) -> None:
        self.lines += play.opening

    def apply(self, play: Playthrough, move: int) -> None:
        turn, seat = play.state.turns, play.state.seat
        book = play.table.book
        words = (
            move_in_words(book, move) if book.moves[kind_of(move)].reads else book.move_names[kind_of(move)]
        )
        told = play.apply(move) or [f"Seat {seat + 1}: {words}."]
        if turn > self._turn:
            self.lines.append(f"Turn {turn}: {' '.join(told)}")
        elif turn and len(self.lines[-1]) < _LONGEST_LINE:
            self.lines[-1] = " ".join([self.lines[-1], *told])
        else:
            self.lines.append(" ".join(told))
        self._turn = turn
