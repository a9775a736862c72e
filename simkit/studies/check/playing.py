"""`check`: is each target met, missed or undecided?"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from simkit.analysis.estimates import by_metric
from simkit.analysis.headline import tally_estimates
from simkit.analysis.targets import Reading, overall, read_run
from simkit.analysis.verdicts import Verdict
from simkit.errors import DealError, suggest
from simkit.plurals import counted
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.tally import Tally
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import clipped, under
from simkit.scenario.target import DEFAULT_LIMITS, Target
from simkit.scenario.targets import lacks_rivals
from simkit.studies.shared.runner import Venue, Workbench, identity, open_workbench
from simkit.studies.shared.stored import StoredStudy

DEFAULT_MOST_GAMES = 16_000_000
MOST_TRACED_GAMES = 250_000
_FIRST_LOOK, _GROWTH = 1_000, 4


@dataclass(frozen=True)
class Seating:
    """One player count, and the targets that must hold at it."""

    scenario: Scenario
    targets: tuple[Target, ...]
    tables: Mapping[str, int]  # by metric: at how many player counts it is judged

    def sized(self, games: int) -> Scenario:
        return replace(self.scenario, games=games)


@dataclass(frozen=True)
class Checked:
    runs: list[StoredRun]
    readings: list[Reading]
    looks: int

    @property
    def verdict(self) -> Verdict:
        return overall(self.readings)


def _targets_of(scenario: Scenario) -> tuple[Target, ...]:
    """Its own, or else the default tolerances."""
    for target in scenario.targets:
        if lacks_rivals(target, scenario.players):
            raise DealError(f"{scenario.name}: `targets.{target.metric}` needs at least two players.")
    defaults = (Target(metric, max=limit) for metric, limit in DEFAULT_LIMITS.items())
    return scenario.targets or tuple(t for t in defaults if not lacks_rivals(t, scenario.players))


def has_default_targets(scenario: Scenario) -> bool:
    return not scenario.targets or set(under("targets", scenario.written)) == {"players"}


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


def decide(read: Callable[[int], Sequence[Reading]], looks: Sequence[int]) -> Sequence[Reading]:
    """`read(games)` must widen its intervals for the number of looks, or luck would get several chances."""
    for games in looks:
        readings = read(games)
        open_ones = [reading for reading in readings if reading.is_open]
        if all(reading.target.traced and games >= MOST_TRACED_GAMES for reading in open_ones):
            break
    return readings


def settle(
    bench: Workbench,
    label: str,
    seating: Seating,
    looks: Sequence[int],
    role: Mapping[str, Any],
    tries: int = 1,
) -> Sequence[Reading]:
    """Play until every target is decided. `tries` widens the intervals for earlier attempts."""
    comparisons = len(looks) * tries

    def read(games: int) -> list[Reading]:
        run = bench.play(label, seating.sized(games), role={**role, "looks": comparisons})
        return read_run(run, seating.targets, comparisons, seating.tables)

    return decide(read, looks)


def play_check(scenario: Scenario, until_decided: bool, venue: Venue) -> StoredStudy:
    """`scenario.games` is the number to play, or if `until_decided` the most."""
    wanted = seatings(scenario)
    looks = looks_up_to(scenario.games) if until_decided else [scenario.games]
    question = {"runs": [identity(seating.scenario) for seating in wanted]}
    with open_workbench("check", scenario.name, question, venue, [s.scenario for s in wanted]) as bench:
        bench.notes["default_targets"] = has_default_targets(scenario)
        for seating in wanted:
            players = seating.scenario.players
            label = scenario.name if len(wanted) == 1 else counted(players, "player")
            settle(bench, label, seating, looks, {})
    return bench.stored


def read_check(study: StoredStudy, **role: Any) -> Checked:
    """From those of the study's runs that have this role."""
    chosen = [v for v in study.manifest.variants if v.folder and role.items() <= v.role.items()]
    runs = [study.run_of(variant) for variant in chosen]
    looks = [variant.role.get("looks", 1) for variant in chosen]
    tables = Counter(target.metric for run in runs for target in run.manifest.scenario.targets)
    readings = [
        reading
        for run, count in zip(runs, looks, strict=True)
        for reading in read_run(run, run.manifest.scenario.targets, count, tables)
    ]
    return Checked(runs, readings, max(looks, default=1))
