"""Playing a study's runs into its folder.

Each run is kept under a digest of its settings. So a study resumes by simply starting again: whatever
it asks for that is already there is read, not played.
"""

import os
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from simkit.analysis.precision import Precision
from simkit.errors import InputError, RuleError
from simkit.held_files import HeldOpen, remove_file
from simkit.runs.continuing import with_steady_timer
from simkit.runs.execution import Execution, execute, keeping_what_is_stored
from simkit.runs.storage.clearing import remove_contents, remove_report, remove_run
from simkit.runs.storage.first_release import BY_MOVE, STEADY
from simkit.runs.storage.folder import WAYS_OUT, locked, stored_in
from simkit.runs.storage.manifest import MANIFEST, Manifest, library_versions, new_manifest
from simkit.runs.storage.players import weights_path
from simkit.runs.storage.stored import StoredRun, part_path
from simkit.runs.storage.study_manifest import Notes, Role, StudyManifest, Variant
from simkit.scenario.model import Scenario
from simkit.scenario.writing.naming import safe_name
from simkit.studies.shared.faults import (
    check_trials,
    named_fault,
    only_cannot_be_dealt,
    where_it_failed,
    why_not_dealt,
)
from simkit.studies.shared.precise import play_until_precise
from simkit.studies.shared.request import Request
from simkit.studies.shared.stored import RUNS, StoredStudy
from simkit.studies.shared.trials import Trial
from simkit.whole_files import write_atomically

_SECONDS_BETWEEN_SAVES = 1.0
N = TypeVar("N", bound=Notes)


def identity(scenario: Scenario) -> str:
    """For a study's question: the same for two scenarios only if they give the same rows."""
    return new_manifest(scenario).identity


class StudyRunner:
    def __init__(self, folder: Path, manifest: StudyManifest, execution: Execution) -> None:
        self.stored = StoredStudy(folder, manifest)
        self.execution, self._saved_at = execution, 0.0
        self._origins: dict[str, Scenario] = {}  # by game: the settings that learned players train at in full
        self._first_with: dict[str, str] = {}  # by identity: the exact one that has its folder

    @property
    def is_of_first_release(self) -> bool:
        return self.stored.manifest.timing == STEADY

    def notes(self, kind: type[N]) -> N:
        """The notes, with those of any earlier sitting. Changes to them are saved with the study."""
        notes = self.stored.manifest.notes = kind.of(self.stored.manifest.notes)
        return notes

    def play(
        self,
        label: str,
        scenario: Scenario,
        changes: Mapping[str, Any] | None = None,
        precision: Precision | None = None,
        role: Role | None = None,
    ) -> StoredRun:
        """`scenario.games` games, or with `precision` at most that many. A label played again is replaced."""
        run = self.play_trial(Trial(label, role or Role(), dict(changes or {}), scenario), precision)
        assert run is not None
        return run

    def play_trial(self, trial: Trial, precision: Precision | None = None) -> StoredRun | None:
        """One that cannot be dealt is listed with its reason."""
        if not trial.scenario:
            self.refuse(trial.label, trial.changes, trial.refusal, trial.role)
            return None
        try:
            run = self._play(replace(trial.scenario, name=trial.label), precision)
        except RuleError as fault:
            self.fail(trial, fault)
            return None
        variant = Variant(label=trial.label, changes=trial.changes, role=trial.role, folder=run.folder.name)
        return self._note(variant, run)

    def fail(self, trial: Trial, fault: RuleError) -> None:
        """Stops the study, naming the trial, unless that only cannot be dealt or may fail."""
        if only_cannot_be_dealt(trial, fault):
            reason = why_not_dealt(fault)
        elif trial.may_fail and not fault.in_the_deal:
            reason = f"the game's code failed{where_it_failed(fault)}"
        else:
            raise named_fault(trial, fault) from None
        self.refuse(trial.label, trial.changes, reason, trial.role)

    def _play(self, scenario: Scenario, precision: Precision | None) -> StoredRun:
        scenario = replace(scenario, trained_from=self._origins.setdefault(scenario.game, scenario))
        manifest = new_manifest(scenario)
        # Two games may differ only in values that they read, which an identity leaves out.
        first = self._first_with.setdefault(manifest.identity, manifest.exact_identity)
        name = manifest.identity if first == manifest.exact_identity else manifest.exact_identity
        folder = self.stored.folder / RUNS / name
        if self.is_of_first_release:
            scenario = with_steady_timer(scenario)

        try:
            stored_in(folder)
        except InputError:  # its manifest is lost or damaged, so none of it can be trusted
            remove_run(folder)

        def play_first(games: int) -> StoredRun:
            return execute(replace(scenario, games=games), folder, self.execution, in_study=True)

        return (
            play_until_precise(scenario, precision, play_first) if precision else play_first(scenario.games)
        )

    def adopt(self, label: str, run: StoredRun) -> StoredRun:
        """Take in a run that was stored elsewhere, so that the study outlives it."""
        run.tally  # noqa: B018 (reading it proves that no part is damaged)
        name = f"{run.manifest.exact_identity}-{run.manifest.games_stored}"
        folder = self.stored.folder / RUNS / name
        for chunk in run.manifest.chunks:
            for table in chunk.parts:
                _link_or_copy(part_path(run.folder, table, chunk), part_path(folder, table, chunk))
        for digest in run.manifest.weights.values():
            with suppress(FileNotFoundError):  # no report needs them
                _link_or_copy(weights_path(run.folder, digest), weights_path(folder, digest))
        write_atomically(folder / MANIFEST, run.manifest.model_dump_json(indent=1).encode(), durable=True)
        return self._note(Variant(label=label, folder=name), run)

    def refuse(self, label: str, changes: Mapping[str, Any], reason: str, role: Role | None = None) -> None:
        self._list(Variant(label=label, changes=dict(changes), role=role or Role(), refusal=reason))

    def forget(self, part: str) -> None:
        """Stop listing the runs of this part. Their games stay stored."""
        manifest = self.stored.manifest
        manifest.variants = [v for v in manifest.variants if v.role.part != part]

    def save(self) -> None:
        manifest = self.stored.manifest.model_dump_json(indent=1).encode()
        write_atomically(self.stored.folder / MANIFEST, manifest, durable=True)
        self._saved_at = time.monotonic()

    def _note(self, variant: Variant, run: StoredRun) -> StoredRun:
        variant.games = run.manifest.scenario.games
        self.stored.remember(variant, run)
        self._list(variant)
        return self.stored.run_of(variant)

    def _list(self, variant: Variant) -> None:
        by_label = {listed.label: listed for listed in [*self.stored.manifest.variants, variant]}
        self.stored.manifest.variants = list(by_label.values())
        if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.save()


