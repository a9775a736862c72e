"""Test a rule on a stacked deck. Nothing is compiled, so a test takes milliseconds."""

from collections.abc import Mapping
from typing import Any

from simkit.contract.blanks import blanks_in
from simkit.engine.stepping import Playthrough
from simkit.errors import InputError, suggest
from simkit.kit.moves import kind_of
from simkit.kit.narration import move_in_numbers, move_in_words
from simkit.scenario.loading import Source, load_scenario
from simkit.scenario.reading.overrides import Overrides

__all__ = ["StackedGame"]

# Designers' tests compare these games' moves with the words that they were released with.
_WORDED_IN_NUMBERS = ("tough-luck", "trump-the-loser", "royal-hush")


class StackedGame:
    """A game just after its `setup`. `state` and `rules` are what its rules are given.

    Args:
        game: A game or a scenario.
        set, seed: As for `simkit.run`.
        wording: Other words for a kind of move, with the blanks of `tell`: `{"play": "play {card}"}`.
            Without it or a `reads`, a move is its kind and any details: "pass", "bid 3".
            `play` takes that form too.
    """

    def __init__(
        self,
        game: Source,
        *,
        set: Overrides = (),
        seed: int | None = None,
        wording: Mapping[str, str] | None = None,
    ) -> None:
        scenario = load_scenario(game, set=set, seed=seed)
        self._book, self._wording = scenario.book, dict(wording or {})
        for kind, text in self._wording.items():
            if kind not in self._book.move_names:
                raise InputError(
                    f"`wording`: there is no move `{kind}`; {suggest(kind, self._book.move_names)}"
                )
            if len(blanks_in(text)) > 2:
                raise InputError(f"`wording`: a move has two details, so `{text}` has too many blanks.")
            if "{cards" in text or "{word" in text:
                raise InputError(
                    f"`wording`: a detail fills {{card}}, {{seat}} or {{n}}, so `{text}` cannot be filled."
                )
        self._play = Playthrough(scenario.table, scenario.seed)
        self.state: Any = self._play.state
        self.rules: Any = self._play.rules
        self.told: list[str] = list(self._play.opening)

    def put(self, place: Any, *cards: str) -> None:
        """Make `place` hold just these `cards`, a pile's top card last. No other place changes."""
        self._play.put(place, cards)

    def cards(self, place: Any) -> list[str]:
        """The cards in `place`: a zone's in the game's order, or a pile's from the bottom up."""
        return self._play.names_in(place)

    def legal_moves(self) -> list[str]:
        """Those of `state.seat`, in the order offered. There are none once the game is over."""
        return list(self._moves())

    def choice(self) -> str:
        """The move that the strategy of `state.seat` would make."""
        if self.state.over:
            raise InputError("the game is over, so there is no move to choose.")
        if self._play.player().is_untrained:
            raise InputError(
                "a learned player must be trained first: ask `simkit.Match`, or use `learned:file=`."
            )
        return self._in_words(self._play.copy().choose())

    def play(self, *moves: str) -> list[str]:
        """Make these legal `moves` in turn, and return what the rules told of them."""
        start = len(self.told)
        for move in moves:
            if not isinstance(move, str):
                raise InputError(f'give `play` each move as text, as in play("pass", "bid 3"), not {move!r}.')
            legal = self._moves()
            forms = (move_in_words, move_in_numbers)
            accepted = {form(self._book, code): code for form in forms for code in legal.values()} | legal
            if move not in accepted:
                why = f"the legal moves are {list(legal)}" if legal else "the game is over"
                raise InputError(f"`{move}` cannot be played: {why}.")
            self.told += self._play.apply(accepted[move])
        return self.told[start:]

    @property
    def winners(self) -> list[int]:
        """Seats count from 0, as in `state`."""
        return self._play.winners

    def _moves(self) -> dict[str, int]:
        moves: dict[str, int] = {}
        for move in () if self.state.over else self._play.legal_moves():
            if moves.setdefault(words := self._in_words(move), move) != move:
                raise InputError(f"`wording`: two moves read `{words}`; give it a blank for each detail.")
        return moves

    def _in_words(self, move: int) -> str:
        reads = self._wording.get(self._book.move_names[kind_of(move)], "")
        if not reads and self._book.installed and self._book.name in _WORDED_IN_NUMBERS:
            return move_in_numbers(self._book, move)
        return move_in_words(self._book, move, reads)
