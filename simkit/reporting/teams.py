"""Sentences on how the table, each side and each role fare. Every run may print them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from simkit.analysis.estimates import Estimate
from simkit.analysis.groups import GroupWins, roles_are_inseparable, sides_keep_seats
from simkit.analysis.intervals import Interval
from simkit.analysis.verdicts import Tolerance, Verdict, tolerances
from simkit.analysis.winning import too_few_wins
from simkit.reporting.judging import judged
from simkit.reporting.wording import adding_up, limit_points, listed, number, percent, printable, with_unit
from simkit.runs.group_sums import SIDE
from simkit.runs.storage.manifest import Manifest
from simkit.runs.tally import Tally
from simkit.scenario.target import DEFAULT_ROLE_GAP

_Rows = Mapping[str, Sequence[Estimate]]
_MOST_NAMED = 6


def table_in_words(manifest: Manifest, rows: _Rows, games: str) -> str:
    (wins,), solo = rows["table_wins"], manifest.scenario.players == 1
    rate = percent(wins).followed_by(f" of {games}")
    sentence = f"The player wins {rate}." if solo else f"The table wins {rate}."
    if not manifest.is_for_score:
        return sentence
    better = "; lower is better" if manifest.game.low_score_wins else ""
    score = f"The player scores {number(rows['score_mean'][0]).followed_by(' on average')}{better}."
    return f"{score} {sentence}" if 0 < wins.estimate < 1 else score


def sides_in_words(manifest: Manifest, rows: _Rows, tally: Tally, games: str) -> tuple[str, Verdict | None]:
    """Sides that are dealt afresh need not be even, so only a target judges them."""
    ranked, gap = _ranked(rows["side_win"]), GroupWins(tally, manifest, SIDE).gap()
    for pooled in rows.get("side_gap", ()):  # it allows for more than the games show
        gap = Interval(pooled.estimate, pooled.low, pooled.high)
    gap_row = Estimate("", "seat_gap", "", *gap, tally.finished)
    if sometimes_absent(ranked, tally):
        games = f"the {games} that it is in"
    told = [f"The side {_rates(ranked, gap_row, games)}."]
    if (unwon := rows["nobody_wins"][0]).estimate:
        told.append(f"Nobody wins {percent(unwon).value}.")
    if (tied := rows["shared"][0]).estimate:
        told.append(f"Sides tie in {percent(tied).value}, and split those wins.")
    if len(ranked) < 2:
        return " ".join(told), None
    if not sides_keep_seats(tally, manifest):
        return " ".join([*told, f"{_favoured(ranked, gap_row, 'side')}."]), None
    (gap_row,), tolerance = rows["seat_gap"], tolerances(manifest.scenario.targets)["seat_gap"]
    told[0] = f"The side {_rates(ranked, gap_row, games)}."
    lead = " ".join([*told, _favoured(ranked, gap_row, "side")])
    if manifest.scenario.seats_are_confounded:
        return f"{lead}. {confounded(manifest)}", None
    return _with_verdict(lead, gap_row, tolerance, rows)


def roles_in_words(manifest: Manifest, rows: _Rows, tally: Tally, games: str) -> tuple[str, Verdict | None]:
    game, scenario = manifest.game, manifest.scenario
    ranked, noun = _ranked(rows["role_win"]), printable(game.role_noun)
    if len(ranked) == 1:
        return f"The only {noun} that played is {_quoted(ranked[0])}.", None
    if roles_are_inseparable(tally, manifest):
        return inseparable(manifest), None
    (gap,) = rows["role_gap"]
    where = "a table with" if game.cooperative and scenario.players > 1 else "a player with"
    opening = f"By {noun}, {where} {_rates(ranked, gap, f'its {games}')}."
    if game.sides and not game.roles_dealt:
        return f"{opening} Each wins with its side, so this does not show which {noun} is strongest.", None
    lead = f"{opening} {_favoured(ranked, gap, noun)}"
    if scenario.roles_keep_seats:
        return (
            f"{lead}. Each {noun} keeps its seat, so seat and {noun} cannot be told apart. "
            "Set rotate = true to move them round the table."
        ), None
    if any(target.metric == "role_gap" for target in scenario.targets):
        return f"{lead}.", None  # the target has a finding of its own
    return _with_verdict(lead, gap, Tolerance(max=DEFAULT_ROLE_GAP, is_default=True), rows)


def inseparable(manifest: Manifest) -> str:
    noun = printable(manifest.game.role_noun)
    return (
        f"Each {noun} that played was at every table, so these games cannot show which is strongest. To "
        f"compare them, deal them to fewer players, or use simkit sweep --vary roles=... to try each {noun}."
    )


def confounded(manifest: Manifest) -> str:
    if len(set(manifest.scenario.strategies)) > 1:
        cause, noun = "The seats play different strategies", "strategy"
    else:
        noun = printable(manifest.game.role_noun)
        cause = f"Each seat keeps its {noun}"
    advice = f"Set rotate = true to tell seat from {noun}."
    return f"{cause}, so this does not show whether the game is fair. {advice}"


def sometimes_absent(rows: Sequence[Estimate], tally: Tally) -> bool:
    return any(0 < row.games < tally.finished for row in rows)


def _with_verdict(lead: str, gap: Estimate, tolerance: Tolerance, rows: _Rows) -> tuple[str, Verdict]:
    verdict, judgement = judged(gap, tolerance, limit_points(tolerance.max))
    if verdict is not Verdict.MISSED and too_few_wins(chain(*rows.values()), tolerance, gap=gap.metric):
        return f"{lead}, but too few games are won to judge that.", Verdict.UNDECIDED
    return lead + judgement, verdict


def _ranked(rows: Sequence[Estimate]) -> list[Estimate]:
    return sorted((row for row in rows if row.games), key=lambda row: -row.estimate)


def _quoted(row: Estimate) -> str:
    return f"“{printable(row.of)}”"


def _rates(ranked: Sequence[Estimate], gap: Estimate, games: str) -> str:
    """The best first. Of many, only those at either end."""
    half = _MOST_NAMED // 2
    told = ranked if len(ranked) <= _MOST_NAMED else [*ranked[:half], *ranked[-half:]]
    shown = [percent(row) for row in told]
    if len(told) > 1 and gap.low > 0:
        least, most = adding_up(told[-1], told[0], percent(gap, sign=""), is_share=True)
        shown[0], shown[-1] = replace(shown[0], value=most), replace(shown[-1], value=least)
    first = f"{_quoted(told[0])} wins {shown[0].followed_by(f' of {games}')}"
    rates = listed(
        [first, *(f"{_quoted(row)} {rate}" for row, rate in zip(told[1:], shown[1:], strict=True))]
    )
    return rates + (f", with {len(ranked) - len(told)} more in between" if len(told) < len(ranked) else "")


def _favoured(ranked: Sequence[Estimate], gap: Estimate, noun: str) -> str:
    points = percent(gap, sign="")
    if gap.low > 0:
        size = points.followed_by(" percentage points")
        return f"{_quoted(ranked[0])} is ahead of {_quoted(ranked[-1])} by {size}"
    return (
        f"No {noun} is measurably ahead, and the widest gap could be up to "
        f"{with_unit(points.high, ' percentage points')}"
    )
