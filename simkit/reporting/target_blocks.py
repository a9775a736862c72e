"""Targets and their verdicts, in words and tables."""

import math
from collections.abc import Sequence
from itertools import groupby

from simkit.analysis.estimates import Estimate, estimates_json
from simkit.analysis.headline import headline_estimates
from simkit.analysis.readings import Reading, overall, read_rows
from simkit.analysis.verdicts import Verdict, games_to_settle, replaces_default
from simkit.plurals import counted
from simkit.reporting.document import Table
from simkit.reporting.findings import CONFOUNDED, Finding, cut_off_findings
from simkit.reporting.metric_names import metric_name, shown
from simkit.reporting.wording import as_set, limit_percent
from simkit.runs.manifest import GameFacts, Manifest
from simkit.runs.stored import StoredRun
from simkit.scenario.target import SHARES, Target

TARGETS = "targets"


def wanted(target: Target) -> str:
    least, most = (
        None if limit is None else limit_percent(limit) if target.metric in SHARES else as_set(limit)
        for limit in (target.min, target.max)
    )
    return f"{least} to {most}" if least and most else f"at least {least}" if least else f"at most {most}"


def reading_name(reading: Reading, game: GameFacts, among: Sequence[Reading]) -> str:
    several = len({other.players for other in among}) > 1
    return metric_name(reading.row, game) + (f", {counted(reading.players, 'player')}" if several else "")


def measured(reading: Reading) -> str:
    return "not measured" if math.isnan(reading.row.estimate) else str(shown(reading.row))


def worst(readings: Sequence[Reading]) -> Reading:
    verdict = overall(readings)
    return max((reading for reading in readings if reading.verdict is verdict), key=Reading.miss)


def target_findings(readings: Sequence[Reading], game: GameFacts) -> list[Finding]:
    """One for each target, told by the figure that does worst."""
    findings = []
    order = list(dict.fromkeys(reading.target.metric for reading in readings))
    by_metric = sorted(readings, key=lambda reading: order.index(reading.target.metric))
    for _, group in groupby(by_metric, key=lambda reading: reading.target.metric):
        figures = list(group)
        told = worst(figures)
        sentence = (
            f"{reading_name(told, game, readings)}: {measured(told)}. The target of {wanted(told.target)}"
        )
        alike = sum(figure.verdict is told.verdict for figure in figures)
        where = f" for {alike} of its {len(figures)} figures" if len(figures) > 1 else ""
        sentence += f" is {told.verdict.value}{where}"
        if told.verdict is Verdict.UNDECIDED and not math.isnan(told.row.estimate):
            needed = games_to_settle(told.row, told.tolerance)
            games = "traced games" if told.target.traced else "games"
            sentence += (
                f"; about {needed:,} {games} should settle it" if needed else "; it is too close to call"
            )
        findings.append(Finding(f"{sentence}.", told.verdict, TARGETS))
    return findings


def target_table(readings: Sequence[Reading], game: GameFacts) -> Table:
    rows = [
        [reading_name(r, game, readings), wanted(r.target), measured(r), r.verdict.value.capitalize()]
        for r in readings
    ]
    missed = frozenset(n for n, reading in enumerate(readings) if reading.verdict is Verdict.MISSED)
    return Table(["Figure", "Target", "Measured", "Verdict"], rows, numeric=False, marked=missed)


def target_facts(readings: Sequence[Reading]) -> list[dict[str, object]]:
    return [
        {
            **estimates_json([reading.row])[0],
            "players": reading.players,
            "min": reading.target.min,
            "max": reading.target.max,
            "verdict": reading.verdict.value,
            "games_to_settle": games_to_settle(reading.row, reading.tolerance)
            if reading.verdict is Verdict.UNDECIDED and not math.isnan(reading.row.estimate)
            else None,
        }
        for reading in readings
    ]


def cut_off_note(runs: Sequence[StoredRun]) -> str:
    games, finished = (sum(getattr(run.tally, name) for run in runs) for name in ("games", "finished"))
    return f"{games - finished:,} of {counted(games, 'game')} were cut off, and count in no other figure."


def cautions(runs: Sequence[StoredRun], readings: Sequence[Reading]) -> list[Finding]:
    """What could make a verdict mean less than it seems to."""
    metrics, findings = {reading.target.metric for reading in readings}, []
    if "unfinished" not in metrics:
        findings += cut_off_findings((row for run in runs for row in headline_estimates(run)), TARGETS)
    if "seat_gap" in metrics and any(run.manifest.scenario.seats_are_confounded for run in runs):
        findings.append(Finding(CONFOUNDED, None, TARGETS))
    return findings


def run_readings(manifest: Manifest, estimates: Sequence[Estimate]) -> list[Reading]:
    """Those of a run's targets for which there are estimates."""
    metrics = {row.metric for row in estimates}
    targets = [target for target in manifest.scenario.targets if target.metric in metrics]
    return read_rows(estimates, targets, manifest.scenario.players)


def run_target_findings(manifest: Manifest, estimates: Sequence[Estimate]) -> list[Finding]:
    """The headline judges fairness and unfinished games already."""
    readings = [r for r in run_readings(manifest, estimates) if not replaces_default(r.target)]
    return target_findings(readings, manifest.game)
