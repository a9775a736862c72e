"""Each cell of a stored sweep: its figures, its differences from the base cell, and its verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product
from typing import Any

from simkit.analysis import intervals
from simkit.analysis.differences import Difference, Side, differences, side_of
from simkit.analysis.estimates import Estimate
from simkit.analysis.groups import sides_keep_seats
from simkit.analysis.headline import headline_estimates, seat_gap
from simkit.analysis.verdicts import Tolerance, Verdict, games_to_settle, judge, tolerances
from simkit.analysis.winning import too_few_wins
from simkit.runs.storage.manifest import Manifest
from simkit.runs.tally import Tally
from simkit.scenario.axes import cell_label
from simkit.studies.shared.reports import PrecisionNotes
from simkit.studies.shared.stored import StoredStudy

RETEST = "the fairest cell, on a fresh seed"
_MOST_GAMES_IN_MEMORY = 250_000


Values = dict[str, Any]  # by key


class SweepNotes(PrecisionNotes):
    fairest: str = ""  # the label of the cell that was played again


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
        self.has_too_few_wins = bool(side and too_few_wins(side.estimates, limits["seat_gap"]))
        if self.has_too_few_wins and self.verdicts.get("seat_gap") is not Verdict.MISSED:
            self.verdicts.pop("seat_gap", None)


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
    fairest = None
    chosen = SweepNotes.of(manifest.notes).fairest
    if retest and not cells[chosen].has_too_few_wins:  # an early sweep may have chosen such a cell
        fairest = Retest(chosen, retest.manifest.scenario.seed, headline_estimates(retest))
    return Sweep(axes, list(cells.values()), cells[base], fairest)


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
