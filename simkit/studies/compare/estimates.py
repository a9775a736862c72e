"""How each alternative differs from the base, in its settings and in its figures."""

from dataclasses import dataclass
from typing import Any

from simkit.analysis.differences import Difference, Side, are_paired, differences, side_of
from simkit.runs.storage.manifest import Manifest
from simkit.studies.shared.stored import StoredStudy

NOT_RULES = ("name", "games", "seed", "detail", "targets", "tallies_only")


@dataclass(frozen=True)
class Alternative:
    side: Side
    changed_settings: dict[str, tuple[Any, Any]]  # by key: the base's value and this one's
    paired: bool
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
    base: Side
    others: list[Alternative]


def read_comparison(study: StoredStudy) -> Comparison:
    base, *others = (side_of(run) for _, run in study.played())
    alternatives = [
        Alternative(
            other,
            changed_settings(base.manifest, other.manifest),
            are_paired(base.manifest, other.manifest),
            found,
        )
        for other, found in zip(others, differences(base, others), strict=True)
    ]
    return Comparison(base, alternatives)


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
