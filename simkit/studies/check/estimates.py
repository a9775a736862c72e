"""Each target's figures and verdict, from the stored runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from simkit.analysis.targets import TargetResult, judge_run, overall
from simkit.analysis.verdicts import Verdict
from simkit.reporting.sections.shared_wins import Played
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Notes, Role, Variant


class CheckRole(Role):
    looks: int = 1  # that the run's intervals must hold over


class CheckNotes(Notes):
    default_targets: bool = False


@dataclass(frozen=True)
class Checked:
    runs: list[StoredRun]
    results: list[TargetResult]
    looks: int

    @property
    def verdict(self) -> Verdict:
        return overall(self.results)


def with_looks(played: Sequence[tuple[Variant, StoredRun]]) -> list[Played]:
    return [Played(run, CheckRole.of(variant.role).looks) for variant, run in played]


def read_check(played: Sequence[tuple[Variant, StoredRun]]) -> Checked:
    looked_at = with_looks(played)
    runs = [each.run for each in looked_at]
    tables = Counter(target.metric for run in runs for target in run.manifest.scenario.targets)
    results = [
        result
        for each in looked_at
        for result in judge_run(each.run, each.run.manifest.scenario.targets, each.looks, tables)
    ]
    return Checked(runs, results, max((each.looks for each in looked_at), default=1))
