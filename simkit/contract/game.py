"""The game contract."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from simkit.contract.attributes import Attributes
from simkit.contract.blanks import blanks_in
from simkit.contract.complaints import WrongDeclaration
from simkit.contract.limits import USUAL_CARDS
from simkit.contract.options import Group, Options
from simkit.contract.state import Rules, State
from simkit.contract.verbs import Vocabulary

Goal = Literal["win", "score", "not_last"]


@dataclass(frozen=True)
class Card:
    """A kind of card.

    Args:
        name: What scenarios call it.
        description: What it does.
        printed: Other names that deck lists may use for it. Reports use the first.
    """

    name: str
    description: str = ""
    printed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Move:
    """A kind of move.

    Args:
        name: What reports call it. A move named after a card uses that card.
        card: The card that it uses, if that has another name.
        reward: The key of the option that pays for it.
        reads: The move in words. Its blanks say what the details are, in order: `{card}`, `{seat}`, an amount
            `{n}` or `{n coin}`, or a `{word}`. For example "give {card} to {seat}".
        words: What a `{word}` may be: the detail is a position in this list.
        by_card: Whether it uses the `{card}` that it names, for `avoid` and `cards`. Turn it off for a move
            such as a guess. A move that has a `card` uses only that one.
        gains: Whether it buys or drafts its card, for `ban` and `price`. By default simkit goes by its first
            word, such as "buy" or "draft", and failing that by where the card goes.
    """

    name: str
    card: str | None = None
    reward: str | None = None
    reads: str = ""
    words: Sequence[str] = ()
    by_card: bool = True
    gains: bool | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", tuple(getattr(self.words, "words", self.words)))
        if unknown := set(self.details) - {"card", "seat", "n", "word"}:
            raise WrongDeclaration(
                f"`reads` knows {{card}}, {{seat}}, {{n}} and {{word}}, but not {{{min(unknown)}}}"
            )
        if len(self.details) > 2:
            raise WrongDeclaration("a move has at most two details, so `reads` has too many blanks")
        if ("word" in self.details) != bool(self.words):
            raise WrongDeclaration("a {word} in `reads` and a list of `words` go together")

    @property
    def details(self) -> list[str]:
        """What its `detail` and `extra` are, as far as `reads` says: "card", "seat", "n" or "word"."""
        return blanks_in(self.reads)

    @property
    def card_place(self) -> int | None:
        """Which of its details is a card; of two, the last."""
        return max((place for place, detail in enumerate(self.details) if detail == "card"), default=None)


# The kind of move that picks one of several effects. A scenario's own effects take the place of its words.
CHOOSE = Move("choose", reads="choose {word}", words=("an effect",))


@dataclass(frozen=True)
class Strategy:
    """A way to play.

    Args:
        choose: A rule of (state, rules, player) that returns a move. A fourth parameter gets the legal moves.
        description: How it plays, for reports.
        parameters: Options that become fields of `player`, and are set like `basic:hold_at=25`.
    """

    choose: Callable[..., int]
    description: str = ""
    parameters: type[Group] = Group


@dataclass(frozen=True)
class Lanes:
    """An accelerator that plays many games in step and gives exactly the general engine's rows.

    `play(rules, job, board, ledger, games, seats)` fills the results. It works on a board of `rows` vectors,
    and a record that `ledger` declares.
    `refuses(rules, strategies)` gives the reason why it cannot play a scenario, or None.
    """

    play: Callable[..., None]
    rows: int
    ledger: type
    refuses: Callable[[Any, Sequence[str]], str | None]


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A game. Cards and kinds of move are numbered in the order listed.

    Args:
        name: What stored runs call it.
        title, description: What reports say of it.
        version: Raise it whenever the same seed would give another game.
        min_players, max_players, default_players: From 1 to 30. The default is the nearest to four.
        state: All that changes during a game.
        moves: The kinds of move.
        setup: The rule (state, rules) that deals and begins the first turn.
        legal_moves: The rule (state, rules, moves) that offers each move open to `state.seat`.
        apply: The rule (state, rules, move) that makes one.
        cards: The kinds of card. With `attributes` and no `cards`, the sheet decides which there are.
        decks: The copies of each card, by the deck's name.
        default_decks: Gives the decks to mix for a number of players; by default the first deck.
        max_cards: The largest deck, up to 5,000.
        attributes: The columns of a card sheet that rules read, as `rules.cards`.
        sheets: More decks, by name: each a card sheet, by its path from the game's file.
        in_play_if: The attributes that bring a card into play though it has no copies, or `[]` for none.
            Given this, a large sheet's cards that can take no part are left out, and cost no time.
        verbs: What the effects in a sheet can do.
        options: The house rules that a scenario may set.
        rules: The record through which rules read those options.
        prepare: Ordinary Python of (rules, options) that works out fields of `rules`, or raises DealError.
        resample: The rule (state, rules, seat, stream) that draws afresh all that a seat cannot know.
        standing, standing_name: The rule (state, rules, seat) that says who is ahead, and what it measures.
        goal: What players play for: to "win", for the best "score", or to be "not_last".
        cooperative: Whether all the players win or lose together.
        topic: What it is an example of. `simkit games` groups games by it.
        low_score_wins: Whether a low score is good.
        strategies: Its own ways to play, by name. `basic` is the default.
        default_strategy: Who plays where a scenario names nobody, such as "learned".
        assumptions, decks_assumed: Guesses that no option can change, and whether the decks are one.
        lanes: An accelerator. Only built-in games have one.
    """

    name: str
    state: type[State]
    moves: Sequence[str | Move]
    setup: Callable[..., None]
    legal_moves: Callable[..., None]
    apply: Callable[..., None]

    title: str = ""
    description: str = ""
    version: int = 1
    min_players: int = 2
    max_players: int = 8
    default_players: int | None = None

    cards: Sequence[str | Card] = ()
    decks: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    default_decks: Callable[[int], Sequence[str]] | None = None
    max_cards: int = USUAL_CARDS

    attributes: type[Attributes] | None = None
    sheets: Mapping[str, str] = field(default_factory=dict)
    in_play_if: Sequence[str] | None = None
    verbs: Vocabulary | None = None

    options: type[Options] = Options
    rules: type[Rules] = Rules
    prepare: Callable[..., None] | None = None

    resample: Callable[..., None] | None = None
    standing: Callable[..., float] | None = None
    standing_name: str = ""
    goal: Goal = "win"
    cooperative: bool = False
    topic: str = ""
    low_score_wins: bool = False

    strategies: Mapping[str, Strategy | Callable[..., int]] = field(default_factory=dict)
    default_strategy: str = ""
    assumptions: Sequence[str] = ()
    decks_assumed: bool = False
    lanes: Lanes | None = None

    _made_at: tuple[str, int] = field(init=False, repr=False)  # the file and line, for messages

    def __post_init__(self) -> None:
        caller = sys._getframe(2)  # beyond `__init__`
        if caller.f_globals.get("__name__") == "dataclasses" and caller.f_back:  # by way of `replace`
            caller = caller.f_back
        object.__setattr__(self, "_made_at", (caller.f_code.co_filename, caller.f_lineno))
        if not (isinstance(self.sheets, Mapping) and all(isinstance(f, str) for f in self.sheets.values())):
            raise WrongDeclaration('`sheets` gives each deck a file, as in {"standard": "cards.csv"}')
        folder = Path(caller.f_code.co_filename).absolute().parent
        paths = {n: f if Path(f).is_absolute() else f"{folder}/{f}" for n, f in self.sheets.items()}
        object.__setattr__(self, "sheets", paths)
