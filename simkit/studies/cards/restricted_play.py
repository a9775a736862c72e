"""`move_value`: what a player loses by going without a card or a kind of move, in the game's own goal.

That player is first in a rotated lineup, so in game g it has seat g mod n. It is compared game by game with
whoever has that seat in the unrestricted run.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.differences import Side, differences
from simkit.analysis.estimates import Estimate
from simkit.analysis.ratios import Ratio
from simkit.analysis.stakes import Stakes
from simkit.analysis.terms import Terms, row_terms
from simkit.analysis.traced.traces import traced_chunks
from simkit.analysis.verdicts import Tolerance, Verdict, judge
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.runs.storage.manifest import GameFacts
from simkit.runs.storage.stored import StoredRun

_DEAD = 0.005  # of a win
_MOST_STALLED = 0.005  # more of the games
_FIRST = "first in the lineup"
_MOST_USES_KEPT = 0.75  # a player who keeps more has hardly gone without
_HARDLY_KEPT = 0.1
_FEWEST_USES = 10  # to see whether they fall


class Worth(StrEnum):
    HELPS = "helps"
    HURTS = "hurts"
    DEAD = "dead"
    UNCLEAR = "unclear"
    # For these, a value near zero says nothing.
    FORCED = "forced"
    RARE = "rare"
    STALLS = "stalls"
    UNWON = "unwon"
    UNCHOSEN = "unchosen"
    UNOFFERED = "unoffered"


@dataclass(frozen=True)
class Price:
    """`row` has the usual 95% interval, and `joint` one that holds together with every other price."""

    row: Estimate
    joint: Estimate
    use: Estimate  # by all players, in the unrestricted run
    worth: Worth
    is_optional: bool  # the player really went without, and did not just put it off


def dead_limit(stakes: Stakes) -> float:
    return _DEAD * stakes.whole


def kinds_meant_by(name: str, game: GameFacts) -> list[str]:
    return [move for move, card in game.moves.items() if name in (move, card)]


def prices(
    base: StoredRun, avoiding: Mapping[str, StoredRun], ever_legal: Collection[str], stakes: Stakes
) -> dict[str, Price]:
    """By the name avoided. `ever_legal` has the kinds of move and the cards that came up in the base."""
    variant, game = base.manifest.scenario.name, base.manifest.game
    by_all, by_first = _uses(base, avoiding)
    changes = differences(_side(base, stakes), [_side(run, stakes) for run in avoiding.values()])
    found, most = {}, math.inf if stakes.is_score else 1
    for (name, run), change in zip(avoiding.items(), changes, strict=True):
        row = joint = Estimate(variant, "move_value", name, math.nan, -most, most, 0)
        if change:
            row, joint = _loss(row, change[0].row), _loss(joint, change[0].widened.row)
        uses = by_all[name].mean()
        use = Estimate(variant, "move_use", name, *uses._replace(low=max(uses.low, 0)), by_all[name].games)
        free, restricted = by_first[name], _uses(run, [name])[1][name]
        came_up = any(kind in ever_legal for kind in (name, *kinds_meant_by(name, game)))
        if not base.tally.finished:
            worth = Worth.UNWON
        elif _cut_off(run) - _cut_off(base) > _MOST_STALLED or not row.games:
            worth = Worth.STALLS
        elif not use.estimate:
            worth = _worth(joint, stakes, Worth.UNCHOSEN if came_up else Worth.UNOFFERED)
        elif stakes.fair_share <= dead_limit(stakes):
            worth = _worth(joint, stakes, Worth.UNWON)  # even a card that decided every win would seem dead
        else:
            worth = _worth(joint, stakes, _obstacle(free, restricted))
        found[name] = Price(row, joint, use, worth, restricted.estimate <= _HARDLY_KEPT * free.estimate)
    return found


def _worth(value: Estimate, stakes: Stakes, obstacle: Worth | None) -> Worth:
    if judge(value, Tolerance(-dead_limit(stakes), dead_limit(stakes))) is Verdict.MET:
        return obstacle or Worth.DEAD
    if value.low > 0 or value.high < 0:
        return Worth.HELPS if value.low > 0 else Worth.HURTS
    return obstacle or Worth.UNCLEAR


def _obstacle(free: Ratio, restricted: Ratio) -> Worth | None:
    """Why the restriction did not show what going without is like, judged by the uses in a game."""
    if not free.estimate * restricted.games >= _FEWEST_USES:
        return Worth.RARE
    return Worth.FORCED if restricted.estimate > _MOST_USES_KEPT * free.estimate else None


def _loss(unknown: Estimate, gain: Estimate) -> Estimate:
    return replace(unknown, estimate=0 - gain.estimate, low=-gain.high, high=-gain.low, games=gain.games)


def _cut_off(run: StoredRun) -> float:
    return run.tally.ends["turn_cap"] / max(run.tally.games, 1)


def _side(run: StoredRun, stakes: Stakes) -> Side:
    metric, payoffs = "score_mean" if stakes.is_score else "win_share", Ratio()
    for _, terms in _first_players_payoffs(run, metric):
        payoffs.add(*terms[metric, _FIRST])
    interval = payoffs.mean() if stakes.is_score else payoffs.share()
    row = Estimate(run.manifest.scenario.name, metric, _FIRST, *interval, payoffs.games)
    return Side(run.manifest, run.tally, [row], [partial(_first_players_payoffs, run, metric)])


def _first_players_payoffs(run: StoredRun, metric: str) -> Iterator[tuple[int, Terms]]:
    """More is always better."""
    players = run.manifest.scenario.players
    sign = -1 if metric == "score_mean" and run.manifest.game.low_score_wins else 1
    for first, terms in row_terms(run):
        by_seat = sign * np.array([terms[metric, str(seat)][0] for seat in range(players)], float)
        games = np.arange(by_seat.shape[1])
        yield first, {(metric, _FIRST): (by_seat[(first + games) % players, games], terms[metric, "0"][1])}


class _Moves:
    """Those of a traced chunk."""

    def __init__(self, codes: NDArray[Any], game: GameFacts) -> None:
        code: Any = codes.astype(np.int64)
        self._game, self._kinds = game, kind_of(code)
        self._cards = []  # for each detail, the card used or -1
        for place, detail in enumerate((detail_of(code), extra_of(code)) if game.card_details else ()):
            is_card = np.array([place in game.card_details.get(move, ()) for move in game.moves])
            self._cards.append(np.where(is_card[self._kinds], detail, -1))

    def meant_by(self, name: str) -> NDArray[np.bool_]:
        meant: Any = np.isin(list(self._game.moves), kinds_meant_by(name, self._game))[self._kinds]
        for cards in self._cards if name in self._game.cards else ():
            meant |= cards == list(self._game.cards).index(name)
        return np.asarray(meant)


def cards_chosen(run: StoredRun) -> list[Estimate]:
    """`move_chosen` for each card that was ever on offer, in a game whose moves name their cards."""
    facts = run.manifest.game
    chosen = {card: Ratio() for card in facts.cards}
    for traced in traced_chunks(run) if facts.card_details else ():
        game, code = traced.columns("moves", ["game", "code"])
        moves, finished = _Moves(code, facts), traced.finished
        chances = traced.columns("detail_games", [f"legal_card:{card}" for card in chosen])
        for (card, ratio), legal in zip(chosen.items(), chances, strict=True):
            uses = np.bincount(game[moves.meant_by(card)] - traced.chunk.first, minlength=len(finished))
            ratio.add(uses * finished, legal * finished)
    variant = run.manifest.scenario.name
    return [
        Estimate(variant, "move_chosen", card, *ratio.share(), ratio.games)
        for card, ratio in chosen.items()
        if ratio.games
    ]


def _uses(run: StoredRun, names: Collection[str]) -> tuple[dict[str, Ratio], dict[str, Ratio]]:
    """Uses in a finished game: by all players, and by the first in the lineup."""
    facts, players = run.manifest.game, run.manifest.scenario.players
    by_all: dict[str, Ratio] = defaultdict(Ratio)
    by_first: dict[str, Ratio] = defaultdict(Ratio)
    for traced in traced_chunks(run):
        game, seat, code = traced.columns("moves", ["game", "seat", "code"])
        moves, is_first, finished = _Moves(code, facts), seat == game % players, traced.finished
        for name in names:
            meant = moves.meant_by(name)
            for uses, counted in ((by_all, meant), (by_first, meant & is_first)):
                each_game = np.bincount(game[counted] - traced.chunk.first, minlength=len(finished))
                uses[name].add(each_game * finished, finished)
    return by_all, by_first
