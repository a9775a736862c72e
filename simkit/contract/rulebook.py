"""A game's declaration, checked and with its defaults filled in."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import FunctionType
from typing import Any, get_args, get_type_hints

from simkit.contract.attributes import Attributes, describe_attributes
from simkit.contract.complaints import WrongDeclaration
from simkit.contract.game import CHOOSE, Card, Game, Goal, Move, Strategy
from simkit.contract.layout import FieldInfo, Layout, Sizes
from simkit.contract.limits import MAX_CARDS, MAX_KINDS, MAX_MOVE_KINDS, MAX_SEATS
from simkit.contract.names import Names
from simkit.contract.options import Group, Options, describe_options
from simkit.contract.settings import setting_fields
from simkit.contract.state import KINDS_IN_MASK, Declared, EffectState, Moves, Player, Rules, State
from simkit.contract.verbs import Vocabulary
from simkit.errors import suggest

STRATEGY_PARAMETERS = ("state, rules, player", "state, rules, player, moves")
_PARAMETERS = {
    "setup": ("state, rules",),
    "legal_moves": ("state, rules, moves",),
    "apply": ("state, rules, move",),
    "resample": ("state, rules, seat, stream",),
    "standing": ("state, rules, seat",),
}
# Where the sheet decides the cards, records have room to spare, so that one more seldom needs a new kernel.
_ROOM_FOR_KINDS = (16, 32, KINDS_IN_MASK, 128, 256, 512, MAX_KINDS)
_ENGINE_COLUMNS = {
    *State.__annotations__,
    "game",
    "end",
    "strategy",
    "win",
    "minutes",
    "margin",
    "choices",
    "legal",
    "dealt",
}


class Rulebook:
    """What the rest of simkit knows of a game. A faulty declaration raises WrongDeclaration.

    `strategies` are the game's own. `digest` identifies the game in stored runs,
    and `file` is set for a game that a user gave as a file. A game that takes its cards from a sheet
    has none until `with_cards` gives it a scenario's.
    """

    def __init__(
        self,
        game: Game,
        digest: str = "",
        file: Path | None = None,
        installed: bool = False,
        cards: Sequence[str] = (),
        choices: Sequence[str] = (),
    ) -> None:
        if not 1 <= game.min_players <= game.max_players <= MAX_SEATS:
            raise WrongDeclaration(
                f"`min_players` and `max_players` must be in order, from 1 to {MAX_SEATS}",
                "min_players" if game.max_players in range(1, MAX_SEATS + 1) else "max_players",
            )
        if not 1 <= game.max_cards <= MAX_CARDS:
            raise WrongDeclaration(f"`max_cards` must be from 1 to {MAX_CARDS:,}", "max_cards")
        for keyword, entries, kind in (("cards", game.cards, Card), ("moves", game.moves, Move)):
            if not all(isinstance(entry, str | kind) for entry in entries):
                raise WrongDeclaration(f"each of `{keyword}` must be a word or a `{kind.__name__}`", keyword)
        self.game, self.digest, self.file, self.installed = game, digest, file, installed
        self.name = game.name
        self.title = game.title or game.name
        self.default_players = game.default_players or min(max(4, game.min_players), game.max_players)

        self.declared = self  # the same game without any scenario's cards
        self._check_sheets()
        self.attributes = describe_attributes(game.attributes) if game.attributes else {}
        for mark in (mark for mark in game.in_play_if or () if mark not in self.attributes):
            problem = (
                f"`in_play_if` lists attributes, and {mark!r} is none; {suggest(str(mark), self.attributes)}"
            )
            raise WrongDeclaration(problem, "in_play_if")
        self.reads_sheets = game.attributes is not None
        self.sheet_decides_cards = self.reads_sheets and not game.cards
        self.deck_names = (*game.decks, *game.sheets)
        self.cards = tuple(Card(card) if isinstance(card, str) else card for card in game.cards or cards)
        self.card_names = tuple(card.name for card in self.cards)
        self.card_labels = tuple((*card.printed, card.name)[0] for card in self.cards)
        self.offers_choices = CHOOSE in game.moves
        choose = replace(CHOOSE, words=choices or CHOOSE.words)
        self.moves = tuple(choose if move == CHOOSE else self._with_card(move) for move in game.moves)
        self.move_names = tuple(move.name for move in self.moves)
        self._check_names()

        # By kind of move, for those that use the cards they name: which of its two details those are.
        self.card_details = {
            move.name: [place for place, detail in enumerate(move.details) if detail == "card"]
            for move in self.moves
            if "card" in move.details and move.by_card and not move.card
        }

        for keyword, base in (("options", Options), ("rules", Rules), ("state", State)):
            if not (isinstance(given := getattr(game, keyword), type) and issubclass(given, base)):
                raise WrongDeclaration(
                    f"`{keyword}` must be a class that extends `kit.{base.__name__}`", keyword
                )
        self.options = describe_options(game.options)
        self._check_rewards()
        self._check_effects()
        self.strategies = {
            n: s if isinstance(s, Strategy) else Strategy(s) for n, s in game.strategies.items()
        }
        # Names that players take later are not reserved, so that no game stops working.
        if taken := self.strategies.keys() & {"random", "search"}:
            raise WrongDeclaration(
                f"every game has a strategy called `{min(taken)}` already; rename yours",
                "strategies",
                min(taken),
            )
        self._check_functions()
        # The game's own bot, which is a yardstick even where another player is the default.
        self.own_strategy = "basic" if "basic" in self.strategies else next(iter(self.strategies), "random")
        self.default_strategy = game.default_strategy or self.own_strategy
        known = [*self.strategies, "random", "search", "learned"]
        if (named := str(self.default_strategy).partition(":")[0]) not in known:
            raise WrongDeclaration(
                f"`default_strategy` cannot be {named!r}; {suggest(named, known)}", "default_strategy"
            )

        self.room_for_kinds = len(self.cards)
        if self.sheet_decides_cards:
            self.room_for_kinds = next(room for room in _ROOM_FOR_KINDS if room >= len(self.cards))
        self.sizes = Sizes(
            game.max_players,
            max(1, self.room_for_kinds),
            game.max_cards if self.room_for_kinds else 1,
            len(self.moves),
            len(game.verbs or ()),
        )
        self.state = Layout(game.state, self.sizes)
        self.rules = Layout(game.rules, self.sizes, self._fields_of_rules())
        self.legal = Layout(Moves, self.sizes)

        declared = {info.declared.purpose: info.declared for info in self.state.fields}
        self.sides, self.roles = declared.get("side"), declared.get("role")
        self._check_sides()

        stored = [info for info in self.state.fields if info.declared.description is not None]
        if taken := _ENGINE_COLUMNS & {info.name for info in stored}:
            raise WrongDeclaration(
                f"simkit has its own use for the name `{min(taken)}`; rename your column",
                game.state,
                min(taken),
            )
        self.game_columns = [info for info in stored if info.row is None]
        self.seat_columns = [info for info in stored if info.per_seat]
        self.tallies = [info for info in stored if info.declared.labels]
        self.places: list[FieldInfo] = [info for info in self.state.fields if info.holds_cards]
        # Whether its cards lie in the kit's zones and piles, where they can be counted.
        self.tracks_cards = bool(self.room_for_kinds) and any(info.name != "scratch" for info in self.places)

    def with_cards(self, cards: Iterable[str], choices: Iterable[str] = ()) -> "Rulebook":
        """With a scenario's kinds of card, and the text of each effect that a player may choose."""
        return _with_cards(self.declared, tuple(cards), tuple(choices))

    def default_decks(self, players: int) -> Sequence[str]:
        if self.game.default_decks:
            return self.game.default_decks(players)
        return self.deck_names[:1]

    def moves_meant_by(self, name: str) -> list[int]:
        """The kind of move with this name, and every kind that always uses the card with this name."""
        return [kind for kind, move in enumerate(self.moves) if name in (move.name, move.card)]

    @property
    def avoidable(self) -> tuple[str, ...]:
        """The kinds of move, and the cards that a move may use."""
        cards = self.card_names if self.card_details else [move.card for move in self.moves if move.card]
        return tuple(dict.fromkeys([*self.move_names, *cards]))

    @property
    def cards_traced(self) -> tuple[str, ...]:
        """Those for which a trace counts the chances to use them, since its kinds of move do not tell."""
        return self.card_names if self.card_details else ()

    def rule_functions(self) -> dict[str, Callable[..., Any]]:
        """The functions that the engine compiles, by their part in the contract."""
        parts = {part: function for part in _PARAMETERS if (function := getattr(self.game, part))}
        if verbs := self.game.verbs:
            parts |= {f"verbs[{verb.reads!r}]": verb.rule for verb in (*verbs, *verbs.per) if verb.rule}
        return parts | {f"strategies[{name!r}]": s.choose for name, s in self.strategies.items()}

    def _check_functions(self) -> None:
        for part, function in self.rule_functions().items():
            if not part.startswith("verbs"):  # which `Verbs` has checked
                check_rule(function, part, _PARAMETERS.get(part, STRATEGY_PARAMETERS))

    def _check_sheets(self) -> None:
        game = self.game
        if game.attributes is None:
            if game.sheets:
                raise WrongDeclaration("`sheets` needs `attributes`, to say which columns are read", "sheets")
        elif not (isinstance(game.attributes, type) and issubclass(game.attributes, Attributes)):
            raise WrongDeclaration("`attributes` must be a class that extends `kit.Attributes`", "attributes")
        if both := game.decks.keys() & game.sheets.keys():
            raise WrongDeclaration(f"`{min(both)}` is in both `decks` and `sheets`", "sheets", min(both))

    def _check_effects(self) -> None:
        game = self.game
        if game.verbs is not None and not isinstance(game.verbs, Vocabulary):
            raise WrongDeclaration("`verbs` must be a `kit.Verbs(...)`", "verbs")
        if any(info.type == "effect" for info in self.attributes.values()) != (game.verbs is not None):
            raise WrongDeclaration(
                "`verbs` and an attribute that is a `PerCard[kit.Effect]` go together",
                "verbs" if game.verbs else "attributes",
            )
        if game.verbs and not issubclass(game.state, EffectState):
            raise WrongDeclaration(
                "in a game with `verbs`, `state` must extend `kit.EffectState`", game.state
            )

    def _fields_of_rules(self) -> dict[str, type]:
        """Those that the game's `Rules` need not list."""
        for info in self.options.values():
            if info.names_card:
                raise info.fault("only a strategy's parameter can name a card; mark it with an attribute")
        fields, attributes = setting_fields(self.options.values()), self.game.attributes
        listed = get_type_hints(self.game.rules).get("cards") if attributes else None
        if attributes and ("cards" in fields or listed not in (None, attributes)):
            raise WrongDeclaration(
                "`rules.cards` holds the attributes; rename your own `cards`", "attributes"
            )
        return fields | ({"cards": attributes} if attributes else {})

    def player_layout(self, parameters: Iterable[type[Group]]) -> Layout:
        settings = [info for model in parameters for info in describe_options(model).values()]
        for info in settings:
            if info.key in (*Player.__annotations__, "avoid"):
                raise info.fault(f"simkit has its own use for the parameter `{info.key}`; rename yours")
        return Layout(Player, self.sizes, setting_fields(settings))

    def _with_card(self, declared: str | Move) -> Move:
        move = Move(declared) if isinstance(declared, str) else declared
        is_named_after_card = move.name in self.card_names and not self.sheet_decides_cards
        return replace(move, card=move.name) if is_named_after_card and not move.card else move

    def _check_sides(self) -> None:
        if self.game.goal not in get_args(Goal):
            raise WrongDeclaration(
                f"`goal` cannot be {self.game.goal!r}; {suggest(str(self.game.goal), get_args(Goal))}", "goal"
            )
        if self.game.cooperative and self.sides:
            raise WrongDeclaration(
                "`cooperative` puts everyone on one side, so the state cannot declare `sides` too",
                "cooperative",
            )
        for info in self.state.fields:
            audience, known = info.declared.seen_by, range(len(self.side_names))
            named = [*info.declared.acquainted, *[audience] * isinstance(audience, int)]
            if (audience == "side" and not self.sides) or any(side not in known for side in named):
                raise WrongDeclaration(
                    f"`{self.game.state.__name__}.{info.name}` speaks of a side that the game does not have; "
                    "declare them with `side: PerSeat[int] = kit.sides(...)`",
                    self.game.state,
                    info.name,
                )

    @property
    def side_names(self) -> tuple[str, ...]:
        return _words_of(self.sides)

    @property
    def role_names(self) -> tuple[str, ...]:
        return _words_of(self.roles)

    @property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """The names behind `side` and `role`, for those that the game declares."""
        return {key: names for key, names in (("side", self.side_names), ("role", self.role_names)) if names}

    def names_behind(self, column: FieldInfo, players: int) -> tuple[str, ...]:
        """Of one of the game's own columns; none if it is a plain number."""
        if column.declared.means == "seat":
            return tuple(map(str, range(players)))
        if column.declared.means == "card":
            return self.card_names
        return () if column.declared.purpose else _words_of(column.declared)

    def _check_rewards(self) -> None:
        numbers = [key for key, info in self.options.items() if info.number]
        for move in self.moves:
            if move.reward is not None and move.reward not in numbers:
                raise WrongDeclaration(
                    f"the move `{move.name}` has the reward `{move.reward}`, which is no numeric option; "
                    f"{suggest(move.reward, numbers)}",
                    "moves",
                    move.reward,
                )

    def _check_names(self) -> None:
        if not 1 <= len(self.moves) <= MAX_MOVE_KINDS:
            raise WrongDeclaration(f"`moves` must name from 1 to {MAX_MOVE_KINDS:,} kinds of move", "moves")
        for noun, names in (("card", self.card_names), ("move", self.move_names)):
            times = Counter(name.casefold() for name in names)
            for name in reversed(names):
                if (listed := times[name.casefold()]) > 1:
                    raise WrongDeclaration(
                        f"the {noun} `{name.casefold()}` is listed {listed} times", f"{noun}s", name
                    )
        used = [("move", move.name, move.card) for move in self.moves if move.card]
        used += [("deck", name, card) for name, deck in self.game.decks.items() for card in deck]
        for noun, user, card in used:
            if card not in self.card_names:
                advice = suggest(str(card), self.card_names)
                if isinstance(card, int):
                    advice = "give its name in quotes"
                raise WrongDeclaration(
                    f"the {noun} `{user}` has `{card}`, which is not in `cards`; {advice}", f"{noun}s", card
                )
        for move in self.moves:
            if move.gains and not (move.card or "card" in move.details):
                raise WrongDeclaration(
                    f"the move `{move.name}` has `gains`, but names no card; give it a `card`, or a {{card}} "
                    "in `reads`",
                    "moves",
                    move.name,
                )
            if "card" in move.details and not (self.cards or self.sheet_decides_cards):
                raise WrongDeclaration(
                    f"the move `{move.name}` names a {{card}}, but the game has no `cards`",
                    "moves",
                    move.reads,
                )


@lru_cache(maxsize=256)  # so that a study's settings share one, and all that is worked out from it
def _with_cards(declared: Rulebook, cards: tuple[str, ...], choices: tuple[str, ...]) -> Rulebook:
    book = Rulebook(declared.game, declared.digest, declared.file, declared.installed, cards, choices)
    book.declared = declared
    return book


def _words_of(declared: Declared | None) -> tuple[str, ...]:
    return declared.means.words if declared and isinstance(declared.means, Names) else ()


def check_rule(function: Any, part: str, forms: Sequence[str]) -> None:
    if not isinstance(function, FunctionType):
        raise WrongDeclaration(f"`{part}` must be a function of ({forms[0]})", part.partition("[")[0])
    name = f"`{function.__name__}`"
    if not hasattr(function, "is_rule"):
        raise WrongDeclaration(f"{name} needs @rule above it", function)
    code = function.__code__
    if code.co_kwonlyargcount or code.co_argcount not in [len(form.split(",")) for form in forms]:
        raise WrongDeclaration(f"{name} must take {' or '.join(f'({form})' for form in forms)}", function)
