"""The report of a comparison: which rules differ, what that changed, and what it did not."""

import math
from collections.abc import Iterator, Sequence

from simkit.analysis.differences import Change, Difference, Side
from simkit.analysis.estimates import Estimate, by_metric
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
from simkit.reporting.metric_names import metric_name
from simkit.reporting.sections.changes import change_in_words, change_table, unclear_in_words
from simkit.reporting.sections.estimates import bar_chart, estimate_table
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.sections.shared_wins import Played
from simkit.reporting.sections.untested import WHY_UNTESTED, is_untested
from simkit.reporting.wording import listed, printable
from simkit.runs.storage.manifest import Manifest
from simkit.scenario.target import GAPS
from simkit.studies.compare.changes import Fingerprint
from simkit.studies.compare.estimates import Alternative, Comparison, read_comparison
from simkit.studies.shared.reports import shortfall_findings, study_document
from simkit.studies.shared.stored import StoredStudy

_OF_TEAMS = ("table_wins", "side_win", "role_gap")
_HEADLINE = ("seat_gap", "minutes_mean", "unfinished", "lead_changes", "comeback", "real_choices")
_ALSO_TOLD = ("role_win", "win_share", "strategy_win_share", "shared", "early_out", "sitting_out", "margin")
_MOST_CHANGES_TOLD, _MOST_SETTINGS_TOLD = 3, 4
_TRACED = (
    "Leads, choices, time spent out and tallies come from the traced games alone, so it takes a larger "
    "detail setting to sharpen them."
)
_NO_RULE_DIFFERS = (
    "No rule differs from the base's, so this says nothing of what a rule does. To test one, play it with "
    "simkit run --set KEY=VALUE --out FOLDER, and compare the base with that folder."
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
        title=f"{_name(base)} against {listed([_name(side) for side in sides[1:]]) or 'nothing yet'}",
        subtitle=f"{base.manifest.game.title} · {counted(games, 'simulated game')}",
        findings=[
            *(_finding(other, section.anchor) for other, section in zip(others, sections, strict=True)),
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
        ],
        sections=[*sections, *_side_by_side(sides)],
        manifests=[side.manifest for side in sides],
        method=_METHOD,
        setup_title="What did the base play?",
        compared=[Played(run) for _, run in study.played()],
    )
    differences = [difference.row for other in others for difference in other.differences]
    refusals = {variant.label: variant.refusal for variant in study.variants() if variant.refusal}
    return Contents(document, estimates, differences, {**_facts(comparison), "refusals": refusals})


def _name(side: Side) -> str:
    return printable(side.manifest.scenario.name)


def _facts(comparison: Comparison) -> dict[str, object]:
    variants = [
        {
            "variant": other.side.manifest.scenario.name,
            "paired": other.paired,
            "settings": {key: {"base": a, "other": b} for key, (a, b) in other.changed_settings.items()},
            "changed": [[d.row.metric, d.row.of] for d in other.differences if d.change is Change.CHANGED],
        }
        for other in comparison.others
    ]
    return {"base": comparison.base.manifest.scenario.name, "variants": variants}


def _finding(other: Alternative, anchor: str) -> Finding:
    game = other.side.manifest.game
    opening = f"{_name(other.side)} ({_settings_in_words(other)})."
    if is_untested(other.changed_settings, other.differences, game):
        return Finding(opening, None, anchor, [f"This change was not tested. {WHY_UNTESTED}"])
    changed = [d for d in _in_order_of_interest(other) if d.change is Change.CHANGED]
    if too_few_wins(other.side.estimates, DEFAULT_TOLERANCES["seat_gap"]):
        changed = [d for d in changed if d.row.metric not in GAPS]  # it would read as fairer
    # One seat's share says enough; the table has the rest.
    told = list({d.row.metric: d for d in reversed(changed)}.values())[::-1][:_MOST_CHANGES_TOLD]
    points = [change_in_words(d, game) for d in told]
    if not told:
        nothing = all(d.change is not Change.CHANGED for d in other.differences)
        points.append("No figure is shown to have changed." if nothing else "Only lesser figures changed.")
    if not other.changed_settings:
        points.append(_NO_RULE_DIFFERS)
    asked = (*_asked_first(other.side), *_HEADLINE[:3])
    main = [d for d in other.differences if d.row.metric in {*asked} - {*_repeating(other.side.manifest)}]
    if same := [_lowered(metric_name(d.row, game)) for d in main if d.change is Change.UNCHANGED]:
        points.append(f"Much the same: {listed(same)}.")
    points += [unclear_in_words(d, game) for d in main if d.change is Change.UNCLEAR]
    return Finding(opening, None, anchor, points)


