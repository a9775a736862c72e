"""Each cell of a stored sweep: its figures, its differences from the base cell, and its verdicts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import product
from typing import Any

from simkit.analysis import intervals
from simkit.analysis.differences import Difference, Side, differences, side_of
from simkit.analysis.estimates import Estimate
from simkit.analysis.groups import sides_keep_seats
from simkit.analysis.headline import (
    headline_estimates,
    headline_metrics,
    seat_gap,
    seat_ratio,
    tally_estimates,
)
from simkit.analysis.meeting import (
    Choices,
    Shunned,
    card_of,
    changes_play,
    divergence,
    may_be_shunned,
    shunned,
    varied_keys,
)
from simkit.analysis.terms import Key
from simkit.analysis.traced.card_use import uses_of_card
from simkit.analysis.traced.detail import Detail
from simkit.analysis.verdicts import Tolerance, Verdict, games_to_settle, judge, tolerances
from simkit.analysis.winning import games_won, too_few_wins
from simkit.runs.storage.manifest import GameFacts, Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.tally import Tally
from simkit.scenario.axes import cell_label
from simkit.studies.shared.reports import PrecisionNotes
from simkit.studies.shared.stored import StoredStudy

RETEST = "the fairest cell, on a fresh seed"
_MOST_GAMES_IN_MEMORY = 250_000


Values = dict[str, Any]  # by key


class SweepNotes(PrecisionNotes):
    fairest: str = ""  # the label of the cell that was played again
    metric: str = ""  # that was asked for
    of_what: str = ""


class SweptCell:
    """With no `side`, it was refused, or the sweep was stopped before it."""

    def __init__(
        self, values: Values, side: Side | None, refusal: str | None, changes: list[Difference], cells: int
    ) -> None:
        self.values, self.label, self.side, self.refusal = values, cell_label(values), side, refusal
        self.rows = side.rows if side else {}
        self.differences = {(d.row.metric, d.row.of): d for d in changes}  # from the base
        # Its own, since a target may hold at some player counts only.
        self.tolerances = limits = tolerances(side.manifest.scenario.targets if side else ())
        joint = _joint_rows(side, cells) if side else []
        self.verdicts = {row.metric: judge(row, limits[row.metric]) for row in joint}
        self.games_to_settle = {row.metric: games_to_settle(row, limits[row.metric], cells) for row in joint}
        self.shunned: Sequence[Shunned] = ()
        self.plays_like_the_base = False  # game for game, although a rule differs
        self._cells, self._traced = cells, list[Estimate]()
        self.has_too_few_wins = bool(side and too_few_wins(side.estimates, limits["seat_gap"]))
        if self.has_too_few_wins and self.verdicts.get("seat_gap") is not Verdict.MISSED:
            self.verdicts.pop("seat_gap", None)

    def add_traced(self, rows: Callable[[int], Iterable[Estimate]]) -> None:
        """`rows(n)` has intervals that hold for n cells together."""
        self.rows = {(row.metric, row.of): row for row in rows(1)} | self.rows
        self._traced += rows(self._cells)

    @cached_property
    def joint_rows(self) -> dict[Key, Estimate]:
        """With intervals that hold for all the cells together, as picking one out requires."""
        rows = tally_estimates(self.side.tally, self.side.manifest, self._cells) if self.side else []
        return {(row.metric, row.of): row for row in (*rows, *self._traced)}


@dataclass(frozen=True)
class Retest:
    """The cell that looked fairest. Luck helped to choose it, so only these fresh games measure it."""

    label: str
    seed: int
    estimates: Sequence[Estimate]


@dataclass(frozen=True)
class Sweep:
    axes: Mapping[str, Sequence[Any]]
    cells: Sequence[SweptCell]  # the last axis changes fastest
    base: SweptCell
    fairest: Retest | None
    fairest_cell: SweptCell | None = None
    asked: tuple[str, str] = ("", "")  # by `--metric`
    varied: Sequence[str] = ()  # the keys as the runs spell them
    never_met: Sequence[str] = ()  # the axes along which no game ever goes differently
    always_shunned: Sequence[Shunned] = ()

    @property
    def game(self) -> GameFacts:
        return self.sides[0].manifest.game

    @property
    def keys(self) -> list[str]:
        return [key for key, values in self.axes.items() if len(values) > 1] or list(self.axes)[:1]

    @property
    def spans_player_counts(self) -> bool:
        return _span_player_counts(side.manifest for side in self.sides)

    @property
    def is_untested(self) -> bool:
        """Whether the games show nothing of any key."""
        return len(self.keys) <= max(len(self.never_met), len({found.key for found in self.always_shunned}))

    def line(self, key: str) -> list[SweptCell]:
        """The cells that differ from the base by this key alone."""
        own = self.base.values
        return [cell for cell in self.cells if [k for k in own if cell.values[k] != own[k]] == [key]]

    def tolerances_for(self, metric: str) -> list[Tolerance]:
        """Those that the cells were judged by, the strictest first."""
        used = {cell.tolerances[metric] for cell in self.cells if metric in cell.verdicts}
        return sorted(used, key=lambda tolerance: tolerance.max)

    def common_tolerance(self, metric: str) -> Tolerance | None:
        used = self.tolerances_for(metric)
        return used[0] if len(used) == 1 else None

    @property
    def sides(self) -> list[Side]:
        return [cell.side for cell in self.cells if cell.side]


def seats_compete(tally: Tally, manifest: Manifest) -> bool:
    """Where sides are dealt, even seats would pass a lopsided game off as fair."""
    return manifest.has_rivals and (not manifest.game.sides or sides_keep_seats(tally, manifest))


def shows_fairness(tally: Tally, manifest: Manifest) -> bool:
    return seats_compete(tally, manifest) and not manifest.scenario.seats_are_confounded


def _span_player_counts(manifests: Iterable[Manifest]) -> bool:
    return len({manifest.scenario.players for manifest in manifests if manifest.has_rivals}) > 1


def shunned_in(runs: Mapping[str, StoredRun]) -> dict[str, list[Shunned]]:
    """By label: what the varied keys are about, but that run's players do not choose."""
    manifests = [run.manifest for run in runs.values()]
    keys = [key for key in varied_keys(manifests) if any(may_be_shunned(key, each) for each in manifests)]
    choices = {label: Choices(run) for label, run in runs.items()} if keys else {}
    # Players with another strategy may shun a move at any price.
    tables: dict[tuple[str, ...], list[Choices]] = {}
    for each in choices.values():
        tables.setdefault(tuple(each.manifest.scenario.strategies), []).append(each)
    return {
        label: shunned(keys, here, tables[tuple(here.manifest.scenario.strategies)])
        for label, here in choices.items()
    }


