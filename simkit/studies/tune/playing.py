"""Playing the candidates that the search asks for, and proving its answer on seeds that did not choose it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from importlib.metadata import version
from typing import Any

from simkit.analysis.intervals import UNKNOWN
from simkit.analysis.meeting import Choices, Shunned, bears_on_a_purchase, shunned, varied_keys
from simkit.analysis.precision import round_up
from simkit.analysis.targets import TargetResult, judge_run, overall
from simkit.analysis.verdicts import Verdict
from simkit.analysis.winning import games_won
from simkit.errors import DealError, InputError
from simkit.runs.storage.clearing import remove_own_file
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.axes import cell_label
from simkit.scenario.model import Scenario
from simkit.scenario.resolve import Draft
from simkit.scenario.space import Choice, Space, read_space
from simkit.scenario.target import GAPS
from simkit.scenario.writing.saving import scenario_text
from simkit.studies.check import (
    GAMES_WATCHED,
    CheckNotes,
    CheckRole,
    Seating,
    looks_up_to,
    seatings,
    settle,
    watch_choices,
)
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import StudyRunner, identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import Trial, fresh_seeds
from simkit.studies.tune.estimates import Alternative, Probe, SearchRole, TuneNotes, Untested
from simkit.studies.tune.racing import Candidate, OutOfGames, Race
from simkit.whole_files import write_atomically

DEFAULT_MOST_GAMES = 1_000_000  # for any one candidate while searching
BEST, CLOSEST = "best.toml", "closest.toml"
_FEWEST_GAMES, _GROWTH = 300, 3
_MORE_TO_PROVE = 4
_SHARE_KEPT_TO_PROVE = 0.3
_SHARE_KEPT_FOR_BEFORE = 0.1  # so the answer's proof has the other 0.2
_MOST_PROOFS = 4
_MOST_EXTRA_UNFINISHED = 0.01


class _Tuner:
    def __init__(self, runner: StudyRunner, space: Space, own: Scenario, budget: int | None) -> None:
        self.runner, self.space, self.own = runner, space, own
        self.budget = budget or math.inf
        self.allowance = self.budget * (1 - _SHARE_KEPT_TO_PROVE)
        self.kept_for_before = 0.0
        self.stalling: set[Choice] = set()
        self.untested: dict[Choice, Untested] = {}
        self._choices: dict[str, Choices | None] = {}  # by the identity of the scenario
        self._seeds = fresh_seeds({own.seed})
        self._metrics = _metrics_judged(seatings(own))
        self._games: dict[tuple[str, int], int] = {}  # by run
        self._most_unfinished = 1.0
        self._least_won: dict[int, float] = {}  # under the designer's own rules, by players

    @property
    def spent(self) -> int:
        return sum(self._games.values())

    def scenario_of(self, choice: Choice) -> Scenario:
        return self.space.draft_of(choice).resolved()

    def ladder(self) -> list[int]:
        """It starts where the designer's own rules are measured about as finely as the targets are drawn."""
        for games in looks_up_to(self.own.games, _FEWEST_GAMES, _GROWTH):
            results = self._read("your rules", seatings(self.own), games, Role(part="own")) or []
            # A target that is already decided says nothing of how fine the others must be.
            open_widths = [(r.row.high - r.row.low) / 2 / r.scale for r in results if r.is_open]
            too_dear = games >= self.own.games // 30 or 30 * self.spent > self.budget
            if max(open_widths, default=0) <= 1 or too_dear:
                break
        return looks_up_to(self.own.games, games, _GROWTH)

    def measure(self, choice: Choice, games: int) -> Sequence[TargetResult] | None:
        changes = self.space.changes(choice)
        label = cell_label(changes) or "no change"
        try:
            scenario = self.scenario_of(choice)
            if self.space.deck_size not in (None, size := sum(scenario.cards.values())):
                raise DealError(f"its deck has {size} cards, not {self.space.deck_size}")
            wanted = seatings(scenario)
            if dropped := self._metrics - _metrics_judged(wanted):
                raise DealError(f"`{min(dropped)}` needs at least two players")
        except DealError as fault:
            self.runner.refuse(label, changes, str(fault))
            return None
        results = self._read(label, wanted, games, SearchRole(part="search", choice=choice), changes)
        if results and (unmet := self._shunned(label, choice, scenario)):
            # A card that nobody buys is out of the game, which must not pass for a fair price.
            values = {key: changes.get(key, own) for key, own in self.own_values.items()}
            self.untested[choice] = Untested(choice=choice, values=changes or values, shunned=unmet)
            return [_unknown(result) for result in results]
        return results

    @property
    def own_values(self) -> dict[str, Any]:
        return {knob.key: knob.own for knob in self.space.knobs}

    def _shunned(self, label: str, choice: Choice, scenario: Scenario) -> list[Shunned]:
        """For the designer's own rules, nothing unless every setting that may change goes untested."""
        own, manifest = new_manifest(self.own), new_manifest(scenario)
        changed = varied_keys([own, manifest])
        keys = [key for key in changed or self.own_values if bears_on_a_purchase(key, manifest)]
        if not keys or not (changed or len(keys) == len(self.own_values)):
            return []
        here, usual = self._watch(label, scenario), self._watch("your rules", self.own)
        found = shunned(keys, here, [usual] if usual and "strategies" not in changed else []) if here else []
        return found if changed or len(found) == len(keys) else []

    def _watch(self, label: str, scenario: Scenario) -> Choices | None:
        if (key := identity(scenario)) not in self._choices:
            if self.spent + GAMES_WATCHED > self.allowance:
                raise OutOfGames
            run = watch_choices(self.runner, label, scenario)
            self._games[key, -1], self._choices[key] = GAMES_WATCHED, Choices(run) if run else None
        return self._choices[key]

    def games_for_before(self, fewest: int) -> int:
        """Enough to measure the designer's own rules well, but never many more than the search took."""
        study = self.runner.stored
        needed = [run.tally.games for _, run in study.played("after")]
        for _, run in study.played("own"):
            for result in judge_run(run, run.manifest.scenario.targets):
                row, width = result.row, max(result.scale, abs(result.miss()) * result.scale / 5) / 4
                if math.isfinite(row.high - row.low + width):
                    needed.append(round_up(row.games * ((row.high - row.low) / 2 / width) ** 2, figures=1))
        spare = max(self.kept_for_before, (self.budget - self.spent) / 3)
        affordable = min(self.own.games, self.spent, spare / len(seatings(self.own)))
        return max(fewest, int(min(max(needed), affordable)))

    def prove(self, part: str, scenario: Scenario, first: int, most: int, tries: int = 1) -> Verdict:
        """Measure on a seed that nothing was chosen by."""
        self.runner.forget(part)  # an earlier attempt may have had other player counts
        wanted, results = seatings(replace(scenario, seed=next(self._seeds))), list[TargetResult]()
        for number, seating in enumerate(wanted):
            left = self.budget - self.spent - (self.kept_for_before if part == "after" else 0)
            most = int(min(most, left / (len(wanted) - number)))
            if most < 1:
                raise OutOfGames
            label, looks = self._seated(part, seating, wanted), looks_up_to(most, first, _GROWTH)
            results += settle(self.runner, label, seating, looks, CheckRole(part=part), tries)
            self._note(seating, self.runner.stored.manifest.variant(label).games)
        return overall(results)

    def _read(
        self, label: str, wanted: Sequence[Seating], games: int, role: Role, changes: Any = None
    ) -> list[TargetResult] | None:
        """None for a candidate whose set-up runs out of cards."""
        more = sum(max(0, games - self._games.get(_run_key(seating), 0)) for seating in wanted)
        if self.spent + more > self.allowance:
            raise OutOfGames
        results = []
        for seating in wanted:
            seated, scenario = self._seated(label, seating, wanted), seating.sized(games)
            run = self.runner.play_trial(Trial(seated, role, changes or {}, scenario, optional=bool(changes)))
            if run is None:
                return None
            self._note(seating, games)
            found, unfinished = judge_run(run, seating.targets), 1 - run.tally.finished / games
            won, players = games_won(run.tally), seating.scenario.players
            stalls = unfinished > self._most_unfinished and "unfinished" not in _metrics_judged([seating])
            if role.part == "own":
                self._least_won[players] = won.low
                earlier = self._most_unfinished if seating is not wanted[0] else 0
                self._most_unfinished = max(earlier, 2 * unfinished + _MOST_EXTRA_UNFINISHED)
            elif changes and stalls:
                # The other figures leave unfinished games out, so stalling must not pass for a cure.
                self.stalling.add(SearchRole.of(role).choice)
                found = [_unknown(result) for result in found]
            # Every gap shrinks as fewer games are won, so that must not pass for a cure either.
            if (shrinkage := self._least_won.get(players, min(self._least_won.values())) / won.high) > 1:
                found = [_enlarged(r, shrinkage) if r.row.metric in GAPS else r for r in found]
            results += found
        return results

    def _note(self, seating: Seating, games: int) -> None:
        key = _run_key(seating)
        self._games[key] = max(games, self._games.get(key, 0))

    @staticmethod
    def _seated(label: str, seating: Seating, wanted: Sequence[Seating]) -> str:
        return label if len(wanted) == 1 else f"{label} ({seating.scenario.players} players)"


