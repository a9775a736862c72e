"""Playing the scenarios of a comparison, and taking in its stored runs."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.analysis.precision import Precision
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.model import Scenario
from simkit.studies.shared.reports import PrecisionNotes
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import start_study
from simkit.studies.shared.stored import StoredStudy


def play_comparison(
    entrants: Sequence[Scenario | StoredRun],
    typed: Sequence[str],
    precision: Precision | None,
    request: Request,
) -> StoredStudy:
    """`typed` has the name of each one's file or folder, if any, for where its own name would not do."""
    manifests = [e.manifest if isinstance(e, StoredRun) else new_manifest(e) for e in entrants]
    for entrant in entrants:
        if isinstance(entrant, StoredRun):
            entrant.require_rows(*entrant.manifest.chunks)
            entrant.require_own_deals()
    names = [manifest.scenario.name for manifest in manifests]

    def name_of(entrant: Scenario | StoredRun, name: str, given: str) -> str:
        unnamed = isinstance(entrant, StoredRun) and name == entrant.manifest.game.name
        return given if given and (unnamed or names.count(name) > 1) else name

    labels = _labels([name_of(*each) for each in zip(entrants, names, typed, strict=True)])
    question = {"entrants": [manifest.identity for manifest in manifests]}
    scenarios = {label: e for label, e in zip(labels, entrants, strict=True) if isinstance(e, Scenario)}
    with start_study(request, labels[0], question, list(scenarios.values())) as runner:
        runner.notes(PrecisionNotes).precision = dict(precision.half_widths) if precision else None
        runs = [
            runner.adopt(label, e) if isinstance(e, StoredRun) else runner.play(label, e, precision=precision)
            for label, e in zip(labels, entrants, strict=True)
        ]
        if precision:
            # Pairing gains most when every game has its partner.
            games = max(run.manifest.scenario.games for run in runs)
            for label, scenario in scenarios.items():
                runner.play(label, replace(scenario, games=min(games, scenario.games)))
    return runner.stored


def _labels(names: Sequence[str]) -> list[str]:
    """The names, numbered where they repeat."""
    labels: list[str] = []
    for name in names:
        label, number = name, 1
        while label in labels:
            number += 1
            label = f"{name} ({number})"
        labels.append(label)
    return labels
