"""The report of a comparison: which rules differ, what that changed, and what it did not."""

import math
from collections.abc import Iterator, Sequence

from simkit.analysis.differences import Change, Side
from simkit.analysis.estimates import by_metric
from simkit.analysis.verdicts import DEFAULT_TOLERANCES
from simkit.analysis.winning import too_few_wins
from simkit.plurals import counted
from simkit.reporting.document import Block, Contents, Details, Heading, Paragraph, Section, Table
from simkit.reporting.findings import (
    ENDINGS,
    FAIRNESS,
    LENGTH,
    METHOD,
    ROLES,
    SIDES,
    Finding,
    cut_off_findings,
)
from simkit.reporting.sections.changes import change_table
from simkit.reporting.sections.estimates import bar_chart, estimate_table
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.sections.shared_wins import Played
from simkit.reporting.wording import listed, printable
from simkit.runs.storage.study_manifest import Variant
from simkit.studies.compare.changes import Fingerprint
from simkit.studies.compare.estimates import Alternative, Comparison, read_comparison
from simkit.studies.compare.findings import alternative_finding, comparison_next_step, name_of, repeating
from simkit.studies.shared.reports import shortfall_findings, study_document
from simkit.studies.shared.stored import StoredStudy

_RATIO = "seat_ratio", "Best seat's wins over the worst's"
_TRACED = (
    "Leads, choices, time spent out and tallies come from the traced games alone, so it takes a larger "
    "detail setting to sharpen them."
)
_METHOD = (
    "Scenarios with the same seed are compared game by game, so that the luck they share cancels. "
    "The intervals of medians and percentiles are not paired, and err on the wide side.",
    "A figure has changed only if that still holds after allowing for the number of figures compared. "
    "It is much the same if any change is surely under half a percentage point for a share (a tenth for "
    "games cut off, and one for the gap between seats), or under 2% of its size for anything else.",
)


def report_contents(study: StoredStudy) -> Contents:
    comparison = read_comparison(study)
    base, others = comparison.base, comparison.others
    sides = [base, *(other.side for other in others)]
    sections = [_alternative_section(number, base, other) for number, other in enumerate(others, 1)]
    estimates = [row for side in sides for row in side.estimates]
    games = sum(side.tally.games for side in sides)
    document = study_document(
        study,
        kind="Comparison",
        title=f"{name_of(base)} against {listed([name_of(side) for side in sides[1:]]) or 'nothing yet'}",
        subtitle=f"{base.manifest.game.title} · {counted(games, 'simulated game')}",
        findings=[
            *(
                alternative_finding(base, other, section.anchor)
                for other, section in zip(others, sections, strict=True)
            ),
            *(
                Finding(
                    printable(f"{v.label} cannot be dealt: {v.refusal}."),
                    None,
                    METHOD,
                    title="What is left out?",
                )
                for v in study.variants()
                if v.refusal
            ),
            *_partial_runs(sides),
            *cut_off_findings(estimates, ENDINGS),
            *shortfall_findings(study, sides),
            comparison_next_step(comparison, study.manifest, not any(map(_was_stored, study.variants()))),
        ],
        sections=[*sections, *_side_by_side(sides)],
        manifests=[side.manifest for side in sides],
        method=_METHOD,
        setup_title="What did the base play?",
        answer_leads=True,
        compared=[Played(run) for _, run in study.played()],
    )
    differences = [difference.row for other in others for difference in other.differences]
    refusals = {variant.label: variant.refusal for variant in study.variants() if variant.refusal}
    return Contents(document, estimates, differences, {**_facts(comparison), "refusals": refusals})


def _was_stored(variant: Variant) -> bool:
    """A run that was taken in has its number of games in its folder's name."""
    return "-" in (variant.folder or "")


def _facts(comparison: Comparison) -> dict[str, object]:
    variants = [
        {
            "variant": other.side.manifest.scenario.name,
            "paired": other.paired,
            "tested": not other.is_untested,
            "settings": {key: {"base": a, "other": b} for key, (a, b) in other.changed_settings.items()},
            "changed": [[d.row.metric, d.row.of] for d in other.differences if d.change is Change.CHANGED],
        }
        for other in comparison.others
    ]
    return {"base": comparison.base.manifest.scenario.name, "variants": variants}


def _partial_runs(sides: Sequence[Side]) -> list[Finding]:
    return [
        Finding(
            f"The run of {name_of(side)} is partial, with {counted(side.tally.games, 'game')}.", None, METHOD
        )
        for side in sides
        if not side.manifest.complete
    ]