def _everywhere(unmet: Mapping[str, Sequence[Shunned]]) -> set[str]:
    """The keys that no run tests. They count against no one run, which may still test another key."""
    keys = [{found.key for found in each} for each in unmet.values()]
    return set.intersection(*keys) if keys else set()


def fairest_of(runs: Mapping[str, StoredRun], unmet: Mapping[str, Sequence[Shunned]]) -> str | None:
    """The label with the lowest upper bound; None without two to choose from.

    Every share shrinks as players are added, and the gap with them, so across counts the ratio decides.
    """
    everywhere = _everywhere(unmet)
    judged = {
        label: run
        for label, run in runs.items()
        if run.tally.finished
        and shows_fairness(run.tally, run.manifest)
        and all(found.key in everywhere for found in unmet.get(label, ()))
        and not too_few_wins(headline_estimates(run), tolerances(run.manifest.scenario.targets)["seat_gap"])
    }
    by_ratio = _span_player_counts(run.manifest for run in judged.values())

    def unfairness(label: str) -> float:
        tally, scenario = judged[label].tally, judged[label].manifest.scenario
        if by_ratio:
            return seat_ratio(tally, scenario).high
        return seat_gap(tally, scenario).high / games_won(tally).estimate

    return min(judged, key=unfairness) if len(judged) > 1 else None


