"""Whether the players met a change. One that they never met must not pass for one that does no harm."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.results import Results
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.runs.storage.manifest import GameFacts, Manifest
from simkit.runs.storage.stored import StoredRun

SELDOM = 0.05  # of the games
_DROP = 5  # times rarer than under other settings
_FEWEST_GAMES = 20
_PRICE_WORDS = {"cost", "costs", "price", "prices", "fee", "toll"}
_GAINING_WORDS = {"buy", "purchase", "gain", "draft", "hire", "recruit", "acquire"}
_RULES = ("rules.", "cards.", "decks", "strategies", "code", "constant ", "prepared value ", "data")


class Divergence(NamedTuple):
    differing: int  # games with another result, length, score or figure of the game's own
    games: int  # that both runs played from the same deals

    @property
    def is_none(self) -> bool:
        return self.games > 0 and not self.differing


def changes_play(key: str) -> bool:
    """Unlike the pace or the seed."""
    return key.startswith(_RULES)


def divergence(
    base: StoredRun, other: StoredRun, enough: float = math.inf, most: float = math.inf
) -> Divergence:
    """It stops reading once `enough` games differ, or after about the `most`."""
    deals = [(m.game.name, m.scenario.seed, m.scenario.players) for m in (base.manifest, other.manifest)]
    differing = games = 0
    for one, two in _side_by_side(base, other) if deals[0] == deals[1] else ():
        differs = (one.end != two.end) | (one.winners != two.winners)
        for name in one.game_values.keys() & two.game_values.keys():
            differs |= one.game_values[name] != two.game_values[name]
        for name in one.seat_values.keys() & two.seat_values.keys():
            differs |= np.any(one.seat_values[name] != two.seat_values[name], axis=0)
        differing, games = differing + int(differs.sum()), games + one.count
        if differing >= enough or games >= most:
            break
    return Divergence(differing, games)


def _side_by_side(base: StoredRun, other: StoredRun) -> Iterator[tuple[Results, Results]]:
    ones, twos = (map(run.results_of, run.manifest.chunks) for run in (base, other))
    one, two = next(ones, None), next(twos, None)
    while one and two:
        start, stop = max(one.first, two.first), min(one.first + one.count, two.first + two.count)
        if start < stop:
            yield one.of_games(start, stop - start), two.of_games(start, stop - start)
        one, two = (next(ones, None), two) if one.first + one.count == stop else (one, next(twos, None))


Option = tuple[str, str]  # a kind of move, and a card that it names; or "" for the kind as a whole


class Choices:
    """The share of a run's traced games in which each option was ever taken."""

    def __init__(self, run: StoredRun) -> None:
        self.manifest, self.games, self.offered = run.manifest, 0, Counter[str]()
        game, self._taken = run.manifest.game, Counter[Option]()
        for chunk in run.chunks_with("moves"):
            self.games += chunk.count
            legal = run.part(chunk, "detail_games", [f"legal:{move}" for move in game.moves])
            self.offered.update(
                {m: int(np.count_nonzero(legal[f"legal:{m}"].to_numpy())) for m in game.moves}
            )
            moves = run.part(chunk, "moves", ["game", "code"])
            self._count(*(moves[name].to_numpy().astype(np.int64) for name in ("game", "code")))

    def _count(self, games: Any, codes: Any) -> None:
        game, kinds = self.manifest.game, kind_of(codes)
        cards = list(game.cards)
        for kind, (move, own_card) in enumerate(game.moves.items()):
            made = kinds == kind
            for card in {"", own_card or ""}:
                self._taken[move, card] += len(np.unique(games[made]))
            if places := game.card_details.get(move):
                named = [games[made] << 16 | (detail_of, extra_of)[place](codes[made]) for place in places]
                counts = np.bincount(np.unique(named) & 0xFFFF).tolist()
                self._taken.update({(move, card): n for card, n in zip(cards, counts, strict=False)})

    def share(self, options: Iterable[Option]) -> float:
        """Of the one that is taken most."""
        return max((self._taken[option] for option in options), default=0) / max(self.games, 1)


@dataclass(frozen=True)
class Shunned:
    """A card or move that a setting is about, and that the players never or hardly ever choose."""

    key: str
    move: str  # empty for a card that no move at all names
    card: str  # empty for a move
    share: float  # of the games
    games: int


