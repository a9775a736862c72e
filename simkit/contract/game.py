"""The game contract."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simkit.contract.limits import MAX_CARDS
from simkit.contract.options import Group, Options
from simkit.contract.state import Rules, State


@dataclass(frozen=True)
class Card:
    """A kind of card. `printed` gives the names that deck lists may use for it; reports use the first."""

    name: str
    description: str = ""
    printed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Move:
    """A kind of move, and the card that it uses, if any. A move named after a card uses that card."""

    name: str
    card: str | None = None
    reward: str | None = None  # the key of the option that pays for it


@dataclass(frozen=True)
class Strategy:
    """`choose(state, rules, player)` returns a move. Given a fourth parameter, it gets the legal moves."""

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
    """A game. Cards and kinds of move are numbered in the order listed."""

    name: str
    state: type[State]
    moves: Sequence[str | Move]
    setup: Callable[..., None]  # (state, rules)
    legal_moves: Callable[..., None]  # (state, rules, moves)
    apply: Callable[..., None]  # (state, rules, move)

    title: str = ""
    description: str = ""
    version: int = 1  # raised whenever the same seed would give another game
    min_players: int = 2
    max_players: int = 8
    default_players: int | None = None

    cards: Sequence[str | Card] = ()
    decks: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    default_decks: Callable[[int], Sequence[str]] | None = None  # (players); else the first deck
    max_cards: int = MAX_CARDS

    options: type[Options] = Options
    rules: type[Rules] = Rules
    prepare: Callable[..., None] | None = None  # (rules, options): derive fields, or raise DealError

    resample: Callable[..., None] | None = None  # (state, rules, seat, stream)
    standing: Callable[..., float] | None = None  # (state, rules, seat): higher is ahead
    standing_name: str = ""
    low_score_wins: bool = False

    strategies: Mapping[str, Strategy | Callable[..., int]] = field(default_factory=dict)
    assumptions: Sequence[str] = ()  # guesses that no option can change
    decks_assumed: bool = False
    lanes: Lanes | None = None
