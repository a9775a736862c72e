"""`manifest.json`: all that a report needs to know of a run, so that reporting never runs a game's code."""

import hashlib
import json
import platform
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, StringConstraints

from simkit.engine.results import Alliance
from simkit.kit import randomness
from simkit.players.agent import PlayerSpec
from simkit.runs.storage.first_release import BY_MOVE, STEADY, STEADY_PACE, has_timer_option
from simkit.scenario.model import Scenario
from simkit.scenario.pace import PACE_KEYS, Pace
from simkit.scenario.target import Target
from simkit.scenario.values import ingredients
from simkit.source_tree import PACKAGE, folder_digest
from simkit.version import __version__

FORMAT = 1
MANIFEST = "manifest.json"
TALLIES = "tallies"  # the one part of a chunk that has no rows
OTHER_RANDOMNESS = "a release of simkit that draws other cards from the same seed"
OTHER_VALUES = "a constant of the rules, or what `prepare` works out, has another value"
_INCIDENTAL = ("name", "games", "decks", "targets")  # the copies of each card say all that the decks do


class Settings(BaseModel):
    """The resolved scenario."""

    name: str
    game: str
    players: int
    games: int
    seed: int
    strategies: list[str]
    roles: list[str] = []  # none where the game has none, or deals them
    rotate: bool
    decks: list[str]
    seconds_per_turn: float
    setup_minutes: float = 0
    seconds_per_choice: float | None = None  # with neither of these, games are timed by the turn
    seconds_per_forced_move: float | None = None
    detail: int
    tallies_only: bool = False
    replays: int = 1  # games in a row that share an opening deal
    rules: dict[str, Any]
    cards: dict[str, int]
    attributes: dict[str, dict[str, Any]] = {}  # by card, in a game that reads sheets
    targets: list[Target] = []  # those that apply at this number of players

    @property
    def pace(self) -> Pace:
        return Pace(self.seconds_per_turn, *(getattr(self, key) for key in PACE_KEYS))

    @property
    def seats_are_confounded(self) -> bool:
        """Whether a seat's wins may be its strategy's, or its role's."""
        return (len(set(self.strategies)) > 1 and not self.rotate) or self.roles_keep_seats

    @property
    def roles_keep_seats(self) -> bool:
        return len(set(self.roles)) > 1 and not self.rotate

    def flattened(self) -> dict[str, Any]:
        """Every setting under the key that `--set` takes."""
        settings = self.model_dump(exclude=None if self.roles else {"roles"})
        tables = {name: settings.pop(name) for name in ("rules", "cards")}
        tables |= {f"cards.{card}": values for card, values in settings.pop("attributes").items()}
        return settings | {f"{name}.{key}": v for name, table in tables.items() for key, v in table.items()}


class OptionFacts(BaseModel):
    description: str
    default: Any
    assumed: bool


class TallyFacts(BaseModel):
    description: str
    labels: list[str]


class Meaning(BaseModel):
    """What the numbers of a column stand for."""

    kind: Literal["seat", "card", "word"]
    names: list[str]


class GameFacts(BaseModel):
    name: str
    title: str
    version: int
    digest: str
    installed: bool
    file: str | None  # the file's name alone, for a game that was given as a file
    cards: dict[str, str]  # name: the name to print
    moves: dict[str, str | None]  # kind of move: the card that it uses
    card_details: dict[str, list[int]] = {}  # kind of move: which of its details are cards that it uses
    rewards: dict[str, str] = {}  # kind of move: the option that pays for it
    options: dict[str, OptionFacts]
    assumptions: list[str]
    deck_assumed: bool
    own_decks: dict[str, dict[str, int]] = {}  # those of the game's own decks that the scenario names
    attributes: dict[str, str] = {}  # name: description
    own_attributes: dict[str, dict[str, Any]] = {}  # by card, if the scenario names no other decks than those
    sheet_notes: list[str] = []
    strategies: dict[str, str]  # as played: description
    strategy_digests: dict[str, str] = {}  # of those from files
    player_versions: dict[str, int] = {}  # of simkit's own players, where that is not 1
    values_digest: str = ""  # of what a designer's code worked out as it loaded; early runs lack it
    ingredients: dict[str, dict[str, str]] = {}  # of the digests, by name; early runs lack them too
    standing: str
    low_score_wins: bool
    game_columns: dict[str, str]  # name: description
    seat_columns: dict[str, str]
    not_averaged: list[str]  # of those columns
    tallies: dict[str, TallyFacts]
    meanings: dict[str, Meaning] = {}  # by column
    sides: list[str] = []
    roles: list[str] = []
    role_noun: str = "role"
    roles_dealt: bool = False  # or chosen in the scenario, and not handed out by the rules
    cooperative: bool = False
    goal: str = "win"
    lacks_a_bot: bool = False  # and only for that reason, its players are random

    @property
    def alliance(self) -> Alliance:
        return Alliance.of(bool(self.sides), self.cooperative)

    @property
    def groups(self) -> dict[str, list[str]]:
        """The names behind `side` and `role`, for those that the game declares."""
        return {column: names for column, names in (("side", self.sides), ("role", self.roles)) if names}

    def had_other_values(self, values_digest: str) -> bool:
        """It is kept out of a run's `identity`, which names folders that were stored without it."""
        return self.values_digest not in ("", values_digest)

    def has_move_for(self, card: str) -> bool:
        return bool(self.card_details) or card in self.moves.values()

    def averaged(self, columns: dict[str, str]) -> dict[str, str]:
        return {name: about for name, about in columns.items() if name not in self.not_averaged}


