"""Playing each player count that the targets name, in growing steps, until they are decided."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.analysis.estimates import by_metric
from simkit.analysis.headline import tally_estimates
from simkit.analysis.meeting import changed_attributes
from simkit.analysis.targets import TargetResult, judge_run
from simkit.errors import DealError, suggest
from simkit.plurals import counted
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Role
from simkit.runs.tally import Tally
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import clipped
from simkit.scenario.target import Target
from simkit.scenario.targets import default_limits, lacks_rivals
from simkit.studies.check.estimates import WATCHED, CheckNotes, CheckRole
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import StudyRunner, identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import Trial

MOST_TRACED_GAMES = 250_000
GAMES_WATCHED = 200
_FIRST_LOOK, _GROWTH = 1_000, 4


@dataclass(frozen=True)
class Seating:
    """One player count, and the targets that must hold at it."""

    scenario: Scenario
    targets: tuple[Target, ...]
    tables: Mapping[str, int]  # by metric: at how many player counts it is judged

    def sized(self, games: int) -> Scenario:
        return replace(self.scenario, games=games)

    @property
    def trial(self) -> Trial:
        return Trial(counted(self.scenario.players, "player"), CheckRole(), {}, self.scenario)


def _targets_of(scenario: Scenario) -> tuple[Target, ...]:
    """Its own, or else the default tolerances."""
    for target in scenario.targets:
        if lacks_rivals(target, scenario.players):
            raise DealError(f"{scenario.name}: `targets.{target.metric}` needs at least two players.")
    limits = default_limits(scenario.book, scenario.players, scenario.roles)
    defaults = (Target(metric, max=limit) for metric, limit in limits.items())
    return scenario.targets or tuple(t for t in defaults if not lacks_rivals(t, scenario.players))


def seatings(scenario: Scenario) -> list[Seating]:
    """Raises DealError if a player count that a target names cannot be dealt, or lacks what it names."""
    by_count: dict[int, list[Target]] = {}
    for target in _targets_of(scenario):
        for players in target.players or [scenario.players]:
            by_count.setdefault(players, []).append(target)
    found, tables = [], Counter(target.metric for targets in by_count.values() for target in targets)
    for players, targets in sorted(by_count.items()):
        seated = scenario if players == scenario.players else vary(scenario, {"players": players})
        _require_named(targets, seated)
        detail = MOST_TRACED_GAMES if any(target.traced for target in targets) else 0
        own = tuple(replace(target, players=()) for target in targets)
        found.append(Seating(replace(seated, detail=detail, seed=scenario.seed, targets=own), own, tables))
    return found


def _require_named(targets: Sequence[Target], scenario: Scenario) -> None:
    """No number of games could decide a target for a seat or a strategy that is not at the table."""
    for target in (target for target in targets if target.of is not None and not target.traced):
        rows = by_metric(tally_estimates(Tally(), new_manifest(scenario))).get(target.metric, [])
        if target.of not in (present := [row.of for row in rows]):
            raise DealError(
                f"{scenario.name}: `targets.{target.metric}.of`: there is no `{clipped(str(target.of))}` "
                f"at a table of {scenario.players}; {suggest(str(target.of), present)}"
            )


def looks_up_to(most_games: int, first: int = _FIRST_LOOK, growth: int = _GROWTH) -> list[int]:
    looks = [min(first, most_games)]
    while looks[-1] < most_games:
        looks.append(most_games if 2 * looks[-1] * growth > 3 * most_games / 2 else looks[-1] * growth)
    return looks


def decide(read: Callable[[int], Sequence[TargetResult]], looks: Sequence[int]) -> Sequence[TargetResult]:
    """`read(games)` must widen its intervals for the number of looks, or luck would get several chances."""
    for games in looks:
        results = read(games)
        open_ones = [result for result in results if result.is_open]
        if all(result.target.traced and games >= MOST_TRACED_GAMES for result in open_ones):
            break
    return results


def settle(
    runner: StudyRunner, label: str, seating: Seating, looks: Sequence[int], role: CheckRole, tries: int = 1
) -> Sequence[TargetResult]:
    """Play until every target is decided. `tries` widens the intervals for earlier attempts."""
    comparisons = len(looks) * tries

    def read(games: int) -> list[TargetResult]:
        run = runner.play(label, seating.sized(games), role=role.model_copy(update={"looks": comparisons}))
        return judge_run(run, seating.targets, comparisons, seating.tables)

    return decide(read, looks)


def watch_choices(runner: StudyRunner, label: str, scenario: Scenario) -> StoredRun | None:
    """A few traced games. None if the scenario cannot be dealt."""
    traced = replace(scenario, games=GAMES_WATCHED, detail=GAMES_WATCHED)
    return runner.play_trial(Trial(f"{label}, move by move", Role(part=WATCHED), {}, traced, optional=True))


def play_check(scenario: Scenario, until_decided: bool, request: Request) -> StoredStudy:
    """`scenario.games` is the number to play, or if `until_decided` the most."""
    wanted = seatings(scenario)
    looks = looks_up_to(scenario.games) if until_decided else [scenario.games]
    question = {"runs": [identity(seating.scenario) for seating in wanted]}
    with start_study(request, scenario.name, question, [s.trial for s in wanted]) as runner:
        runner.notes(CheckNotes).default_targets = scenario.has_default_targets
        for seating in wanted:
            players = seating.scenario.players
            label = scenario.name if len(wanted) == 1 else counted(players, "player")
            settle(runner, label, seating, looks, CheckRole())
        if changed_attributes(new_manifest(scenario)):
            watch_choices(runner, scenario.name, wanted[0].scenario)
    return runner.stored
