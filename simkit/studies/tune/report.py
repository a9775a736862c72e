"""The report of `tune`: the change, before and after, other ways, trade-offs, and which settings mattered."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from simkit.analysis.targets import TargetResult
from simkit.analysis.verdicts import Verdict
from simkit.errors import RunError
from simkit.plurals import counted
from simkit.reporting.charts.drawing import to_png
from simkit.reporting.document import Block, Bullets, Chart, Contents, Paragraph, Section, Table
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.sections.targets import (
    TARGETS,
    by_target,
    cut_off_note,
    figure_name,
    measured,
    target_facts,
    wanted,
)
from simkit.reporting.wording import listed, printable
from simkit.runs.storage.manifest import GameFacts
from simkit.studies.check import SEVERAL_LOOKS, CheckReport, verdict_summary, with_looks
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.tune.charts import trade_off
from simkit.studies.tune.estimates import Tried, Tuning, read_tuning
from simkit.studies.tune.findings import (
    OTHER_WAYS,
    change_in_words,
    search_in_words,
    tuning_findings,
    tuning_next_step,
)

_MATTERED, _TRADE_OFFS = "settings", "trade-offs"
_METHOD = (
    "Optuna proposed candidates. Each got a few games on one seed, and more only while it might still meet "
    "the targets. The best of many looks better than it is, so before, after and the other ways were all "
    "measured again on fresh seeds.",
    "The size of a change counts a half for each setting changed, and up to a half more for how far it moved "
    "within its range. The search stops when no step back towards your rules is shown to meet the targets, "
    "so a smaller change may exist elsewhere, or too near a limit to prove.",
    SEVERAL_LOOKS,
)


class TuneReport(CheckReport):
    """The report of a search. Its `verdict` and `targets` are those after the change."""

    @property
    def changes(self) -> dict[str, Any]:
        """From the designer's rules, by `--set` key."""
        return dict(self._contents.facts["changes"])

    @property
    def scenario_file(self) -> Path:
        """best.toml, or closest.toml where the targets are not met."""
        return Path(self._contents.facts["scenario_file"])


def report_contents(study: StoredStudy) -> Contents:
    if not study.manifest.notes.file:
        raise RunError(f"{study.folder} has no answer yet; give its `simkit tune` command again to go on")
    tuning = read_tuning(study)
    notes, manifest = tuning.notes, tuning.after.runs[0].manifest
    game, file = manifest.game, study.folder / notes.file
    mattered = _what_mattered(tuning)
    document = study_document(
        study,
        kind="Tuning",
        title=printable(study.manifest.name),
        subtitle=f"{game.title} · {counted(notes.games, 'simulated game')}",
        findings=[*tuning_findings(tuning, game), tuning_next_step(tuning, study.manifest, file)],
        sections=[
            _before_and_after(tuning, game),
            *_other_ways(tuning, game),
            *_trade_offs(tuning, game),
            *_settings(tuning, game, mattered),
        ],
        manifests=[manifest],
        method=[search_in_words(notes), *_METHOD],
        setup_title="What are the rules after the change?",
        answer_leads=True,
        compared=with_looks(study.played("before", "after")),
    )
    stages = [tuning.before, tuning.after, *(other.checked for other in tuning.alternatives)]
    facts = {
        "verdict": tuning.verdict.value,
        "scenario_file": str(file),
        **notes.model_dump(include={"changes", "space", "tried", "impossible", "games"}),
        "alternatives": [other.changes for other in tuning.alternatives],
        "not_tested": [each.values for each in notes.untested],
        "targets": target_facts(tuning.after.results),
    }
    estimates = [result.row for stage in stages for result in stage.results]
    return Contents(document, estimates, facts=facts, summary=verdict_summary(tuning.verdict, file))


def _before_and_after(tuning: Tuning, game: GameFacts) -> Section:
    notes, after = tuning.notes, tuning.after.results
    blocks: list[Block] = []
    if notes.changes:
        rows = [[key, setting_text(notes.own[key]), setting_text(new)] for key, new in notes.changes.items()]
        blocks.append(Table(["Setting", "Before", "After"], rows, numeric=False))

    def judged(result: TargetResult | None) -> str:
        return f"{measured(result)}: {result.verdict.value}" if result else "not measured"

    rows = [
        [figure_name(now, game, after), wanted(now.target), judged(tuning.before_of(now)), judged(now)]
        for now in after
    ]
    blocks += [Table(["Figure", "Target", "Before", "After"], rows, numeric=False)]
    blocks.append(Paragraph(f"After the change, {cut_off_note(tuning.after.runs)}"))
    return Section(TARGETS, "What should change?", blocks)


