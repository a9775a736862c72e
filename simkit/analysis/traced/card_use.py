"""How often each card is named in each kind of move, such as buying or playing it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simkit.analysis.estimates import Estimate
from simkit.analysis.ratios import Ratio
from simkit.analysis.traced.traces import traced_chunks
from simkit.kit.moves import detail_of, extra_of, kind_of
from simkit.runs.storage.stored import StoredRun


def card_uses(run: StoredRun) -> dict[str, dict[str, Estimate]]:
    """Moves in a finished game, by kind of move and then card. Kinds that were never made are left out."""
    scenario = run.manifest.scenario
    uses = _count(run, [card for card in run.manifest.game.cards if scenario.cards[card]])
    return {
        move: {card: _row(scenario.name, f"{move} {card}", ratio) for card, ratio in ratios.items()}
        for move, ratios in uses.items()
        if any(ratio.estimate > 0 for ratio in ratios.values())
    }


def uses_of_card(run: StoredRun, card: str, comparisons: int = 1) -> list[Estimate]:
    """In every kind of move that can name it, made or not."""
    name = run.manifest.scenario.name
    uses = _count(run, [card]) if card in run.manifest.game.cards else {}
    return [_row(name, f"{move} {card}", ratios[card], comparisons) for move, ratios in uses.items()]


def _count(run: StoredRun, wanted: Sequence[str]) -> dict[str, dict[str, Ratio]]:
    facts = run.manifest.game
    cards = {card: number for number, card in enumerate(facts.cards) if card in wanted}
    uses = {move: {card: Ratio() for card in cards} for move in facts.card_details}
    for traced in traced_chunks(run) if uses else ():
        game, codes = traced.columns("moves", ["game", "code"])
        code: Any = codes.astype(np.int64)
        for move, places in facts.card_details.items():
            made = kind_of(code) == list(facts.moves).index(move)
            named = np.concatenate([(detail_of, extra_of)[place](code[made]) for place in places])
            games = np.tile(game[made] - traced.chunk.first, len(places))
            for card, number in cards.items():
                each_game = np.bincount(games[named == number], minlength=traced.chunk.count)
                uses[move][card].add(each_game * traced.finished, traced.finished)
    return uses


def _row(variant: str, of: str, ratio: Ratio, comparisons: int = 1) -> Estimate:
    mean = ratio.mean(comparisons)
    return Estimate(variant, "move_use", of, mean.estimate, max(mean.low, 0.0), mean.high, ratio.games)
