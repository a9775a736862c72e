"""What each card and move is worth, and what each change of copies does, from the stored runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from simkit.analysis.differences import Difference, Side, differences
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import headline_estimates
from simkit.analysis.sharing import shares_wins
from simkit.analysis.stakes import Stakes, stakes_of
from simkit.analysis.terms import row_terms
from simkit.analysis.traced.dealt import dealt_score_edges
from simkit.analysis.traced.detail import Detail
from simkit.analysis.verdicts import Tolerance, Verdict, judge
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
    changes: dict[str, Difference]  # by metric; the first seat's or side's, where each has its own
    refusal: str | None = None


@dataclass(frozen=True)
class CardEffect:
    name: str
    edge: Estimate | None  # its interval holds for all cards at once
    dominance: Verdict | None  # missed by a dominant card
    price: Price | None
    is_bought: bool = False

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
    stakes: Stakes = field(default_factory=Stakes)
    failed: dict[str, str] = field(default_factory=dict)  # why, by the card or move gone without
    has_random_moves: bool = False  # in its prices, as a study stored by an older simkit does

    @property
    def fairness_metric(self) -> str:
        """A game with no rivals has no seats to compare, but can get easier or harder."""
        if not (self.base and self.base.has_rivals):
            return "score_mean" if self.stakes.is_score else "win_share"
        return "side_win" if self.base.game.sides else "seat_gap"


def read_cards(study: StoredStudy) -> Cards:
    variants = [(variant, CardRole.of(variant.role)) for variant in study.variants(CARDS)]
    played = [(role, study.run_of(variant)) for variant, role in variants if variant.folder]
    base = next((run for role, run in played if not (role.avoid or role.card)), None)
    if base is None:
        return Cards()
    detail, stakes = Detail(base), stakes_of(base)
    moves = [row for row in detail.ratios() if row.metric in ("move_use", "move_chosen") and row.games]
    avoiding = {role.avoid: run for role, run in played if role.avoid}
    chosen = cards_chosen(base)
    ever_legal = {row.of for row in (*moves, *chosen) if row.metric == "move_chosen"}
    priced = prices(base, avoiding, ever_legal, stakes)
    paid = rewards(base, {row.of: row for row in moves if row.metric == "move_use"})

    changed = [variant for variant, role in variants if role.card]
    sides = {variant.label: _side(study.run_of(variant)) for variant in changed if variant.folder}
    unchanged = _side(base)
    changes = dict(zip(sides, differences(unchanged, list(sides.values())), strict=True))
    game, bought = base.manifest.game, {role.avoid for _, role in variants if role.is_bought}
    edges, joint_edges = (
        (dealt_score_edges(base), dealt_score_edges(base, jointly=True))
        if stakes.is_score
        else (detail.dealt_edges(), detail.joint_dealt_edges())
    )
    return Cards(
        base.manifest,
        _effects(base.manifest, joint_edges, priced, stakes, bought),
        [price for name, price in priced.items() if name not in game.cards],
        [_deck_change(variant, changes.get(variant.label, [])) for variant in changed],
        paid,
        [
            *edges,
            *(price.row for price in priced.values()),
            *moves,
            *(price.use for name, price in priced.items() if name not in game.moves),
            *(row for row in chosen if row.of not in game.moves),
            *(reward.chances for reward in paid),
            *(row for side in (unchanged, *sides.values()) for row in side.estimates),
        ],
        [difference.row for found in changes.values() for difference in found],
        shares_wins(base.tally),
        stakes,
        {role.avoid: variant.refusal for variant, role in variants if role.avoid and variant.refusal},
        any(role.avoid and not role.next_best for role, _ in played),
    )


def _side(run: StoredRun) -> Side:
    compared = (*_COMPARED, *["score_mean"] * (run.manifest.game.goal == "score"))
    rows = [row for row in headline_estimates(run) if row.metric in compared]
    return Side(run.manifest, run.tally, rows, [partial(row_terms, run)])


def _deck_change(variant: Variant, changes: Sequence[Difference]) -> DeckChange:
    by_metric = {change.row.metric: change for change in reversed(changes)}
    role = CardRole.of(variant.role)
    return DeckChange(role.card, role.copies, by_metric, variant.refusal)


def _effects(
    base: Manifest, edges: Sequence[Estimate], priced: dict[str, Price], stakes: Stakes, bought: set[str]
) -> list[CardEffect]:
    effects = {
        c: CardEffect(c, None, None, priced.get(c), c in bought)
        for c, n in base.scenario.cards.items()
        if n or c in priced
    }
    for edge in edges:
        if edge.of in effects:
            dominance = (
                judge(edge, Tolerance(max=stakes.excess)) if base.has_rivals and stakes.excess else None
            )
            effects[edge.of] = replace(effects[edge.of], edge=edge, dominance=dominance)

    def strength(card: CardEffect) -> tuple[bool, float, float]:
        value = card.price.row.estimate if card.price and card.price.row.games else -math.inf
        return card.dominant, card.edge.estimate if card.edge else -math.inf, value

    return sorted(effects.values(), key=strength, reverse=True)
