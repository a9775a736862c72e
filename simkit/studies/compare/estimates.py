"""How each alternative differs from the base, in its settings and in its figures."""

from dataclasses import dataclass

from simkit.analysis.differences import Difference, Side, are_paired, differences, side_of
from simkit.studies.compare.changes import Changes, changed_settings
from simkit.studies.shared.stored import StoredStudy


@dataclass(frozen=True)
class Alternative:
    side: Side
    changed_settings: Changes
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
