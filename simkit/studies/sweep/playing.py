"""Playing every cell of a sweep, and then the fairest again."""

import hashlib
from dataclasses import replace

from simkit.analysis.headline import headline_estimates, seat_gap
from simkit.analysis.precision import Precision
from simkit.analysis.verdicts import tolerances
from simkit.analysis.winning import games_won, too_few_wins
from simkit.errors import RuleError
from simkit.scenario.model import Scenario
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import fresh_seeds
from simkit.studies.sweep.estimates import RETEST, SweepNotes, shows_fairness
from simkit.studies.sweep.grid import Grid


def play_sweep(grid: Grid, precision: Precision | None, request: Request) -> StoredStudy:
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
        for cell in cells:
            if not cell.scenario:
                runner.play_trial(cell)
        candidates: list[tuple[float, str, Scenario]] = []
        # The base goes first, so that a sweep that is cut short still has its differences.
        for cell in sorted(cells, key=lambda cell: cell.label != grid.base.label):
            if cell.scenario and (run := runner.play_trial(cell, precision)):
                played = run.manifest.scenario
                is_moot = too_few_wins(headline_estimates(run), tolerances(played.targets)["seat_gap"])
                if shows_fairness(run.tally, run.manifest) and run.tally.finished and not is_moot:
                    gap = seat_gap(run.tally, played).high / games_won(run.tally).estimate
                    candidates.append((gap, cell.label, replace(cell.scenario, games=played.games)))
        if not runner.stored.played():
            reason = runner.stored.manifest.variant(grid.base.label).refusal
            raise RuleError(f"no cell of the sweep can be dealt. With {grid.base.label}: {reason}.")
        if len(candidates) > 1:
            _, notes.fairest, fairest = min(candidates, key=lambda candidate: candidate[0])
            seed = next(fresh_seeds({scenario.seed for scenario in grid.scenarios}))
            runner.play(RETEST, replace(fairest, seed=seed))
    return runner.stored
