"""What a sweep shows, in sentences. Each is picked from many cells, so each allows for their number."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.analysis.differences import Change, Difference
from simkit.analysis.estimates import by_metric
from simkit.analysis.verdicts import Verdict, judge
from simkit.analysis.winning import too_few_wins
from simkit.plurals import counted
from simkit.reporting.findings import ENDINGS, FAIRNESS, LENGTH, ROLES, SIDES, Finding
from simkit.reporting.judging import tolerance_name
from simkit.reporting.metric_names import metric_name, shown
from simkit.reporting.sections.changes import amount, unit
from simkit.reporting.sections.untested import WHY_UNTESTED, is_untested
from simkit.reporting.wording import listed, percent, printable, with_unit
from simkit.scenario.axes import spelt
from simkit.studies.sweep.charts import Measure
from simkit.studies.sweep.estimates import Retest, Sweep, SweptCell, seats_compete

GRID = "grid"
GAP = Measure("seat_gap", "Gap between the best and worst seats")
SOLO = Measure("win_share", "Games won by the only player", "0")
TABLE = Measure("table_wins", "Games won by the table")
SCORE = Measure("score_mean", "Average score", "0")
MINUTES = Measure("minutes_mean", "Average minutes")
CUT_OFF = Measure("unfinished", "Games cut off at the turn cap")

_MOST_LETTERS_OF_NAMES = 120
_FAR_MORE = 10


def winning_measures(sweep: Sweep) -> dict[str, tuple[str, Measure]]:
    """By section: its question and its figure. The first is what the game is about."""
    sides, found = sweep.sides, {}
    game, noun = sides[0].manifest.game, printable(sides[0].manifest.game.role_noun)
    if all(side.manifest.is_for_score for side in sides):
        found["score"] = "What does it score?", SCORE
    if game.cooperative:
        found[FAIRNESS] = "How often is it won?", TABLE
    rates = {
        row.of: row for side in sides for row in side.estimates if row.metric == "side_win" and row.games
    }
    for place, row in enumerate(rates.values(), 1):
        title = metric_name(row, game)
        found[f"{SIDES}-{place}"] = (
            f"How often does “{printable(row.of)}” win?",
            Measure(row.metric, title, row.of),
        )
    gap = Measure("role_gap", f"Gap between the best and worst {noun}")
    if (game.roles_dealt or not game.sides) and any(map(gap.row, sweep.cells)):
        found[ROLES] = f"Does each {noun} win as often?", gap
    if any(seats_compete(side.tally, side.manifest) for side in sides):
        found[FAIRNESS] = "Is it fair?", GAP
    elif not (game.cooperative or game.sides):
        found[FAIRNESS] = "Is it fair?", SOLO
    return found


def sweep_findings(sweep: Sweep) -> list[Finding]:
    untested = [printable(key) for key in sweep.axes if _is_untested(sweep, key)]
    warning = f"Changing {listed(untested)} was not tested. {WHY_UNTESTED}"
    findings = [
        *([Finding(warning, None, GRID, title="What was not tested?")] if untested else []),
        *(found for anchor, measure in _told(sweep) for found in _effects(sweep, measure, anchor)),
        *_fair_cells(sweep),
        *([_fairest(sweep, sweep.fairest)] if sweep.fairest else []),
        *_effects(sweep, MINUTES, LENGTH),
        _tally_verdicts(sweep, CUT_OFF, ENDINGS, "games cut off"),
    ]
    if refused := [cell for cell in sweep.cells if cell.refusal]:
        sentence = (
            f"{len(refused):,} of {counted(len(sweep.cells), 'cell')} cannot be dealt{_named(refused)}."
        )
        findings.append(Finding(sentence, None, GRID))
    return findings


def _told(sweep: Sweep) -> list[tuple[str, Measure]]:
    """Without those that say nothing more: the second of two sides, and wins where the score counts."""
    measures = {anchor: measure for anchor, (_, measure) in winning_measures(sweep).items()}
    if f"{SIDES}-3" not in measures and not any(side.tally.ends["loss"] for side in sweep.sides):
        measures.pop(f"{SIDES}-2", None)
    if "score" in measures and len({side.rows["table_wins", ""].estimate for side in sweep.sides}) == 1:
        measures.pop(FAIRNESS, None)
    return list(measures.items())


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
        title = "What moves the gap between seats?" if measure is GAP else ""
        points = [
            f"Changing {printable(key)} alone was not tested."
            if _is_untested(sweep, key)
            else _effect(key, base, lines[key])
            for key in keys
        ]
        yield Finding(opening, None, section, points, title)


def _is_untested(sweep: Sweep, key: str) -> bool:
    """In the cells that differ from the base by this key alone."""
    base = sweep.base
    cells = [
        cell for cell in sweep.cells if [k for k in sweep.axes if cell.values[k] != base.values[k]] == [key]
    ]
    differences = (difference for cell in cells for difference in cell.differences.values())
    return is_untested([key], differences, sweep.sides[0].manifest.game)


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
    return (
        f"Changing {name} alone is not shown to move it, but could by up to {with_unit(most, unit(widest))}."
    )


def _fair_cells(sweep: Sweep) -> Iterator[Finding]:
    if any(GAP.metric in cell.verdicts for cell in sweep.cells):
        yield _tally_verdicts(sweep, GAP, FAIRNESS, "the gap between seats", "Which cells are fair?")
    rivalries = [c for c in sweep.cells if c.side and seats_compete(c.side.tally, c.side.manifest)]
    unjudged = [cell for cell in rivalries if GAP.row(cell) and GAP.metric not in cell.verdicts]
    if unwon := [cell for cell in unjudged if cell.has_too_few_wins]:
        yield Finding(
            f"Fairness is not judged in {counted(len(unwon), 'cell')}{_named(unwon)}, where too few games "
            "are won.",
            None,
            FAIRNESS,
            title="Where is fairness not judged?",
        )
    if fixed := [cell for cell in unjudged if not cell.has_too_few_wins]:
        by_role = any(cell.side and cell.side.manifest.scenario.roles_keep_seats for cell in fixed)
        noun = printable(sweep.sides[0].manifest.game.role_noun) if by_role else "strategy"
        cause = f"each seat keeps its {noun}" if by_role else "the seats play different strategies"
        yield Finding(
            f"Fairness is not judged in {counted(len(fixed), 'cell')}, where {cause}. "
            f"Set rotate = true to tell seat from {noun}.",
            None,
            FAIRNESS,
            title=f"Seat or {noun}?",
        )


def _tally_verdicts(sweep: Sweep, measure: Measure, section: str, what: str, title: str = "") -> Finding:
    limit = _limit_in_words(sweep, measure, what)
    groups = {v: [c for c in sweep.cells if c.verdicts.get(measure.metric) is v] for v in Verdict}
    groups = {verdict: cells for verdict, cells in groups.items() if cells}
    if len(groups) == 1:
        (overall,) = groups
        others = "" if len(groups[overall]) == len(sweep.cells) else " that was judged"
        sentence = f"{limit} is {overall} in every cell{others}."
    else:
        overall = None
        parts = [
            f"{verdict} in {counted(len(cells), 'cell')}"
            + (_named(cells) if verdict is not Verdict.UNDECIDED else "")
            for verdict, cells in groups.items()
        ]
        sentence = f"{limit} is {listed(parts)}."
    needs = [cell.games_to_settle[measure.metric] for cell in groups.get(Verdict.UNDECIDED, ())]
    return Finding(sentence + _advice(needs), overall, section, title=title)


def _limit_in_words(sweep: Sweep, measure: Measure, what: str) -> str:
    if common := sweep.common_tolerance(measure.metric):
        whose = "The default limit" if common.is_default else "Your limit"
        return f"{whose} of {measure.limit(common)} on {what}"
    limits = " or ".join(map(measure.limit, sweep.tolerances_for(measure.metric)))
    return f"Each cell's own limit on {what} ({limits})"


def _advice(needs: Sequence[int | None]) -> str:
    """The games that should settle the undecided cells, but for any that would take far more."""
    if not (known := sorted(filter(None, needs))):
        return " The undecided are too close to the limit to call." if needs else ""
    within_reach = [games for games in known if games <= _FAR_MORE * known[(len(known) - 1) // 2]]
    advice = f" About {within_reach[-1]:,} games in each cell should settle"
    if len(within_reach) == len(needs):
        return f"{advice} what is undecided."
    return (
        f"{advice} {len(within_reach):,} of the {len(needs):,} undecided; the rest are closer to the limit."
    )


def _named(cells: Sequence[SweptCell]) -> str:
    names = "; ".join(printable(cell.label) for cell in cells)
    return f" ({names})" if len(names) <= _MOST_LETTERS_OF_NAMES else ""


def _fairest(sweep: Sweep, retest: Retest) -> Finding:
    (gap,) = by_metric(retest.estimates)[GAP.metric]
    title = "Which cell is fairest?"
    opening = f"The cell that looked fairest is {printable(retest.label)}, though others may be as fair."
    if not gap.games:
        return Finding(f"{opening} On a fresh seed, none of its games finished.", None, FAIRNESS, title=title)
    tolerance = next(cell for cell in sweep.cells if cell.label == retest.label).tolerances[GAP.metric]
    if too_few_wins(retest.estimates, tolerance):
        return Finding(f"{opening} On a fresh seed, too few were won to judge.", None, FAIRNESS, title=title)
    return Finding(
        f"{opening} Measured again in {counted(gap.games, 'fresh game')}, its gap is "
        f"{percent(gap, sign='').followed_by(' percentage points')}, against {tolerance_name(tolerance)} of "
        f"{GAP.limit(tolerance)}.",
        judge(gap, tolerance),
        FAIRNESS,
        title=title,
    )