def shunned(keys: Iterable[str], here: Choices, elsewhere: Sequence[Choices] = ()) -> list[Shunned]:
    """`keys` are those that differ between these runs, as `Settings.flattened` spells them."""
    found: dict[Option, Shunned] = {}
    for key in keys if here.games >= _FEWEST_GAMES else ():
        for options, is_surely_about in _subjects(key, here, elsewhere):
            share, usual = here.share(options), max((run.share(options) for run in elsewhere), default=0)
            if (is_surely_about and not share) or (share < SELDOM <= usual and _DROP * share < usual):
                move, card = options[0]
                move = move if len(options) == 1 or _gains(move) else ""
                found.setdefault((move, card), Shunned(key, move, card, share, here.games))
    return list(found.values())


def may_be_shunned(key: str, manifest: Manifest) -> bool:
    return bears_on_a_purchase(key, manifest) or _is_switched_on(key, manifest)


def bears_on_a_purchase(key: str, manifest: Manifest) -> bool:
    """Whether it could be a price, or is about a card that players choose."""
    if card := card_of(key, manifest.game):
        return bool(moves_for(card, key, manifest.game))
    return bool(_priced_by(key, manifest))


def card_of(key: str, game: GameFacts) -> str | None:
    """The card whose attribute the key is."""
    return next((card for card in game.cards if key.rpartition(".")[0] == f"cards.{card}"), None)


def is_a_price(key: str) -> bool:
    return bool(_words(key.rpartition(".")[2]) & _PRICE_WORDS)


def moves_for(card: str, key: str, game: GameFacts) -> list[str]:
    """Those that show whether players meet this attribute of the card. A price is met by gaining it."""
    moves = [move for move, own in game.moves.items() if own == card or move in game.card_details]
    return ([*filter(_gains, moves)] if is_a_price(key) else []) or moves


def varied_keys(manifests: Sequence[Manifest]) -> list[str]:
    settings = [manifest.scenario.flattened() for manifest in manifests]
    keys = dict.fromkeys(key for each in settings for key in each)
    return [key for key in keys if any(each.get(key) != settings[0].get(key) for each in settings)]


def changed_attributes(manifest: Manifest) -> list[str]:
    """The keys of those that are new, or differ from the game's own sheet."""
    own = manifest.game.own_attributes
    return [
        f"cards.{card}.{name}"
        for card, values in (manifest.scenario.attributes.items() if own else ())
        for name, value in values.items()
        if own.get(card, {}).get(name) != value and manifest.scenario.cards[card]
    ]


def _subjects(key: str, here: Choices, elsewhere: Sequence[Choices]) -> Iterator[tuple[list[Option], bool]]:
    """What the key may be about. Unless it surely is, only a fall in its use tells.

    A card's points, say, count without any move, but its price matters only to a player who pays it.
    """
    manifest = here.manifest
    if card := card_of(key, manifest.game):
        if manifest.scenario.cards.get(card) and (moves := moves_for(card, key, manifest.game)):
            yield [(move, card) for move in moves], is_a_price(key)
    elif key.startswith("rules."):
        yield from (([option], is_named) for option, is_named in _priced_by(key, manifest).items())
        if _is_switched_on(key, manifest):  # it may allow a new move
            common = (move for move, games in here.offered.items() if games >= SELDOM * here.games)
            others = [run.offered for run in elsewhere if run.games >= here.games]
            yield from (([(move, "")], True) for move in common if any(not each[move] for each in others))


def _is_switched_on(key: str, manifest: Manifest) -> bool:
    return key.startswith("rules.") and manifest.scenario.rules.get(key.removeprefix("rules.")) is True


def _priced_by(key: str, manifest: Manifest) -> dict[Option, bool]:
    """The options whose price or reward a rule may be, and whether the game names it as theirs."""
    game, rule = manifest.game, key.removeprefix("rules.")
    if rule == key or type(manifest.scenario.rules.get(rule)) not in (int, float):
        return {}
    about = _words(rule) - _PRICE_WORDS if _words(rule) & _PRICE_WORDS else set()
    found = {(move, ""): False for move in game.moves if _gains(move)}
    found |= {
        (move, ""): True for move in game.moves if about & _words(move) or game.rewards.get(move) == rule
    }
    named = [card for card in game.cards if about and _words(card) <= about and _words(card)]
    return found | {(move, card): True for move in game.card_details if _gains(move) for card in named}


def _gains(move: str) -> bool:
    return bool(_words(move) & _GAINING_WORDS)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.lower()))