@contextmanager
def start_study(
    request: Request, name: str, question: dict[str, Any], trials: Sequence[Trial]
) -> Iterator[StudyRunner]:
    """`trials` are checked and compiled first, so that bad input writes nothing.

    `question` holds whatever decides the answer, but not the number of games: more may be asked for later.
    """
    wanted = StudyManifest(
        kind=request.command,
        name=name,
        question=question,
        command=request.command_line,
        versions=library_versions(),
        timing=BY_MOVE,
    )
    wanted = StudyManifest.model_validate_json(wanted.model_dump_json())  # as it will read when resumed
    folder = request.out or _default_folder(wanted)
    _earlier(folder, wanted, request.overwrite)
    check_trials(trials, request.execution)

    with keeping_what_is_stored(folder), locked(folder):
        earlier = _earlier(folder, wanted, request.overwrite)
        with suppress(HeldOpen):  # it may be closed by the time that the new report is written
            remove_report(folder)
        if earlier:
            wanted.notes, wanted.timing = earlier.notes, earlier.timing
        elif request.overwrite:
            remove_contents(folder, stored_in(folder))
        runner = StudyRunner(folder, wanted, request.execution)
        runner.save()
        try:
            yield runner
            wanted.complete = True
        finally:
            runner.save()


def play_trials(request: Request, scenario: Scenario, trials: Sequence[Trial]) -> StoredStudy:
    """A whole study whose runs are known beforehand."""
    with start_study(request, scenario.name, {"scenario": identity(scenario)}, trials) as runner:
        for trial in trials:
            runner.play_trial(trial)
    return runner.stored


def _earlier(folder: Path, wanted: StudyManifest, overwrite: bool) -> StudyManifest | None:
    """The study to go on from. Refuses a folder that holds anything else."""
    stored = stored_in(folder)
    if stored is None or overwrite:
        return None
    if isinstance(stored, Manifest) or stored.kind != wanted.kind:
        raise InputError(f"{folder} holds the results of `simkit {stored.kind}`; {WAYS_OUT}")
    if stored.question != wanted.question:
        raise InputError(f"{folder} holds a `{stored.kind}` of other settings or other game code; {WAYS_OUT}")
    return stored


def _default_folder(wanted: StudyManifest) -> Path:
    """runs/KIND-NAME, numbered where that holds something else."""
    plain, number = f"{wanted.kind}-{safe_name(wanted.name)}", 1
    while True:
        folder = Path("runs", plain if number == 1 else f"{plain}-{number}")
        try:
            _earlier(folder, wanted, overwrite=False)
        except InputError:
            number += 1
        else:
            return folder


def _link_or_copy(source: Path, destination: Path) -> None:
    if destination.exists() and destination.samefile(source):
        return
    destination.parent.mkdir(parents=True, exist_ok=True)
    remove_file(destination)
    try:
        os.link(source, destination)  # safe, since a part is replaced whole and never written into
    except OSError:
        shutil.copyfile(source, destination)
