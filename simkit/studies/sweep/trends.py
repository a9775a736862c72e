"""How one figure moves across a sweep, in sentences that allow for being picked from many."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from simkit.analysis.differences import Change, Difference
from simkit.reporting.findings import Finding
from simkit.reporting.metric_names import shown
from simkit.reporting.sections.changes import amount, unit
from simkit.reporting.setting_names import key_name, settings_in_words, value_text
from simkit.reporting.wording import with_unit
from simkit.scenario.target import BEHIND_A_GAP
from simkit.studies.sweep.estimates import Sweep, SweptCell
from simkit.studies.sweep.measures import GAP, RATIO, Measure, Question

_MOST_VALUES_LISTED = 8
_WITH = ("players", "strategies")  # "with 4", where a rule is "at 4"


def name_of(cell: SweptCell, sweep: Sweep) -> str:
    """To follow "with". A key with one value would only lengthen every name."""
    values = {key: value for key, value in cell.values.items() if len(sweep.axes[key]) > 1}
    return settings_in_words(values or cell.values, sweep.game)


def jointly(difference: Difference) -> str:
    """The change with the interval that holds however it was picked."""
    return amount(difference.widened).followed_by(unit(difference))


def telling_cells(sweep: Sweep, measure: Measure) -> list[SweptCell]:
    """A price that nobody pays shows only how seldom the card is chosen."""
    cells = [cell for cell in sweep.cells if measure.row(cell)]
    if measure in (GAP, RATIO):
        cells = [cell for cell in cells if GAP.metric in cell.verdicts]
    return cells if measure.metric.startswith("move_") else [cell for cell in cells if not cell.shunned]


def movement(sweep: Sweep, measure: Measure) -> Change:
    cells = telling_cells(sweep, measure)
    changes = {d.change for cell in cells if sweep.base in cells and (d := measure.change(cell, sweep.base))}
    if Change.CHANGED in changes:
        return Change.CHANGED
    if changes == {Change.UNCHANGED}:
        return Change.UNCHANGED
    rows = [measure.joint(cell) for cell in cells]  # two ends may differ, though neither does from the base
    apart = rows and max(row.low for row in rows) > min(row.high for row in rows)
    return Change.CHANGED if apart else Change.UNCLEAR


def trend(sweep: Sweep, question: Question, in_full: bool) -> Finding | None:
    measure = question.measure
    if not (cells := telling_cells(sweep, measure)):
        return None
    first = sweep.base if sweep.base in cells else cells[0]
    moved, figure = movement(sweep, measure), shown(measure.joint(first))
    sentence = f"{measure.title}: {figure} with {name_of(first, sweep)}."
    if moved is Change.CHANGED:
        ends = [pick(cells, key=lambda cell: measure.joint(cell).estimate) for pick in (min, max)]
        start, end = sorted(ends, key=sweep.cells.index)
        told = {cell: f"{shown(measure.joint(cell))} with {name_of(cell, sweep)}" for cell in ends}
        sentence = f"{measure.title}: at its lowest {told[ends[0]]}, and at its highest {told[ends[1]]}."
        if len(sweep.keys) == 1 and (start, end) == (cells[0], cells[-1]):  # or it turns on the way
            direction = "rising" if start is ends[0] else "falling"
            sentence = f"{measure.title}: {told[start]}, {direction} to {told[end]}."
    if len(sweep.keys) == 1 and moved is Change.CHANGED:
        points = each_value(sweep, measure) if in_full else []
    else:
        points = effects(sweep, measure)
    return Finding(sentence, None, question.anchor, points)


def each_value(sweep: Sweep, measure: Measure) -> list[str]:
    """For a sweep of one key."""
    cells, key = telling_cells(sweep, measure), sweep.keys[0]
    if len(sweep.keys) > 1 or not 2 < len(cells) <= _MOST_VALUES_LISTED:
        return []
    first, *others = cells
    told = [f"With {name_of(first, sweep)} it is {shown(measure.joint(first)).value}"]
    for cell in others:
        figure = re.sub(" percentage points?", "", shown(measure.joint(cell)).value)
        told.append(f"{'with' if key in _WITH else 'at'} {value_text(key, cell.values[key])} it is {figure}")
    return [f"{'; '.join(told)}."]


def effects(sweep: Sweep, measure: Measure) -> list[str]:
    """Each key in turn, the others staying as in the base. The key that moves the figure most comes first."""
    base, cells = sweep.base, telling_cells(sweep, measure)
    lines = {
        key: [(cell, d) for cell in sweep.line(key) if cell in cells and (d := measure.change(cell, base))]
        for key in (sweep.keys if base in cells else ())
        if key not in sweep.never_met
    }
    keys = sorted((key for key in lines if lines[key]), key=lambda key: -_largest_change(lines[key]))
    return [_effect(key, sweep, measure, lines[key]) for key in keys]


def _largest_change(line: Sequence[tuple[SweptCell, Difference]]) -> float:
    return max((abs(d.row.estimate) for _, d in line if d.change is Change.CHANGED), default=0)


def _effect(key: str, sweep: Sweep, measure: Measure, line: Sequence[tuple[SweptCell, Difference]]) -> str:
    name, alone = key_name(key, sweep.game), " alone" * (len(sweep.keys) > 1)
    if all(cell.plays_like_the_base for cell, _ in line):
        return f"Changing {name}{alone} was not tested, since no game went differently."
    changed = sorted((p for p in line if p[1].change is Change.CHANGED), key=lambda p: p[1].row.estimate)
    ends = [pair for pair in changed[:1] if pair[1].row.estimate < 0]
    ends += [pair for pair in changed[-1:] if pair[1].row.estimate > 0]
    if ends:
        moves = [f"to {value_text(key, cell.values[key])} moves it by {jointly(d)}" for cell, d in ends]
        return f"Changing {name} from {value_text(key, sweep.base.values[key])} {', and '.join(moves)}."
    # A gap can stay as it was while those at its ends change places.
    shares = (d for cell, _ in line for d in cell.differences.values())
    if any(d.row.metric == BEHIND_A_GAP.get(measure.metric) and d.change is Change.CHANGED for d in shares):
        return (
            f"Changing {name}{alone} changes who wins, though it is not shown to change the size of the gap."
        )
    if all(d.change is Change.UNCHANGED for _, d in line):
        return f"Changing {name}{alone} leaves it much the same."
    widest = max((d for _, d in line), key=lambda d: max(-d.joint.low, d.joint.high))
    reach = max(-widest.joint.low, widest.joint.high)
    if not math.isfinite(reach):
        return f"There are too few games to tell what {name} does."
    if measure is RATIO:
        return f"It would take more games to tell whether {name}{alone} changes that."
    most = shown(replace(widest.row, estimate=reach / 2, low=0, high=reach)).high.removesuffix("%")
    return (
        f"It would take more games to tell whether {name}{alone} moves it. "
        f"If so, it is by {with_unit(most, unit(widest))} at most."
    )
