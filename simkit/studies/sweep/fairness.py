"""What a sweep says of fairness: who is favoured, what changes that, and which setting is fairest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.analysis.differences import Change
from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.verdicts import Verdict, judge
from simkit.analysis.winning import too_few_wins
from simkit.plurals import counted
from simkit.reporting.findings import ENDINGS, FAIRNESS, Finding, even_share
from simkit.reporting.judging import tolerance_name
from simkit.reporting.metric_names import shown
from simkit.reporting.wording import (
    capitalised,
    entrant_name,
    exact_percent,
    listed,
    lowered,
    percent,
    printable,
    times,
)
from simkit.studies.sweep.estimates import Sweep, SweptCell, seats_compete
from simkit.studies.sweep.measures import CUT_OFF, GAP, RATIO, Measure, Question
from simkit.studies.sweep.trends import each_value, effects, movement, name_of, telling_cells, trend

_MOST_LETTERS_OF_NAMES = 120
_FAR_MORE = 10
_FAIREST = "Which setting is fairest?"


def who_is_favoured(sweep: Sweep, question: Question, in_full: bool) -> Finding | None:
    """For the gap between seats or roles, which says nothing of who is at its ends."""
    measure = question.measure
    if not (cells := telling_cells(sweep, measure)) or (sweep.base not in cells and len(cells) < 2):
        return None
    metric = "role_win" if measure.metric == "role_gap" else "win_share"
    told = trend(sweep, question, in_full)
    assert told is not None
    own = sweep.base if sweep.base in cells else cells[0]
    sentence = _mover(sweep, cells, metric) or _standing(sweep, own, measure, metric)
    is_enough = not in_full and movement(sweep, measure) is Change.CHANGED
    return replace(told, sentence=sentence, points=[told.sentence, *([] if is_enough else told.points)])


def _shares(cell: SweptCell, metric: str) -> list[Estimate]:
    """The worst first."""
    rows = [row for row in cell.joint_rows.values() if row.metric == metric and row.games]
    return sorted(rows, key=lambda row: row.estimate)


def _standing(sweep: Sweep, cell: SweptCell, gap: Measure, metric: str) -> str:
    where = f"With {name_of(cell, sweep)}"
    if gap.joint(cell).low <= (gap is RATIO):
        noun = "seat" if metric == "win_share" else printable(sweep.game.role_noun)
        return f"{where}, no {noun} is measurably ahead."
    worst, *_, best = _shares(cell, metric)
    if sweep.game.cooperative:
        return (
            f"{where}, {entrant_name(best)} helps most: a table with it wins {percent(best).value} of games, "
            f"and one with {entrant_name(worst)} wins {percent(worst).value}."
        )
    return (
        f"{where}, {entrant_name(best)} is favoured: it wins {percent(best).value} of games, and "
        f"{entrant_name(worst)} wins {percent(worst).value}."
    )


def _mover(sweep: Sweep, cells: Sequence[SweptCell], metric: str) -> str | None:
    """The seat or role whose share surely moves, and by the most. One that changes ends comes first."""
    moved = {
        d.row.of for cell in cells for d in cell.differences.values()
        if d.row.metric == metric and d.change is Change.CHANGED
    }  # fmt: skip
    stories = []
    for of in sorted(moved if sweep.base in cells else ()):
        measure = Measure(metric, "", of)
        alike = [c for c in cells if measure.row(c) and (c is sweep.base or (metric, of) in c.differences)]
        ends = [pick(alike, key=lambda cell: measure.joint(cell).estimate) for pick in (min, max)]
        start, end = sorted(ends, key=lambda cell: (cell is not sweep.base, sweep.cells.index(cell)))
        before, after = measure.joint(start), measure.joint(end)
        ranks = [_rank(row, _shares(cell, metric)) for row, cell in ((before, start), (after, end))]
        swaps = set(ranks) == {"best", "worst"}
        if not swaps and _all_move_together(start, end, metric):
            continue
        who = capitalised(entrant_name(before))
        opening = f"{who} goes from {ranks[0]} to {ranks[1]}: it wins" if swaps else f"{who} wins"
        even = exact_percent(even_share(_shares(start, metric)))
        sentence = (
            f"{opening} {percent(before).followed_by(' of games')} with {name_of(start, sweep)}, and "
            f"{percent(after)} with {name_of(end, sweep)}."
        ) + f" A fair share is {even}." * (metric == "win_share")
        stories.append((swaps, round(abs(after.estimate - before.estimate), 9), ranks[0] == "best", sentence))
    return max(stories)[-1] if stories else None


def _all_move_together(start: SweptCell, end: SweptCell, metric: str) -> bool:
    """Then the game got harder or easier for all, which is no news about any one of them."""
    before, after = ({row.of: row.estimate for row in _shares(cell, metric)} for cell in (start, end))
    return len({after[of] > before[of] for of in before.keys() & after.keys()}) == 1


def _rank(row: Estimate, shares: Sequence[Estimate]) -> str:
    """Only for a share that is surely off the even one."""
    if row is shares[-1] and row.low > even_share(shares):
        return "best"
    return "worst" if row is shares[0] and row.high < even_share(shares) else ""


def across_player_counts(sweep: Sweep, question: Question, in_full: bool) -> Finding | None:
    if not (cells := telling_cells(sweep, RATIO)):
        return None
    worst = max(cells, key=lambda cell: RATIO.joint(cell).low)
    sentence = _standing(sweep, worst, RATIO, "win_share")
    if RATIO.joint(worst).low > 1:
        sentence += f" That is {times(RATIO.joint(worst))} as often."
        if movement(sweep, RATIO) is Change.CHANGED:
            sentence += " It looks the least fair of these settings."
    else:
        sentence = "No seat is measurably ahead in any setting."
    if len(sweep.keys) > 1:
        return Finding(sentence, None, question.anchor, effects(sweep, RATIO) + _swaps(sweep, cells))
    points = [f"{RATIO.title}: {lowered(text)}" for text in each_value(sweep, RATIO)]
    return Finding(sentence, None, question.anchor, points * in_full)


def _swaps(sweep: Sweep, cells: Sequence[SweptCell]) -> list[str]:
    return [*filter(None, [_mover(sweep, cells, "win_share")])]


def fairest_finding(sweep: Sweep, is_asked: bool) -> Finding | None:
    """With how many settings are within the limit. Unless fairness `is_asked`, a mere guess is left out."""
    if not any(GAP.metric in cell.verdicts and not cell.shunned for cell in sweep.cells):
        return None
    tally = _tally_verdicts(sweep, GAP, FAIRNESS, "the gap between seats", "Which settings are fair?")
    measure = RATIO if sweep.spans_player_counts else GAP
    if not (cell := sweep.fairest_cell) or not (is_asked or movement(sweep, measure) is Change.CHANGED):
        return tally
    opening = _how_surely_fairest(sweep, cell, measure)
    if not (retest := sweep.fairest) or retest.label != cell.label:  # stopped early, or by an early release
        there = f" There the best seat wins {times(RATIO.joint(cell))} as often as the worst."
        return Finding(opening + there * bool(RATIO.row(cell)), None, FAIRNESS, [tally.sentence], _FAIREST)
    rows, tolerance = by_metric(retest.estimates), cell.tolerances[GAP.metric]
    (gap,), (ratio,), verdict = rows[GAP.metric], rows[RATIO.metric], None
    if not gap.games:
        again = "On a fresh seed, none of its games finished."
    elif too_few_wins(retest.estimates, tolerance):
        again = "On a fresh seed, too few were won to judge."
    else:
        again, verdict = f"In {counted(gap.games, 'fresh game')} of it, ", judge(gap, tolerance)
        if sweep.spans_player_counts:
            again += f"the best seat wins {times(ratio)} as often as the worst. Their gap is "
        else:
            again += "the gap between the best and worst seats is "
        again += f"{shown(gap)}, against {tolerance_name(tolerance)} of {GAP.limit(tolerance)}."
    return Finding(f"{opening} {again}", verdict, FAIRNESS, [tally.sentence], _FAIREST)


def _how_surely_fairest(sweep: Sweep, fairest: SweptCell, measure: Measure) -> str:
    name = name_of(fairest, sweep)
    if movement(sweep, measure) is not Change.CHANGED or not measure.row(fairest):
        return f"No setting is clearly fairer than the rest. The best guess is {name}."
    others = [cell for cell in telling_cells(sweep, measure) if cell is not fairest]
    if all(measure.joint(cell).low > measure.joint(fairest).high for cell in others):
        return f"It is fairest with {name}."
    return f"It looks fairest with {name}, though others may be as fair."


def unjudged_findings(sweep: Sweep) -> Iterator[Finding]:
    rivalries = [c for c in sweep.cells if c.side and seats_compete(c.side.tally, c.side.manifest)]
    unjudged = [cell for cell in rivalries if GAP.row(cell) and GAP.metric not in cell.verdicts]
    if unwon := [cell for cell in unjudged if cell.has_too_few_wins]:
        sentence = (
            f"Fairness is not judged in {counted(len(unwon), 'setting')}{named(unwon, sweep)}, where too few "
            "games are won."
        )
        yield Finding(sentence, None, FAIRNESS, title="Where is fairness not judged?")
    if fixed := [cell for cell in unjudged if not cell.has_too_few_wins]:
        by_role = any(cell.side and cell.side.manifest.scenario.roles_keep_seats for cell in fixed)
        noun = printable(sweep.game.role_noun) if by_role else "strategy"
        cause = f"each seat keeps its {noun}" if by_role else "the seats play different strategies"
        sentence = (
            f"Fairness is not judged in {counted(len(fixed), 'setting')}, where {cause}. "
            f"Set rotate = true to tell seat from {noun}."
        )
        yield Finding(sentence, None, FAIRNESS, title=f"Seat or {noun}?", is_warning=True)


def endings_finding(sweep: Sweep) -> Finding:
    """With no game cut off, "undecided" alone would read as a fault in the game."""
    tally = _tally_verdicts(sweep, CUT_OFF, ENDINGS, "games cut off")
    if tally.verdict is Verdict.MET or any(side.tally.ends["turn_cap"] for side in sweep.sides):
        return tally
    sentence = "No game was cut off at the turn cap, though a rare stall would take more games to show."
    return Finding(sentence, None, ENDINGS)


def _tally_verdicts(sweep: Sweep, measure: Measure, section: str, what: str, title: str = "") -> Finding:
    limit, cells = _limit_in_words(sweep, measure, what), sweep.cells
    tested = [cell for cell in cells if not (cell.shunned and measure is GAP)]
    groups = {
        v: alike for v in Verdict if (alike := [c for c in tested if c.verdicts.get(measure.metric) is v])
    }
    if len(groups) == 1:
        (overall,) = groups
        others = " that was judged" * (len(groups[overall]) < len(cells))
        sentence = f"{limit} is {overall} in every setting{others}."
    else:
        overall = None
        parts = [
            f"{verdict} in {counted(len(alike), 'setting')}"
            + (named(alike, sweep) if verdict is not Verdict.UNDECIDED else "")
            for verdict, alike in groups.items()
        ]
        sentence = f"{limit} is {listed(parts)}."
    undecided = groups.get(Verdict.UNDECIDED, ())
    advice = _advice([cell.games_to_settle[measure.metric] for cell in undecided])
    return Finding(
        sentence + advice,
        overall,
        section,
        title=title,
        is_warning=measure is not GAP and Verdict.MISSED in groups,
    )


def _limit_in_words(sweep: Sweep, measure: Measure, what: str) -> str:
    if common := sweep.common_tolerance(measure.metric):
        whose = "The default limit" if common.is_default else "Your limit"
        return f"{whose} of {measure.limit(common)} on {what}"
    limits = " or ".join(map(measure.limit, sweep.tolerances_for(measure.metric)))
    return f"Each setting's own limit on {what} ({limits})"


def _advice(needs: Sequence[int | None]) -> str:
    """The games that should settle the undecided cells, but for any that would take far more."""
    if not (known := sorted(filter(None, needs))):
        return " The undecided are too close to the limit to call." if needs else ""
    within_reach = [games for games in known if games <= _FAR_MORE * known[(len(known) - 1) // 2]]
    advice = f" About {within_reach[-1]:,} games of each should settle"
    if len(within_reach) == len(needs):
        return f"{advice} what is undecided."
    return (
        f"{advice} {len(within_reach):,} of the {len(needs):,} undecided; the rest are closer to the limit."
    )


def named(cells: Sequence[SweptCell], sweep: Sweep) -> str:
    names = "; ".join(name_of(cell, sweep) for cell in cells)
    return f" ({names})" if len(names) <= _MOST_LETTERS_OF_NAMES else ""
