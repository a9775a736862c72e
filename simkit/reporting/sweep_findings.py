"""What a sweep shows, in sentences. Each is picked from many cells, so each allows for their number."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.analysis.differences import Change, Difference
from simkit.analysis.estimates import by_metric
from simkit.analysis.verdicts import Verdict, judge
from simkit.plurals import counted
from simkit.reporting.changes import amount, unit
from simkit.reporting.findings import ENDINGS, FAIRNESS, LENGTH, Finding
from simkit.reporting.metric_names import shown
from simkit.reporting.sweep_charts import Measure
from simkit.reporting.wording import limit_percent, limit_points, listed, percent, printable
from simkit.scenario.axes import spelt
from simkit.studies.sweeping import Retest, Sweep, SweptCell

GRID = "grid"
GAP = Measure("seat_gap", "Gap between the best and worst seats")
SOLO = Measure("win_share", "Games won by the only player", "0")
MINUTES = Measure("minutes_mean", "Average minutes")
CUT_OFF = Measure("unfinished", "Games cut off at the turn cap")

_MOST_LETTERS_OF_NAMES = 120


def fairness_measure(sweep: Sweep) -> Measure:
    return GAP if any(side.manifest.scenario.players > 1 for side in sweep.sides) else SOLO


def sweep_findings(sweep: Sweep) -> list[Finding]:
    findings = [
        *_effects(sweep, fairness_measure(sweep), FAIRNESS),
        *_fair_cells(sweep),
        *([_fairest(sweep, sweep.fairest)] if sweep.fairest else []),
        *_effects(sweep, MINUTES, LENGTH),
        _tally_verdicts(
            sweep,
            CUT_OFF,
            ENDINGS,
            f"{limit_percent(sweep.tolerances[CUT_OFF.metric].max)} of games cut off",
        ),
    ]
    if refused := [cell for cell in sweep.cells if cell.refusal]:
        sentence = (
            f"{len(refused):,} of {counted(len(sweep.cells), 'cell')} cannot be dealt{_named(refused)}."
        )
        findings.append(Finding(sentence, None, GRID))
    return findings


def jointly(difference: Difference) -> str:
    """The change with the interval that holds however it was picked."""
    return amount(difference.widened).followed_by(unit(difference))


def _effects(sweep: Sweep, measure: Measure, section: str) -> Iterator[Finding]:
    """Each key in turn, the others staying as in the base. The key that moves the figure most comes first."""
    base, figure = sweep.base, (measure.metric, measure.of)
    lines: dict[str, list[tuple[SweptCell, Difference]]] = {key: [] for key in sweep.axes}
    for cell in sweep.cells:
        moved = [key for key in sweep.axes if cell.values[key] != base.values[key]]
        comparable = measure is not GAP or all(GAP.metric in side.verdicts for side in (cell, base))
        if len(moved) == 1 and figure in cell.differences and comparable:
            lines[moved[0]].append((cell, cell.differences[figure]))
    row = measure.row(base)
    if row and any(lines.values()):
        keys = sorted((key for key in lines if lines[key]), key=lambda key: -_largest_change(lines[key]))
        opening = f"{measure.title}: {shown(row)} in the base cell ({printable(base.label)})."
        yield Finding(opening, None, section, [_effect(key, base, lines[key]) for key in keys])


def _largest_change(line: Sequence[tuple[SweptCell, Difference]]) -> float:
    return max((abs(d.row.estimate) for _, d in line if d.change is Change.CHANGED), default=0)


def _effect(key: str, base: SweptCell, line: Sequence[tuple[SweptCell, Difference]]) -> str:
    name = printable(key)
    changed = sorted(
        (pair for pair in line if pair[1].change is Change.CHANGED), key=lambda p: p[1].row.estimate
    )
    ends = [pair for pair in changed[:1] if pair[1].row.estimate < 0]
    ends += [pair for pair in changed[-1:] if pair[1].row.estimate > 0]
    if ends:
        moves = [f"to {printable(spelt(cell.values[key]))} moves it by {jointly(d)}" for cell, d in ends]
        return f"Changing {name} from {printable(spelt(base.values[key]))} {', and '.join(moves)}."
    if all(d.change is Change.UNCHANGED for _, d in line):
        return f"Changing {name} alone leaves it much the same."
    widest = max((d for _, d in line), key=lambda d: max(-d.joint.low, d.joint.high))
    reach = max(-widest.joint.low, widest.joint.high)
    if not math.isfinite(reach):
        return f"There are too few games to tell what {name} does."
    most = shown(replace(widest.row, estimate=reach / 2, low=0, high=reach)).high.removesuffix("%")
    return f"Changing {name} alone is not shown to move it, but could by up to {most}{unit(widest)}."


def _fair_cells(sweep: Sweep) -> Iterator[Finding]:
    if any(GAP.metric in cell.verdicts for cell in sweep.cells):
        yield _tally_verdicts(sweep, GAP, FAIRNESS, f"a gap of {_gap_limit(sweep)} between seats")
    if fixed := [cell for cell in sweep.cells if GAP.row(cell) and GAP.metric not in cell.verdicts]:
        yield Finding(
            f"Fairness is not judged in {counted(len(fixed), 'cell')}, where the seats play different "
            "strategies. Set rotate = true to tell seat from strategy.",
            None,
            FAIRNESS,
        )


def _tally_verdicts(sweep: Sweep, measure: Measure, section: str, limit: str) -> Finding:
    groups = {v: [c for c in sweep.cells if c.verdicts.get(measure.metric) is v] for v in Verdict}
    groups = {verdict: cells for verdict, cells in groups.items() if cells}
    if len(groups) == 1:
        (overall,) = groups
        others = "" if len(groups[overall]) == len(sweep.cells) else " that was judged"
        sentence = f"The limit of {limit} is {overall} in every cell{others}."
    else:
        overall = None
        parts = [
            f"{verdict} in {counted(len(cells), 'cell')}"
            + (_named(cells) if verdict is not Verdict.UNDECIDED else "")
            for verdict, cells in groups.items()
        ]
        sentence = f"The limit of {limit} is {listed(parts)}."
    advice = " More games will settle all but the closest." if Verdict.UNDECIDED in groups else ""
    return Finding(sentence + advice, overall, section)


def _named(cells: Sequence[SweptCell]) -> str:
    names = "; ".join(printable(cell.label) for cell in cells)
    return f" ({names})" if len(names) <= _MOST_LETTERS_OF_NAMES else ""


def _gap_limit(sweep: Sweep) -> str:
    return limit_points(sweep.tolerances[GAP.metric].max)


def _fairest(sweep: Sweep, retest: Retest) -> Finding:
    (gap,) = by_metric(retest.estimates)[GAP.metric]
    opening = f"The cell that looked fairest is {printable(retest.label)}, though others may be as fair."
    if not gap.games:
        return Finding(f"{opening} On a fresh seed, none of its games finished.", None, FAIRNESS)
    points = percent(gap, sign="")
    return Finding(
        f"{opening} Measured again in {counted(gap.games, 'fresh game')}, its gap is {points.value} "
        f"percentage points ({points.range}), against a tolerance of {_gap_limit(sweep)}.",
        judge(gap, sweep.tolerances[GAP.metric]),
        FAIRNESS,
    )