def _unknown(result: TargetResult) -> TargetResult:
    return replace(result, row=replace(result.row, **UNKNOWN._asdict()))


def _enlarged(result: TargetResult, times: float) -> TargetResult:
    row = result.row
    return replace(
        result, row=replace(row, estimate=row.estimate * times, low=row.low * times, high=row.high * times)
    )


def _metrics_judged(wanted: Sequence[Seating]) -> set[str]:
    return {target.metric for seating in wanted for target in seating.targets}


def _run_key(seating: Seating) -> tuple[str, int]:
    return identity(seating.scenario), seating.scenario.seed


def play_tuning(draft: Draft, own: Scenario, budget: int | None, request: Request) -> StoredStudy:
    """`own.games` is the most that one candidate gets in the search, and `budget` the most games in all."""
    space = read_space(draft, own)
    if not space.knobs:
        raise InputError(
            f'{draft.source}: there is nothing to tune; add a [tune] table, with lines like "KEY" = '
            "{ min = 0, max = 10 }."
        )
    wanted = seatings(own)
    if budget is not None and budget < (least := 10 * _FEWEST_GAMES * len(wanted)):
        raise InputError(f"--budget is the games to play in all, and must be at least {least:,}.")
    question = {
        "runs": [identity(seating.scenario) for seating in wanted],
        "targets": [[asdict(target) for target in seating.targets] for seating in wanted],
        "knobs": {knob.key: knob.axis.values for knob in space.knobs},
        "deck_size": space.deck_size,
    }
    with start_study(request, own.name, question, [s.trial for s in wanted]) as runner:
        runner.stored.manifest.versions["optuna"] = version("optuna")
        remove_own_file(runner.stored.folder, runner.stored.manifest)
        earlier = runner.stored.manifest.notes
        sizes_before = not earlier.file or TuneNotes.of(earlier).sizes_before  # or it would play more games
        runner.stored.manifest.notes = CheckNotes(default_targets=own.has_default_targets)
        _tune(_Tuner(runner, space, own, budget), sizes_before)
    return runner.stored


