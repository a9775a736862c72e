"""Targets and their verdicts, in words and tables."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from simkit.analysis.estimates import Estimate, estimates_json
from simkit.analysis.headline import headline_estimates
from simkit.analysis.targets import Reading, overall, read_run
from simkit.analysis.traced.detail import Detail
from simkit.analysis.verdicts import Verdict, games_to_settle, replaces_default
from simkit.plurals import counted
from simkit.reporting.document import Table
from simkit.reporting.findings import CONFOUNDED, Finding, cut_off_findings
from simkit.reporting.metric_names import metric_name, shown
from simkit.reporting.wording import as_set, limit_percent, limit_points
from simkit.runs.storage.manifest import GameFacts
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.target import SHARES, Target

TARGETS = "targets"


def wanted(target: Target) -> str:
    text = (
        limit_points if target.metric == "seat_gap" else limit_percent if target.metric in SHARES else as_set
    )
    least, most = (None if limit is None else text(limit) for limit in (target.min, target.max))
    return f"{least} to {most}" if least and most else f"at least {least}" if least else f"at most {most}"


def target_title(target: Target) -> str:
    return f"Is the target for {target.metric} met?"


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
        findings.append(Finding(f"{sentence}.", told.verdict, TARGETS, title=target_title(told.target)))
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


def cautions(
    runs: Sequence[StoredRun], readings: Sequence[Reading], notes: Mapping[str, Any]
) -> list[Finding]:
    """What could make a verdict mean less than it seems to."""
    metrics, findings = {reading.target.metric for reading in readings}, []
    if notes.get("default_targets"):
        sentence = (
            "The scenario sets no limits, so these are simkit's defaults. Set your own under [targets]."
        )
        findings.append(Finding(sentence, None, TARGETS, title="Whose targets are these?"))
    if "unfinished" not in metrics:
        findings += cut_off_findings((row for run in runs for row in headline_estimates(run)), TARGETS)
    if "seat_gap" in metrics and any(run.manifest.scenario.seats_are_confounded for run in runs):
        findings.append(Finding(CONFOUNDED, None, TARGETS, title="Seat or strategy?"))
    return findings


def run_readings(
    run: StoredRun, estimates: Sequence[Estimate], detail: Detail | None = None
) -> list[Reading]:
    """Those of a run's targets for which there are estimates."""
    metrics = {row.metric for row in estimates}
    return read_run(run, [t for t in run.manifest.scenario.targets if t.metric in metrics], detail=detail)


def run_target_findings(readings: Sequence[Reading], game: GameFacts) -> list[Finding]:
    """The headline judges fairness and unfinished games already."""
    return target_findings([reading for reading in readings if not replaces_default(reading.target)], game)
