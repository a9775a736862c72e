"""`compare`: scenarios or stored runs against the first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from simkit.analysis.differences import Difference, Side, are_paired, differences
from simkit.analysis.precision import Precision
from simkit.analysis.sides import side_of
from simkit.runs.storage.manifest import Manifest, new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.model import Scenario
from simkit.studies.shared.runner import Venue, open_workbench
from simkit.studies.shared.stored import StoredStudy

NOT_RULES = ("name", "games", "seed", "detail", "targets", "tallies_only")


@dataclass(frozen=True)
class Rival:
    side: Side
    changed_settings: dict[str, tuple[Any, Any]]  # by key: the base's value and this one's
    paired: bool
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
    base: Side
    rivals: list[Rival]


def play_comparison(
    entrants: Sequence[Scenario | StoredRun], typed: Sequence[str], precision: Precision | None, venue: Venue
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
    with open_workbench("compare", labels[0], question, venue, list(scenarios.values())) as bench:
        bench.notes["precision"] = precision and dict(precision.half_widths)
        runs = [
            bench.adopt(label, e) if isinstance(e, StoredRun) else bench.play(label, e, precision=precision)
            for label, e in zip(labels, entrants, strict=True)
        ]
        if precision:
            # Pairing gains most when every game has its partner.
            games = max(run.manifest.scenario.games for run in runs)
            for label, scenario in scenarios.items():
                bench.play(label, replace(scenario, games=min(games, scenario.games)))
    return bench.stored


def read_comparison(study: StoredStudy) -> Comparison:
    base, *others = (side_of(run) for _, run in study.played())
    rivals = [
        Rival(
            other,
            changed_settings(base.manifest, other.manifest),
            are_paired(base.manifest, other.manifest),
            found,
        )
        for other, found in zip(others, differences(base, others), strict=True)
    ]
    return Comparison(base, rivals)


def changed_settings(base: Manifest, other: Manifest) -> dict[str, tuple[Any, Any]]:
    before, after = base.scenario.flattened(), other.scenario.flattened()
    if base.game.name != other.game.name:
        keys = ["game", "players", "strategies", "rotate", "seconds_per_turn"]
    else:
        keys = [key for key in {**before, **after} if key not in NOT_RULES]
        before["code"], after["code"] = base.game.digest[:8], other.game.digest[:8]
        keys.append("code")
    # An edited file keeps its name, so `strategies` does not show the change.
    for label in sorted(base.game.strategy_digests.keys() & other.game.strategy_digests.keys()):
        keys.append(key := f"code of {label}")
        before[key], after[key] = (run.game.strategy_digests[label][:8] for run in (base, other))
    for settings in (before, after):
        if len(set(settings["strategies"])) == 1:
            settings["strategies"] = settings["strategies"][0]
    return {key: (before.get(key), after.get(key)) for key in keys if before.get(key) != after.get(key)}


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
