"""Playing the scenarios of a comparison, and taking in its stored runs."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from simkit.analysis.precision import Precision
from simkit.errors import RuleError
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.model import Scenario
from simkit.studies.shared.reports import PrecisionNotes
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import Trial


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
    trials = {
        label: Trial(label, Role(), {}, entrant, optional=label != labels[0])
        for label, entrant in zip(labels, entrants, strict=True)
        if isinstance(entrant, Scenario)
    }
    name = PurePosixPath(labels[0]).name if labels[0] in typed else labels[0]
    with start_study(request, name, question, list(trials.values())) as runner:
        runner.notes(PrecisionNotes).precision = dict(precision.half_widths) if precision else None
        runs = {
            label: runner.adopt(label, e)
            if isinstance(e, StoredRun)
            else runner.play_trial(trials[label], precision)
            for label, e in zip(labels, entrants, strict=True)
        }
        if precision:
            # Pairing gains most when every game has its partner.
            games = max(run.manifest.scenario.games for run in runs.values() if run)
            for trial in trials.values():
                if trial.scenario and runs[trial.label]:
                    runner.play_trial(trial.with_games(min(games, trial.scenario.games)))
        if len(runner.stored.played()) == 1:
            reasons = [f"`{v.label}`: {v.refusal}" for v in runner.stored.variants() if v.refusal]
            raise RuleError("\n".join(["Only the base can be dealt.", *reasons]), multiline=True)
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
