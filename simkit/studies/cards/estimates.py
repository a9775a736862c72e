"""What each card and move is worth, and what each change of copies does, from the stored runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from simkit.analysis.differences import Difference, Side, differences
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import headline_estimates
from simkit.analysis.sharing import shares_wins
from simkit.analysis.terms import row_terms
from simkit.analysis.traced.dealt import dominance_tolerance
from simkit.analysis.traced.detail import Detail
from simkit.analysis.verdicts import Verdict, judge
from simkit.analysis.winning import wins_in_a_game
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Variant
from simkit.studies.cards.restricted_play import Price, Worth, cards_chosen, prices
from simkit.studies.cards.rewards import Reward, rewards
from simkit.studies.cards.trials import CARDS, CardRole
from simkit.studies.shared.stored import StoredStudy

_COMPARED = ("win_share", "side_win", "seat_gap", "turns_mean", "minutes_mean", "unfinished", "nobody_wins")


@dataclass(frozen=True)
class DeckChange:
    """The game with another number of copies of one card."""

    card: str
    copies: int
    changes: dict[str, Difference]  # by metric; `win_share` is the first seat's, `side_win` the first side's
    refusal: str | None = None


@dataclass(frozen=True)
class CardEffect:
    name: str
    edge: Estimate | None  # its interval holds for all cards at once
    dominance: Verdict | None  # missed by a dominant card
    price: Price | None

    @property
    def dominant(self) -> bool:
        return self.dominance is Verdict.MISSED

    @property
    def dead(self) -> bool:
        """A card that helps whoever is dealt it does something, even if its move does not."""
        helps = self.edge is not None and self.edge.low > 0
        return self.price is not None and self.price.worth is Worth.DEAD and not helps


@dataclass(frozen=True)
class Cards:
    base: Manifest | None = None  # None until the unchanged game has been played
    cards: list[CardEffect] = field(default_factory=list)  # those in the deck, strongest first
    moves: list[Price] = field(default_factory=list)  # those that use no card
    decks: list[DeckChange] = field(default_factory=list)
    rewards: list[Reward] = field(default_factory=list)
    estimates: list[Estimate] = field(default_factory=list)
    differences: list[Estimate] = field(default_factory=list)
    shared: bool = False  # whether wins often are
    won: float = 1  # by all the seats together, in a finished game

    @property
    def fairness_metric(self) -> str:
        """A game with no rivals has no seats to compare, but can get easier or harder."""
        if not (self.base and self.base.has_rivals):
            return "win_share"
        return "side_win" if self.base.game.sides else "seat_gap"


def read_cards(study: StoredStudy) -> Cards:
    variants = [(variant, CardRole.of(variant.role)) for variant in study.variants(CARDS)]
    played = [(role, study.run_of(variant)) for variant, role in variants if variant.folder]
    base = next((run for role, run in played if not (role.avoid or role.card)), None)
    if base is None:
        return Cards()
    detail = Detail(base)
    moves = [row for row in detail.ratios() if row.metric in ("move_use", "move_chosen") and row.games]
    avoiding = {role.avoid: run for role, run in played if role.avoid}
    chosen = cards_chosen(base)
    priced = prices(base, avoiding, {row.of for row in (*moves, *chosen) if row.metric == "move_chosen"})
    paid = rewards(base, {row.of: row for row in moves if row.metric == "move_use"})

    changed = [variant for variant, role in variants if role.card]
    sides = {variant.label: _side(study.run_of(variant)) for variant in changed if variant.folder}
    unchanged = _side(base)
    changes = dict(zip(sides, differences(unchanged, list(sides.values())), strict=True))
    game, won = base.manifest.game, wins_in_a_game(base.tally) if base.tally.finished else 1
    return Cards(
        base.manifest,
        _effects(base.manifest, detail.joint_dealt_edges(), priced, won),
        [price for name, price in priced.items() if name not in game.cards],
        [_deck_change(variant, changes.get(variant.label, [])) for variant in changed],
        paid,
        [
            *detail.dealt_edges(),
            *(price.row for price in priced.values()),
            *moves,
            *(price.use for name, price in priced.items() if name not in game.moves),
            *(row for row in chosen if row.of not in game.moves),
            *(reward.chances for reward in paid),
            *(row for side in (unchanged, *sides.values()) for row in side.estimates),
        ],
        [difference.row for found in changes.values() for difference in found],
        shares_wins(base.tally),
        won,
    )


def _side(run: StoredRun) -> Side:
    rows = [row for row in headline_estimates(run) if row.metric in _COMPARED]
    return Side(run.manifest, run.tally, rows, [partial(row_terms, run)])


def _deck_change(variant: Variant, changes: Sequence[Difference]) -> DeckChange:
    by_metric = {change.row.metric: change for change in reversed(changes)}
    role = CardRole.of(variant.role)
    return DeckChange(role.card, role.copies, by_metric, variant.refusal)


def _effects(
    base: Manifest, edges: Sequence[Estimate], priced: dict[str, Price], won: float
) -> list[CardEffect]:
    players = base.scenario.players
    effects = {
        c: CardEffect(c, None, None, priced.get(c))
        for c, n in base.scenario.cards.items()
        if n or c in priced
    }
    for edge in edges:
        if edge.of in effects:
            dominance = judge(edge, dominance_tolerance(players, won)) if base.has_rivals and won else None
            effects[edge.of] = replace(effects[edge.of], edge=edge, dominance=dominance)

    def strength(card: CardEffect) -> tuple[bool, float, float]:
        value = card.price.row.estimate if card.price and card.price.row.games else -math.inf
        return card.dominant, card.edge.estimate if card.edge else -math.inf, value

    return sorted(effects.values(), key=strength, reverse=True)
