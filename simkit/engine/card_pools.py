"""Which hidden cards could be mistaken for which, learned by watching where cards go in random games.

Two places share a pool if cards pass between them unseen. Within a pool, a kind of card is barred from a
place where it would surely have turned up by now. The games are the same on every machine and for every seed.
"""

import random
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.stepping import Playthrough
from simkit.engine.watchdog import run_uncompiled
from simkit.players.resampling.cards import BARRED, HAS_BARS, POOL, CardPools, places_of

if TYPE_CHECKING:
    from simkit.engine.table import Table

Counts = NDArray[np.int64]  # by place and kind of card

_GAMES, _FEWEST_PLAYED, _MOVES_IN_ALL, _MOVES_A_GAME = 120, 30, 4_000, 200
_SURELY = 14  # games in which it was expected there; missing from them all is one chance in a million
_MOST_REMEMBERED = 64

_inferred: dict[object, CardPools] = {}


def infer_card_pools(table: "Table") -> CardPools:
    book = table.book
    if book.game.resample or all(info.declared.seen_by == "all" for info in book.places):
        return CardPools.all_in_one(book)
    # Tables that differ only in their players share the work.
    settings = book, table.rules.tobytes(), table.rotate and bool(table.roles), table.replays
    if settings not in _inferred:
        games = run_uncompiled(lambda: _sample(table))
        if len(_inferred) > _MOST_REMEMBERED:
            _inferred.clear()
        _inferred[settings] = _Inference(table, games).pools() if games else CardPools.all_in_one(book)
    return _inferred[settings]


def _sample(table: "Table") -> list[Counts]:
    """For each game, where the cards lay after the set-up and after each move."""
    chance, games, moves = random.Random(0), list[Any](), 0
    for game in range(_GAMES):
        seen = []
        try:
            play = Playthrough(table, 0, game * table.replays)
            limit = _MOVES_A_GAME if game < _FEWEST_PLAYED or moves < _MOVES_IN_ALL else 0
            while not play.state.over:
                seen.append(play.cards_by_place())
                if len(seen) > limit:
                    break
                legal = play.legal_moves()
                play.apply(legal[int(chance.random() * len(legal))])
        except Exception:  # a game's faults are reported where it is played in earnest
            pass
        games += [np.array(seen)] if seen else []
        moves += len(seen)
    return games


class _Inference:
    def __init__(self, table: "Table", games: list[Counts]) -> None:
        self.games, self.places, self.plan = (
            games,
            places_of(table.book),
            CardPools.all_in_one(table.book).plan,
        )
        self.audience = np.array([str(info.declared.seen_by) for info, _ in self.places])
        self.hidden = self.audience != "all"
        self.owner = np.array([-1 if index is None else index for _, index in self.places])
        self.pool = np.arange(len(self.places))
        self.crosses_seats = np.zeros(games[0].shape[2], bool)  # for each kind of card, unseen

    def pools(self) -> CardPools:
        openings = np.array([game[0] for game in self.games])
        self._link(openings - openings[0], np.ones(openings[:, 0].shape, bool))
        changes = np.concatenate([np.diff(game, axis=0) for game in self.games])
        # Where a kind also came or went in the open, that may be all that happened to it.
        self._link(changes, np.count_nonzero(changes[:, ~self.hidden], axis=1) == 0)
        self.plan[:, POOL], self.plan[:, BARRED:] = self.pool, self._barred()
        self.plan[self.pool[self.plan[:, BARRED:].any(axis=1)], HAS_BARS] = 1
        doubt = self._seen_going_in() or self._mixes_own_copies(openings) or self._too_few_deals(openings)
        return CardPools(self.plan, doubt)

    def _link(self, changes: Counts, unseen: NDArray[np.bool_]) -> None:
        """Join the hidden places that a kind changed in together. A seat that kept its total stands apart."""
        group = np.full(changes.shape, -1)
        for seat in range(self.owner.max() + 1):
            own = self.owner == seat
            group[:, own] = np.where(changes[:, own].sum(axis=1, keepdims=True) == 0, seat, -1)
        changed = (changes != 0) & self.hidden[:, None] & unseen[:, None, :]
        self.crosses_seats |= (changed & (group == -1)).any(axis=(0, 1))
        for label in range(-1, self.owner.max() + 1):
            members = (changed & (group == label)).transpose(0, 2, 1).reshape(-1, len(self.places))
            for together in np.unique(members[members.sum(axis=1) > 1], axis=0):
                self.pool[np.isin(self.pool, self.pool[together])] = self.pool[together].min()

    def _barred(self) -> NDArray[np.bool_]:
        same_pool = (self.pool[:, None] == self.pool).astype(float)
        expected = np.zeros(self.games[0].shape[1:])
        for game in self.games:
            pooled = same_pool @ game
            share = game.sum(axis=2, keepdims=True) / np.maximum(pooled.sum(axis=2, keepdims=True), 1)
            expected += (1 - (1 - share) ** pooled).max(axis=0)
        ever_there = np.any([game.any(axis=0) for game in self.games], axis=0)
        return (expected.round(6) >= _SURELY) & ~ever_there

    def _seen_going_in(self) -> str | None:
        forgets = np.array([not info.declared.remembered for info, _ in self.places])
        mixes = (np.bincount(self.pool)[self.pool] > 1) & forgets
        for game in self.games:
            for before, after in pairwise(game):
                change, sizes = after - before, before.sum(axis=1)
                gained = (change > 0) & (self.hidden & mixes)[:, None]
                if (
                    not gained.any()
                    or ((self.audience == "nobody") & (change.sum(axis=1) > np.maximum(sizes, 1))).any()
                ):
                    continue  # a reshuffle, which few players count cards through
                for place, kind in np.argwhere(gained):
                    others = (self.audience == "owner") & (self.owner != self.owner[place])
                    if change[~self.hidden, kind].sum() < 0 or change[others, kind].sum() < 0:
                        name = self.places[place][0].name
                        return f"a seat knows of cards that go into `{name}`, which is not `remembered`"
        return None

    def _mixes_own_copies(self, openings: Counts) -> str | None:
        """Bars keep a seat's cards with it only where no other seat has that kind."""
        for pool in np.unique(self.pool[self.hidden]):
            places = (self.pool == pool) & (self.owner >= 0)
            for kind in np.flatnonzero(~self.crosses_seats):
                if len(set(self.owner[places & openings[:, :, kind].any(axis=0)])) > 1:
                    return "seats keep their own copies of some cards, and it mixes them"
        return None

    def _too_few_deals(self, openings: Counts) -> str | None:
        """As when each seat gets one of a few decks: mixing them would make decks that do not exist."""
        chance = np.random.default_rng(0)
        for seat in range(self.owner.max() + 1):
            for pool in np.unique(self.pool[(self.owner == seat) & self.hidden]):
                pooled = self.pool == pool
                held = openings[:, pooled & (self.owner == seat)].sum(axis=1)
                real = {cards.tobytes() for cards in held}
                mixed = (
                    chance.multivariate_hypergeometric(cards[pooled].sum(axis=0), own.sum())
                    for cards, own in zip(openings, held, strict=True)
                )
                unreal = np.mean([cards.astype(held.dtype).tobytes() not in real for cards in mixed])
                if len(real) < len(held) / 8 and unreal > 0.5 and not self.plan[pooled, BARRED:].any():
                    return f"seat {seat + 1} starts with one of a few sets of cards, and it imagines others"
        return None