def read_sweep(study: StoredStudy) -> Sweep:
    manifest = study.manifest
    runs = {variant.label: run for variant, run in study.played()}
    retest = runs.pop(RETEST, None)
    sides = {label: side_of(run) for label, run in runs.items()}
    base = next(iter(sides))  # it is played first, unless its set-up runs out of cards
    others = {label: side for label, side in sides.items() if label != base}
    first, *rest = _read_once([sides[base], *others.values()])
    changes = dict(zip(others, differences(first, rest), strict=True))
    refusals = {variant.label: variant.refusal for variant in manifest.variants}

    axes, cells = dict(manifest.question["axes"]), {}
    for choice in product(*axes.values()):
        values = dict(zip(axes, choice, strict=True))
        label = cell_label(values)
        side, refusal = sides.get(label), refusals.get(label)
        cells[label] = SweptCell(values, side, refusal, changes.get(label, []), len(sides))
    notes, unmet, fairest = SweepNotes.of(manifest.notes), shunned_in(runs), None
    chosen, varied = notes.fairest, varied_keys([run.manifest for run in runs.values()])
    everywhere = _everywhere(unmet)
    for label, run in runs.items():
        cell = cells[label]
        cell.shunned = [found for found in unmet.get(label, ()) if found.key not in everywhere]
        moved = [key for key in axes if cell.values[key] != cells[base].values[key]]
        cell.plays_like_the_base = bool(moved) and all(map(changes_play, moved)) and _alike(runs[base], run)
        cell.add_traced(partial(_traced_rows, run, Detail(run), (notes.metric, notes.of_what), varied))
    if retest and not cells[chosen].has_too_few_wins:  # an early sweep may have chosen such a cell
        fairest = Retest(chosen, retest.manifest.scenario.seed, headline_estimates(retest))
    never_met = [key for key in axes if changes_play(key) and _is_never_met(key, cells, runs)]
    fairest_cell = cells.get(fairest_of(runs, unmet) or "")
    asked = notes.metric, notes.of_what
    always = [found for each in unmet.values() for found in each if found.key in everywhere]
    return Sweep(
        axes, list(cells.values()), cells[base], fairest, fairest_cell, asked, varied, never_met, always
    )


def _alike(one: StoredRun, other: StoredRun) -> bool:
    if one.manifest.spans == other.manifest.spans and one.tally.outcomes != other.tally.outcomes:
        return False  # without reading a row
    return divergence(one, other, enough=1).is_none


def _is_never_met(key: str, cells: Mapping[str, SweptCell], runs: Mapping[str, StoredRun]) -> bool:
    """Whatever the other keys are."""
    lines: dict[str, list[StoredRun]] = {}
    for label, run in runs.items():
        lines.setdefault(cell_label(cells[label].values | {key: ""}), []).append(run)
    pairs = [(first, other) for first, *others in lines.values() for other in others]
    return bool(pairs) and all(_alike(*pair) for pair in pairs)


def _traced_rows(
    run: StoredRun, detail: Detail, asked: Key, varied: Sequence[str], cells: int
) -> list[Estimate]:
    """The figure that was asked for, and the uses of each card whose attributes are varied."""
    game, (metric, of) = run.manifest.game, asked
    cards = {card for key in varied if (card := card_of(key, game))}
    cards |= {of.partition(" ")[2]} if metric == "move_use" and of and of not in game.moves else set()
    wanted = {metric} - {"", *headline_metrics(run.manifest)} | ({"move_use"} if cards else set())
    rows = [row for row in (detail.estimates(cells) if wanted else ()) if row.metric in wanted]
    return rows + [row for card in sorted(cards) for row in uses_of_card(run, card, cells)]


def _read_once(sides: Sequence[Side]) -> list[Side]:
    """Every cell is paired with the base's games, so those and the cell in hand are kept in memory."""
    if max(side.tally.games for side in sides) > _MOST_GAMES_IN_MEMORY:
        return list(sides)
    read = lru_cache(2 * len(sides[0].sources))(lambda source: list(source()))
    return [replace(side, sources=[partial(read, source) for source in side.sources]) for side in sides]


def _joint_rows(side: Side, cells: int) -> list[Estimate]:
    """The figures that are judged, with intervals that hold for all cells."""
    tally, scenario = side.tally, side.manifest.scenario
    joint = {"unfinished": intervals.proportion(tally.ends["turn_cap"], tally.games, cells)}
    if shows_fairness(tally, side.manifest) and tally.finished:
        joint["seat_gap"] = seat_gap(tally, scenario, cells)
    return [replace(side.rows[metric, ""], **interval._asdict()) for metric, interval in joint.items()]
