"""Which cards each seat bought or drafted, from a run's traced games."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.traced.traces import TracedChunk, traced_chunks
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.runs.storage.stored import StoredRun

Gaining = Mapping[str, int | None]


@dataclass(frozen=True)
class Gains:
    """Each has a row for each game."""

    copies: NDArray[np.int32]  # by seat and card
    chosen: NDArray[np.int32]  # those of them for which there was another move
    payoffs: NDArray[np.float64]  # by seat
    finished: NDArray[np.bool_]
    offered: frozenset[str]  # the cards that a move may have offered

    def of_first_player(self, counts: NDArray[np.int32]) -> NDArray[np.int32]:
        """By card. The lineup rotates, so that player has seat g mod n in game g."""
        games = np.arange(len(counts))
        return counts[games, games % counts.shape[1]]


def gains_in(run: StoredRun, gaining: Gaining) -> Gains:
    chunks = list(traced_chunks(run))
    copies, chosen = zip(*(_counts(traced, gaining) for traced in chunks), strict=True)
    for_score = run.manifest.game.goal == "score"
    payoffs = [traced.by_seat("seats", ["score"])[0] if for_score else traced.wins for traced in chunks]
    return Gains(
        np.concatenate(copies),
        np.concatenate(chosen),
        np.concatenate(payoffs).astype(float),
        np.concatenate([traced.finished for traced in chunks]),
        frozenset(card for traced in chunks for card in _offered(traced, gaining)),
    )


def _counts(traced: TracedChunk, gaining: Gaining) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    facts, players = traced.run.manifest.game, traced.run.manifest.scenario.players
    game, seat, codes, options = traced.columns("moves", ["game", "seat", "code", "options"])
    code: Any = codes.astype(np.int64)
    cards, card = list(facts.cards), np.full(len(code), -1)
    for move, place in gaining.items():
        named = cards.index(facts.moves[move] or "") if place is None else (detail_of, extra_of)[place](code)
        card = np.where(kind_of(code) == list(facts.moves).index(move), named, card)
    cells = ((game.astype(np.int64) - traced.chunk.first) * players + seat) * len(cards) + card
    shape, is_gain = (traced.chunk.count, players, len(cards)), (card >= 0) & (card < len(cards))
    copies, chosen = (
        np.bincount(cells[counted], minlength=np.prod(shape)).reshape(shape).astype(np.int32)
        for counted in (is_gain, is_gain & (options > 1))
    )
    return copies, chosen


def _offered(traced: TracedChunk, gaining: Gaining) -> list[str]:
    """A trace does not tell which cards a move offered if that move does not use them."""
    facts = traced.run.manifest.game
    columns = {f"legal:{move}": card for move in gaining if (card := facts.moves[move])}
    naming = {move for move in gaining if not facts.moves[move]}
    if naming - facts.card_details.keys():
        return list(facts.cards)
    columns |= {f"legal_card:{card}": card for card in facts.cards if naming}
    counts = traced.columns("detail_games", list(columns))
    return [card for card, count in zip(columns.values(), counts, strict=True) if count.any()]
