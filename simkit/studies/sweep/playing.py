"""`sweep`: a grid of scenarios, each against the base cell."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import product
from typing import Any

from simkit.analysis import intervals
from simkit.analysis.differences import Difference, Side, differences
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import headline_estimates, seat_gap
from simkit.analysis.precision import Precision
from simkit.analysis.sides import side_of
from simkit.analysis.verdicts import Tolerance, Verdict, games_to_settle, judge, tolerances
from simkit.runs.storage.manifest import Settings
from simkit.scenario.model import Scenario
from simkit.studies.shared.runner import Venue, identity, open_workbench
from simkit.studies.shared.seeds import fresh_seeds
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.sweep.grid import Grid, cell_label

_RETEST = "the fairest cell, on a fresh seed"
_MOST_GAMES_IN_MEMORY = 250_000


@dataclass(frozen=True)
class SweptCell:
    """With no `side`, it was refused, or the sweep was stopped before it."""

    values: Mapping[str, Any]  # by key
    side: Side | None = None
    refusal: str | None = None
    rows: Mapping[tuple[str, str], Estimate] = field(default_factory=dict)
    differences: Mapping[tuple[str, str], Difference] = field(default_factory=dict)  # from the base
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)  # by metric; they hold for all cells
    games_to_settle: Mapping[str, int | None] = field(default_factory=dict)  # for those that are undecided

    @property
    def tolerances(self) -> dict[str, Tolerance]:
        """Its own, since a target may hold at some player counts only."""
        return tolerances(self.side.manifest.scenario.targets if self.side else ())

    @property
    def label(self) -> str:
        return cell_label(dict(self.values))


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


def play_sweep(grid: Grid, precision: Precision | None, venue: Venue) -> StoredStudy:
    identities = " ".join(identity(scenario) for scenario in grid.scenarios)
    question = {
        "axes": [[axis.key, axis.values] for axis in grid.axes],
        "base": grid.base.label,
        "cells": hashlib.sha256(identities.encode()).hexdigest()[:16],
    }
    with open_workbench("sweep", grid.name, question, venue, grid.scenarios) as bench:
        bench.notes["precision"] = precision and dict(precision.half_widths)
        for cell in grid.cells:
            if not cell.scenario:
                bench.refuse(cell.label, cell.values, cell.refusal)
        candidates: list[tuple[float, str, Scenario]] = []
        # The base goes first, so that a sweep that is cut short still has its differences.
        for cell in sorted(grid.cells, key=lambda cell: cell is not grid.base):
            if cell.scenario:
                run = bench.play(cell.label, cell.scenario, cell.values, precision)
                played = run.manifest.scenario
                if _shows_fairness(played) and run.tally.finished:
                    gap = seat_gap(run.tally, played)
                    candidates.append((gap.high, cell.label, replace(cell.scenario, games=played.games)))
        if len(candidates) > 1:
            _, bench.notes["fairest"], fairest = min(candidates, key=lambda candidate: candidate[0])
            seed = next(fresh_seeds({scenario.seed for scenario in grid.scenarios}))
            bench.play(_RETEST, replace(fairest, seed=seed))
    return bench.stored


def _shows_fairness(scenario: Settings) -> bool:
    return scenario.players > 1 and not scenario.seats_are_confounded


def read_sweep(study: StoredStudy) -> Sweep:
    manifest = study.manifest
    runs = {variant.label: run for variant, run in study.played()}
    retest = runs.pop(_RETEST, None)
    sides = {label: side_of(run) for label, run in runs.items()}
    base = manifest.question["base"]
    others = {label: side for label, side in sides.items() if label != base}
    first, *rest = _read_once([sides[base], *others.values()])
    changes = dict(zip(others, differences(first, rest), strict=True))
    refusals = {variant.label: variant.refusal for variant in manifest.variants}

    axes, cells = dict(manifest.question["axes"]), {}
    for choice in product(*axes.values()):
        values = dict(zip(axes, choice, strict=True))
        label = cell_label(values)
        if side := sides.get(label):
            found = {(d.row.metric, d.row.of): d for d in changes.get(label, [])}
            cells[label] = SweptCell(values, side, None, side.rows, found, *_verdicts(side, len(sides)))
        else:
            cells[label] = SweptCell(values, refusal=refusals.get(label))
    fairest = None
    if retest:
        fairest = Retest(manifest.notes["fairest"], retest.manifest.scenario.seed, headline_estimates(retest))
    return Sweep(axes, list(cells.values()), cells[base], fairest)


def _read_once(sides: Sequence[Side]) -> list[Side]:
    """Every cell is paired with the base's games, so those and the cell in hand are kept in memory."""
    if max(side.tally.games for side in sides) > _MOST_GAMES_IN_MEMORY:
        return list(sides)
    read = lru_cache(2 * len(sides[0].sources))(lambda source: list(source()))
    return [replace(side, sources=[partial(read, source) for source in side.sources]) for side in sides]


def _verdicts(side: Side, cells: int) -> tuple[dict[str, Verdict], dict[str, int | None]]:
    tally, scenario = side.tally, side.manifest.scenario
    joint = {"unfinished": intervals.proportion(tally.ends["turn_cap"], tally.games, cells)}
    if _shows_fairness(scenario) and tally.finished:
        joint["seat_gap"] = seat_gap(tally, scenario, cells)
    rows = {
        metric: replace(side.rows[metric, ""], **interval._asdict()) for metric, interval in joint.items()
    }
    limits = tolerances(scenario.targets)
    verdicts = {metric: judge(row, limits[metric]) for metric, row in rows.items()}
    undecided = [metric for metric, verdict in verdicts.items() if verdict is Verdict.UNDECIDED]
    return verdicts, {metric: games_to_settle(rows[metric], limits[metric], cells) for metric in undecided}
