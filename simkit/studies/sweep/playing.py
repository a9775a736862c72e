"""Playing every cell of a sweep, and then the fairest again."""

import hashlib
from dataclasses import replace

from simkit.analysis.precision import Precision
from simkit.errors import RuleError
from simkit.runs.storage.stored import StoredRun
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import fresh_seeds
from simkit.studies.sweep.estimates import RETEST, SweepNotes, fairest_of, shunned_in
from simkit.studies.sweep.grid import Grid


def play_sweep(
    grid: Grid, asked: tuple[str, str], precision: Precision | None, request: Request
) -> StoredStudy:
    identities = " ".join(identity(scenario) for scenario in grid.scenarios)
    cells = [replace(cell, optional=not (cell is grid.base and grid.base_is_own)) for cell in grid.cells]
    question = {
        "axes": [[axis.key, axis.values] for axis in grid.axes],
        "base": grid.base.label,
        "cells": hashlib.sha256(identities.encode()).hexdigest()[:16],
    }
    with start_study(request, grid.name, question, cells) as runner:
        notes = runner.notes(SweepNotes)
        notes.precision = dict(precision.half_widths) if precision else None
        notes.metric, notes.of_what = asked
        for cell in cells:
            if not cell.scenario:
                runner.play_trial(cell)
        runs: dict[str, StoredRun] = {}
        # The base goes first, so that a sweep that is cut short still has its differences.
        for cell in sorted(cells, key=lambda cell: cell.label != grid.base.label):
            if cell.scenario and (run := runner.play_trial(cell, precision)):
                runs[cell.label] = run
        if not runner.stored.played():
            reason = runner.stored.manifest.variant(grid.base.label).refusal
            raise RuleError(f"no cell of the sweep can be dealt. With {grid.base.label}: {reason}.")
        if fairest := fairest_of(runs, shunned_in(runs)):
            notes.fairest, seed = fairest, next(fresh_seeds({scenario.seed for scenario in grid.scenarios}))
            (scenario,) = (cell.scenario for cell in cells if cell.scenario and cell.label == fairest)
            runner.play(RETEST, replace(scenario, seed=seed, games=runs[fairest].manifest.scenario.games))
    return runner.stored
