"""Each target's figures and verdict, from the stored runs."""

from collections import Counter
from collections.abc import Sequence

from simkit.analysis.targets import judge_run
from simkit.reporting.sections.shared_wins import Played
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Notes, Role, Variant

WATCHED = "watched"  # the part for runs that only show what the players choose


class CheckRole(Role):
    looks: int = 1  # that the run's intervals must hold over


class CheckNotes(Notes):
    default_targets: bool = False


def with_looks(played: Sequence[tuple[Variant, StoredRun]]) -> list[Played]:
    return [Played(run, CheckRole.of(variant.role).looks) for variant, run in played]


class Checked:
    """Some runs, each judged against the targets that it was played with."""

    def __init__(self, played: Sequence[tuple[Variant, StoredRun]]) -> None:
        self.runs = [run for _, run in played]
        tables = Counter(target.metric for run in self.runs for target in run.manifest.scenario.targets)
        self.results = [
            result
            for each in with_looks(played)
            for result in judge_run(each.run, each.run.manifest.scenario.targets, each.looks, tables)
        ]
