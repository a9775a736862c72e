"""`cards`: what each card is worth, and what its number of copies does to the game."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from simkit.analysis.dealt import dominance_tolerance
from simkit.analysis.detail import Detail
from simkit.analysis.differences import Difference, Side, differences
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import headline_estimates
from simkit.analysis.restricted import Price, Worth, prices
from simkit.analysis.rewards import Reward, rewards
from simkit.analysis.sharing import shares_wins
from simkit.analysis.terms import row_terms
from simkit.analysis.verdicts import Verdict, judge
from simkit.contract.limits import MAX_COPIES
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Variant
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.stored import StoredStudy
from simkit.studies.trials import Trial, trial
from simkit.studies.workbench import Venue, identity, open_workbench

_PART = {"part": "cards"}
_GAMES_IN_ALL, _MOST_GAMES, _FEWEST_GAMES = 5_000_000, 200_000, 100
_GAMES_TRACED = 2000  # enough to see whether a player who avoids a move does make it less
_COMPARED = ("win_share", "seat_gap", "turns_mean", "minutes_mean", "unfinished")


@dataclass(frozen=True)
class Recount:
    """The game with another number of copies of one card."""

    card: str
    copies: int
    changes: dict[str, Difference]  # by metric; `win_share` is the first seat's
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
    recounts: list[Recount] = field(default_factory=list)
    rewards: list[Reward] = field(default_factory=list)
    estimates: list[Estimate] = field(default_factory=list)
    differences: list[Estimate] = field(default_factory=list)
    shared: bool = False  # whether wins often are


def card_trials(scenario: Scenario) -> list[Trial]:
    """The unchanged game first. Unlike players are always rotated, or they would pass for unfair seats."""
    plain = vary(scenario, {"detail": 0, "rotate": scenario.rotate or len(set(scenario.strategies)) > 1})
    trials = [
        trial(plain, "unchanged deck", _PART, {"detail": max(scenario.detail, _GAMES_TRACED)}),
        *_avoiding(plain),
        *_recounting(plain),
    ]
    games = min(_GAMES_IN_ALL // len(trials), _MOST_GAMES)
    games //= max(player.agent.slowdown for player in scenario.lineup)
    round_number = int(float(f"{max(games, _FEWEST_GAMES):.1g}"))
    return [planned.with_games(round_number) for planned in trials]


def _avoiding(scenario: Scenario) -> Iterator[Trial]:
    first, *others = scenario.lineup
    if first.avoid is not None:
        return  # a player avoids only one thing
    in_play = [move for move in scenario.book.moves if move.card is None or scenario.cards[move.card]]
    for name in dict.fromkeys(move.card or move.name for move in in_play):
        lineup = [spec_of(first, avoid=name), *map(spec_of, others)]
        changes = {"strategies": lineup, "rotate": True, "detail": _GAMES_TRACED}
        yield trial(scenario, f"avoid {name}", {**_PART, "avoid": name}, changes)


def _recounting(scenario: Scenario) -> Iterator[Trial]:
    for card, now in scenario.cards.items():
        for copies, words in {now + 1: "one more", now - 1: "one fewer", 0: "no"}.items():
            if copies != now and 0 <= copies <= MAX_COPIES:
                role = {**_PART, "card": card, "copies": copies}
                yield trial(scenario, f"{words} {card}", role, {f"cards.{card}": copies})


def play_cards(scenario: Scenario, venue: Venue) -> StoredStudy:
    """Each run has the scenario's number of games if it gives one, and otherwise the default."""
    trials = card_trials(scenario)
    if "games" in scenario.written:
        trials = [planned.with_games(scenario.games) for planned in trials]
    one_for_each_kernel = [planned.scenario for planned in trials[:2] if planned.scenario]
    question = {"scenario": identity(scenario)}
    with open_workbench("cards", scenario.name, question, venue, one_for_each_kernel) as bench:
        for planned in trials:
            bench.play_trial(planned)
    return bench.stored


def read_cards(study: StoredStudy) -> Cards:
    variants = [variant for variant in study.manifest.variants if variant.role.get("part") == _PART["part"]]
    base = next((study.run_of(v) for v in variants if v.folder and v.role == _PART), None)
    if base is None:
        return Cards()
    detail = Detail(base)
    moves = [row for row in detail.ratios() if row.metric in ("move_use", "move_chosen") and row.games]
    avoiding = {v.role["avoid"]: study.run_of(v) for v in variants if v.folder and "avoid" in v.role}
    priced = prices(base, avoiding, {row.of for row in moves if row.metric == "move_chosen"})
    paid = rewards(base, {row.of: row for row in moves if row.metric == "move_use"})

    recounted = [variant for variant in variants if "card" in variant.role]
    sides = {variant.label: _side(study.run_of(variant)) for variant in recounted if variant.folder}
    unchanged = _side(base)
    changes = dict(zip(sides, differences(unchanged, list(sides.values())), strict=True))
    game = base.manifest.game
    return Cards(
        base.manifest,
        _effects(base.manifest, detail.joint_dealt_edges(), priced),
        [price for name, price in priced.items() if name not in game.cards],
        [_recount(variant, changes.get(variant.label, [])) for variant in recounted],
        paid,
        [
            *detail.dealt_edges(),
            *(price.row for price in priced.values()),
            *moves,
            *(price.use for name, price in priced.items() if name not in game.moves),
            *(reward.chances for reward in paid),
            *(row for side in (unchanged, *sides.values()) for row in side.estimates),
        ],
        [difference.row for found in changes.values() for difference in found],
        shares_wins(base.tally),
    )


def _side(run: StoredRun) -> Side:
    rows = [row for row in headline_estimates(run) if row.metric in _COMPARED]
    return Side(run.manifest, run.tally, rows, [partial(row_terms, run)])


def _recount(variant: Variant, changes: Sequence[Difference]) -> Recount:
    by_metric = {change.row.metric: change for change in changes if change.row.of in ("", "0")}
    return Recount(variant.role["card"], variant.role["copies"], by_metric, variant.refusal)


def _effects(base: Manifest, edges: Sequence[Estimate], priced: dict[str, Price]) -> list[CardEffect]:
    players = base.scenario.players
    effects = {c: CardEffect(c, None, None, priced.get(c)) for c, n in base.scenario.cards.items() if n}
    for edge in edges:
        if edge.of in effects:
            dominance = judge(edge, dominance_tolerance(players)) if players > 1 else None
            effects[edge.of] = replace(effects[edge.of], edge=edge, dominance=dominance)

    def strength(card: CardEffect) -> tuple[bool, float, float]:
        value = card.price.row.estimate if card.price and card.price.row.games else -math.inf
        return card.dominant, card.edge.estimate if card.edge else -math.inf, value

    return sorted(effects.values(), key=strength, reverse=True)