TableName = Annotated[str, StringConstraints(pattern="^[a-z_]+$")]  # it becomes part of a path
Digest = Annotated[str, StringConstraints(pattern="^[0-9a-f]+$")]  # and so does this


class Part(BaseModel):
    size: int
    crc32: int


class Chunk(BaseModel):
    first: int
    count: int
    engine: str
    parts: dict[TableName, Part]


class Story(BaseModel):
    """One game in words: a line for each move, and the result."""

    game: int
    turns: int
    lines: list[str]
    result: str


class Movers(BaseModel):
    """The seats that made a move in a run's first games."""

    games: int = 0
    moves: int = 0
    seats: list[int] = []

    def after(self, games: int, seat_of_each_move: NDArray[Any]) -> "Movers":
        seats = {*self.seats, *np.flatnonzero(np.bincount(seat_of_each_move)).tolist()}
        return Movers(
            games=self.games + games, moves=self.moves + len(seat_of_each_move), seats=sorted(seats)
        )


class Manifest(BaseModel):
    format: int = FORMAT
    kind: Literal["run"] = "run"
    complete: bool = False
    scenario: Settings
    game: GameFacts
    versions: dict[str, str]
    build: str = ""  # of the simkit that last added games, or found that it plays the same ones
    randomness: int = 1  # the edition
    timing: int = STEADY  # the edition
    weights: dict[str, Digest] = {}  # of the learned players, by their labels
    chunks: list[Chunk] = []
    stories: dict[str, Story] = {}  # typical, longest, shortest, unfinished; long ones are abridged
    movers: Movers | None = None  # where too few games are traced to show them
    move_mix: list[list[int]] = []  # where too few are traced to time them; see `runs/move_mix.py`

    def summary(self) -> dict[str, Any]:
        """What `--json` says of the run."""
        progress = {"games": self.games_stored, "complete": self.complete, "engines": self.engines}
        return {"scenario": self.scenario.model_dump(), **progress}

    @property
    def has_rivals(self) -> bool:
        """Otherwise the table, or its one player, plays against the game."""
        return self.scenario.players > 1 and not self.game.cooperative

    @property
    def is_for_score(self) -> bool:
        """Whether one player plays for a score, so that winning says little."""
        return self.scenario.players == 1 and self.game.goal == "score"

    @property
    def games_stored(self) -> int:
        return sum(chunk.count for chunk in self.chunks)

    @property
    def games_reached(self) -> int:
        return max((chunk.first + chunk.count for chunk in self.chunks), default=0)

    @property
    def spans(self) -> list[range]:
        """The games that are stored, however they were cut into chunks."""
        spans: list[range] = []
        for chunk in self.chunks:
            start = spans.pop().start if spans and spans[-1].stop == chunk.first else chunk.first
            spans.append(range(start, chunk.first + chunk.count))
        return spans

    @property
    def fixed_settings(self) -> dict[str, Any]:
        """Those that decide what is stored of each game."""
        settings = {key: value for key, value in self.scenario.flattened().items() if key not in _INCIDENTAL}
        # The first release lacked these keys, and its folders are named by what is left without them.
        if self.scenario.pace == self.scenario.pace.by_turn():
            settings = {key: value for key, value in settings.items() if key not in PACE_KEYS}
        if has_timer_option(vars(self.game)) and not self.scenario.rules.get(STEADY_PACE):
            settings.pop(f"rules.{STEADY_PACE}", None)
        # A sheet's rows number the cards, and so decide which of them a seed deals.
        return settings | (
            {"the order of the cards": [*self.scenario.cards]} if self.scenario.attributes else {}
        )

    @property
    def code(self) -> tuple[object, ...]:
        strategy_files = sorted(set(self.game.strategy_digests.values()))
        players = sorted(self.game.player_versions.items())
        return self.game.digest, self.game.version, strategy_files, *players

    @property
    def identity(self) -> str:
        """The same for two runs only if they have the same settings, code and data files."""
        return hashlib.sha256(
            json.dumps([self.fixed_settings, self.code, self.randomness], sort_keys=True).encode()
        ).hexdigest()[:16]

    @property
    def exact_identity(self) -> str:
        """The same for two runs only if they play the same games."""
        return self.identity + self.game.values_digest[:16]

    @property
    def engines(self) -> list[str]:
        return sorted({chunk.engine for chunk in self.chunks})