def _worst_of_each(results: Sequence[TargetResult]) -> dict[str, TargetResult]:
    return {metric: max(figures, key=TargetResult.miss) for metric, figures in by_target(results).items()}


def _figures_in_words(results: Sequence[TargetResult], game: GameFacts) -> str:
    told = _worst_of_each(results).values()
    return "; ".join(f"{figure_name(result, game, results).lower()} {measured(result)}" for result in told)


def _other_ways(tuning: Tuning, game: GameFacts) -> Iterator[Section]:
    if tuning.verdict is not Verdict.MET or not tuning.notes.changes:
        return
    ways = [
        f"Change {change_in_words(other.changes, tuning.notes.own)}: "
        f"{_figures_in_words(other.checked.results, game)}."
        for other in tuning.alternatives
    ]
    none = Paragraph("The search proved no other way.")
    yield Section(OTHER_WAYS, "What else would do?", [Bullets(ways) if ways else none])


def _trade_offs(tuning: Tuning, game: GameFacts) -> Iterator[Section]:
    untested = {each.choice for each in tuning.notes.untested}
    points = [
        _worst_of_each(t.checked.results) for choice, t in tuning.tried.items() if choice not in untested
    ]
    marks = {"Before": _worst_of_each(tuning.before.results), "After": _worst_of_each(tuning.after.results)}
    # The targets that candidates most often miss are those worth setting against each other.
    shared = [m for m in marks["After"] if all(m in point for point in (*points, marks["Before"]))]
    metrics = sorted(shared, key=lambda m: -sum(point[m].miss() > 0 for point in points))
    blocks: list[Block] = []
    for number, other in enumerate(metrics[1:3], 1):
        pair = [marks["After"][metric] for metric in (metrics[0], other)]
        names = [figure_name(result, game, [result]) for result in pair]
        inside = [[point[r.target.metric].miss() <= 0 for r in pair] for point in points]
        counts = (
            f"Of {counted(len(points), 'candidate')}, {sum(a for a, _ in inside):,} looked within "
            "the target for "
            f"{names[0].lower()}, {sum(b for _, b in inside):,} within that for {names[1].lower()}, and "
            f"{sum(map(all, inside)):,} within both."
        )
        figure = trade_off(points, marks, pair, names)
        caption = "Each dot is a candidate, most of them measured roughly. The shaded box meets both targets."
        blocks += [
            Paragraph(counts),
            Chart(f"trade-off-{number}", to_png(figure), f"Scatter plot. {counts}", caption),
        ]
    if blocks:
        yield Section(_TRADE_OFFS, "Do the targets pull against each other?", blocks)


def _probes(tuning: Tuning, key: str) -> list[Tried]:
    untested = {each.choice for each in tuning.notes.untested}
    choices = (p.choice for p in tuning.notes.probes if p.key == key and p.choice not in untested)
    return [tuning.tried[choice] for choice in choices if choice in tuning.tried]


def _what_mattered(tuning: Tuning) -> list[tuple[str, float]]:
    """Each setting with the surest move that it makes alone, as the gap between the two intervals."""
    moves = {}
    for key in tuning.notes.own:
        gaps = [
            max(now.row.low - own.row.high, own.row.low - now.row.high) / now.scale
            for probe in _probes(tuning, key)
            for now in probe.checked.results
            if (own := tuning.before_of(now))
        ]
        # With nothing to compare, it is not known to have no effect.
        if bounded := list(filter(math.isfinite, gaps)):
            moves[key] = max(0.0, *bounded)
    return sorted(moves.items(), key=lambda item: -item[1])


def _settings(tuning: Tuning, game: GameFacts, mattered: Sequence[tuple[str, float]]) -> Iterator[Section]:
    if not mattered:
        return
    rows = [["Your rules", _figures_in_words(tuning.before.results, game)]]
    for probe in (probe for key, _ in mattered for probe in _probes(tuning, key)):
        rows.append(
            [change_in_words(probe.changes, tuning.notes.own), _figures_in_words(probe.checked.results, game)]
        )
    moving, idle = (
        [printable(key) for key, gap in mattered if (gap > 0) == moved] for moved in (True, False)
    )
    text = "Each setting was moved alone to the ends of its range."
    text += f" Those that moved a target's figure, the most first: {listed(moving)}." if moving else ""
    text += f" No effect was seen, in these few games, from {listed(idle)}." if idle else ""
    table = Table(["Change", "Figures"], rows, numeric=False)
    yield Section(_MATTERED, "Which settings mattered?", [Paragraph(text), table])
