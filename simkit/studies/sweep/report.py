"""The report of a sweep: what each setting does to fairness and length, across the whole grid."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from simkit.analysis.differences import Change, Difference
from simkit.analysis.estimates import data_frame, estimates_json
from simkit.analysis.verdicts import DEFAULT_TOLERANCES, Verdict
from simkit.plurals import counted
from simkit.reporting.document import Block, Contents, Details, Heading, Paragraph, Section, Table
from simkit.reporting.metric_names import metric_name, shown
from simkit.reporting.publishing import Report
from simkit.reporting.sections.changes import amount, ends, unit
from simkit.reporting.wording import printable, seat_name
from simkit.scenario.axes import spelt
from simkit.studies.shared.reports import shortfall_findings, study_document
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.sweep.charts import sweep_chart
from simkit.studies.sweep.estimates import Sweep, SweptCell, read_sweep
from simkit.studies.sweep.findings import GRID, sweep_findings
from simkit.studies.sweep.measures import CUT_OFF, GAP, LOST, MINUTES, Measure, Question, questions
from simkit.studies.sweep.trends import jointly

if TYPE_CHECKING:
    from pandas import DataFrame


_MOST_ROWS_UNFOLDED = 12
_METHOD = (
    "A setting is one combination of the values tried. Those with the same seed are compared with the base "
    "game by game, so that the luck they share cancels.",
    "The changes in the findings were picked from many, so their intervals are widened to hold for every "
    "setting at once (Bonferroni). That is why they are wider than those in the charts and tables.",
    "Each key's effect is measured from the base, with the other keys held. The charts show whether it holds "
    "elsewhere.",
    "Verdicts allow for the number of settings too, so one can be undecided although its own interval is "
    "inside the tolerance.",
)


class SweepReport(Report):
    """The report of a sweep, with its grid as a table."""

    @property
    def cells(self) -> "DataFrame":
        """A row for each cell, with a column for each key varied. It joins `estimates` on `variant`."""
        return data_frame(self._contents.cells)


def report_contents(study: StoredStudy) -> Contents:
    sweep = read_sweep(study)
    sides, asked = sweep.sides, questions(sweep)
    base = next(side for side in sides if side is sweep.base.side).manifest
    games = counted(sum(side.tally.games for side in sides), "simulated game")
    document = study_document(
        study,
        kind="Sweep",
        title=printable(study.manifest.name),
        subtitle=f"{base.game.title} · {counted(len(sweep.cells), 'setting')} · {games}",
        findings=sweep_findings(sweep, asked, study.manifest) + shortfall_findings(study, sides),
        sections=[
            *(_measure_section(q.anchor, q.text, sweep, q.measure) for q in asked),
            *_other_changes(sweep),
            _grid_section(sweep),
        ],
        manifests=[base, *(side.manifest for side in sides)],
        method=[*_METHOD, *_retest_method(sweep)],
        setup_title="What did the base setting play?",
        alike=len(sides),
        answer_leads=True,
    )
    estimates, facts = [row for cell in sweep.cells for row in cell.rows.values()], _facts(sweep, asked)
    differences = [difference.row for cell in sweep.cells for difference in cell.differences.values()]
    return Contents(document, estimates, differences, facts, facts["cells"])


def _facts(sweep: Sweep, asked: Sequence[Question]) -> dict[str, Any]:
    fairest = sweep.fairest and {
        "variant": sweep.fairest.label,
        "seed": sweep.fairest.seed,
        "estimates": estimates_json(sweep.fairest.estimates),
    }
    measures = [*(question.measure for question in asked), LOST]
    cells = [_cell_row(cell, measures, sweep.is_untested) for cell in sweep.cells]
    about = {
        "metric": asked[0].measure.metric,
        "of": asked[0].measure.of,
        "not_tested": list(sweep.never_met),
    }
    return {"axes": dict(sweep.axes), "base": sweep.base.label, "cells": cells, "fairest": fairest, **about}


def _cell_row(cell: SweptCell, measures: Sequence[Measure], is_untested: bool) -> dict[str, Any]:
    played = cell.side.tally.games if cell.side else 0
    row = {"variant": cell.label, **cell.values, "played": played, "refusal": cell.refusal}
    row["tested"] = bool(cell.side) and not (is_untested or cell.shunned or cell.plays_like_the_base)
    for measure in measures:
        values = estimates_json([figure])[0] if (figure := measure.row(cell)) else {}
        for suffix, name in {"": "estimate", "_low": "low", "_high": "high"}.items():
            row[measure.column + suffix] = values.get(name)
        if measure.metric in DEFAULT_TOLERANCES:
            verdict = cell.verdicts.get(measure.metric)
            row[f"{measure.metric}_verdict"] = verdict and verdict.value
    return row


def _retest_method(sweep: Sweep) -> Iterator[str]:
    if sweep.fairest:
        yield (
            "The fairest setting is the one whose gap has the lowest upper bound, among the games that "
            "somebody wins. Across numbers of players, the best seat's wins over the worst's take the place "
            "of the gap, which shrinks with every share. Luck flatters whatever comes "
            f"first, so it was played again with seed {sweep.fairest.seed}, and the findings quote that."
        )


def _measure_section(anchor: str, question: str, sweep: Sweep, measure: Measure) -> Section:
    figures = [row.estimate for cell in sweep.cells if (row := measure.row(cell))]
    if not figures:
        return Section(anchor, question, [Paragraph("No setting gives this figure.")])
    if measure is CUT_OFF and not any(figures):
        lead: Block = Paragraph("No game in any setting was cut off at the turn cap.")
    else:
        lead = sweep_chart(anchor, sweep, measure)
    table = _cell_table(sweep, measure)
    folded = len(sweep.cells) > _MOST_ROWS_UNFOLDED or isinstance(lead, Paragraph)
    return Section(
        anchor,
        question,
        [lead, *_by_seat(sweep, measure), Details("Every setting", [table]) if folded else table],
    )


def _by_seat(sweep: Sweep, measure: Measure) -> list[Block]:
    """A gap hides which seats are at its ends."""
    if measure is not GAP or len(sweep.cells) > _MOST_ROWS_UNFOLDED or sweep.spans_player_counts:
        return []
    seats = {cell.label: [r for r in cell.rows.values() if r.metric == "win_share"] for cell in sweep.cells}
    if not (seats := {label: rows for label, rows in seats.items() if len(rows) > 1 and rows[0].games}):
        return []
    columns = ["Share of wins", *map(seat_name, next(iter(seats.values())))]
    return [
        Table(columns, [[printable(label), *(shown(r).value for r in rows)] for label, rows in seats.items()])
    ]


def _cell_table(sweep: Sweep, measure: Measure) -> Table:
    judged = any(measure.metric in cell.verdicts for cell in sweep.cells)
    common, rows = sweep.common_tolerance(measure.metric), []
    for cell in sweep.cells:
        row, difference = measure.row(cell), cell.differences.get(measure.key(cell))
        missing = "cannot be dealt" if cell.refusal else "no figure" if cell.side else "not played yet"
        figure = str(shown(row)) if row else missing
        if cell.shunned and not measure.metric.startswith("move_"):
            figure += ": not tested"
        elif judged and (verdict := cell.verdicts.get(measure.metric)):
            figure += f": {verdict}"
            if not common:
                figure += f" (limit {measure.limit(cell.tolerances[measure.metric])})"
        elif row and measure is GAP and cell.has_too_few_wins:
            figure = "too few wins to judge"
        change = "the base" if cell is sweep.base else ""
        if cell.plays_like_the_base:
            change = "not tested: no game went differently"
        elif difference:
            change = f"{amount(difference).followed_by(unit(difference))} from the base"
        rows.append([printable(cell.label), figure, change])
    met = frozenset(
        n
        for n, cell in enumerate(sweep.cells)
        if cell.verdicts.get(measure.metric) is Verdict.MET and not cell.shunned
    )
    return Table(["Setting", measure.title, "Change"], rows, False, met)


def _other_changes(sweep: Sweep) -> Iterator[Section]:
    """For each figure that has no section of its own, the cell that moves it furthest."""
    furthest: dict[str, tuple[SweptCell, Difference]] = {}
    own_sections = {*DEFAULT_TOLERANCES, "table_wins", "side_win", "seat_ratio"}
    if sweep.sides[0].manifest.game.cooperative:  # these say the same as the table's wins
        own_sections |= {"win_share", "nobody_wins"}
    for cell in sweep.cells:
        for (metric, _), difference in cell.differences.items():
            told = metric in own_sections or metric.startswith(("turns_", MINUTES.metric))
            if told or difference.change is not Change.CHANGED:
                continue
            if metric not in furthest or abs(difference.row.estimate) > abs(furthest[metric][1].row.estimate):
                furthest[metric] = cell, difference
    rows = []
    for cell, difference in furthest.values():
        if cell.side:
            moved = f"{' → '.join(ends(difference))}: {jointly(difference)}"
            rows.append([metric_name(difference.row, cell.side.manifest.game), printable(cell.label), moved])
    if rows:
        about = Paragraph(
            "Each figure that is shown to change, in the setting that moves it furthest from the base."
        )
        table = Table(["Figure", "Setting", "Base → this one"], rows, numeric=False)
        yield Section("changes", "What else changes?", [about, table])


def _grid_section(sweep: Sweep) -> Section:
    axes = [
        [printable(key), printable(", ".join(map(spelt, values))), printable(spelt(sweep.base.values[key]))]
        for key, values in sweep.axes.items()
    ]
    fewest, most = (pick(side.tally.games for side in sweep.sides) for pick in (min, max))
    games = counted(most, "game") if fewest == most else f"from {fewest:,} to {most:,} games"
    blocks: list[Block] = [
        Table(["Key", "Values", "Base"], axes, numeric=False),
        Paragraph(f"Each setting that was played has {games}."),
    ]
    if refused := [[printable(cell.label), printable(cell.refusal)] for cell in sweep.cells if cell.refusal]:
        blocks += [
            Heading("Settings that cannot be dealt"),
            Table(["Setting", "Why"], refused, numeric=False),
        ]
    return Section(GRID, "What was tried?", blocks)