@cache
def library_versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("numba", "numpy", "pyarrow")}
    return {"simkit": __version__, "python": platform.python_version(), **libraries}


def build_here() -> str:
    """Code can change under one version number."""
    return folder_digest(PACKAGE)[:12]


def new_manifest(scenario: Scenario) -> Manifest:
    targets = [target for target in scenario.targets if target.applies_at(scenario.players)]
    return Manifest(
        scenario=Settings(
            **scenario.to_dict(),
            replays=scenario.replays,
            tallies_only=scenario.tallies_only,
            targets=targets,
        ),
        game=_game_facts(scenario),
        versions=library_versions(),
        build=build_here(),
        randomness=randomness.EDITION,
        timing=BY_MOVE,
    )


def _how_it_plays(player: PlayerSpec) -> str:
    sentences = [player.agent.description]
    if player.against:
        sentences.append(f"Then trained against {player.against.label} alone.")
    if player.mistakes:
        sentences.append(f"Makes a random move at {100 * player.mistakes:g}% of its decisions.")
    if player.avoid is not None:
        sentences.append(f"Avoids {player.avoid} whenever it can.")
    if player.without is not None:
        sentences.append(f"Makes its next best move in place of {player.without}.")
    if player.ban:
        sentences.append(f"Never buys or drafts {' or '.join(player.ban)} while another move is legal.")
    return " ".join(filter(None, sentences))


def _game_facts(scenario: Scenario) -> GameFacts:
    book, game = scenario.book, scenario.book.game
    by_score = "the lowest score so far" if game.low_score_wins else "the highest score so far"
    return GameFacts(
        name=book.name,
        title=book.title,
        version=game.version,
        digest=book.digest,
        installed=book.installed,
        file=book.file.name if book.file else None,
        cards=dict(zip(book.card_names, book.card_labels, strict=True)),
        moves={move.name: move.card for move in book.moves},
        card_details=book.card_details,
        rewards={move.name: move.reward for move in book.moves if move.reward},
        options={
            key: OptionFacts(description=info.description, default=info.default, assumed=info.assumed)
            for key, info in book.options.items()
        },
        assumptions=list(game.assumptions),
        own_decks={name: dict(copies) for name, copies in scenario.own_decks.items()},
        deck_assumed=game.decks_assumed and bool(scenario.own_decks),
        attributes={name: info.description for name, info in book.attributes.items()},
        own_attributes=dict(scenario.mix.own_values) if scenario.mix else {},
        sheet_notes=list(scenario.mix.notes) if scenario.mix else [],
        strategies={player.label: _how_it_plays(player) for player in scenario.lineup},
        strategy_digests={c.label: c.digest for c in scenario.lineup if c.digest},
        player_versions={c.name: c.agent.version for c in scenario.lineup if c.agent.version != 1},
        values_digest=scenario.values_digest,
        ingredients=ingredients(scenario.table),
        standing=game.standing_name or ("the game's own standing" if game.standing else by_score),
        low_score_wins=game.low_score_wins,
        game_columns={info.name: info.declared.description or "" for info in book.game_columns},
        seat_columns={info.name: info.declared.description or "" for info in book.seat_columns},
        not_averaged=[info.name for info in book.state.fields if not info.declared.averaged],
        tallies={
            info.name: TallyFacts(description=info.declared.description or "", labels=[*info.declared.labels])
            for info in book.tallies
        },
        meanings={
            info.name: Meaning(
                kind=means if isinstance(means := info.declared.means, str) else "word", names=[*names]
            )
            for info in (*book.game_columns, *book.seat_columns)
            if (names := book.names_behind(info, scenario.players))
        },
        sides=list(book.side_names),
        roles=list(book.role_names),
        role_noun=(book.roles and book.roles.description) or "role",
        roles_dealt=bool(book.roles and book.roles.dealt),
        cooperative=game.cooperative,
        goal=game.goal,
        lacks_a_bot=not (book.strategies or game.default_strategy or "strategies" in scenario.written),
    )