def _setting_row(key: str, before: object, after: object) -> list[str]:
    values = [f"fingerprint {v}" if isinstance(v, Fingerprint) else setting_text(v) for v in (before, after)]
    return [(isinstance(before, Fingerprint) and before.about) or key, *values]


def _alternative_section(number: int, base: Side, other: Alternative) -> Section:
    game = other.side.manifest.game
    blocks: list[Block] = [Heading("What differs")]
    if other.changed_settings:
        rows = [_setting_row(key, *values) for key, values in other.changed_settings.items()]
        blocks.append(Table(["Setting", "Base", "This"], rows, numeric=False))
    else:
        blocks.append(Paragraph("No rule differs from the base's."))
    games = f"{counted(other.side.tally.games, 'game')} against the base's {base.tally.games:,}"
    pairing = (
        "They share a seed, so are compared game by game"
        if other.paired
        else "Their seeds differ, so they are not paired"
    )
    blocks.append(Paragraph(f"{games}. {pairing}."))
    if any(0 < side.manifest.scenario.detail < side.tally.games for side in (base, other.side)):
        blocks.append(Paragraph(_TRACED))
    for side in [side for side in (base, other.side) if side.manifest.scenario.seats_are_confounded][:1]:
        unlike = (
            "keep their roles" if side.manifest.scenario.roles_keep_seats else "play different strategies"
        )
        blocks.append(Paragraph(f"Seats {unlike}, so their wins do not show fairness alone."))

    if other.is_untested:
        blocks.append(Paragraph("The change was not tested, so no figure is compared."))
        return Section(f"variant-{number}", f"What does {name_of(other.side)} change?", blocks)
    groups = {change: [d for d in other.differences if d.change is change] for change in Change}
    blocks.append(Heading("What changed"))
    changed = groups[Change.CHANGED]
    blocks.append(
        change_table(changed, game) if changed else Paragraph("No figure is shown to have changed.")
    )
    for change, summary in (
        (Change.UNCHANGED, "What did not change"),
        (Change.UNCLEAR, "What needs more games"),
    ):
        if groups[change]:
            blocks.append(Details(f"{summary} ({len(groups[change])})", [change_table(groups[change], game)]))
    return Section(f"variant-{number}", f"What does {name_of(other.side)} change?", blocks)


def _side_by_side(sides: Sequence[Side]) -> Iterator[Section]:
    base = sides[0].manifest
    noun, counts = printable(base.game.role_noun), {side.manifest.scenario.players for side in sides}
    questions = [
        *[("score", "Which scores best?", "score_mean", "Average score")] * base.is_for_score,
        ("table", "How often is each won?", "table_wins", "Games won"),
        (SIDES, "Which side wins?", "side_win", "Games won"),
        (ROLES, f"Does each {noun} win as often?", "role_gap", f"Gap between the best and worst {noun}"),
        (
            FAIRNESS,
            "Does the seat matter?" if base.game.groups else "Which is fairest?",
            *(("seat_gap", "Gap between the best and worst seats") if len(counts) == 1 else _RATIO),
        ),
        (LENGTH, "How long does each take?", "minutes_mean", "Average minutes"),
        (ENDINGS, "Do games finish?", "unfinished", "Games cut off at the turn cap"),
    ]
    for anchor, question, metric, label in questions:
        if metric in repeating(base):
            continue
        unwon = [
            s
            for s in sides
            if anchor == FAIRNESS and too_few_wins(s.estimates, DEFAULT_TOLERANCES["seat_gap"])
        ]
        judged = [side for side in sides if not any(side is other for other in unwon)]
        rows = [row for side in judged for row in by_metric(side.estimates).get(metric, [])]
        if not (rows := [row for row in rows if not math.isnan(row.estimate)]):
            continue
        names = [printable(row.variant + f": {row.of}" * (metric == "side_win")) for row in rows]
        caption = "Whiskers are each scenario's own 95% interval. Overlap does not mean that two are alike."
        chart = [] if metric == "unfinished" else bar_chart(anchor, names, rows, label, None, caption, False)
        blocks: list[Block] = [*chart, estimate_table(["Scenario", label], names, rows)]
        if unwon:
            blocks.append(Paragraph(f"Too few games are won to judge {listed([name_of(s) for s in unwon])}."))
        yield Section(anchor, question, blocks)