def _lowered(name: str) -> str:
    return name[:1].lower() + name[1:]


def _asked_first(side: Side) -> tuple[str, ...]:
    return ("score_mean",) if side.manifest.is_for_score else _OF_TEAMS


def _partial_runs(sides: Sequence[Side]) -> list[Finding]:
    return [
        Finding(
            f"The run of {_name(side)} is partial, with {counted(side.tally.games, 'game')}.", None, METHOD
        )
        for side in sides
        if not side.manifest.complete
    ]


def _in_order_of_interest(other: Alternative) -> list[Difference]:
    first = (*_asked_first(other.side), "nobody_wins", *_HEADLINE, *_ALSO_TOLD)
    repeats = _repeating(other.side.manifest)

    def rank(difference: Difference) -> tuple[int, float]:
        metric = difference.row.metric
        return first.index(metric) if metric in first else len(first), -abs(difference.row.estimate)

    def is_told(row: Estimate) -> bool:
        """Other measures of length would say the same again, and scores by seat say little."""
        is_lesser = row.of or row.metric.startswith(("turns_", "minutes_"))
        return row.metric not in repeats and (row.metric in first or not is_lesser)

    return sorted((difference for difference in other.differences if is_told(difference.row)), key=rank)


def _repeating(manifest: Manifest) -> tuple[str, ...]:
    """The metrics that would say again how often the table or a side wins."""
    if not manifest.has_rivals:
        return "nobody_wins", "win_share", "strategy_win_share", "role_win"
    return (
        ("win_share", "role_win", "role_gap") if manifest.game.sides and not manifest.game.roles_dealt else ()
    )


def _settings_in_words(other: Alternative) -> str:
    if not other.changed_settings:
        return "the same rules"
    # Of a card that only one side has, the copies say enough here. The table has its attributes.
    lone = [
        key for key, values in other.changed_settings.items() if key.startswith("cards.") and None in values
    ]
    settings = {
        key: values for key, values in other.changed_settings.items() if key.rpartition(".")[0] not in lone
    }
    told = [
        _setting_in_words(key, before, after)
        for key, (before, after) in list(settings.items())[:_MOST_SETTINGS_TOLD]
    ]
    untold = len(settings) - len(told)
    return printable("; ".join(told)) + (f"; and {untold} more" if untold else "")


def _setting_in_words(key: str, before: object, after: object) -> str:
    if hidden := [value for value in (before, after) if isinstance(value, Fingerprint)]:
        return f"{hidden[0].about or f'the {key}'} differs"
    if key.startswith("cards.") and None in (before, after):
        before, after = ("none" if value is None else value for value in (before, after))
    return f"{key} {setting_text(after)}, not {setting_text(before)}"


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
    return Section(f"variant-{number}", f"What does {_name(other.side)} change?", blocks)


def _side_by_side(sides: Sequence[Side]) -> Iterator[Section]:
    base = sides[0].manifest
    noun = printable(base.game.role_noun)
    questions = [
        *[("score", "Which scores best?", "score_mean", "Average score")] * base.is_for_score,
        ("table", "How often is each won?", "table_wins", "Games won"),
        (SIDES, "Which side wins?", "side_win", "Games won"),
        (ROLES, f"Does each {noun} win as often?", "role_gap", f"Gap between the best and worst {noun}"),
        (
            FAIRNESS,
            "Does the seat matter?" if base.game.groups else "Which is fairest?",
            "seat_gap",
            "Gap between the best and worst seats",
        ),
        (LENGTH, "How long does each take?", "minutes_mean", "Average minutes"),
        (ENDINGS, "Do games finish?", "unfinished", "Games cut off at the turn cap"),
    ]
    for anchor, question, metric, label in questions:
        if metric in _repeating(base):
            continue
        unwon = [
            s for s in sides if metric == "seat_gap" and too_few_wins(s.estimates, DEFAULT_TOLERANCES[metric])
        ]
        judged = [side for side in sides if not any(side is other for other in unwon)]
        rows = [row for side in judged for row in by_metric(side.estimates).get(metric, [])]
        if not (rows := [row for row in rows if not math.isnan(row.estimate)]):
            continue
        names = [printable(row.variant + f": {row.of}" * (metric == "side_win")) for row in rows]
        caption = "Whiskers are each scenario's own 95% interval. Overlap does not mean that two are alike."
        chart = [] if metric == "unfinished" else bar_chart(anchor, names, rows, label, None, caption)
        blocks: list[Block] = [*chart, estimate_table(["Scenario", label], names, rows)]
        if unwon:
            blocks.append(Paragraph(f"Too few games are won to judge {listed([_name(s) for s in unwon])}."))
        yield Section(anchor, question, blocks)
