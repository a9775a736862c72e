"""Targets and their verdicts, in words and tables."""

import math
from collections.abc import Sequence

from simkit.analysis.estimates import Estimate, estimates_json
from simkit.analysis.targets import TargetResult, judge_run, overall
from simkit.analysis.traced.detail import Detail
from simkit.analysis.verdicts import Verdict, games_to_settle, replaces_default
from simkit.plurals import counted
from simkit.reporting.document import Table
from simkit.reporting.findings import Finding
from simkit.reporting.metric_names import metric_name, shown
from simkit.reporting.wording import as_set, limit_percent, limit_points
from simkit.runs.storage.manifest import GameFacts
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.target import GAPS, SHARES, Target

TARGETS = "targets"


def wanted(target: Target) -> str:
    text = limit_points if target.metric in GAPS else limit_percent if target.metric in SHARES else as_set
    least, most = (None if limit is None else text(limit) for limit in (target.min, target.max))
    return f"{least} to {most}" if least and most else f"at least {least}" if least else f"at most {most}"


def target_title(target: Target) -> str:
    return f"Is the target for {target.metric} met?"


def figure_name(result: TargetResult, game: GameFacts, among: Sequence[TargetResult]) -> str:
    several = len({other.players for other in among}) > 1
    return metric_name(result.row, game) + (f", {counted(result.players, 'player')}" if several else "")


def measured(result: TargetResult) -> str:
    if result.moot:
        return "too few wins to judge"
    return "not measured" if math.isnan(result.row.estimate) else str(shown(result.row))


def by_target(results: Sequence[TargetResult]) -> dict[str, list[TargetResult]]:
    metrics = dict.fromkeys(result.target.metric for result in results)
    return {metric: [result for result in results if result.target.metric == metric] for metric in metrics}


def worst(results: Sequence[TargetResult]) -> TargetResult:
    verdict = overall(results)
    return max((result for result in results if result.verdict is verdict), key=TargetResult.miss)


def target_findings(results: Sequence[TargetResult], game: GameFacts) -> list[Finding]:
    """One for each target, told by the figure that does worst."""
    findings = []
    for figures in by_target(results).values():
        told = worst(figures)
        sentence = (
            f"{figure_name(told, game, results)}: {measured(told)}. The target of {wanted(told.target)}"
        )
        alike = sum(figure.verdict is told.verdict for figure in figures)
        where = f" for {alike} of its {len(figures)} figures" if len(figures) > 1 else ""
        sentence += f" is {told.verdict.value}{where}"
        if told.verdict is Verdict.UNDECIDED and not (told.moot or math.isnan(told.row.estimate)):
            needed = games_to_settle(told.row, told.tolerance)
            games = "traced games" if told.target.traced else "games"
            sentence += (
                f". About {needed:,} {games} should settle it" if needed else ". It is too close to call"
            )
        findings.append(Finding(f"{sentence}.", told.verdict, TARGETS, title=target_title(told.target)))
    return findings


def target_table(results: Sequence[TargetResult], game: GameFacts) -> Table:
    rows = [
        [figure_name(r, game, results), wanted(r.target), measured(r), r.verdict.value.capitalize()]
        for r in results
    ]
    missed = frozenset(n for n, result in enumerate(results) if result.verdict is Verdict.MISSED)
    return Table(["Figure", "Target", "Measured", "Verdict"], rows, numeric=False, marked=missed)


def target_facts(results: Sequence[TargetResult]) -> list[dict[str, object]]:
    return [
        {
            **estimates_json([result.row])[0],
            "players": result.players,
            "min": result.target.min,
            "max": result.target.max,
            "verdict": result.verdict.value,
            "games_to_settle": games_to_settle(result.row, result.tolerance)
            if result.verdict is Verdict.UNDECIDED and not result.moot
            else None,
        }
        for result in results
    ]


def cut_off_note(runs: Sequence[StoredRun]) -> str:
    games, finished = (sum(getattr(run.tally, name) for run in runs) for name in ("games", "finished"))
    return f"{games - finished:,} of {counted(games, 'game')} were cut off, and count in no other figure."


def run_target_results(
    run: StoredRun, estimates: Sequence[Estimate], detail: Detail | None = None
) -> list[TargetResult]:
    """Those of a run's targets for which there are estimates."""
    metrics = {row.metric for row in estimates}
    return judge_run(run, [t for t in run.manifest.scenario.targets if t.metric in metrics], detail=detail)


def run_target_findings(results: Sequence[TargetResult], game: GameFacts) -> list[Finding]:
    """The headline judges fairness and unfinished games already."""
    return target_findings([result for result in results if not replaces_default(result.target)], game)