def _tune(tuner: _Tuner, sizes_before: bool) -> None:
    space = tuner.space
    if sizes_before and math.isfinite(tuner.budget):
        tuner.kept_for_before = _SHARE_KEPT_FOR_BEFORE * tuner.budget
    race = Race(space, tuner.measure, tuner.ladder(), tuner.own.seed)
    verdict, answer, out_of_games = None, None, False
    for attempt in range(_MOST_PROOFS):
        try:
            race.search()
        except OutOfGames:
            out_of_games = True
        answer, met_in_search = race.leader or race.closest, race.leader is not None
        if answer is None:
            raise DealError(
                f"{space.draft.source}: none of the {len(race.candidates):,} candidates can be dealt."
            )
        if answer.choice in tuner.stalling:
            raise InputError(
                f"{space.draft.source}: the candidates leave more games unfinished than your rules do, so "
                "their figures cannot be trusted; widen [tune], or say how many may be with "
                "`targets.unfinished`."
            )
        # Each attempt gets half the last one's allowance for error, so that all together stay within it.
        verdict = _prove(tuner, race, "after", answer, tries=2**attempt)
        if verdict is Verdict.MET or not met_in_search or tuner.spent > tuner.allowance:
            break
        answer.given_up = True
    assert answer is not None and verdict is not None
    if answer.choice in tuner.untested:
        verdict = Verdict.UNDECIDED

    others = []
    tuner.allowance = tuner.budget
    with suppress(OutOfGames):
        games = race.ladder[min(answer.level, 2)]
        games = tuner.games_for_before(games) if sizes_before else games
        tuner.prove("before", tuner.own, games, games)
        worth_proving = race.alternatives(answer) if verdict is Verdict.MET and answer.distance else ()
        for number, other in enumerate(worth_proving, 1):
            if _prove(tuner, race, part := f"alternative {number}", other) is Verdict.MET:
                others.append(Alternative(part=part, changes=space.changes(other.choice)))

    possible = [candidate for candidate in race.candidates.values() if candidate.possible]
    notes = tuner.runner.stored.manifest.notes = TuneNotes(
        default_targets=tuner.own.has_default_targets,
        verdict=verdict,
        changes=space.changes(answer.choice),
        own=tuner.own_values,
        untested=[tuner.untested[choice] for choice in sorted(tuner.untested)],
        answer_is_untested=answer.choice in tuner.untested,
        sizes_before=sizes_before,
        alternatives=others,
        probes=[Probe(key=space.knobs[n].key, choice=probe.choice) for n, probe in race.probes],
        space=space.size,
        tried=len(possible),
        impossible=len(race.candidates) - len(possible),
        still_open=sum(c.hopeful or c.given_up or c.meets for c in possible if c is not answer),
        games=tuner.spent,
        out_of_games=out_of_games,
        file=BEST if verdict is Verdict.MET else CLOSEST,
    )
    tuner.runner.save()  # so that the file is never there unlisted
    _save(tuner, answer, notes)


def _prove(tuner: _Tuner, race: Race, part: str, candidate: Candidate, tries: int = 1) -> Verdict:
    first, most = race.ladder[candidate.level], _MORE_TO_PROVE * tuner.own.games
    return tuner.prove(part, tuner.scenario_of(candidate.choice), first, most, tries)


def _save(tuner: _Tuner, answer: Candidate, notes: TuneNotes) -> None:
    scenario = tuner.scenario_of(answer.choice)
    # `games` here was the search's limit for one candidate.
    scenario = replace(scenario, written={key: s for key, s in scenario.written.items() if key != "games"})
    met = notes.verdict is Verdict.MET
    outcome = "meets the targets" if met else "came closest, but is not shown to meet the targets"
    comment = [f"From `simkit tune`: this {outcome}.", f"Changes: {cell_label(notes.changes) or 'none'}"]
    write_atomically(tuner.runner.stored.folder / notes.file, scenario_text(scenario, comment).encode())
