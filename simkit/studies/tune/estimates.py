"""What the search found, and the targets before and after the change, from the stored runs."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from simkit.analysis.meeting import Shunned
from simkit.analysis.targets import TargetResult
from simkit.analysis.verdicts import Verdict
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Role, Variant
from simkit.scenario.space import Choice
from simkit.studies.check import Checked, CheckNotes
from simkit.studies.shared.stored import StoredStudy


class SearchRole(Role):
    choice: Choice


class Alternative(BaseModel):
    part: str  # of the runs that proved it
    changes: dict[str, Any]


class Probe(BaseModel):
    """A candidate that moves one setting alone."""

    key: str
    choice: Choice


class Untested(BaseModel):
    """A candidate whose players do not choose what it changes."""

    choice: Choice
    values: dict[str, Any]
    shunned: list[Shunned]


class TuneNotes(CheckNotes):
    """Written when the search ends."""

    file: str
    verdict: Verdict
    changes: dict[str, Any]
    own: dict[str, Any]  # the designer's value of each setting
    alternatives: list[Alternative]
    probes: list[Probe]
    space: int  # the candidates that there are
    tried: int
    impossible: int
    still_open: int
    games: int
    out_of_games: bool
    untested: list[Untested] = Field(default_factory=list)
    answer_is_untested: bool = False
    # The first release gave the designer's own rules a fixed, small number of games.
    sizes_before: bool = False


@dataclass(frozen=True)
class Tried:
    changes: dict[str, Any]
    checked: Checked


@dataclass(frozen=True)
class Tuning:
    notes: TuneNotes
    before: Checked
    after: Checked
    alternatives: list[Tried]
    tried: dict[Choice, Tried]  # on the search's own seed, so the best of them look better than they are

    @property
    def verdict(self) -> Verdict:
        """Missed only if nothing is left that might meet the targets."""
        verdict, unsettled = self.notes.verdict, self.notes.out_of_games or self.notes.still_open
        return Verdict.UNDECIDED if verdict is Verdict.MISSED and unsettled else verdict

    @property
    def is_untested(self) -> bool:
        return self.notes.answer_is_untested

    def before_of(self, now: TargetResult) -> TargetResult | None:
        """The same figure under the designer's own rules, whose number of players may be what changed."""
        alike = [r for r in self.before.results if (r.row.metric, r.row.of) == (now.row.metric, now.row.of)]
        return alike[0] if len(alike) == 1 else next((r for r in alike if r.players == now.players), None)


def read_tuning(study: StoredStudy) -> Tuning:
    notes, searched = TuneNotes.of(study.manifest.notes), dict[Choice, list[tuple[Variant, StoredRun]]]()
    for variant, run in study.played("search"):
        searched.setdefault(SearchRole.of(variant.role).choice, []).append((variant, run))
    return Tuning(
        notes,
        Checked(study.played("before") or study.played("own")),
        Checked(study.played("after")),
        [Tried(other.changes, Checked(study.played(other.part))) for other in notes.alternatives],
        {choice: Tried(runs[0][0].changes, Checked(runs)) for choice, runs in searched.items()},
    )
